"""Amounts in text, with their units and periods."""

from goalgraph.domain.quantities.quantity import COUNT, MONEY, Quantity
from goalgraph.domain.quantities.reading import read_number, read_quantities

__all__ = ["COUNT", "MONEY", "Quantity", "read_number", "read_quantities"]
