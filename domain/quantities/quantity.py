"""An amount with its unit, in a form fit for comparing."""

from dataclasses import dataclass

MONEY = "money"
COUNT = "count"


@dataclass(frozen=True, slots=True)
class Quantity:
    low: float
    high: float
    """Both in the dimension's base unit. They differ for a range, such as "40-60 km"."""
    dimension: str
    unit: str
    """The currency of money, or the stem of what is counted. Other units convert, and have none."""
    scale: float
    """The size of the unit as written, in base units."""
    times_a_year: int | None
    """12 for "$5 a month". None where no period is given."""
    per_head: bool
    written: str
    start: int
    end: int

    @property
    def yearly(self) -> tuple[float, float]:
        """The two ends over a year, or as they stand where no period is given."""
        times = self.times_a_year or 1
        return self.low * times, self.high * times

    def is_comparable(self, other: "Quantity") -> bool:
        """Whether the two convert into each other, which no two currencies do."""
        return (
            (self.dimension, self.unit) == (other.dimension, other.unit)
            and (self.times_a_year is None) == (other.times_a_year is None)
            and self.per_head == other.per_head
        )

    def differs_from(self, other: "Quantity", tolerance: float) -> bool:
        """Whether the two stand further apart than this share of the larger one."""
        (low, high), (other_low, other_high) = self.yearly, other.yearly
        return max(low - other_high, other_low - high) > tolerance * max(high, other_high)
