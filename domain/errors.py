"""The failures that a reply can report, one class for each error code."""

from typing import Any, ClassVar, Self

from pydantic import ValidationError

MOST_FAULTS_NAMED = 3
NOT_SAVED = "Not saved: this change could be stored nowhere."
"""The warning of a reply that is complete, but describes a change that is lost."""


class GoalGraphError(Exception):
    """A failure that the caller can mend. The message names the cause and the remedy."""

    code: ClassVar[str]

    def reply(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": str(self)}}


class InvalidInputError(GoalGraphError):
    code = "invalid_input"

    @classmethod
    def from_validation(cls, error: ValidationError, *within: str) -> Self:
        return cls(f"{describe_faults(error, *within)}. Correct this and try again.")


class GoalNotFoundError(GoalGraphError):
    code = "goal_not_found"


class GoalFinishedError(GoalGraphError):
    code = "goal_finished"


class ForbiddenError(GoalGraphError):
    code = "forbidden"


class CorruptWorkspaceError(GoalGraphError):
    code = "corrupt_workspace"


class ModelError(GoalGraphError):
    code = "model_error"


class SourceError(GoalGraphError):
    code = "source_error"


def describe_faults(error: ValidationError, *within: str) -> str:
    """Say which fields are wrong and how, without echoing their values, which may be huge."""
    faults = error.errors(include_url=False, include_input=False)
    lines = []
    for fault in faults[:MOST_FAULTS_NAMED]:
        place = ".".join(str(part) for part in (*within, *fault["loc"]))
        cause = {
            "missing": "is required",
            "model_type": "should be an object",
            "dict_type": "should be an object",
        }.get(fault["type"], fault["msg"].removeprefix("Value error, ").removeprefix("Input "))
        lines.append(f"{place}: {cause}" if place else cause)
    if len(faults) > MOST_FAULTS_NAMED:
        lines.append(f"and {len(faults) - MOST_FAULTS_NAMED} more")
    return "; ".join(lines)
