"""How commands reach goals: changes go through the graph, while looking needs only the files."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, Output
from goalgraph.domain.goals.session import Session
from goalgraph.domain.settings import Settings
from goalgraph.storage.lookup import find_goal, require_goal, slug_for
from goalgraph.storage.overview import readable_goals
from goalgraph.storage.workspace import Workspace

if TYPE_CHECKING:
    from goalgraph.api import GoalGraph

GoalOption = Annotated[
    str | None,
    typer.Option(
        "--goal",
        "-g",
        metavar="GOAL",
        help="Its slug, or a part of its name. By default, the active one.",
        callback=lambda name: name and slug_for(workspace(), name),
    ),
]


@cache
def graph() -> "GoalGraph":
    with importing():
        from goalgraph.api import GoalGraph

    return GoalGraph()


def ask(operation: str, **fields: Any) -> Json:
    return graph().invoke({"operation": operation, "input": fields})


def workspace() -> Workspace:
    return Workspace.of(Settings.from_environment())


def stored_goal(slug: str | None) -> Session:
    return require_goal(find_goal(workspace(), slug), slug)


def stored_goals(output: Output) -> list[Session]:
    sessions, warnings = readable_goals(workspace())
    output.warn(warnings)
    return sessions
