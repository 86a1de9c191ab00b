"""Prices that can be paid in more than one way."""

from collections.abc import Hashable

from goalgraph.domain.goals.wrap_up.dossiers import Reading


def cheapest_billing(readings: list[Reading]) -> list[Reading]:
    """Where one page says "$9 a month or $72 a year", the buyer is free to pay the less."""
    offers: dict[Hashable, list[Reading]] = {}
    for measure, claim in readings:
        price = measure.quantity
        terms = (price.unit, price.per_head, price.times_a_year is None, measure.conditions)
        offers.setdefault((claim.source_url, terms), []).append((measure, claim))
    kept: list[Reading] = []
    for offer in offers.values():
        period = min((m.quantity for m, _ in offer), key=lambda price: price.yearly).times_a_year
        kept += [reading for reading in offer if reading[0].quantity.times_a_year == period]
    return kept
