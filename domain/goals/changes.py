"""What became of a page's quotes, and what that would do to a decision."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.matrix import Matrix, weigh
from goalgraph.domain.text import fold, one_line, shorten
from goalgraph.domain.urls import page_key
from goalgraph.domain.words import words

LEAST_LIKENESS = 0.5
MOST_LINES_COMPARED = 20
MAX_QUOTE_CHARS = 600
_MARKS = str.maketrans("", "", "*_`#|>\"'“”‘’")


def bare(text: str) -> str:
    """Less the spacing and marks that differ when one page is read by two programs."""
    return "".join(fold(text).translate(_MARKS).split())


def holds(bare_text: str, quote: str) -> bool:
    """Whether the quote is there, and not just as the beginning or end of a longer number."""
    wanted, at = bare(quote), -1
    while (at := bare_text.find(wanted, at + 1)) >= 0:
        before, after = bare_text[at - 1 : at], bare_text[at + len(wanted) :][:1]
        if not ((before + wanted[:1]).isdecimal() and before) and not (
            (wanted[-1:] + after).isdecimal() and after
        ):
            return True
    return False


def new_lines(old_text: str, new_text: str) -> list[str]:
    old = set(map(bare, old_text.splitlines()))
    return [line for line in new_text.splitlines() if bare(line) and bare(line) not in old]


def successor(quote: str, lines: Sequence[str]) -> str | None:
    """The stretch of these lines that most looks like the quote, reworded or with a new figure."""
    wanted = set(words(quote))
    nearest = sorted(lines, key=lambda line: -len(wanted.intersection(words(line))))
    best, best_likeness = None, LEAST_LIKENESS
    for line in nearest[:MOST_LINES_COMPARED]:
        for stretch in _stretches(line):
            if (likeness := _likeness(quote, stretch)) > best_likeness:
                best, best_likeness = stretch, likeness
    return best and shorten(one_line(best), MAX_QUOTE_CHARS)


def _stretches(line: str) -> Iterable[str]:
    """Each sentence, and each pair of them."""
    marked = line
    for end in (". ", "! ", "? ", "。"):
        marked = marked.replace(end, f"{end}\n")
    sentences = marked.splitlines()
    yield from sentences
    yield from (first + second for first, second in pairwise(sentences))


def _likeness(quote: str, stretch: str) -> float:
    return SequenceMatcher(None, words(quote), words(stretch), autojunk=False).ratio()


def with_claims(evidence: Evidence, pages: Mapping[str, list[Claim]]) -> Evidence:
    """The evidence, if each of these pages made just these claims."""
    keys = set(map(page_key, pages))
    kept = [claim for claim in evidence.claims if page_key(claim.source_url) not in keys]
    fresh = [claim for claims in pages.values() for claim in claims]
    return evidence.model_copy(update={"claims": [*kept, *fresh]})


def decision(before: Evidence, after: Evidence) -> dict[str, Any]:
    was, now = weigh(before), weigh(after)
    rulings = [
        {"candidate": old.name, "constraint": text, "was": ruling.status, "now": new.status}
        for old in was.standings
        if (standing := now.named(old.name))
        for text, ruling in old.rulings.items()
        if (new := standing.rulings.get(text)) and new.status != ruling.status
    ]
    leading = {"was": _leader(was), "now": _leader(now)}
    is_weakened = (was.obstacle is None and now.obstacle is not None) or any(
        ruling["candidate"] == leading["was"] and ruling["now"] != "met" for ruling in rulings
    )
    stands = leading["was"] == leading["now"] and not is_weakened
    return {"leading": leading, "rulings": rulings, "decision_stands": stands}


def _leader(matrix: Matrix) -> str | None:
    return matrix.leader.name if matrix.leader else None
