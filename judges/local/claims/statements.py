"""Divides a page into statements, and says which option each is about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from goalgraph.domain.goals.claims import LISTED_CONFIDENCE, ClaimOpinion, Option
from goalgraph.judges.layout import BARE_HEADING_LEVEL, Span, width
from goalgraph.judges.local.claims.cues import cue
from goalgraph.judges.local.claims.names import as_label
from goalgraph.judges.local.claims.options import LEAST_CONFIDENCE
from goalgraph.judges.local.claims.outline import Line
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.spotting import Mention, NameIndex

NAMED, FOLLOWING, IN_SECTION, ON_PAGE = 1.0, 0.9, 0.75, 0.55
"""How sure it is whom a statement is about: by name, by pronoun, by its heading, by its page."""
LABEL_WIDTH = 40
MAIN_SHARE = 0.6
FIRM_SHARE = 0.55
"""Of the confidence of the page's likeliest option."""

_BREAK = re.compile(r"[;；]|(?:,|\s[–—-]+)\s(?:and |so )?|，|、|\sand\s")
_PRONOUN = re.compile(r"(?:\S+ ){0,10}?(?:it|them|they)\b")
_RELATIVE = re.compile(r", (?=which |who )")
_LABELLED = re.compile(r"\s*([^:：]{2,40})[:：]\s*(\S.{0,60})")


@dataclass(frozen=True)
class Statement:
    option: Option
    span: Span
    text: str
    """With "it" for the option's name, so that neither its fame nor its digits mislead."""
    sureness: float
    sentence: Span
    heading: Span | None = None
    label: str = ""
    value: str = ""
    """A cell, a labelled value or a yes or no to a question, where `label` says of what."""
    side: int = 0
    """1 in a list of pros, and -1 in one of cons."""
    is_foil: bool = False
    """The text is about a rival, which it sets against this option."""
    is_shared: bool = False
    """It is said of several at once, or the option is not its subject."""

    def claim(self, **fields: Any) -> ClaimOpinion:
        """A stance quotes its clause. Anything else keeps its conditions, and so its sentence."""
        span = self.span if fields.get("stance") else self.sentence
        heading = (self.heading.start, self.heading.end) if self.heading else None
        given = {"option": self.option.name, "value": self.value or None, "heading": heading}
        return ClaimOpinion(start=span.start, end=span.end, **given | fields)


def read_statements(reading: Reading, names: Sequence[Option]) -> list[Statement]:
    """A doubtful name gets what is plainly said of it, but takes nothing from a firm one."""
    firm_at = min(LISTED_CONFIDENCE, FIRM_SHARE * max((o.confidence for o in names), default=0))
    firm = [o if o.confidence >= firm_at else o.model_copy(update={"confidence": 0}) for o in names]
    found = [s for s in _Attribution(reading, firm).statements() if s.option.confidence]
    if firm == list(names):
        return found
    doubtful = [
        s
        for s in _Attribution(reading, names).statements()
        if 0 < s.option.confidence < firm_at
        and (s.sureness >= FOLLOWING or s.option.confidence >= LEAST_CONFIDENCE)
    ]
    # What names a likely option, or goes on about it, is not about the firm one before it.
    taken = {
        s.span
        for s in doubtful
        if s.sureness >= FOLLOWING and s.option.confidence >= LEAST_CONFIDENCE
    }
    kept = [
        s for s in found if s.span not in taken or s.sureness == NAMED or s.heading or s.is_foil
    ]
    return kept + doubtful


