"""Assembles the commands, and turns their failures into messages and exit codes."""

import errno
import io
import logging
import os
import sys
from typing import Annotated

import typer

from goalgraph.cli import (
    ask,
    doctor,
    evals,
    extension,
    goals,
    kind,
    model,
    read,
    refresh,
    repair,
    research,
    revise,
    run,
    search,
    serve,
    suggest,
    wiki,
    wrap_up,
)
from goalgraph.cli.output import Output
from goalgraph.domain.errors import GoalGraphError, InvalidInputError

_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

app = typer.Typer(
    help="Turn a goal into a checklist, judge the pages you read against it, and end with a "
    "cited wrap-up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in (
    ("start", goals.start),
    ("read", read.read),
    ("research", research.research),
    ("refresh", refresh.refresh),
    ("status", goals.status),
    ("next", suggest.suggest_next),
    ("search", search.search),
    ("ask", ask.ask),
    ("wrap-up", wrap_up.wrap_up),
    ("goals", goals.goals),
    ("resume", goals.resume),
    ("model", model.model),
    ("serve", serve.serve),
    ("extension", extension.extension),
    ("mcp", serve.mcp),
    ("kind", kind.kind),
    ("evals", evals.evals),
    ("run", run.run),
    ("repair", repair.repair),
    ("doctor", doctor.doctor),
):
    app.command(name)(command)
revise.register(app)
app.add_typer(wiki.app, name="wiki")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"goalgraph {version('goalgraph')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version)
    ] = False,
) -> None: ...


def run_command() -> None:
    _leave_the_ascii_locale()
    _prepare_streams()
    output = Output(as_json="--json" in sys.argv[1:])
    try:
        _run(output)
    except OSError as error:
        if error.filename or error.errno not in _WRITE_FAULTS:
            raise
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        output.error(f"The output could not be written: {error.strerror}.")
    sys.exit(evals.COULD_NOT_RUN if sys.argv[1:2] == ["evals"] else 1)


def _run(output: Output) -> None:
    """Returns only after a failure."""
    if sys.stdout is None and (output.as_json or sys.argv[1:2] in (["run"], ["mcp"])):
        raise OSError(errno.EBADF, "standard output is closed")
    try:
        # Typer prints its own usage errors, except to a program that asked for JSON alone.
        sys.exit(app(prog_name="goalgraph", standalone_mode=not output.as_json))
    except typer.TyperException as error:
        output.reply(InvalidInputError(f"{error.format_message()} See --help.").reply())
    except GoalGraphError as error:
        output.reply(error.reply())


def _leave_the_ascii_locale() -> None:
    """There Python reads no accent in an argument or a file name. Only a restart mends it."""
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _prepare_streams() -> None:
    if sys.stdin is None:
        sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: PTH123, SIM115 (open until exit)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy console cannot show every script
    logger = logging.getLogger("goalgraph")
    logger.addHandler(logging.StreamHandler(sys.stderr))
    logger.setLevel(logging.INFO)
