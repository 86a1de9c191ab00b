"""How well the sources think of one candidate."""

from collections.abc import Sequence
from statistics import fmean

from goalgraph.domain.goals.session import Finding
from goalgraph.domain.goals.wrap_up import Appraisal, Claim, Dossier
from goalgraph.domain.phrases import tokens
from goalgraph.judges.local.stance import VERDICT, is_about_it, stance, stance_cues

REMARKS_PER_SIDE = 3
"""A source's fourth compliment says no more than its third."""
BALANCE_WEIGHT = 0.7
VERDICT_WEIGHT = 0.3
SIDE_OF_TYPE = {"pro": 1, "con": -1}


def appraise(dossier: Dossier, findings: Sequence[Finding]) -> Appraisal:
    """Each source has one voice, and voices are averaged: more pages are not more merit."""
    sides = [(claim, side) for claim in dossier.claims if (side := _side(claim, findings))]
    voices: dict[str, dict[str, int]] = {}
    for claim, side in sides:
        voices.setdefault(claim.source_url, {})[claim.wording] = side
    remarks = [side for voice in voices.values() for side in voice.values()]
    if not remarks:
        return Appraisal(dossier.places[0], 0.0)
    balance = fmean(_balance(list(voice.values())) for voice in voices.values())
    if len(remarks) == 1:  # one remark may be a stray adjective
        balance /= 2
    verdict = (VERDICT in remarks) - (-VERDICT in remarks)
    # A finding that names the candidate makes a better reason than one that only implies it.
    ranked = sorted(sides, key=lambda pair: (-abs(pair[1]), pair[0].is_implied))
    places = [(claim.finding, side) for claim, side in ranked if claim.finding is not None]
    return Appraisal(
        candidate=dossier.places[0],
        merit=BALANCE_WEIGHT * balance + VERDICT_WEIGHT * verdict,
        strengths=[place for place, side in places if side > 0],
        weaknesses=[place for place, side in places if side < 0],
    )


def may_take_a_side(finding: Finding) -> bool:
    """A quick test, which spares most findings the search for names."""
    return finding.type in SIDE_OF_TYPE or stance_cues()["any"].occur(tokens(finding.text))


def _side(claim: Claim, findings: Sequence[Finding]) -> int:
    if claim.origin == "attribute":
        return 0
    worded = stance(claim.text)
    if claim.finding is not None:
        side = worded or SIDE_OF_TYPE.get(findings[claim.finding].type, 0)
        return side if side and is_about_it(claim) else 0
    listed = SIDE_OF_TYPE[claim.origin]
    return worded if worded * listed > 0 else listed


def _balance(sides: list[int]) -> float:
    good = min(sum(side for side in sides if side > 0), REMARKS_PER_SIDE)
    bad = min(-sum(side for side in sides if side < 0), REMARKS_PER_SIDE)
    return (good - bad) / (good + bad + 1)
