"""A web search for each thing that a goal lacks, made of the goal's own words."""

import re
from collections.abc import Sequence

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.matrix import needs, weigh
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.suggestions import Query
from goalgraph.domain.phrases import any_of
from goalgraph.domain.text import CJK, fold
from goalgraph.domain.words import terms
from goalgraph.judges.local.language import goal_language
from goalgraph.judges.next_steps.vocabulary import listed

SUBJECT_WORDS = 3
LEAST_USE = 0.6
"""As a share of the most used word's."""
MOST_WORDS_WEIGHED = 40
SAMPLE_CHARS = 20_000

_WORD = re.compile(r"[$€£]?\w+(?:[-.'’/]\w+)*[+#%]*")
_LONE_HAN = re.compile(f"[{CJK}]")


def drafted_queries(evidence: Evidence, pages: Sequence[Page]) -> list[Query]:
    frame = Frame(goal_language(evidence.goal_text))
    asking = {"source": frame.say("query_review"), "case_against": frame.say("query_problems")}
    subject = subject_words(_without_options(evidence), pages)
    return [
        Query(
            criterion=need.topic,
            query=(
                f"{need.candidate} {search_query(need.topic or asking[need.kind], subject[:2])}"
                if need.candidate
                else search_query(need.topic, subject)
            ),
            purpose=need.kind,
            candidate=need.candidate,
        )
        for need in needs(evidence, weigh(evidence))
    ]


def _without_options(evidence: Evidence) -> str:
    """The goal less the options that it lists, so that no search favours the one most read of."""
    text = evidence.goal_text
    names = [c.name for c in evidence.candidates if fold(c.name) in fold(text) and c.name.strip()]
    if len(names) < 2:
        return text
    rest = re.sub(rf"(?<![a-z]){any_of(names)}", ",", text, flags=re.IGNORECASE)
    return rest if subject_words(rest, []) else text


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
