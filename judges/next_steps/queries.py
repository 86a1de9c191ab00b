"""A web search for each open criterion."""

import re
from collections.abc import Sequence

from goalgraph.domain.goals.page import Page
from goalgraph.domain.phrases import any_of
from goalgraph.domain.text import CJK, fold
from goalgraph.domain.words import terms
from goalgraph.judges.next_steps.vocabulary import listed

SUBJECT_WORDS = 3
LEAST_USE = 0.6
"""As a share of the most used word's."""
MOST_WORDS_WEIGHED = 40
SAMPLE_CHARS = 20_000

_WORD = re.compile(r"[$€£]?\w+(?:[-.'’/]\w+)*[+#%]*")
_LONE_HAN = re.compile(f"[{CJK}]")


def subject_words(goal_text: str, pages: Sequence[Page]) -> list[str]:
    """The few words of the goal that say what it is about: those that its pages use most."""
    said = re.sub(any_of(sorted(listed("framing_han"))), " ", goal_text)
    words = list(dict.fromkeys(_content_words(said, listed("framing"))))[:MOST_WORDS_WEIGHED]
    vocabularies = [set(terms(page.extracted_text[:SAMPLE_CHARS])) for page in pages]
    titles = [set(terms(page.title)) for page in pages]

    def use(word: str) -> float:
        own = set(terms(word))
        return sum(len(own & known) / len(own) for known in (*vocabularies, *titles, *titles))

    kept = sorted(words, key=use, reverse=True)[:SUBJECT_WORDS]
    return [word for word in words if word in kept and use(word) >= LEAST_USE * use(kept[0])]


def search_query(criterion: str, subject: Sequence[str]) -> str:
    """The criterion's own words, after whichever words of the subject it lacks."""
    own = set(terms(criterion))
    lacking = [word for word in subject if not own.issuperset(terms(word))]
    return " ".join([*lacking, *_content_words(criterion, frozenset())]) or criterion


def _content_words(text: str, also_dropped: frozenset[str]) -> list[str]:
    return [
        word
        for word in _WORD.findall(text)
        if terms(word) and fold(word) not in also_dropped and not _LONE_HAN.fullmatch(word)
    ]
