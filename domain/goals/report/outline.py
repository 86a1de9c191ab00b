"""What a report holds and in what order, whatever it is then drawn as."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from goalgraph.domain import clock
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.report.citations import Citations, Line, Link
from goalgraph.domain.goals.report.comparison import Column, column, without_repeated_rows
from goalgraph.domain.goals.report.links import link_to
from goalgraph.domain.goals.session import Session

MOST_COLUMNS = 9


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


def outline(session: Session, wrap_up: WrapUp) -> Outline:
    frame, cite = Frame(wrap_up.language), Citations(session, wrap_up)
    sections = [
        s for s in _sections(wrap_up, cite, frame) if s.paragraphs or s.bullets or s.columns
    ]
    pages = {page.url: page.model_dump() for page in session.pages if page.url in cite.numbers}
    sources = [
        Source(number, url, link_to(url), page.get("title") or url, bool(page.get("by_ocr")))
        for url, number in cite.numbers.items()
        for page in [pages.get(url, {})]
    ]
    criteria = [criterion.text for criterion in session.criteria]
    facts = _facts(session, wrap_up, frame)
    return Outline(frame, session.goal_text, facts, sections, sources, criteria)


def _sections(wrap_up: WrapUp, cite: Citations, frame: Frame) -> Iterator[Section]:
    def bullets(key: str, sentences: Iterable[str]) -> Section:
        return Section(key, bullets=list(map(cite.line, sentences)))

    told = [
        Section("answer", list(map(cite.line, filter(None, _answer(wrap_up))))),
        bullets("why", wrap_up.reasons),
        bullets("conditions", _conditions(wrap_up)),
        _matrix(wrap_up, cite, frame),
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


def _matrix(wrap_up: WrapUp, cite: Citations, frame: Frame) -> Section:
    shown, rest = (
        wrap_up.candidates_compared[cut] for cut in (slice(MOST_COLUMNS), slice(MOST_COLUMNS, None))
    )
    columns = [column(candidate, wrap_up.matrix, cite, frame) for candidate in shown]
    filled = [
        each
        for each in columns
        if any(e.words or e.mark != "unknown" for e in each.entries.values())
    ]
    others = [*(each.name for each in columns if each not in filled), *(c.name for c in rest)]
    also = frame.say(
        "labelled", label=frame.say("also_found"), words=frame.say("comma").join(others)
    )
    return Section("matrix", [[also]] if others else [], columns=without_repeated_rows(filled))


def _untold(learnings: list[str], told: list[Section], cite: Citations) -> Iterator[Line]:
    """Those that cite something which the sections above have not."""
    lines = (
        line
        for section in told
        for line in (
            *section.paragraphs,
            *section.bullets,
            *(entry.words for each in section.columns for entry in each.entries.values()),
        )
    )
    quoted = {piece.quote for line in lines for piece in line if isinstance(piece, Link)} - {""}
    for line in map(cite.line, learnings):
        quotes = {piece.quote for piece in line if isinstance(piece, Link)}
        if not (quotes and quotes <= quoted):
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
