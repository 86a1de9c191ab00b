"""Reads a page into the options for a goal, and typed claims about them."""

from goalgraph.judges.local.claims.limits import goal_limits
from goalgraph.judges.local.claims.page import names_known_option, read_claims

__all__ = ["goal_limits", "names_known_option", "read_claims"]
