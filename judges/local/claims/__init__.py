"""Reads a page into the options for a goal, and typed claims about them."""

from goalgraph.judges.local.claims.limits import goal_limits
from goalgraph.judges.local.claims.page import known_names, read_claims

__all__ = ["goal_limits", "known_names", "read_claims"]
