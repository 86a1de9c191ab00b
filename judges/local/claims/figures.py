"""Claims with a figure: an option's attributes, and what it comes to against a limit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from goalgraph.domain.goals.claims import Basis, ClaimOpinion, Figure, Limit
from goalgraph.domain.goals.figures import held_to, is_written_in, magnitude
from goalgraph.domain.quantities import COUNT, MONEY, read_quantities
from goalgraph.judges.local.claims.amounts import BRACKETED, NO_CURRENCY, Stated
from goalgraph.judges.local.claims.cues import cue
from goalgraph.judges.local.claims.limits import LimitRule
from goalgraph.judges.local.claims.reading import Reading

FIGURE_WEIGHT = 0.6
"""An edge in a figure, beside a verdict in words."""


def attribute_claims(amounts: Sequence[Stated], reading: Reading) -> Iterator[ClaimOpinion]:
    for before, stated in pairwise([None, *amounts]):
        assert stated
        measure, statement = stated.measure, stated.statement
        if (
            before
            and before.statement is statement
            and before.measure.aspect == measure.aspect
            and before.is_its_own
        ):
            continue  # "5 years on the frame and 2 years on the motor"
        is_plain = measure.aspect and stated.is_plainly() and not stated.is_of_a_part(frozenset())
        is_cell = (
            statement.label and len(read_quantities(statement.value)) <= 1 and statement.heading
        )
        if stated.is_its_own and not stated.is_fee and (is_plain or is_cell):
            yield _claim(stated, reading, is_aspect=bool(is_plain))


def held_claim(stated: Stated, rule: LimitRule, reading: Reading) -> ClaimOpinion:
    claim = _claim(stated, reading, is_aspect=stated.measure.aspect == rule.measure.aspect)
    limit, figure = rule.limit(stated.lead), claim.figure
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
    if limit and (worked_out := _worked_out(figure, stated, rule, limit)) != figure:
        changes |= {"status": held_to(magnitude(worked_out), limit), "limit": None}
    return claim.model_copy(update=changes)


def _worked_out(figure: Figure, stated: Stated, rule: LimitRule, limit: Limit) -> Figure:
    """For the limit's period and number of people, where the page has it for others or none."""
    times, period = float((stated.measure.quantity.per_head and rule.heads) or 1), figure.period
    if limit.period and not (period or figure.is_fee):
        years = stated.term_in_years
        times, period = (times / years, "year") if years else (times, limit.period)
    high = figure.high and figure.high * times
    return figure.model_copy(
        update={"amount": figure.amount * times, "high": high, "period": period}
    )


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
    label = "_".join(BRACKETED.sub("", statement.label).lower().split())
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
