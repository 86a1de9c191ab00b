"""`goalgraph repair`: rebuilds a goal whose files are damaged."""

from typing import Annotated

import typer

from goalgraph.cli import views
from goalgraph.cli.access import ask, stored_goal, workspace
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.errors import GoalNotFoundError
from goalgraph.domain.goals.events import find_page
from goalgraph.domain.text import counted
from goalgraph.storage.lookup import slug_for


def repair(
    slug: Annotated[
        str | None, typer.Argument(help="The goal's folder. By default, the active goal's.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Rebuild a damaged goal from its events and other files, keeping a copy."""
    from goalgraph.storage.repair import repair as repair_files

    output = Output(as_json)
    if not (slug := slug_for(workspace(), slug) if slug else workspace().active_slug()):
        raise GoalNotFoundError("No goal is active. Name one: `goalgraph repair SLUG`.")
    done = repair_files(workspace(), slug)
    warnings, judged = list(done.warnings), 0
    for page in done.unjudged:
        reply = ask("evaluate_page", goal_slug=slug, page=page.model_dump())
        warnings += reply.get("warnings", ())
        if find_page(stored_goal(slug), page.url):
            judged += "relevance" in reply
        else:
            output.failed = True
            cause = reply["error"]["message"] if "error" in reply else "it could not be stored."
            warnings.append(f"{page.url} is not in the goal yet: {cause}")
    result = workspace().standing(slug) | {
        "rebuilt": done.rebuilt,
        "copy": done.copy and str(done.copy),
        "pages_judged_again": judged,
    }
    output.reply(
        result | ({"warnings": list(dict.fromkeys(warnings))} if warnings else {}), _repaired
    )
    output.finish()


def _repaired(reply: Json) -> views.Parts:
    if reply["rebuilt"]:
        kept = f" The damaged file is kept as {reply['copy']}." if reply["copy"] else ""
        yield plain(f"Rebuilt session.json.{kept}")
    elif "warnings" in reply:
        yield plain("session.json is sound.")
    else:
        yield plain("session.json is sound. The files drawn from it are up to date.")
    if judged := reply["pages_judged_again"]:
        yield plain(f"Judged {counted(judged, 'kept page')} whose evaluation was lost.")
    yield ""
    yield from views.status(reply)
