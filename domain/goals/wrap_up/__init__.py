"""The wrap-up: a judge points at the evidence, and these rules write the document."""

from goalgraph.domain.goals.wrap_up.compose import compose_wrap_up
from goalgraph.domain.goals.wrap_up.contract import Evidence, WrapUp
from goalgraph.domain.goals.wrap_up.opinion import WrapUpOpinion

__all__ = ["Evidence", "WrapUp", "WrapUpOpinion", "compose_wrap_up"]
