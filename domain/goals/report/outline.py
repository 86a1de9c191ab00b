"""What a report holds and in what order, whatever it is then drawn as."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from goalgraph.domain import clock
from goalgraph.domain.goals.claims import FAINT_WEIGHT
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.report.citations import Citations, Line, Link
from goalgraph.domain.goals.report.comparison import (
    Column,
    breach_of,
    column,
    rulings_of,
    substance,
    weight_of,
    without_repeated_rows,
)
from goalgraph.domain.goals.report.links import link_to
from goalgraph.domain.goals.session import Candidate, PageRecord, Session

MOST_COLUMNS = 9
FRONT_RUNNERS = 3
"""An option behind these needs firm evidence to have a column."""


@dataclass(frozen=True)
class Section:
    key: str
    paragraphs: list[Line] = field(default_factory=list)
    bullets: list[Line] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)


@dataclass(frozen=True)
class Source:
    number: int
    url: str
    target: str | None
    title: str
    by_ocr: bool


@dataclass(frozen=True)
class Outline:
    frame: Frame
    title: str
    facts: str
    sections: list[Section]
    sources: list[Source]
    criteria: list[str]

    def heading(self, key: str) -> str:
        return self.frame.say(f"heading_{key}")

    def rows(self, columns: Iterable[Column]) -> list[tuple[str, str]]:
        """Constraints, attributes, and then the criteria in the checklist's order."""
        keys = dict.fromkeys(key for each in columns for key in each.entries)
        places = {text: place for place, text in enumerate(self.criteria)}
        kinds = ("constraint", "attribute", "criterion")
        return sorted(
            keys, key=lambda k: (kinds.index(k[0]), k[0] == kinds[2] and places.get(k[1], 0))
        )


def outline(session: Session, wrap_up: WrapUp, *, is_working: bool = False) -> Outline:
    """A working view also has the faint cells, which a person may want to correct."""
    frame, cite = Frame(wrap_up.language), Citations(session, wrap_up)
    drawn = _sections(wrap_up, cite, frame, is_working=is_working)
    sections = [s for s in drawn if s.paragraphs or s.bullets or s.columns]
    sources = list(_sources(session, cite))
    criteria = [criterion.text for criterion in session.criteria]
    facts = _facts(session, wrap_up, frame)
    return Outline(frame, session.goal_text, facts, sections, sources, criteria)


def _sources(session: Session, cite: Citations) -> Iterator[Source]:
    pages = {page.url: page for page in session.pages if page.url in cite.numbers}
    for url, number in cite.numbers.items():
        page = pages.get(url) or PageRecord(url=url)
        yield Source(number, url, link_to(url), page.title or url, page.by_ocr)


def _sections(
    wrap_up: WrapUp, cite: Citations, frame: Frame, *, is_working: bool
) -> Iterator[Section]:
    def bullets(key: str, sentences: Iterable[str]) -> Section:
        return Section(key, bullets=list(map(cite.line, sentences)))

    told = [
        Section("answer", list(map(cite.line, filter(None, _answer(wrap_up))))),
        bullets("why", wrap_up.reasons),
        bullets("conditions", _conditions(wrap_up)),
        _matrix(wrap_up, cite, frame, is_working=is_working),
        bullets("trade_offs", wrap_up.trade_offs),
        bullets("conflicts", wrap_up.unresolved_conflicts),
    ]
    yield from told
    yield Section("learnings", bullets=list(_untold(wrap_up.key_learnings, told, cite)))
    yield bullets("gaps", _by_reason(wrap_up.gaps, frame))
    yield bullets("actions", wrap_up.suggested_final_actions)
    yield bullets("notes", wrap_up.notes)


def _answer(wrap_up: WrapUp) -> list[str]:
    """One that an earlier version or another client wrote has only a verdict."""
    if wrap_up.answer:
        return [wrap_up.answer]
    choice = wrap_up.recommendation
    return [wrap_up.verdict, f"{choice.candidate}: {choice.reasoning}" if choice else ""]


def _conditions(wrap_up: WrapUp) -> list[str]:
    conditions = wrap_up.leading.conditions if wrap_up.leading else []
    return [condition for condition in conditions if condition not in wrap_up.answer]


