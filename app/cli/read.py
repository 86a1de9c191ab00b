"""`goalgraph read`: judges pages against a goal's checklist."""

import shlex
from functools import partial
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, stored_goal, workspace
from goalgraph.cli.batch import SourcesArgument, listed, reporting, services
from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.goals.standing import standing
from goalgraph.storage.batches import BatchFolder
from goalgraph.storage.lookup import find_goal, require_open_goal

if TYPE_CHECKING:
    from goalgraph.reading import Result


def read(sources: SourcesArgument, goal: GoalOption = None, as_json: JsonFlag = False) -> None:
    """Judge pages against the checklist, and keep what they say."""
    output = Output(as_json)
    # Settled once, so that a goal started meanwhile in another terminal gets none of these pages.
    slug = require_open_goal(find_goal(workspace(), goal), goal).goal_slug
    pages = listed(sources)

    with importing():
        from goalgraph.reading import read_sources

    with reporting(output, partial(_show, output), len(pages), _how_to_go_on(slug)) as report:
        read_sources(services(), slug, pages, report)
    if not as_json:
        output.show(views.checklist(standing(stored_goal(slug))))
    output.finish()


def finish_reading(slug: str, output: Output) -> bool:
    """Goes on with the goal's reads that were cut off. Returns whether there may have been any."""
    if not BatchFolder.all(workspace()):
        return False

    with importing():
        from goalgraph.reading import resume_reads

    with reporting(output, partial(_show, output), None, _how_to_go_on(slug)) as report:
        resume_reads(services(), slug, report)
    return True


def _how_to_go_on(slug: str) -> str:
    return f"Stopped. What was read is kept. Go on with `goalgraph resume {shlex.quote(slug)}`."


def _show(output: Output, result: "Result") -> None:
    view = _obstacle if "message" in result.reply else views.evaluation
    output.reply(result.reply, partial(view, title=result.title))


def _obstacle(reply: Json, title: str) -> views.Parts:
    yield Text.assemble(plain(title, "bold"), "  ", ("skipped", "yellow"))
    yield Padding.indent(plain(reply["message"]), 2)
    yield ""
