"""Whether a statement speaks for or against the thing that it is about."""

import re
from functools import cache

from goalgraph.domain.goals.attribution import STAND_IN, goes_on
from goalgraph.domain.goals.wrap_up import Claim
from goalgraph.domain.phrases import Phrases, load_data, tokens

VERDICT = 2
NEGATION_REACH = 3
SUBJECT_WORDS = 8
MAX_REMARK_CHARS = 100

_REMARK = re.compile(
    r"(?:The|Our) (?:[\w-]+ ){1,3}(?:is|are|was|were|feels?|felt) |There(?: is|'s) no "
)


def is_about_it(claim: Claim) -> bool:
    """Whether its adjectives are the candidate's, and not those of something else on the page."""
    text = claim.text
    if text.endswith(":"):
        return False
    if claim.is_implied:
        is_remark = len(text) <= MAX_REMARK_CHARS and _REMARK.match(text) is not None
        return is_remark or goes_on(text)
    return STAND_IN in tokens(text)[:SUBJECT_WORDS] or abs(stance(text)) == VERDICT


def stance(text: str) -> int:
    """1 for praise and -1 for blame, doubled for an outright verdict; 0 if neither, or both."""
    cues, said = stance_cues(), tokens(text)
    if not cues["any"].occur(said) or text.endswith("?") or cues["hedges"].occur(said):
        return 0
    if cues["rejections"].occur(said):
        return -VERDICT
    if any(not _is_negated(said, start) for start, _ in cues["verdicts"].spans(said)):
        return VERDICT
    signs = {
        -sign if _is_negated(said, start) else sign
        for sign, name in ((1, "praise"), (-1, "blame"))
        for start, _ in cues[name].spans(said)
    }
    for _, end in cues["lacks"].spans(said):
        if not cues["unwelcome"].occur(said[end : end + NEGATION_REACH]):
            signs.add(-1)
    return sum(signs)


def _is_negated(said: list[str], start: int) -> bool:
    before = said[max(0, start - NEGATION_REACH) : start]
    return stance_cues()["negators"].occur(before) and "only" not in before


@cache
def stance_cues() -> dict[str, Phrases]:
    data = load_data("goalgraph.judges.local", "stance")
    telling = ",".join(
        data[name] for name in ("verdicts", "rejections", "praise", "blame", "lacks")
    )
    return {name: Phrases(listed) for name, listed in (data | {"any": telling}).items()}
