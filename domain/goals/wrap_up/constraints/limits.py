"""Constraints with a figure: "under $50 a year", "at least 60 km of range"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from goalgraph.domain.goals.wrap_up.billing import cheapest_billing
from goalgraph.domain.goals.wrap_up.claims import UNSTATED, Claim
from goalgraph.domain.goals.wrap_up.constraints.check import Check, Status, settle
from goalgraph.domain.goals.wrap_up.dossiers import Dossier, Reading
from goalgraph.domain.goals.wrap_up.vocabulary import wording
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import COUNT, MONEY, Bound, Measure, Quantity, read_measures
from goalgraph.domain.words import STOP_WORDS, stem

ROUNDING = 1e-6
OPPOSITE: dict[Bound, Bound] = {
    "below": "at_least", "at_least": "below", "above": "at_most", "at_most": "above",
}  # fmt: skip
FREE = "free"
GROUP_PLANS = frozenset({"family", "business"})


@dataclass(frozen=True)
class Limit:
    measure: Measure
    bound: Bound | None
    """None for a figure to be matched, as in "27 inch screen"."""
    heads: int = 1
    """How many people a price has to cover."""
    is_total: bool = False
    """It says "including…", so a price that may leave something out cannot meet it."""
    plans: frozenset[str] = frozenset()
    """Those of `GROUP_PLANS` that the goal is for."""

    @property
    def quantity(self) -> Quantity:
        return self.measure.quantity

    @property
    def is_ceiling(self) -> bool:
        return self.bound in ("below", "at_most")

    def check(self, dossier: Dossier) -> Check:
        readings = _most_telling(self, _bearing_on(self, dossier.readings))
        if not readings:
            return _check_free(self, dossier)
        outcomes: dict[Status, list[tuple[Claim, str]]] = {"met": [], "broken": [], "unknown": []}
        for measure, claim in readings:
            status, note = _compare(self, measure)
            outcomes[status].append((claim, note))
        check = settle(*([claim for claim, _ in outcomes[side]] for side in ("met", "broken")))
        if check.is_contradicted:  # two plans or two riding modes need not contradict each other
            return Check("unknown", check.claims, "the figures fall on both sides of it")
        claim, note = outcomes[check.status][0]
        return Check(check.status, (claim,), note)


def read_limits(text: str, whole: str) -> Iterator[Limit]:
    """The limits in one part of a constraint. The `whole` of it may say whom a price is for."""
    measures = read_measures(text)
    parties = [m for m in measures if m.quantity.unit in wording("heads")]
    said = tokens(whole)
    heads = int(parties[0].quantity.low) if parties else 2 if wording("pair").occur(said) else 1
    has_price = any(measure.quantity.dimension == MONEY for measure in measures)
    for measure in measures:
        if not (has_price and measure in parties):
            yield Limit(measure, _bound(text, measure), heads, wording("totals").occur(said))


def _bound(text: str, measure: Measure) -> Bound | None:
    lead = tokens(text[: measure.quantity.start].rpartition(",")[2])
    if measure.bound:  # "no more than", "must not weigh over"
        turned = measure.bound in ("above", "below") and wording("negators").occur(lead[-8:])
        return OPPOSITE[measure.bound] if turned else measure.bound
    if {"max", "maximum"} & set(lead):
        return "at_most"
    if {"min", "minimum"} & set(lead):
        return "at_least"
    better = measure.aspect.better if measure.aspect else None
    if better or measure.quantity.dimension == COUNT:
        return "at_most" if better == "lower" else "at_least"
    return None


def _bearing_on(limit: Limit, readings: list[Reading]) -> list[Reading]:
    """The figures that measure what the limit is about."""
    wanted, aspect = limit.quantity, limit.measure.aspect
    alike = [r for r in readings if r[0].quantity.dimension == wanted.dimension]
    if wanted.dimension == COUNT:
        return [r for r in alike if r[0].quantity.unit == wanted.unit]
    named = [r for r in alike if aspect and r[0].aspect is aspect]
    if named or (aspect and (aspect.whole or aspect.cues.occur(limit.measure.context))):
        return named
    topic = _topic(limit.measure)
    if topic:
        return [r for r in alike if topic & _topic(r[0])]
    known = [r for r in alike if r[0].aspect]
    return known if len({r[0].aspect for r in known}) == 1 else []


def _topic(measure: Measure) -> set[str]:
    said = wording("bounds").without(wording("filler").without(measure.context))
    return {stem(word) for word in said if word not in STOP_WORDS}


def _most_telling(limit: Limit, readings: list[Reading]) -> list[Reading]:
    """Figures for the conditions asked about beat others, and a measurement beats a claim."""
    asked = limit.measure.conditions | limit.plans | ({"family"} if limit.heads > 1 else set())
    readings = [r for r in readings if r[0].quantity.unit != UNSTATED] or readings
    readings = [r for r in readings if r[0].conditions & asked] or readings
    if limit.quantity.dimension != MONEY:
        return [r for r in readings if r[0].basis == "measured"] or readings
    # One person's budget is not broken by the plan for a family or a firm.
    readings = [r for r in readings if not r[0].conditions & (GROUP_PLANS - asked)] or readings
    return cheapest_billing(readings) if limit.is_ceiling else readings


def _compare(limit: Limit, measure: Measure) -> tuple[Status, str]:
    wanted, found, note = limit.quantity, measure.quantity, ""
    if found.unit == UNSTATED:
        scale = wanted.scale
        found = replace(found, low=found.low * scale, high=found.high * scale, unit=wanted.unit)
        note = "no unit is given, so the constraint's is assumed"
    elif wanted.unit == UNSTATED:
        wanted = replace(wanted, unit=found.unit)
        note = "the constraint has no currency, so the price's is assumed"
    if found.unit != wanted.unit:
        return "unknown", "it is in another currency, which is not converted"
    heads = limit.heads if found.per_head and not wanted.per_head else 1
    same_period = (found.times_a_year is None) == (wanted.times_a_year is None)
    low, high = found.yearly if same_period else (found.low, found.high)
    target = wanted.yearly if same_period else (wanted.low, wanted.high)
    status = _status(limit, measure.bound, (low * heads, high * heads), target)
    if not same_period:
        # One payment may already pass a ceiling on all of them, or be the only one.
        is_sure = status == "broken" if found.times_a_year else "once" in measure.conditions
        if not (limit.is_ceiling and is_sure and (found.times_a_year or status == "met")):
            return "unknown", "the two are not for the same period"
    if status == "met" and wanted.dimension == MONEY and (doubt := _left_out(limit, measure)):
        return "unknown", doubt
    return status, note


def _status(
    limit: Limit, bound: Bound | None, found: tuple[float, float], target: tuple[float, float]
) -> Status:
    low, high = found
    # "Over $900" may be any larger sum. "Up to 80 km" is taken as the 80 that it claims.
    if bound == "below":
        low, high = 0.0, high * (1 - 10 * ROUNDING)
    elif bound in ("above", "at_least"):
        low, high = low * (1 + 10 * ROUNDING * (bound == "above")), float("inf")
    if limit.bound is None:
        matches = target[0] * (1 - ROUNDING) <= low and high <= target[1] * (1 + ROUNDING)
        return "met" if matches else "unknown"
    edge = target[1] if limit.is_ceiling else target[0]
    slack = edge * ROUNDING * (-1 if limit.bound in ("below", "above") else 1)
    passing = [v <= edge + slack if limit.is_ceiling else v >= edge - slack for v in (low, high)]
    return "met" if all(passing) else "unknown" if any(passing) else "broken"


def _left_out(limit: Limit, measure: Measure) -> str:
    """What a price that seems low enough may not pay for."""
    if limit.is_total and not wording("totals").occur(measure.context):
        return "it may leave out what the constraint includes"
    covers_all = (
        measure.quantity.per_head or limit.quantity.per_head or "family" in measure.conditions
    )
    if not covers_all and measure.quantity.yearly[1] * limit.heads > limit.quantity.yearly[1]:
        return f"it may be for one person, not {limit.heads}" if limit.heads > 1 else ""
    return ""


def _check_free(limit: Limit, dossier: Dossier) -> Check:
    """A thing whose only stated price is "free" is under any ceiling, in any currency."""
    aspect = limit.measure.aspect
    if (
        not (aspect and aspect.name == "price" and limit.is_ceiling)
        or limit.is_total
        or limit.heads > 1
    ):
        return Check("unknown")
    prices = [c for c in dossier.claims if c.origin == "attribute" and FREE in c.text.lower()]
    parts = [(claim, *claim.text.partition(": ")) for claim in prices]
    free = [
        claim
        for claim, label, _, value in parts
        if aspect.cues.occur(tokens(label)) and tokens(value)[:1] == [FREE] and "trial" not in value
    ]
    return settle(free, [])
