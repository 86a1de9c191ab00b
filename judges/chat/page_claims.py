"""Turns the numbers in a model's answer into claims that point at the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from goalgraph.domain.goals.claims import ClaimOpinion, Figure, Limit
from goalgraph.domain.text import one_line
from goalgraph.domain.words import numbers, stem, terms
from goalgraph.judges.chat.excerpt import Excerpt
from goalgraph.judges.chat.fidelity import Source
from goalgraph.judges.chat.page_answer import MOST_LINES_CITED, ClaimAnswer, PageAnswer
from goalgraph.judges.layout import Span

MAX_LABEL_CHARS = 40
NOWHERE = Span(0, 0)
"""Where a claim points that cites no line, so that the grounding rules count it."""

_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")


@dataclass
class ClaimReader:
    text: str
    excerpt: Excerpt
    criteria: Sequence[str]
    constraints: Sequence[str]
    names: Sequence[str]
    attribute_keys: list[str]

    def claims(self, answer: PageAnswer) -> list[ClaimOpinion]:
        limits = {
            limit.constraint: Limit(**limit.model_dump(exclude={"constraint"}))
            for limit in answer.limits
        }
        date = answer.date if _DATE.fullmatch(answer.date) else None
        distinct = {claim.model_dump_json(): claim for claim in answer.claims}
        return [self._claim(c, limits.get(c.constraint or 0), date) for c in distinct.values()]

    def _claim(self, said: ClaimAnswer, limit: Limit | None, date: str | None) -> ClaimOpinion:
        span = self._span(said)
        heading = next(iter(self._spans([said.heading or 0])), None)
        cited = f"{said.option}\n{(heading or NOWHERE).of(self.text)}\n{span.of(self.text)}"
        source = Source(cited)
        is_faithful = (
            source.is_retold_by(said.text)
            and set(numbers(said.text)) <= set(numbers(cited))
            and all(name in cited for name in self.names if name in said.text)
        )
        is_written = said.value in cited or source.has_words_for(said.value)
        return ClaimOpinion(
            start=span.start,
            end=span.end,
            heading=(heading.start, heading.end) if heading else None,
            text=one_line(said.text) if is_faithful else None,
            type=_label(said.type),
            option=said.option or None,
            criterion=_numbered(self.criteria, said.criterion),
            stance=said.stance,
            constraint=_numbered(self.constraints, said.constraint),
            status=said.status,
            attribute=self._key(said.attribute) or None,
            value=said.value if is_written else None,
            figure=_figure(said),
            limit=limit,
            basis=said.basis,
            date=date,
        )

    def _span(self, said: ClaimAnswer) -> Span:
        """A quote is one stretch of the page, so lines that stand apart make rival quotes."""
        sought = set(terms(f"{said.text} {said.value}"))
        return max(
            self._spans(said.lines),
            key=lambda span: len(sought.intersection(terms(span.of(self.text)))),
            default=NOWHERE,
        )

    def _spans(self, cited: Sequence[int]) -> list[Span]:
        lines = self.excerpt.lines
        places = sorted({number - 1 for number in cited if 0 < number <= len(lines)})
        spans = []
        for _, run in groupby(places, key=lambda place: self.excerpt.runs[place]):
            beside = list(run)
            for first in beside:
                last = max(place for place in beside if place < first + MOST_LINES_CITED)
                spans.append(Span(lines[first].start, lines[last].end))
        return spans

    def _key(self, attribute: str) -> str:
        """The key in use that differs from this one only in its endings, as "prices" does."""
        key = _label(attribute)
        stems = list(map(stem, key.split("_")))
        for known in self.attribute_keys:
            if list(map(stem, known.split("_"))) == stems:
                return known
        self.attribute_keys.append(key)
        return key


def _figure(said: ClaimAnswer) -> Figure | None:
    if not (figure := said.figure):
        return None
    amount = figure.model_dump(exclude={"kind"})
    return Figure(**amount, is_fee=figure.kind == "fee", includes_fees=figure.kind == "total")


def _numbered(texts: Sequence[str], number: int | None) -> str | None:
    return texts[number - 1] if number and 0 < number <= len(texts) else None


def _label(text: str) -> str:
    plain = "".join(c if c.isalnum() else " " for c in text[:MAX_LABEL_CHARS].lower())
    return "_".join(plain.split()) if any(map(str.isalpha, plain)) else ""
