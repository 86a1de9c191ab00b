"""An option's pros and cons, in the page's own words."""

import re
from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.wrap_up import Claim, Dossier
from goalgraph.domain.goals.wrap_up.constraints import Constraint
from goalgraph.judges.local.stance import is_about_it, stance

MOST_PER_SIDE = 5
MOST_FROM_PROSE = 3
MAX_REMARK_CHARS = 200

_TURN = re.compile(r"[,;]? (?:but|although|though|yet|however,?) |; ")


def pros_and_cons(
    claims: list[Claim], constraints: Sequence[Constraint]
) -> tuple[list[str], list[str]]:
    """What bears on a constraint comes first, then the page's own lists, then its prose."""
    pros: list[str] = []
    cons: list[str] = []
    dossier = Dossier(Candidate(name=""), [], claims)
    for check in (
        check for constraint in constraints for check in constraint.check_wording(dossier)
    ):
        if check.is_contradicted:
            pros.append(check.claims[0].wording)
            cons.append(check.claims[1].wording)
        elif check.claims:
            (pros if check.status == "met" else cons).append(check.claims[0].wording)
    pros += [claim.wording for claim in claims if claim.origin == "pro"]
    cons += [claim.wording for claim in claims if claim.origin == "con"]
    opinions = sorted(_opinions(claims), key=lambda opinion: -abs(opinion[1]))
    pros += [text for text, side in opinions if side > 0][:MOST_FROM_PROSE]
    cons += [text for text, side in opinions if side < 0][:MOST_FROM_PROSE]
    return _tidy(pros), _tidy(cons)


def _opinions(claims: list[Claim]) -> Iterator[tuple[str, int]]:
    for claim in claims:
        if claim.origin != "finding" or not is_about_it(claim):
            continue
        quoted, said = _TURN.split(claim.wording), _TURN.split(claim.text)
        if len(quoted) == len(said):
            sides = [(clause, stance(own)) for clause, own in zip(quoted, said, strict=True)]
        else:  # the sentence goes on to another option
            sides = [(claim.wording, stance(claim.text))]
        yield from ((clause, side) for clause, side in sides if side)


def _tidy(remarks: list[str]) -> list[str]:
    kept: list[str] = []
    for remark in (remark.strip(" .,;") for remark in remarks):
        if 0 < len(remark) <= MAX_REMARK_CHARS and not any(remark in earlier for earlier in kept):
            kept.append(remark)
    return kept[:MOST_PER_SIDE]
