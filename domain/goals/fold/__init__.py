"""A goal is a fold over its events.

events --> Ledger (what stands, after undoing) --> Tally (what the pages add up to) --> Goal
"""

from goalgraph.domain.goals.fold.folding import Fold
from goalgraph.domain.goals.fold.goal import Goal

__all__ = ["Fold", "Goal"]
