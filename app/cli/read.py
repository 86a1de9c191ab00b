"""`goalgraph read`: judges files against a goal's checklist."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask, stored_goal, workspace
from goalgraph.cli.output import JsonFlag, Output
from goalgraph.domain.errors import SourceError
from goalgraph.domain.goals.standing import standing
from goalgraph.sources.files import read_page
from goalgraph.storage.lookup import find_goal, require_open_goal


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Text or Markdown files.")],
    goal: GoalOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Judge pages against the checklist, and keep what they say."""
    output = Output(as_json)
    # Settled once, so that a goal started meanwhile in another terminal gets none of these pages.
    slug = require_open_goal(find_goal(workspace(), goal), goal).goal_slug
    for file in files:
        try:
            page = read_page(Path(file))
        except SourceError as error:
            output.reply(error.reply())
            continue
        reply = ask("evaluate_page", goal_slug=slug, page=page.model_dump())
        output.reply(reply, partial(views.evaluation, title=page.title))
    if not as_json:
        output.show(views.checklist(standing(stored_goal(slug))))
    output.finish()
