"""The result of holding one candidate to one constraint."""

from dataclasses import dataclass
from typing import Literal

from goalgraph.domain.goals.wrap_up.claims import Claim

Status = Literal["met", "broken", "unknown"]


@dataclass(frozen=True)
class Check:
    status: Status
    claims: tuple[Claim, ...] = ()
    """What it rests on. For an unknown one, what came nearest to settling it."""
    note: str = ""
    """Why those claims do not settle it, or what was assumed."""
    is_contradicted: bool = False
    """One claim says yes and another no."""


def settle(meeting: list[Claim], breaking: list[Claim]) -> Check:
    if meeting and breaking:
        return Check("unknown", (meeting[0], breaking[0]), "the evidence points both ways", True)
    if breaking:
        return Check("broken", (breaking[0],))
    return Check("met", (meeting[0],)) if meeting else Check("unknown")
