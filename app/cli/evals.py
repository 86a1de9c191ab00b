"""`goalgraph evals`: checks agents' outputs against a manifest, and gates CI on the result."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from goalgraph.cli.loading import importing
from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.errors import GoalGraphError, InvalidInputError
from goalgraph.domain.text import counted

HEALTHY, UNHEALTHY, COULD_NOT_RUN = 0, 1, 2
STATUS_STYLES = {"PASS": "green", "FAIL": "bold red", "QUALITY_DEGRADED": "bold yellow"}


def evals(
    skill: Annotated[
        str | None,
        typer.Argument(help="Check only this skill. `init` drafts entries for the coverage gaps."),
    ] = None,
    root: Annotated[str, typer.Option(metavar="DIR", help="The skill repository.")] = ".",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Write no report or log entry, and notify nobody.")
    ] = False,
    as_json: JsonFlag = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the results as JUnit XML.")
    ] = None,
) -> None:
    """Check each agent skill's newest output against its assertions.

    Exits 0 when healthy, 1 on any FAIL or QUALITY_DEGRADED, and 2 when it could not run.
    """
    output = Output(as_json)
    try:
        if skill != "init":
            raise typer.Exit(_check(output, root, skill, dry_run, junit))
        if junit:
            raise InvalidInputError("`evals init` has no results for --junit. Leave it out.")
        _init(output, root)
    except GoalGraphError as error:
        output.reply(error.reply())
        raise typer.Exit(COULD_NOT_RUN) from error


def _check(output: Output, root: str, skill: str | None, dry_run: bool, junit: Path | None) -> int:
    with importing():
        from langgraph.checkpoint.memory import InMemorySaver

        from goalgraph.api import GoalGraph

    request = {"root": root, "skill": skill, "dry_run": dry_run}
    # With a saver of its own, a run leaves no goal workspace behind on a CI machine.
    graph = GoalGraph(checkpointer=InMemorySaver())
    reply = graph.invoke({"operation": "skill_evals", "input": request})
    if "error" in reply:
        output.reply(reply)
        return COULD_NOT_RUN
    summary = reply["summary"]
    code = UNHEALTHY if summary["failing"] or summary["quality_degraded"] else HEALTHY
    if junit:
        try:
            _write_junit(junit, reply)
        except OSError as error:
            warning = f"Could not write {junit}: {error.strerror or error}."
            reply.setdefault("warnings", []).append(warning)
            code = COULD_NOT_RUN
    output.reply(reply, _view)
    return code


def _write_junit(path: Path, reply: Json) -> None:
    from goalgraph.domain.evals.contract import Result
    from goalgraph.domain.evals.junit import junit_xml

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(junit_xml([Result(**result) for result in reply["results"]]))


def _init(output: Output, root: str) -> None:
    """It changes nothing, and so needs only the files."""
    from goalgraph.domain.evals.drafts import draft_entries
    from goalgraph.domain.evals.evaluation import coverage_gaps
    from goalgraph.sources.skills import SkillRepository

    repository = SkillRepository(root)
    manifest = repository.manifest() if repository.has_manifest() else {}
    runs = repository.runs()
    if runs is None:
        raise InvalidInputError(repository.warnings[-1])
    gaps = [gap.skill for gap in coverage_gaps(runs, manifest)]
    drafts = draft_entries(gaps, repository.possible_outputs(), repository)
    warnings = [*repository.warnings, *drafts.warnings]
    if not gaps:
        warnings.append("There is nothing to draft: no skill has runs on record but no entry.")
    if output.as_json:
        output.reply({"skills": drafts.skills} | ({"warnings": warnings} if warnings else {}))
    else:
        # Not through Rich, which would wrap the lines of what may be saved as the manifest.
        typer.echo(json.dumps({"skills": drafts.skills}, indent=2))
        output.warn(warnings)


def _view(reply: Json) -> Iterator[RenderableType]:
    table = Table(
        Column("Skill", overflow="fold"),
        Column("Status", no_wrap=True),
        Column("Details", overflow="fold"),
        box=None,
        pad_edge=False,
    )
    for result in reply["results"]:
        status = Text(result["status"], STATUS_STYLES.get(result["status"], "dim"))
        table.add_row(plain(result["skill"]), status, plain(result["details"]))
    yield table
    if reply["recommendations"]:
        yield Text("\nRecommendations", "bold")
        advice = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
        for recommendation in reply["recommendations"]:
            advice.add_row("-", plain(recommendation))
        yield advice
    counts = (f"{count} {name.replace('_', ' ')}" for name, count in reply["summary"].items())
    gaps = counted(len(reply["coverage_gaps"]), "coverage gap")
    yield Text(f"\n{', '.join(counts)}; {gaps}", "bold")
    if reply["report_path"]:
        yield Text(f"Report: {reply['report_path']}", "dim")
