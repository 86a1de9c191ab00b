"""The amounts in a page's statements, and what the words around each make of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from goalgraph.domain.quantities import COUNT, MONEY, read_quantities
from goalgraph.domain.quantities.notation import notation
from goalgraph.judges.local.claims.cues import cue, key_terms
from goalgraph.judges.local.claims.limits import LimitRule
from goalgraph.judges.local.claims.measures import Measure, aspect_named, in_digits, read_measures
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement

MOST_STATEMENTS = 300
NO_CURRENCY = "thb"
"""Stands in for the currency that "price: 1850" leaves out, so that it is read as money."""

_FREE = re.compile(r"(?i)^(It is|(?:price|cost):)(?: \w+ly)? free(?=[.,]|$| and )")
_CHANGE = re.compile(
    r"\b(?:gone up|gone down|risen|rose|fallen|fell|dropped|cut|reduced|raised) from \S+ to( )"
)
_INTRODUCTORY = re.compile(
    r"(?i)\b(?:first(?! payment)|intro|initially|ersten|premiers|primeros)|最初|初月|首"
)
_TERM = re.compile(r" for ([1-9]\d?) (year|month)s")
_NUMBER = re.compile(r"\d[\d.,]*")
_OF_A_RIVAL = re.compile(
    r"(?:\b(?:than|unlike|compared \w+) [^,]+|the other one),? (?:which|whose|at) "
)
_OF_A_PART = re.compile(
    r"(?i)^its ([\w -]+?) (?:costs?|weighs?|is|are)\b"
    r"|^(?:an?|the|ein\w*|d\w\w|un[ae]?|l[ae]|el) ([^\d,]+) (?:for|of|für|pour|para|del?|du) it\b"
)
BRACKETED = re.compile(r"\s*[(（]([^)）]{1,12})[)）]")


@dataclass(frozen=True)
class Stated:
    """An amount in a statement."""

    statement: Statement
    text: str
    measure: Measure

    @property
    def lead(self) -> str:
        return self.text[: self.measure.quantity.start]

    @property
    def term_in_years(self) -> float | None:
        """The 3 of "$99 for three years"."""
        term = _TERM.match(self.text, self.measure.quantity.end)
        return int(term[1]) / (12 if term[2] == "month" else 1) if term else None

    @property
    def is_asserted(self) -> bool:
        """Not a wish, a denial, a difference, a former value or a rival's."""
        measure, statement = self.measure, self.statement
        lead, rest = self.lead, self.text[measure.quantity.end :]
        is_replaced = (
            re.search(r"\bwas\b", measure.before)
            and not cue("present").occurs(lead)
            and cue("present").occurs(rest)
        )
        return not (
            statement.is_foil
            or is_replaced
            or (measure.quantity.dimension == MONEY and re.match(r"It (?:with|plus|and) ", lead))
            or _OF_A_RIVAL.search(lead)
            or cue("unreal").occurs(lead)
            or cue("negators", "former").occurs(measure.before)
            or cue("former").occurs(measure.after)
            or _INTRODUCTORY.search(measure.after)
            or cue("difference_before").closes(measure.before)
            or cue("difference_after").opens(measure.after)
            or "the other one" in measure.before + measure.after[:16]
            or re.match(r" [A-Z][a-z]+ [A-Z\d]", measure.after)
        )

    @property
    def is_its_own(self) -> bool:
        """Asserted, and surely of this option alone."""
        statement = self.statement
        return self.is_asserted and not statement.is_shared and statement.sureness >= IN_SECTION

    @property
    def is_fee(self) -> bool:
        """It must be paid on top of the price."""
        measure = self.measure
        if measure.quantity.dimension != MONEY or cue("avoidable").occurs(self.text):
            return False
        is_named = cue("fees").occurs(measure.before + measure.after) and measure.other_terms
        is_due = self.statement.label or cue("compulsory", "on_top").occurs(self.text)
        is_verb = re.search(r"(?i)\b(?:it|they|we) charges?\b", measure.before)
        is_added = cue("on_top").closes(measure.before) or re.match(
            " (?:in addition to|on top of) ", measure.after
        )
        return bool(is_added or (is_named and is_due and not is_verb))

    def is_of_a_part(self, whole: frozenset[str]) -> bool:
        """ "Its charger weighs 300 g". `whole` has the words for the option itself."""
        aspect, part = self.measure.aspect, _OF_A_PART.match(self.text)
        if not (part and aspect and aspect.name in ("price", "weight")):
            return False
        named = cue("reporting").removed_from(aspect.cues.removed_from(part[1] or part[2]))
        return bool(key_terms(named)) and not key_terms(named) & whole

    def is_plainly(self, terms: frozenset[str] = frozenset()) -> bool:
        """Whether no word beside it, but for these, could make it another thing's amount."""
        subject = re.split(r"[,;]| and ", self.text)[0]
        is_of_it = (
            subject in self.measure.before + self.measure.quantity.written + self.measure.after
            or re.search(r"(?i)\bit\b", self.text)
        )
        is_an_offer = re.fullmatch(r"(?:all )?(?:for|from|at) (?:only|just) ", self.measure.before)
        return (
            bool(is_of_it or is_an_offer or self.statement.label)
            and self.measure.close_terms <= terms
        )


def stated_amounts(statements: Sequence[Statement], rules: Sequence[LimitRule]) -> list[Stated]:
    units = {r.measure.quantity.unit for r in rules if r.measure.quantity.dimension == COUNT}
    found: list[Stated] = []
    for statement in statements:
        goes_on = (
            found and not statement.label and found[-1].statement.sentence == statement.sentence
        )
        text = _with_unit(statement) if statement.label else in_digits(statement.text)
        text = _FREE.sub(f"\\1 0 {NO_CURRENCY}", _CHANGE.sub(r"\1 now ", text))
        measures = (
            read_measures(text, found[-1].measure if goes_on else None, sorted(units))
            if _NUMBER.search(text)
            else []
        )
        for before, measure in zip([None, *measures], measures, strict=False):
            # "7.5 lb (3.4 kg)" is one amount.
            if not (before and text[before.quantity.end : measure.quantity.start].strip() == "("):
                found.append(Stated(statement, text, measure))
    return found[:MOST_STATEMENTS]


def _with_unit(cell: Statement) -> str:
    """A cell takes from its label what it lacks: "Weight (kg)", "Rating", "Seats", "Per week"."""
    label, value = cell.label, re.sub(r'(?<=\d) ?(?:in\.?|")$', " inches", in_digits(cell.value))
    if number := _NUMBER.fullmatch(BRACKETED.sub("", value)):
        label, value = BRACKETED.sub("", label), f"{number[0]}{_unit_in(label, value)}"
    read = [(each.dimension, each.times_a_year, each.written) for each in read_quantities(value)]
    if read == [(MONEY, None, value)]:
        periods = (p for p in notation().periods if f" {p} " in f" {cell.label.lower()} ")
        value = f"{value} {next(periods, '')}".strip()
    return f"{label}: {value}"


def _unit_in(label: str, value: str) -> str:
    if bracketed := BRACKETED.search(label):
        return f" {bracketed[1]}"
    aspect, known = aspect_named(label), notation()
    if aspect and aspect.name == "rating" and re.match(r"[0-5](?!\d)", value):
        return "/5"
    words = re.split("[ ,/]+", label)
    units = [
        w for w in words if any(f in known.sizes or f in known.currencies for f in (w, w.lower()))
    ]
    is_price = aspect and aspect.dimension == MONEY
    return f" {units[-1] if units else NO_CURRENCY if is_price else label.lower()}"
