"""`goalgraph read`: judges pages against a goal's checklist."""

import shlex
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, workspace
from goalgraph.cli.batch import SourcesArgument, listed, reporting, services
from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.cli.research import finish_researching
from goalgraph.domain.results import Result
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.lookup import find_goal, require_open_goal
from goalgraph.storage.research_runs import RunFolder

if TYPE_CHECKING:
    from goalgraph.nodes.reading.batch import Batch


def read(
    sources: SourcesArgument,
    goal: GoalOption = None,
    take_as: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="links|page|URL",
            help="Take files as lists of links, or as pages; or give a saved file its address.",
        ),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Read stored pages again, and replace changed ones.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Judge pages against the checklist, and keep what they say."""
    output = Output(as_json)
    # Settled once, so that a goal started meanwhile in another terminal gets none of these pages.
    slug = require_open_goal(find_goal(workspace(), goal), goal).goal_slug

    with importing():
        from goalgraph.nodes.reading.batch import Batch
        from goalgraph.nodes.reading.operation import checked_take_as, listed_as, plan_for

    take_as = checked_take_as(take_as, "--as")
    # Listed here, since only this process can read its standard input.
    plan = plan_for(slug, listed(sources, listed_as(take_as)), take_as, again)
    with Batch.begun(BatchFolder.new(workspace()), plan) as batch:
        _follow(batch, output)
    if not as_json:
        output.show(views.checklist(workspace().standing(slug)))
    output.finish()


def finish_reading(slug: str, output: Output) -> bool:
    """Goes on with the goal's reads and research that were cut off, if there may be any."""
    if not BatchFolder.all(workspace()) and not RunFolder.all(workspace()):
        return False

    with importing():
        from goalgraph.nodes.reading.cut_off import cut_off_batches

    for batch in cut_off_batches(workspace(), slug):
        _follow(batch, output)
    finish_researching(slug, output)
    return True


def _follow(batch: "Batch", output: Output) -> None:
    with importing():
        from goalgraph.runner import Runner

    show = partial(_show, output)
    with reporting(output, show, batch.size, _how_to_go_on(batch.plan.slug)) as report:
        for step in Runner(services()).read(batch):
            if "result" in step:
                report(Result.model_validate(step["result"]))
    if "error" in step["response"]:
        output.reply(step["response"])
    output.warn(step["response"].get("warnings", ()))


def _how_to_go_on(slug: str) -> str:
    return f"Stopped. What was read is kept. Go on with `goalgraph resume {shlex.quote(slug)}`."


def _show(output: Output, result: Result) -> None:
    view = _obstacle if "message" in result.reply else views.evaluation
    output.reply(result.reply, partial(view, title=result.title))
    if "error" in result.reply and not output.as_json:
        output.warn(result.reply.get("warnings", ()))


def _obstacle(reply: Json, title: str) -> views.Parts:
    yield Text.assemble(plain(title, "bold"), "  ", ("skipped", "yellow"))
    yield Padding.indent(plain(reply["message"]), 2)
    yield ""
