"""`goalgraph wiki evaluate`: grades proposals for one document, or for a batch."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from goalgraph.cli.access import ask, workspace
from goalgraph.cli.batch import reporting, services
from goalgraph.cli.output import Json, JsonFlag, Output
from goalgraph.cli.wiki.suggest import BeamOption, DepthOption, WikiOption
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.filing.requests import BEAM, MAX_DEPTH, Proposal, is_url
from goalgraph.storage.batches import BatchFolder

if TYPE_CHECKING:
    from goalgraph.cli.wiki.batch import Plan
    from goalgraph.domain.results import Result

BATCHES = "wiki-batches"
HOW_TO_GO_ON = "Stopped. What was judged is kept. Run the command again, or `goalgraph resume`."


def evaluate(
    documents: Annotated[
        list[str],
        typer.Argument(metavar="DOC...", help="Markdown files, folders of them, or - for stdin."),
    ],
    wiki: WikiOption,
    proposal: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="A path to grade. Repeatable.")
    ] = None,
    proposals: Annotated[
        str | None, typer.Option(metavar="FILE", help="JSON that lists each document's paths.")
    ] = None,
    growi_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The GROWI to ask, if the wiki is a folder.")
    ] = None,
    beam: BeamOption = BEAM,
    max_depth: DepthOption = MAX_DEPTH,
    as_json: JsonFlag = False,
) -> None:
    """Grade proposed paths as ○, △ or ×, in a Markdown report. By default, GROWI's own."""
    from goalgraph.cli.wiki.batch import Plan, request_for
    from goalgraph.sources.wiki.documents import STDIN, list_documents, take_proposals

    output = Output(as_json)
    if proposal and proposals:
        raise InvalidInputError("Give --proposal or --proposals, not both.")
    listed = list_documents(documents)
    if proposals:
        output.warn(take_proposals(proposals, listed))
    if proposal and not all(path.strip() for path in proposal):
        raise InvalidInputError("--proposal: should not be empty.")
    for document in listed if proposal else ():
        document.proposals = [Proposal.model_construct(path=path) for path in proposal or ()]
    wiki = wiki if is_url(wiki) or not wiki else os.path.abspath(os.path.expanduser(wiki))  # noqa: PTH100, PTH111
    options = {"wiki": wiki, "growi_url": growi_url, "beam": beam, "max_depth": max_depth}

    if len(documents) == 1 and not os.path.isdir(documents[0]):  # noqa: PTH112 (never raises)
        reply = ask("evaluate_paths", **request_for(listed[0], options))
        _show(output, listed[0].label, reply, is_first=True, is_alone=True)
    elif STDIN in documents:
        raise InvalidInputError("A batch cannot take standard input. Save the document as a file.")
    else:
        plan = Plan.checked(listed, options)
        folder = BatchFolder(workspace().private_file(BATCHES) / plan.key(services().judge.name))
        if not _run(plan, folder, output):
            raise InvalidInputError("Another process is at work on this batch. Wait for it.")
    output.finish()


def finish_evaluating(output: Output) -> bool:
    """Goes on with the batches that were cut off. Returns whether there were any."""
    found = False
    for path in sorted(workspace().private_file(BATCHES).glob("*/")):
        from goalgraph.cli.wiki.batch import Plan

        if plan := Plan.kept_in(BatchFolder(path)):
            found |= _run(plan, BatchFolder(path), output)
    return found


def _run(plan: "Plan", folder: BatchFolder, output: Output) -> bool:
    """False if another process has the batch."""
    from goalgraph.cli.wiki.batch import run_plan
    from goalgraph.domain.filing import report

    replies: list[tuple[str, Json]] = []

    def show(result: "Result") -> None:
        _show(output, result.title, result.reply, is_first=not replies)
        replies.append((result.title, result.reply))

    with folder.claimed() as is_free:
        if not is_free:
            return False
        with reporting(output, show, len(plan.documents), HOW_TO_GO_ON) as report_one:
            run_plan(services(), plan, folder, report_one)
    summary = report.batch_summary(replies)
    output.reply(summary)
    if not output.as_json:
        typer.echo(report.summary_section(summary))
    return True


def _show(
    output: Output, label: str, reply: Json, *, is_first: bool, is_alone: bool = False
) -> None:
    from goalgraph.domain.filing import report

    output.reply(reply if is_alone or "error" not in reply else {"label": label} | reply)
    output.failed |= "quarantined" in reply
    if not output.as_json and not (is_alone and "error" in reply):
        # Not through Rich, which would wrap the table's rows.
        typer.echo(f"{report.TITLE}\n" * is_first + report.section(label, reply))
