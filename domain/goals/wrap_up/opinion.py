"""What a judge says of the evidence. It points at findings and candidates by their place."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class WrapUpOpinion:
    learnings: list[int] = field(default_factory=list)
    """The findings most worth keeping, best first."""
