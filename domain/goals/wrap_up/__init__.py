"""The wrap-up: a judge concludes from claims, and these rules check it and write the document."""

from goalgraph.domain.goals.conclusion import Evidence, WrapUp
from goalgraph.domain.goals.opinions import (
    Conclusion,
    GivenRuling,
    Sentence,
    WrapUpOpinion,
)
from goalgraph.domain.goals.wrap_up.compose import compose_wrap_up

__all__ = [
    "Conclusion",
    "Evidence",
    "GivenRuling",
    "Sentence",
    "WrapUp",
    "WrapUpOpinion",
    "compose_wrap_up",
]
