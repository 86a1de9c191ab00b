"""What kind of page a probe describes: the contract, and the rules that hold under any judge."""

from goalgraph.domain.page_kind.contract import (
    STRATEGIES,
    NextProbe,
    PageKind,
    Route,
    RoutePage,
)
from goalgraph.domain.page_kind.rules import fit_to_give, fit_to_judge

__all__ = [
    "STRATEGIES",
    "NextProbe",
    "PageKind",
    "Route",
    "RoutePage",
    "fit_to_give",
    "fit_to_judge",
]
