"""The rules for a generated checklist that code can check, whichever judge wrote it."""

import re
from collections.abc import Sequence

from goalgraph.domain.limits import GENERATED_CHECKLIST_SIZES, MAX_CRITERION_CHARS
from goalgraph.domain.text import CJK, shorten
from goalgraph.domain.words import words

WORD_COUNTS = range(2, 15)
"""Wider than the 3-8 aimed at: German joins words, and a constraint keeps the user's own."""

_UNSPACED = re.compile(f"[{CJK}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_QUESTION = re.compile(
    r"[?？¿؟]|^(?:how|what|which|why|when|where|who) (?:is|are|do|does|can|should|will) "
    r"|^(?-i:Is|Are|Does|Do|Can|Should) ",
    re.IGNORECASE,
)
# Only openings that cannot begin a noun phrase: "Check valve sizes" is a fine criterion.
_SENTENCE = re.compile(
    r"[!！。]|(?<!etc)(?<=[a-z]{3})\.$|^(?:I|We|You|It|There) "
    r"|^(?:Find out|Make sure|Look (?:for|at|into)|Consider|Determine|Ensure|Identify|Evaluate"
    r"|Compare|Verify|Understand|(?:Check|Research|Review|Find) (?:the|a|an|if|whether)) "
)


def checklist_faults(criteria: Sequence[str]) -> list[str]:
    """What is wrong with a checklist, in words that a model can act on. Empty if nothing is."""
    faults = []
    sizes = GENERATED_CHECKLIST_SIZES
    if len(criteria) not in sizes:
        faults.append(f"A checklist has {sizes[0]}-{sizes[-1]} criteria, not {len(criteria)}.")
    seen: set[tuple[str, ...]] = set()
    for criterion in criteria:
        key = tuple(words(criterion))
        fault = criterion_fault(criterion) or ("repeats an earlier one" if key in seen else None)
        if fault:
            faults.append(f'The criterion "{shorten(criterion, 60)}" {fault}.')
        seen.add(key)
    return faults


def criterion_fault(criterion: str) -> str | None:
    """Why this cannot be a generated criterion, or None if it can."""
    text = criterion.strip()
    if not words(text):
        return "has no words"
    if len(criterion) > MAX_CRITERION_CHARS:
        return f"is longer than {MAX_CRITERION_CHARS} characters"
    if len(criterion.splitlines()) > 1:
        return "has more than one line"
    if _QUESTION.search(text):
        return "is a question; write a noun phrase"
    if _SENTENCE.search(text):
        return "is a sentence or an order; write a noun phrase"
    if not _UNSPACED.search(text) and len(text.split()) not in WORD_COUNTS:
        return "should have about 3-8 words"
    return None
