"""What pages say that they are about: headings, table labels and the phrases of their prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from goalgraph.domain.text import CJK, fold
from goalgraph.domain.words import STOP_WORDS, stem, terms
from goalgraph.judges.layout import Section, split_sections
from goalgraph.judges.local.checklist.wording import gerund
from goalgraph.judges.next_steps.vocabulary import listed

SAMPLE_CHARS = 30_000
MOST_WORDS = 3
MOST_HEADING_WORDS = 6
HAN_LABEL_CHARS = range(2, 11)

_WORD_OR_SIGN = re.compile(r"\w+(?:[-'’]\w+)*|\S")
_PLAIN_WORD = re.compile(rf"[^\W\d_{CJK}](?:[\w-]{{2,}}|[A-Z])")
_HAN = re.compile(f"[{CJK}]+")
_ASIDE = re.compile(r"\([^()]*\)|^\d+[.)] |[*_:：]")
_LIST_BREAK = re.compile(r",? (?:and|&|und|et|y) |, |/")
_CELL_BREAK = re.compile(r"[|\t]")

Key = tuple[str, ...]


@dataclass
class Aspect:
    """One phrase, however it is inflected. Pages are known by their place in the list."""

    labels: Counter[str] = field(default_factory=Counter)
    """Its wordings as a heading or in a table."""
    spellings: Counter[str] = field(default_factory=Counter)
    """Its wordings in prose, where capitals mean a name."""
    headed: set[int] = field(default_factory=set)
    tabled: set[int] = field(default_factory=set)
    mentions: Counter[int] = field(default_factory=Counter)
    noun_uses: int = 0
    """How often it stood where only a noun phrase can."""
    verb_uses: int = 0

    @property
    def wording(self) -> str:
        """The fullest label, or else the usual spelling."""
        wordings = self.labels or self.spellings
        return max(wordings, key=lambda text: (len(text.split()), wordings[text]), default="")

    @property
    def pages(self) -> set[int]:
        return self.headed | self.tabled | set(self.mentions)


def read_aspects(texts: Sequence[str], *, with_tables: bool) -> dict[Key, Aspect]:
    """Tables name aspects where they compare options. Elsewhere they only list things."""
    aspects: dict[Key, Aspect] = defaultdict(Aspect)
    samples = [text[:SAMPLE_CHARS] for text in texts]
    for page, text in enumerate(samples):
        for section in split_sections(text):
            heading = section.heading.of(text) if section.heading and section.passages else ""
            for key, label in _labels(heading):
                aspects[key].labels[label] += 1
                aspects[key].headed.add(page)
            for cell in _table_labels(section, text) if with_tables else ():
                for key, label in _labels(cell):
                    aspects[key].labels[label] += 1
                    aspects[key].tabled.add(page)
            for sentence in section.sentences:
                if sentence.kind in ("prose", "item"):
                    _note_phrases(sentence.of(text), page, aspects)
    # Chinese and Japanese do not show where a phrase starts, but a label does.
    for aspect in aspects.values():
        for label in filter(_HAN.fullmatch, aspect.labels):
            counts = {page: text.count(label) for page, text in enumerate(samples)}
            aspect.mentions = +Counter(counts)
            aspect.noun_uses = aspect.mentions.total()
    return aspects


def _table_labels(section: Section, text: str) -> list[str]:
    """The first row and the first column. One of them names things, and the other aspects."""
    lines = (sentence.of(text) for sentence in section.sentences if sentence.kind == "row")
    rows = [_CELL_BREAK.split(line.strip("|")) for line in lines]
    return [*rows[0][1:], *(row[0] for row in rows[1:])] if len(rows) > 2 else []


def _labels(heading: str) -> Iterator[tuple[Key, str]]:
    """Each part that is a short noun phrase, or an action on one: "Find a venue"."""
    heading = _ASIDE.sub("", heading).strip()
    if len(heading.split()) > MOST_HEADING_WORDS:
        return
    for part in _LIST_BREAK.split(heading):
        if not listed("furniture").isdisjoint(fold(part).split()):
            continue
        if _HAN.fullmatch(part) and len(part) in HAN_LABEL_CHARS:
            yield tuple(terms(part)), part
        words = part.split()
        action = []
        if len(words) > 1 and words[0].lower() not in STOP_WORDS:
            has_article = words[1].lower() in {"a", "an", "the", "your"}
            if has_article or stem(words[0].lower()) in listed("light_verbs"):
                action = [gerund(words[0]), *words[1 : 1 + has_article]]
        phrase = words[len(action) :]
        if 0 < len(phrase) <= MOST_WORDS and not any(map(_is_break, phrase)):
            yield tuple(terms(" ".join(phrase))), " ".join(action + phrase)


def _note_phrases(sentence: str, page: int, aspects: dict[Key, Aspect]) -> None:
    """Counts each short run of content words."""
    run: list[str] = []
    before = ""
    for word in [*_WORD_OR_SIGN.findall(sentence), "."]:
        if not _is_break(word):
            run.append(word)
            continue
        if word[0].isdigit():  # the last word goes with its number, as in "type 2"
            run = run[:-1]
        for start in range(len(run)):
            for end in range(start + 1, min(start + MOST_WORDS, len(run)) + 1):
                phrase = " ".join(run[start:end])
                aspect = aspects[tuple(terms(phrase))]
                aspect.mentions[page] += 1
                if before or start:
                    aspect.spellings[phrase] += 1
                aspect.noun_uses += end == len(run) and before in listed("determiners")
                aspect.verb_uses += start == 0 and before in listed("before_verbs")
        run, before = [], word.lower()


def _is_break(word: str) -> bool:
    folded = word.lower()
    return folded in STOP_WORDS or folded in listed("breaks") or not _PLAIN_WORD.fullmatch(word)
