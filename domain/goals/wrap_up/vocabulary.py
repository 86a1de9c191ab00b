"""The wrap-up's word lists, and statements put into the same words as constraints."""

from functools import cache

from goalgraph.domain.phrases import Phrases, entries, load_data, load_phrases, tokens
from goalgraph.domain.words import stem

PACKAGE = "goalgraph.domain.goals.wrap_up"


def wording(name: str) -> Phrases:
    return load_phrases(PACKAGE, "wording")[name]


def plain_words(text: str) -> list[str]:
    """The words, with one spelling for each idea: "closed source" is "no opensource"."""
    phrases, meanings = _ideas()
    said = tokens(text)
    for start, end in reversed(phrases.spans(said)):
        said[start:end] = meanings[" ".join(said[start:end])]
    return said


@cache
def spellings_of(term: str) -> tuple[str, ...]:
    """Strings of which a text must hold one to hold this stem: a quick first test."""
    ideas = [spelling for spelling, idea in _ideas()[1].items() if stem(idea[-1]) == term]
    return (term[:-1] or term, *(max(spelling.split(), key=len) for spelling in ideas))


@cache
def _ideas() -> tuple[Phrases, dict[str, list[str]]]:
    meanings: dict[str, list[str]] = {}
    for idea, spellings in load_data(PACKAGE, "wording")["ideas"].items():
        for side, meaning in (("same", [idea]), ("opposite", ["no", idea])):
            meanings |= {" ".join(tokens(s)): meaning for s in entries(spellings.get(side, ""))}
    return Phrases(meanings), meanings
