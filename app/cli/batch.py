"""What the commands that take many sources share: their argument, a progress bar, and Ctrl-C."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from goalgraph.cli import INTERRUPTED
from goalgraph.cli.output import Output, plain
from goalgraph.domain.settings import Settings

if TYPE_CHECKING:
    from goalgraph.domain.results import Report, Result
    from goalgraph.nodes.services import Services
    from goalgraph.sources.listing import Source, TakeAs

SourcesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="URLs; HTML, MHTML, PDF, Markdown or text files; folders; files of URLs; bookmark "
        "exports; or - for standard input.",
    ),
]


def listed(given: list[str], take_as: "TakeAs | None" = None) -> list["Source"]:
    from goalgraph.sources.listing import list_sources

    return list_sources(given, lambda: sys.stdin.buffer if sys.stdin else io.BytesIO(), take_as)


def services() -> "Services":
    from goalgraph.nodes.services import Services

    return Services(Settings.from_environment())


@contextmanager
def reporting(
    output: Output, show: "Report", total: int | None, on_interrupt: str
) -> Iterator["Report"]:
    """Shows each result, under a progress bar where there is a terminal to draw one on."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=output.notices,
        transient=True,
        redirect_stdout=False,
        disable=not output.notices.is_terminal or total == 1,
    )
    task = bar.add_task("", total=total)

    def report(result: "Result") -> None:
        bar.update(task, total=result.total, completed=result.number + 1)
        bar.live.stop()
        show(result)
        if not bar.disable:
            bar.live.start(refresh=True)

    bar.start()
    try:
        with stopping_at_once(output, on_interrupt, bar.live.stop):
            yield report
    finally:
        bar.live.stop()


@contextmanager
def stopping_at_once(output: Output, words: str, tidy: Callable[[], None]) -> Iterator[None]:
    """On Ctrl-C. Unwinding would wait for every call under way, and the work survives a kill."""

    def stop(*_: object) -> None:
        tidy()
        output.notices.print(plain(words))
        os._exit(INTERRUPTED)

    previous = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
