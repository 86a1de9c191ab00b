"""Amounts in text: reading them with their units and periods, and telling what they measure."""

from goalgraph.domain.quantities.measures import (
    Aspect,
    Bound,
    Measure,
    aspect_named,
    aspects,
    condition_words,
    conditions_in,
    read_measures,
)
from goalgraph.domain.quantities.quantity import COUNT, MONEY, Quantity
from goalgraph.domain.quantities.reading import read_number, read_quantities, unit_words

__all__ = [
    "COUNT",
    "MONEY",
    "Aspect",
    "Bound",
    "Measure",
    "Quantity",
    "aspect_named",
    "aspects",
    "condition_words",
    "conditions_in",
    "read_measures",
    "read_number",
    "read_quantities",
    "unit_words",
]
