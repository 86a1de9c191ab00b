"""Themes that the pages keep raising and the checklist lacks."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.suggestions import Theme
from goalgraph.domain.text import CJK, fold
from goalgraph.domain.words import STOP_WORDS, terms
from goalgraph.judges.layout import split_sections
from goalgraph.judges.next_steps.vocabulary import listed

MOST_THEMES = 5
LEAST_PAGES = 2
LEAST_NOUN_USES = 3
"""For a phrase that heads no section."""
HEADING_WEIGHT = 4
PHRASE_WORDS = (2, 3)
HAN_HEADING_CHARS = range(2, 11)
SAMPLE_CHARS = 30_000

_WORD_OR_SIGN = re.compile(r"\w+(?:[-'’]\w+)*|\S")
_PLAIN_WORD = re.compile(rf"[^\W\d_{CJK}](?:[\w-]{{2,}}|[A-Z])")
_HAN = re.compile(f"[{CJK}]+")

Key = tuple[str, ...]


@dataclass
class _Usage:
    spellings: Counter[str] = field(default_factory=Counter)
    mentions: Counter[int] = field(default_factory=Counter)
    """By page."""
    headed: set[int] = field(default_factory=set)
    noun_uses: int = 0

    @property
    def is_a_theme(self) -> bool:
        needed = 1 if self.headed else LEAST_NOUN_USES
        return len(self.mentions) >= LEAST_PAGES and self.noun_uses >= needed

    @property
    def weight(self) -> float:
        """Many pages count for more than one page that goes on about it."""
        spread = sum(1 + math.log(count) for count in self.mentions.values())
        return spread + HEADING_WEIGHT * len(self.headed)


def missing_themes(session: Session, pages: Sequence[Page]) -> list[Theme]:
    subject = set(terms(session.goal_text))
    names = {term for candidate in session.candidates for term in terms(candidate.name)}
    raised = [set(terms(criterion.text)) - subject for criterion in session.criteria]
    themes = []
    usages = [entry for entry in _usages(pages).items() if entry[1].is_a_theme]
    for key, usage in sorted(usages, key=lambda entry: -entry[1].weight):
        own = set(key) - subject
        is_raised = any(2 * len(own & other) >= len(own) for other in raised)
        if own and not is_raised and not own <= names:
            raised.append(own)
            text = usage.spellings.most_common(1)[0][0]
            initial = text[0].upper() if text.split()[0].islower() else text[0]
            themes.append(Theme(text=initial + text[1:], pages=len(usage.mentions)))
        if len(themes) == MOST_THEMES:
            break
    return themes


def _usages(pages: Sequence[Page]) -> dict[Key, _Usage]:
    usages: dict[Key, _Usage] = defaultdict(_Usage)
    texts = [page.extracted_text[:SAMPLE_CHARS] for page in pages]
    for number, text in enumerate(texts):
        for section in split_sections(text):
            heading = section.heading.of(text) if section.heading else ""
            for phrase in _heading_phrases(heading):
                usage = usages[tuple(terms(phrase))]
                usage.spellings[phrase] += 1
                usage.headed.add(number)
                usage.mentions[number] += 1
                # Chinese and Japanese do not show where a phrase starts; a heading does.
                if _HAN.fullmatch(phrase):
                    usage.mentions.update(n for n, other in enumerate(texts) if phrase in other)
                usage.noun_uses += fold(phrase) == fold(heading)
            prose = (s.of(text) for s in section.sentences if s.kind in ("prose", "item"))
            for phrase, is_noun in (found for sentence in prose for found in _phrases(sentence)):
                usage = usages[tuple(terms(phrase))]
                usage.spellings[phrase] += 1
                usage.mentions[number] += 1
                usage.noun_uses += is_noun
    return usages


def _heading_phrases(heading: str) -> list[str]:
    if not listed("furniture").isdisjoint(fold(heading).split()):
        return []
    if _HAN.fullmatch(heading):
        return [heading] if len(heading) in HAN_HEADING_CHARS else []
    return [phrase for phrase, _ in _phrases(heading)]


def _phrases(sentence: str) -> Iterator[tuple[str, bool]]:
    """Short runs of content words, and whether each stands where only a noun phrase can."""
    run: list[str] = []
    before = ""
    for word in [*_WORD_OR_SIGN.findall(sentence), "."]:
        folded = word.lower()
        is_break = (
            folded in STOP_WORDS or folded in listed("breaks") or not _PLAIN_WORD.fullmatch(word)
        )
        if not is_break:
            run.append(word)
            continue
        if word[0].isdigit():  # the last word goes with its number, as in "type 2"
            run = run[:-1]
        for size in PHRASE_WORDS:
            for start in range(len(run) - size + 1):
                is_whole = size == len(run) and before in listed("determiners")
                yield " ".join(run[start : start + size]), is_whole
        run, before = [], folded