class _Attribution:
    def __init__(self, reading: Reading, names: Sequence[Option]) -> None:
        self._reading = reading
        self._names = names
        self._index = NameIndex(names)
        self._subject, self._subject_sureness = self._page_subject()
        self._is_titled = bool(self._options_in(reading.title)) or self._subject_sureness > ON_PAGE
        self._in_paragraph: set[str] = set()
        self._section: tuple[Option, Line] | None = None
        self._last: Option | None = None
        self._side = 0

    def statements(self) -> Iterator[Statement]:
        for before, line in pairwise([None, *self._reading.lines]):
            assert line
            if line.rows:
                yield from self._table(line)
            elif self._is_heading(line) and not self._is_labelled(line):
                self._enter(line)
                if self._options_in(line.text) and re.search(r"[$£€¥]", line.text):
                    yield from self._sentence(line)
            elif not line.text.rstrip().endswith(("?", "？")):
                if line.opens_paragraph and (
                    self._reading.is_thread or not cue("pronouns").opens(line.text)
                ):
                    self._last, self._in_paragraph = None, set()
                yield from self._answer(before, line)
                yield from self._sentence(line)

    def _page_subject(self) -> tuple[Option | None, float]:
        """The one option in its title or address, or the one that it mostly speaks of."""
        reading = self._reading
        texts = [line.text for line in reading.lines]
        counts = Counter(m.place for text in texts for m in self._options_in(text))
        titled = {mention.place for mention in self._options_in(reading.title)}
        hosts = [o for o in self._names if o.confidence and reading.is_site_of([o.name])]
        if len(titled) == 1 or len(hosts) == 1:
            subject = hosts[0] if len(hosts) == 1 else self._names[min(titled)]
            rivals = [p for p in counts if self._names[p] is not subject]
            is_alone = sum(counts[place] for place in rivals) <= (1 - MAIN_SHARE) * counts.total()
            return subject, IN_SECTION if is_alone or subject in hosts else ON_PAGE
        for place, count in counts.most_common(1):
            if count >= max(3, MAIN_SHARE * counts.total()):
                return self._names[place], ON_PAGE
        return None, 0

    def _options_in(self, text: str) -> list[Mention]:
        return [m for m in self._index.find(text) if self._names[m.place].confidence]

    def _is_heading(self, line: Line) -> bool:
        """Plain text leaves many headings unmarked."""
        if line.kind == "heading" or width(line.text) > LABEL_WIDTH:
            return line.kind == "heading"
        label = re.sub(r"\(.*\)", "", line.text).strip(" :：")
        is_name = any(m.end - m.start == len(label) for m in self._options_in(label))
        return is_name or cue("pros", "cons").is_all_of(label)

    def _is_labelled(self, line: Line) -> bool:
        """A short line such as "Price: $249" looks like a heading, and is none."""
        return line.level in (0, BARE_HEADING_LEVEL) and bool(re.search(r"[:：].*\d", line.text))

    def _enter(self, line: Line) -> None:
        label, level = as_label(line.text), line.level or BARE_HEADING_LEVEL
        self._side = cue("pros").is_all_of(label) - cue("cons").is_all_of(label)
        self._last, self._in_paragraph = None, set()
        named = {mention.place for mention in self._options_in(line.text)}
        if len(named) == 1:
            self._section = self._names[min(named)], line
        elif self._section and not self._side:
            is_beside = level <= (self._section[1].level or BARE_HEADING_LEVEL)
            is_name = any(m.end - m.start == len(label) for m in self._index.find(label))
            ends = is_beside and (level < BARE_HEADING_LEVEL or is_name)
            if named or ends or cue("closing").opens(label):
                self._section = None

    def _implied(self, text: str) -> tuple[Option | None, float]:
        has_pronoun = cue("pronouns").opens(text) or bool(_PRONOUN.match(text))
        is_sections = self._section and self._last in (None, self._section[0])
        if self._section and (is_sections or not has_pronoun):
            return self._section[0], FOLLOWING if has_pronoun and is_sections else IN_SECTION
        if cue("generalising").opens(text) and not re.search(r"\bit\b", text):
            return None, 0
        is_clear = len(self._in_paragraph) <= 1 or cue("articles").opens(text) or not text.isascii()
        goes_on = is_clear and (self._reading.is_thread or self._subject in (None, self._last))
        if self._last and (has_pronoun or goes_on):
            return self._last, FOLLOWING if has_pronoun else IN_SECTION
        return self._subject, self._subject_sureness if has_pronoun or self._is_titled else 0

    def _heading_for(self, option: Option) -> Span | None:
        return self._section[1].span if self._section and self._section[0] is option else None

    def _answer(self, question: Line | None, line: Line) -> Iterator[Statement]:
        reply = re.match(r"\s*(\w+)[.,!]", line.text)
        if not (question and question.text.rstrip().endswith("?") and reply):
            return
        named = self._options_in(question.text)
        option, sureness = (self._names[named[0].place], NAMED) if named else self._implied("it")
        if option and cue("yes", "no").is_all_of(reply[1]):
            span, label = Span(question.span.start, line.span.end), _masked(question.text, named)
            yield Statement(option, span, label, sureness, span, label=label, value=reply[1])

    def _sentence(self, line: Line) -> Iterator[Statement]:
        everything = self._index.find(line.text)
        mentions = [m for m in everything if self._names[m.place].confidence]
        labelled = _LABELLED.fullmatch(line.text.rstrip())
        if labelled and not mentions and not line.text.rstrip().endswith((".", "!")):
            yield from self._labelled(line.span, labelled[1], labelled[2])
            return
        earlier: list[Option] = []
        # "I swapped it for a B, which is quiet" goes on about B.
        relatives = {
            relative.end(): self._names[m.place]
            for m in everything[1:]
            if (relative := _RELATIVE.match(line.text, m.end)) and line.text[: m.start].strip()
        }
        for start, end in self._clauses(line.text, mentions, list(relatives)):
            text = line.text[start:end]
            earlier = [relatives[start]] if start in relatives else earlier
            within = [_moved(m, start) for m in everything if start <= m.start < end]
            span = Span(line.span.start + start, line.span.start + end)
            found = list(self._clause(text, within, span, earlier))
            earlier = [s.option for s in found if not s.is_foil] or earlier
            yield from (replace(s, sentence=line.span, side=self._side) for s in found)

    def _clauses(
        self, text: str, mentions: list[Mention], starts: list[int]
    ) -> Iterator[tuple[int, int]]:
        """Divided where it turns, and where it goes on to another option."""
        turns = cue("turns").pattern.finditer(text)
        cuts = [turn.span() for turn in turns if len(text[: turn.start()].split()) > 2]
        cuts += [stop.span() for stop in re.finditer("[;；]", text)]
        # A name in lower case hides the start of its sentence.
        starts = starts + [m.start for m in mentions if text[: m.start].endswith(". ")]
        cuts += [(start, start) for start in starts]
        for one, other in pairwise(mentions):
            breaks = list(_BREAK.finditer(text, one.end, other.start))
            is_apart = one.place != other.place and not _only_joins(text[one.end : other.start])
            is_foil = (
                _is_foil(text, one) and not text[: one.start].count(",") and one is mentions[0]
            )
            is_cut = any(one.end <= start < other.start for start, _ in cuts)
            if breaks and is_apart and not (is_foil or is_cut or _is_foil(text, other)):
                cuts.append(breaks[-1].span())
        edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            piece = text[start:end]
            if kept := piece.strip(" ,，"):
                yield start + piece.index(kept), start + piece.index(kept) + len(kept)

    def _clause(
        self, text: str, within: list[Mention], span: Span, earlier: list[Option]
    ) -> Iterator[Statement]:
        mentions = [m for m in within if self._names[m.place].confidence]
        foils = [m for m in mentions if _is_foil(text, m)]
        own = [m for m in mentions if m not in foils]
        joined = [b for a, b in pairwise(own) if _only_joins(text[a.end : b.start])]
        subjects = [m for m in own if m in joined or m.place == own[0].place]
        stranger = next((m for m in within[:1] if m not in mentions and _is_subject(text, m)), None)
        said = _masked(text, subjects, [m for m in mentions if m not in subjects])
        if subjects:
            owners = list({m.place: self._names[m.place] for m in subjects}.values())
            sureness, self._last = NAMED, owners[0] if len(owners) == 1 else None
            self._in_paragraph.update(option.name for option in owners)
        elif stranger:
            owners, sureness, self._last = [], 0.0, self._names[stranger.place]
        else:
            option, sureness = self._implied(text)
            owners, sureness = (
                (earlier, FOLLOWING) if earlier else ([option] if option else [], sureness)
            )
        is_shared = len(owners) > 1 or bool(stranger) or len(own) > len(subjects)
        for option in owners if sureness else ():
            heading = None if subjects else self._heading_for(option)
            yield Statement(option, span, said, sureness, span, heading, is_shared=is_shared)
        for place in dict.fromkeys(m.place for m in foils):
            if self._names[place] not in owners:
                yield Statement(self._names[place], span, said, IN_SECTION, span, is_foil=True)

    def _labelled(self, span: Span, label: str, value: str) -> Iterator[Statement]:
        option, sureness = self._implied("it")
        if option:
            yield _cell(option, span, self._heading_for(option), label, value, sureness)

    def _table(self, line: Line) -> Iterator[Statement]:
        head = line.rows[0]
        columns = [self._sole_option(cell) for cell in head.cells]
        sides = columns[1:], [self._sole_option(row.cells[0]) for row in line.rows[1:]]
        across, down = (sum(option.confidence for option in side if option) for side in sides)
        columns = columns if across >= down else []
        for row in line.rows:
            # A head may leave out its empty corner.
            shift = len(row.cells) - len(head.cells)
            if row is not head and any(columns[1:]) and shift in (0, 1):
                for option, value in zip(columns[1 - shift :], row.cells[1:], strict=True):
                    if option and value:
                        yield _cell(option, row.span, head.span, row.cells[0], value, NAMED)
            elif row is not head and (option := self._sole_option(" ".join(row.cells[:1]))):
                for label, value in zip(
                    head.cells[1 - min(max(shift, 0), 1) :], row.cells[1:], strict=False
                ):
                    if value:
                        yield _cell(option, row.span, head.span, label, value, NAMED)
            elif len(row.cells) == 2 and all(row.cells) and not any(columns):
                yield from self._labelled(row.span, *row.cells)

    def _sole_option(self, text: str) -> Option | None:
        named = {mention.place for mention in self._options_in(text)}
        return self._names[min(named)] if len(named) == 1 else None


