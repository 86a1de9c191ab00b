"""What a judge says of the evidence. It points at findings and candidates by their place."""

from dataclasses import dataclass, field

from goalgraph.domain.token_use import TokenUse


@dataclass(frozen=True)
class Appraisal:
    """How well the sources think of one candidate. Constraints and figures are left to code."""

    candidate: int
    merit: float
    """From -1 (all warn against it) through 0 (nothing either way) to 1 (all commend it)."""
    strengths: list[int] = field(default_factory=list)
    """The findings that speak for it, best first."""
    weaknesses: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class WrapUpOpinion:
    learnings: list[int] = field(default_factory=list)
    """The findings most worth keeping, best first."""
    is_choice: bool = False
    """Whether the goal is met by picking one of the candidates. A trip's sights are no choice."""
    appraisals: list[Appraisal] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    token_use: TokenUse | None = None
