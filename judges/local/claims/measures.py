"""What each amount in a statement measures: "weighs 17 kg" is a weight, "carries 120 kg" is not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from text_to_num import alpha2digit

from goalgraph.domain.goals.claims import Period
from goalgraph.domain.goals.figures import TIMES_A_YEAR
from goalgraph.domain.phrases import entries, load_data
from goalgraph.domain.quantities import COUNT, MONEY, Quantity, read_number, read_quantities
from goalgraph.domain.quantities.notation import notation
from goalgraph.judges.local.claims.cues import PACKAGE, Cue, cue, key_terms
from goalgraph.judges.local.language import is_english

_BREAK = re.compile(
    r"[,;]\s|[，；、(（)）]|\s(?:and|or|und|et|y)\s(?!more|less|above|below|[a-z]+er\b)"
)
_NO_NUMERAL = re.compile(r"(other one|second|\w+illi\w+|(?<=\d )thousand|(?<!ty|gt|te|ix)-)")
"""What stays in words. A hyphen parts "two-year", and not "twenty-two"."""
_BARE = (
    r"(?<![\w.,:/$£€-])(?!(?:19|20)\d\d\b)(\d[\d,]{0,9}(?:\.\d+)?)(?<!,)"
    r"(?![\da-zA-Z:/]|[.,]\d| [ap]m\b)"
)
"""A number that is no year, no time of day and no part of a name."""
_PERIODS: dict[int | None, Period] = {times: period for period, times in TIMES_A_YEAR.items()}


@dataclass(frozen=True)
class Aspect:
    """Equal by name, since threads that start together may each load their own."""

    name: str
    dimension: str
    cues: Cue = field(compare=False)
    unless: Cue = field(compare=False)
    usual: bool = False
    better: Literal["higher", "lower"] | None = None


@dataclass(frozen=True)
class Measure:
    quantity: Quantity
    before: str
    after: str
    """The words beside it, as far as a comma or another amount."""
    aspect: Aspect | None
    is_named: bool
    """Whether a word says which aspect it is, and it is not only the usual one."""

    @property
    def amount(self) -> dict[str, Any]:
        """The fields that a figure and a limit share."""
        quantity = self.quantity
        return {
            "amount": round(quantity.low / quantity.scale, 6),
            "unit": unit_name(quantity),
            "period": _PERIODS.get(quantity.times_a_year),
        }

    @property
    def other_terms(self) -> frozenset[str]:
        """The words beside it that could make it the amount of something else."""
        return self._terms(self.after)

    @property
    def close_terms(self) -> frozenset[str]:
        """Those less its circumstances, such as "with its battery"."""
        return self._terms(cue("circumstances").pattern.split(self.after)[0])

    def _terms(self, after: str) -> frozenset[str]:
        near = f"{self.before} {after}"
        near = self.aspect.cues.removed_from(near) if self.aspect else near
        near = cue("reporting", "measured", "claimed", "present", *BOUND_CUES).removed_from(near)
        return key_terms(near)


BOUND_CUES = ("below", "at_most", "above", "at_least", "at_most_after", "at_least_after")


def read_measures(
    text: str, last: Measure | None = None, units: Sequence[str] = ()
) -> list[Measure]:
    """`last` is the amount before, if the text goes on with a sentence.

    `units` are a constraint's own, such as "mpg", which are read as things counted. With any,
    so is a number that has no unit.
    """
    quantities = read_quantities(text)
    for unit in [*units, ""] if units else ():
        pattern = rf"(?<![\d.,])(\d[\d,]{{0,9}}(?:\.\d+)?) ?{re.escape(unit)}(?![a-z])"
        for found in re.finditer(pattern if unit else _BARE, text):
            size = read_number(found[1])
            if size and not any(
                q.start < found.end() and found.start() < q.end for q in quantities
            ):
                quantities.append(
                    Quantity(size, size, COUNT, unit, 1, None, False, found[0], *found.span())
                )
    quantities.sort(key=lambda quantity: quantity.start)
    edges = [0, *(edge for q in quantities for edge in (q.start, q.end)), len(text)]
    measures: list[Measure] = []
    for place, quantity in enumerate(quantities):
        lead = text[edges[2 * place] : quantity.start]
        before = _BREAK.split(lead)[-1] if not lead.rstrip().endswith(":") else lead
        after = _BREAK.split(text[quantity.end : edges[2 * place + 3]])[0]
        last = measures[-1] if measures else last
        if (
            last
            and cue("former").occurs(last.before)
            and quantity.dimension == last.quantity.dimension
        ):
            times = quantity.times_a_year or last.quantity.times_a_year  # "was $5 a month, now $7"
            quantity = replace(quantity, times_a_year=times)
        aspect = _nearest_aspect(quantity.dimension, before, after)
        if (
            not aspect
            and last
            and last.quantity.dimension == quantity.dimension
            and not key_terms(cue("measured", "reporting").removed_from(before))
        ):
            aspect = last.aspect if last.is_named else None  # "80 km, or 50 km on hills"
        usual = (
            a
            for a in aspects()
            if a.usual and a.dimension == quantity.dimension and not a.unless.occurs(before)
        )
        measures.append(Measure(quantity, before, after, aspect or next(usual, None), bool(aspect)))
    return measures


def aspect_named(label: str) -> Aspect | None:
    return next((a for a in aspects() if a.cues.occurs(label) and not a.unless.occurs(label)), None)


def unit_name(quantity: Quantity) -> str:
    if quantity.dimension in (MONEY, COUNT):
        return quantity.unit
    size = (quantity.dimension, quantity.scale)
    return next((name for name, known in notation().sizes.items() if known == size), "")


def in_digits(text: str) -> str:
    pieces = _NO_NUMERAL.split(text)
    for language in ("en",) if is_english(text) else ("de", "fr", "es"):
        pieces[::2] = [alpha2digit(piece, language, threshold=2) for piece in pieces[::2]]
    return "".join(pieces)


def _nearest_aspect(dimension: str, before: str, after: str) -> Aspect | None:
    distances = []
    for aspect in aspects():
        if aspect.dimension == dimension and not aspect.unless.occurs(f"{before} {after}"):
            gaps = [before[cue.end() :] for cue in aspect.cues.pattern.finditer(before)]
            gaps += [after[: cue.start()] * 2 for cue in aspect.cues.pattern.finditer(after)]
            distances += [(len(gap.split()) + 1.5 * aspect.usual, aspect) for gap in gaps]
    return min(distances, key=lambda pair: pair[0])[1] if distances else None


@cache
def aspects() -> list[Aspect]:
    return [
        Aspect(name, **row | {key: Cue(entries(row.get(key, ""))) for key in ("cues", "unless")})
        for name, row in load_data(PACKAGE, "aspects").items()
    ]