def _matrix(wrap_up: WrapUp, cite: Citations, frame: Frame, *, is_working: bool) -> Section:
    options = wrap_up.candidates_compared
    cells = [row for row in wrap_up.matrix if is_working or weight_of(row) >= FAINT_WEIGHT]
    leader = wrap_up.leading.candidate if wrap_up.leading else None

    def has_a_column(place: int, option: Candidate) -> bool:
        known = substance(option, cells)
        if is_working or place < FRONT_RUNNERS or option.name == leader:
            return known > 0 or any(row.get("quote") for row in rulings_of(option))
        return known >= 1

    shown = [each for place, each in enumerate(options) if has_a_column(place, each)][:MOST_COLUMNS]
    columns = [column(option, cells, cite, frame) for option in shown]
    rest = [option for option in options if option not in shown]
    lines = [*_ruled_out(rest, cite, frame)]
    if others := [option.name for option in rest if not breach_of(option)]:
        words = frame.say("comma").join(others)
        lines.append([frame.say("labelled", label=frame.say("also_found"), words=words)])
    return Section("matrix", lines, columns=without_repeated_rows(columns))


def _ruled_out(options: list[Candidate], cite: Citations, frame: Frame) -> Iterator[Line]:
    """They rank last, so in a wide field they have no column to say why."""
    line: Line = []
    for option in options:
        if breach := breach_of(option):
            opening = frame.say("labelled", label=frame.say("ruled_out"), words="")
            words = frame.say("breaks", name=option.name, topic=breach.get("constraint"))
            line.append(f"{frame.say('semicolon') if line else opening}{words}")
            if url := breach.get("source_url"):
                quote, value = (str(breach.get(key) or "") for key in ("quote", "value"))
                line[-1:] = [f"{line[-1]} ", cite.link(str(url), quote, value)]
    if line:
        yield line


def _untold(learnings: list[str], told: list[Section], cite: Citations) -> Iterator[Line]:
    """Those that cite something which the sections above have not."""
    lines = [
        line
        for section in told
        for line in (
            *section.paragraphs,
            *section.bullets,
            *(entry.words for each in section.columns for entry in each.entries.values()),
        )
    ]
    prose = "\n".join(piece for line in lines for piece in line if isinstance(piece, str))
    quoted = {piece.quote for line in lines for piece in line if isinstance(piece, Link)} - {""}
    for line in filter(None, map(cite.line, learnings)):
        quotes = {piece.quote for piece in line if isinstance(piece, Link)}
        if quotes and all(quotes):
            is_told = all(any(quote in said for said in quoted) for quote in quotes)
        else:  # another client's words, perhaps after their option's name
            is_told = str(line[0]).split(": ", 1)[-1].strip(" .") in prose
        if not is_told:
            yield line


def _by_reason(gaps: list[str], frame: Frame) -> Iterator[str]:
    """Criteria that are open for the same reason share a line."""
    reasons = [frame.say(f"gap_{depth}") for depth in ("unread", "named", "touched", "deep")]
    left = gaps
    for reason in reasons:
        ending = frame.say("sentence", words=frame.say("labelled", label="", words=reason))
        if alike := [
            frame.quoted(gap.removesuffix(ending)) for gap in left if gap.endswith(ending)
        ]:
            label = reason[0].upper() + reason[1:]
            said = frame.say("labelled", label=label, words=frame.say("comma").join(alike))
            yield frame.say("sentence", words=said)
        left = [gap for gap in left if not gap.endswith(ending)]
    yield from left


def _facts(session: Session, wrap_up: WrapUp, frame: Frame) -> str:
    day = clock.display(session.finished_at or clock.now(), "%Y-%m-%d")
    key = "facts_finished" if session.finished else "facts_draft"
    facts = [frame.say(key, day=day, pages=wrap_up.pages_evaluated)]
    if listed := frame.say("semicolon").join(session.constraints):
        constraints = frame.say("labelled", label=frame.say("constraints"), words=listed)
        facts.append(frame.say("sentence", words=constraints))
    return frame.paragraph(facts)
