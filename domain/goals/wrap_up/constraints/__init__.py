"""Holds each candidate to each constraint: met, broken or unknown."""

from goalgraph.domain.goals.wrap_up.constraints.check import Check
from goalgraph.domain.goals.wrap_up.constraints.reading import Constraint, read_constraints

__all__ = ["Check", "Constraint", "read_constraints"]
