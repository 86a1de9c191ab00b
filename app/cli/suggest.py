"""`goalgraph next`: says what to read now."""

from rich.text import Text

from goalgraph.cli import views
from goalgraph.cli.access import GoalOption, ask
from goalgraph.cli.output import Json, JsonFlag, Output, plain


def suggest_next(goal: GoalOption = None, as_json: JsonFlag = False) -> None:
    """Say what to read now: searches, unread links, and criteria that you may lack."""
    output = Output(as_json)
    output.reply(ask("suggest_next", goal_slug=goal), _view)
    output.finish()


def _view(reply: Json) -> views.Parts:
    if reply["queries"]:
        yield Text("Search for", "bold")
        yield views.labelled_list(("•", plain(query["query"])) for query in reply["queries"])
    else:
        yield Text("Nothing is left open. Finish with `goalgraph wrap-up`.")
    if reply["links"]:
        yield views.heading("Unread links on pages that you have read")
        yield views.labelled_list(("•", _link(link)) for link in reply["links"])
    if reply["new_criteria"]:
        yield views.heading("Sharper criteria, from the pages")
        yield views.labelled_list(
            (f"{theme['pages']} pages", _theme(theme)) for theme in reply["new_criteria"]
        )
        yield views.hint("Take one with `goalgraph criteria --replace OLD NEW`, or `--add NEW`.")


def _theme(theme: Json) -> Text:
    instead = f"(in place of: {theme['replaces']})" if theme["replaces"] else ""
    return Text.assemble(plain(theme["text"]), " ", plain(instead, "dim"))


def _link(link: Json) -> Text:
    about = Text.assemble(plain(link["text"]), " ", plain(f"(for: {link['criterion']})", "dim"))
    return Text.assemble(about, "\n", plain(link["url"]))
