"""Claims with a figure: an option's attributes, and what it comes to against each limit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from goalgraph.domain.goals.claims import Basis, ClaimOpinion, Figure
from goalgraph.domain.goals.figures import held_to, is_written_in, magnitude
from goalgraph.domain.quantities import COUNT, MONEY, read_quantities
from goalgraph.judges.local.claims.cues import cue, key_terms
from goalgraph.judges.local.claims.inference import verdicts
from goalgraph.judges.local.claims.limits import LimitRule, bound_of
from goalgraph.judges.local.claims.measures import Measure, aspect_named, in_digits, read_measures
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement

MOST_INFERENCES = 6
SURE = 0.7
SURE_OF_A_RARE_UNIT = 0.5
CROWDED = (MONEY, COUNT, "mass", "time", "length", "percent", "data")
NEAR_WEIGHT = 0.4
FIGURE_WEIGHT = 0.6
"""An edge in a figure, beside a verdict in words."""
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
_OF_A_PART = re.compile(r"(?i)^its ([\w -]+?) (?:costs?|weighs?|is|are)\b|^an? ([\w -]+) for it\b")
_BRACKETED = re.compile(r"\s*[(（]([^)）]{1,12})[)）]")


@dataclass(frozen=True)
class Stated:
    """An amount in a statement."""

    statement: Statement
    text: str
    measure: Measure

    @property
    def is_asserted(self) -> bool:
        """Not a wish, a denial, a difference, a former value or a rival's."""
        measure, statement = self.measure, self.statement
        lead, rest = self.text[: measure.quantity.start], self.text[measure.quantity.end :]
        is_replaced = (
            re.search(r"\bwas\b", measure.before)
            and not cue("present").occurs(lead)
            and cue("present").occurs(rest)
        )
        return not (
            statement.is_foil
            or statement.is_shared
            or statement.sureness < IN_SECTION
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


def limit_claims(
    amounts: Sequence[Stated], rules: Sequence[LimitRule], reading: Reading
) -> Iterator[ClaimOpinion]:
    doubtful: list[tuple[Stated, LimitRule]] = []
    for rule in rules:
        own, whole = rule.measure, key_terms(f"{reading.brief.goal_text} {rule.constraint}")
        for stated in (s for s in amounts if rule.suits(s.measure.quantity)):
            found = stated.measure
            is_other = own.aspect and found.is_named and found.aspect is not own.aspect
            if stated.is_fee and own.aspect and own.aspect.name == "price":
                # A "fee" above the whole budget is something else, such as what an insurer pays.
                if stated.is_asserted and found.quantity.yearly[0] < own.quantity.yearly[1]:
                    yield _against(stated, rule, reading)
            elif is_other or stated.statement.is_foil or stated.is_of_a_part(whole):
                continue
            elif _is_open_ended(stated, rule):
                yield stated.statement.claim(constraint=rule.constraint, weight=NEAR_WEIGHT)
            elif stated.is_asserted and _is_plainly_limited(stated, rule):
                yield _against(stated, rule, reading)
            else:
                doubtful.append((stated, rule))
    yield from _inferred(doubtful, reading)


def _inferred(doubtful: list[tuple[Stated, LimitRule]], reading: Reading) -> Iterator[ClaimOpinion]:
    """The model says whether each amount is the option's own, and of what the limit is on."""
    doubtful.sort(
        key=lambda pair: (
            not pair[0].is_asserted,
            -pair[0].statement.option.confidence,
            len(pair[0].measure.other_terms - pair[1].measure.other_terms),
        )
    )
    asked = [pair for pair in doubtful[:MOST_INFERENCES] if pair[0].is_asserted and reading.english]
    pairs = [(s.text, rule.said_of(s.measure.quantity.written)) for s, rule in asked]
    chances = [own for _, own in verdicts("figure", pairs, reading.models)]
    for place, (stated, rule) in enumerate(doubtful):
        chance = chances[place] if place < len(chances) else 0.2
        # A page has many prices and weights, but few other things are told in decibels.
        if chance >= (
            SURE if stated.measure.quantity.dimension in CROWDED else SURE_OF_A_RARE_UNIT
        ):
            yield _against(stated, rule, reading)
        elif (
            stated.measure.aspect is rule.measure.aspect
            and stated.measure.quantity.dimension != COUNT
        ):
            yield stated.statement.claim(
                constraint=rule.constraint, weight=round(NEAR_WEIGHT * chance, 2)
            )


def attribute_claims(amounts: Sequence[Stated], reading: Reading) -> Iterator[ClaimOpinion]:
    for before, stated in pairwise([None, *amounts]):
        assert stated
        measure, statement = stated.measure, stated.statement
        if (
            before
            and before.statement is statement
            and before.measure.aspect is measure.aspect
            and before.is_asserted
        ):
            continue  # "5 years on the frame and 2 years on the motor"
        is_plain = measure.aspect and stated.is_plainly() and not stated.is_of_a_part(frozenset())
        is_cell = (
            statement.label and len(read_quantities(statement.value)) <= 1 and statement.heading
        )
        if stated.is_asserted and not stated.is_fee and (is_plain or is_cell):
            yield _claim(stated, reading, is_aspect=bool(is_plain))


def _is_plainly_limited(stated: Stated, rule: LimitRule) -> bool:
    own, found = rule.measure, stated.measure
    if own.quantity.dimension == COUNT and own.quantity.unit != found.quantity.unit:
        return False
    shared = own.other_terms & found.other_terms
    is_same = (
        (own.aspect and own.aspect is found.aspect) or shared or own.quantity.dimension == COUNT
    )
    if (
        stated.statement.label
        and own.quantity.dimension == COUNT
        and not own.quantity.unit.isascii()
    ):
        return True  # nothing else is counted in such a unit
    return bool(is_same) and stated.is_plainly(key_terms(rule.constraint))


def _is_open_ended(stated: Stated, rule: LimitRule) -> bool:
    """ "Less than 25 kg" may lie on either side of 20 kg, and "up to" is no real range."""
    bound, limit = bound_of(stated.measure), rule.limit(stated.text)
    if not bound or not limit:
        return False
    if cue("requiring").occurs(stated.text):  # "needs at least 3 GB" is what it needs
        return False
    status = held_to(magnitude(Figure(**stated.measure.amount)), limit)
    is_best_case = bound == "at_most" and limit.bound in ("above", "at_least")
    if is_best_case and status == "met":
        return bool(re.search(r"(?i)\b(?:real|actual|measured|in practice)", rule.constraint))
    is_same_way = (bound in ("below", "at_most")) == (limit.bound in ("below", "at_most"))
    return is_same_way != (status == "met")


def _against(stated: Stated, rule: LimitRule, reading: Reading) -> ClaimOpinion:
    claim = _claim(stated, reading, is_aspect=stated.measure.aspect is rule.measure.aspect)
    limit, figure = rule.limit(stated.text), claim.figure
    assert figure
    # The model may have found "people" to be "guests", and a bare price is in the limit's currency.
    if stated.measure.quantity.dimension == COUNT or (not figure.unit and rule.has_unit):
        figure = figure.model_copy(update={"unit": rule.measure.quantity.unit})
    if limit and not figure.period and stated.measure.quantity.dimension == "data":
        figure = figure.model_copy(update={"period": limit.period})  # a plan's "30 GB"
    changes: dict[str, Any] = {"constraint": rule.constraint, "limit": limit, "figure": figure}
    if limit and not is_written_in(
        figure, stated.statement.sentence.of(reading.page.extracted_text)
    ):
        changes["status"] = held_to(magnitude(figure), limit)  # a number in words
    term = _TERM.match(stated.text, stated.measure.quantity.end)
    if limit and limit.period and term and not figure.period:  # "$99 for three years"
        years = int(term[1]) / (12 if term[2] == "month" else 1)
        yearly = figure.model_copy(update={"amount": figure.amount / years, "period": "year"})
        changes |= {"status": held_to(magnitude(yearly), limit), "limit": None}
    return claim.model_copy(update=changes)


def _claim(stated: Stated, reading: Reading, *, is_aspect: bool) -> ClaimOpinion:
    measure, statement, quantity = stated.measure, stated.statement, stated.measure.quantity
    aspect = measure.aspect if is_aspect else None
    is_bare = quantity.written.endswith(f" {NO_CURRENCY}") and NO_CURRENCY not in statement.value
    figure = Figure(
        **measure.amount | ({"unit": ""} if is_bare else {}),
        high=round(quantity.high / quantity.scale, 6) if quantity.high > quantity.low else None,
        is_fee=stated.is_fee,
        includes_fees=quantity.dimension == MONEY
        and cue("totals").occurs(measure.before + measure.after),
        better=aspect.better if aspect else None,
    )
    label = "_".join(_BRACKETED.sub("", statement.label).lower().split())
    return statement.claim(
        type="price" if quantity.dimension == MONEY else "spec",
        attribute=(aspect.name if aspect else label) or None,
        value=statement.value or quantity.written,
        figure=figure,
        basis=_basis(stated, reading),
        weight=FIGURE_WEIGHT,
    )


def _basis(stated: Stated, reading: Reading) -> Basis | None:
    statement, measure = stated.statement, stated.measure
    if measure.quantity.dimension == MONEY:
        return None
    head = statement.heading.of(reading.page.extracted_text) if statement.heading else ""
    if cue("claimed").occurs(measure.before + measure.after) or reading.is_site_of(
        [statement.option.name]
    ):
        return "claimed"
    corner = head.strip("| ").partition("|")[0]
    return "measured" if cue("measured").occurs(f"{corner} {stated.text}") else None


def _with_unit(cell: Statement) -> str:
    """A bare number takes its unit from its label: "Weight (kg)", "Rating", "Seats"."""
    label, value = cell.label, re.sub(r'(?<=\d) ?(?:in\.?|")$', " inches", in_digits(cell.value))
    bracketed = _BRACKETED.search(label)
    number = _NUMBER.fullmatch(_BRACKETED.sub("", value))
    if not number:
        return f"{label}: {value}"
    if bracketed:
        return f"{_BRACKETED.sub('', label)}: {number[0]} {bracketed[1]}"
    aspect = aspect_named(label)
    if aspect and aspect.name == "rating" and re.match(r"[0-5](?!\d)", value):
        return f"{label}: {number[0]}/5"
    unit = NO_CURRENCY if aspect and aspect.dimension == MONEY else label.lower()
    return f"{label}: {number[0]} {unit}"
