"""Options against criteria and constraints, worked out from claims alone. No judge is asked."""

from goalgraph.domain.goals.matrix.cells import Cell
from goalgraph.domain.goals.matrix.conflicts import Conflict, conflicts
from goalgraph.domain.goals.matrix.needs import Need, needs
from goalgraph.domain.goals.matrix.ranking import Matrix, Obstacle, Standing, weigh
from goalgraph.domain.goals.matrix.rows import overview
from goalgraph.domain.goals.matrix.rulings import Ruling

__all__ = [
    "Cell",
    "Conflict",
    "Matrix",
    "Need",
    "Obstacle",
    "Ruling",
    "Standing",
    "conflicts",
    "needs",
    "overview",
    "weigh",
]
