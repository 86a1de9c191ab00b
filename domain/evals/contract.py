"""What `skill_evals` takes, and what it finds."""

import re
from collections import Counter
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from goalgraph.domain.evals.layout import DATE

Status = Literal["PASS", "FAIL", "QUALITY_DEGRADED", "NO COVERAGE"]
UNHEALTHY: tuple[Status, ...] = ("FAIL", "QUALITY_DEGRADED")


def _check_date(text: str) -> str:
    if not re.fullmatch(DATE, text):
        raise ValueError("should be a date written YYYY-MM-DD")
    return date.fromisoformat(text).isoformat()


class SkillEvals(BaseModel):
    root: str = Field(min_length=1, description="The folder of the skill repository.")
    skill: str | None = Field(default=None, description="By default, every skill.")
    today: Annotated[str, AfterValidator(_check_date)] | None = Field(
        default=None, description="YYYY-MM-DD."
    )
    dry_run: bool | None = Field(default=None, description="Write no report and no log.")


class Result(BaseModel):
    skill: str
    status: Status
    file: str | None = None
    words: int | None = None
    failures: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    details: str


class Gap(BaseModel):
    skill: str
    total_runs: int
    success_rate: float | None


class Evaluation(BaseModel):
    today: str
    results: list[Result]
    coverage_gaps: list[Gap] | None
    """None where the record of runs cannot be read, which is not the same as having no gaps."""
    recommendations: list[str]

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(result.status for result in self.results)
        return {
            "evaluated": len(self.results),
            "passing": counts["PASS"],
            "failing": counts["FAIL"],
            "quality_degraded": counts["QUALITY_DEGRADED"],
            "no_coverage": counts["NO COVERAGE"],
        }

    def reply(self, report_path: str | None) -> dict[str, Any]:
        return {
            "results": [result.model_dump() for result in self.results],
            "summary": self.summary,
            "coverage_gaps": [gap.model_dump() for gap in self.coverage_gaps or ()],
            "recommendations": self.recommendations,
            "report_path": report_path,
        }
