"""The wrap-up: a judge points at the evidence, and these rules write the document."""

from goalgraph.domain.goals.conclusion import Evidence, WrapUp
from goalgraph.domain.goals.wrap_up.claims import Claim
from goalgraph.domain.goals.wrap_up.compose import compose_wrap_up
from goalgraph.domain.goals.wrap_up.dossiers import Dossier, gather_dossiers
from goalgraph.domain.goals.wrap_up.opinion import Appraisal, WrapUpOpinion

__all__ = [
    "Appraisal",
    "Claim",
    "Dossier",
    "Evidence",
    "WrapUp",
    "WrapUpOpinion",
    "compose_wrap_up",
    "gather_dossiers",
]
