"""Turn a goal into a checklist, judge the pages you read against it, and end with a wrap-up."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from goalgraph.api import GoalGraph

__all__ = ["GoalGraph"]


def __getattr__(name: str) -> Any:
    # Importing LangGraph takes about a second, which `goalgraph status` should not pay.
    if name == "GoalGraph":
        from goalgraph.api import GoalGraph

        return GoalGraph
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
