"""What may stand in quotation marks: words that a page is known to hold, and no others."""

import re

from goalgraph.domain.goals.session import Finding
from goalgraph.domain.text import one_line

MAX_QUOTE_CHARS = 2_000

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_WORD_PART = re.compile(r"[A-Za-z\d]")
_MARKS = re.compile(r"\*\*|`")


def page_words(finding: Finding) -> str:
    """Its quote as a browser shows it. Empty without one, since `text` may be a paraphrase."""
    return one_line(_MARKS.sub("", _LINK.sub(r"\1", (finding.quote or "")[:MAX_QUOTE_CHARS])))


def as_written(words: str, passage: str) -> str:
    """The words with the passage's own initial, if they stand there whole. Otherwise empty."""
    said = one_line(words)
    for spelling in (said, said[:1].swapcase() + said[1:]):
        before, found, after = passage.partition(spelling) if spelling else ("", "", "")
        if found and not _WORD_PART.search(before[-1:] + after[:1]):
            return found
    return ""


def quotation_for(sentence: str, finding: Finding) -> str:
    """The page's words for one sentence of a finding: all of them, if it was reworded."""
    passage = page_words(finding)
    return as_written(sentence, passage) or passage
