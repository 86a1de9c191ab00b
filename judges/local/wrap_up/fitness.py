"""Whether a finding teaches something to a reader who has not seen its page."""

import re

from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import read_measures
from goalgraph.domain.words import terms
from goalgraph.judges.local.page.statements import is_personal
from goalgraph.judges.local.stance import stance_cues

SUBJECT_WORDS = 4

_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.!]) (?=[A-Z])")
_NAME = re.compile(r" [A-Z]")
# "2 x Tent pegs.", or a line with no full stop and no labelled value.
_LIST_ENTRY = re.compile(r"\d+ ?[x×] .*|[^:：]*[a-z]")


def teaches_alone(text: str, goal_terms: set[str]) -> bool:
    cues = stance_cues()
    first = _SENTENCE_END.split(text, maxsplit=1)[0]
    said = tokens(first)
    if cues["steps"].open(said) or cues["pointing_back"].occur(_without_such_as(said)):
        return False
    whole = tokens(text)
    if (
        cues["chatter"].occur(whole)
        or cues["controls"].occur(whole)
        or first.partition(" ")[0].islower()
        or _LIST_ENTRY.fullmatch(text)
    ):
        return False
    if is_personal(first):  # the writer's story counts for what was paid or measured
        return any(measure.aspect for measure in read_measures(first))
    return not _lacks_a_subject(first, goal_terms)


def _without_such_as(said: list[str]) -> list[str]:
    return [
        w for w, after in zip(said, [*said[1:], ""], strict=False) if (w, after) != ("such", "as")
    ]


def _lacks_a_subject(sentence: str, goal_terms: set[str]) -> bool:
    """Which museum is meant by "The modern museum has a fine collection"?"""
    opening = " ".join(sentence.split()[:SUBJECT_WORDS])
    is_specific = _NAME.search(sentence) or any(map(str.isdigit, sentence))
    return sentence.startswith("The ") and not is_specific and goal_terms.isdisjoint(terms(opening))