def _cell(
    option: Option, span: Span, heading: Span | None, label: str, value: str, sureness: float
) -> Statement:
    label, value = label.strip(), value.strip()
    return Statement(option, span, f"{label}: {value}", sureness, span, heading, label, value)


def _moved(mention: Mention, start: int) -> Mention:
    return Mention(mention.place, mention.start - start, mention.end - start)


def _lead(text: str, mention: Mention) -> str:
    """The words before a name, less its article."""
    before = text[: mention.start]
    return before[: article.start()] if (article := cue("articles").closes(before)) else before


def _is_foil(text: str, mention: Mention) -> bool:
    # "than the 1.2 kg Aero"
    lead = re.sub(r"(?:the|a) \S*\d\S*(?: \w{1,3})? \Z", "", _lead(text, mention))
    if re.search(r"\bfrom \Z", lead) and not re.search(r"\bto\b|\baway from \Z", text):
        return False
    return bool(cue("foils").closes(lead)) or cue("foils_after").opens(text[mention.end :])


def _is_subject(text: str, mention: Mention) -> bool:
    name, after = text[mention.start : mention.end], text[mention.end :]
    is_name = not name.islower() and (mention.start > 0 or " " in name)
    has_verb = cue("verbs").opens(after) or bool(re.match(r" [a-z]+ed\b", after))
    return is_name and has_verb and not _lead(text, mention).strip()


def _only_joins(between: str) -> bool:
    return not cue("joiners", "articles").removed_from(between).strip(" ,、/&")


def _masked(text: str, own: list[Mention], others: Sequence[Mention] = ()) -> str:
    for mention in sorted([*own, *others], key=lambda mention: -mention.start):
        stand_in, rest = "it" if mention in own else "the other one", text[mention.end :]
        if mention in own and rest[:2] in ("'s", "’s"):
            stand_in, rest = "its", rest[2:]
        elif mention in own and (noun := re.match(r" ([a-z]+[^sdy\W]) (?:[a-z]+s|is)\b", rest)):
            # "The X charger costs $79"
            stand_in = (
                "it" if cue("function_words", "negators", "reporting").is_all_of(noun[1]) else "its"
            )
        text = f"{_lead(text, mention)}{stand_in}{rest}"
    text = " ".join(text.split())
    return text[:1].upper() + text[1:]
