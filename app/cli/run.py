"""`goalgraph run`: JSON requests in, JSON replies out."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from goalgraph.cli.access import graph
from goalgraph.cli.output import Json, Output
from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.limits import MAX_REQUEST_CHARS
from goalgraph.domain.raw_request import parse_request


def run(
    file: Annotated[str, typer.Argument(help="The request. By default, standard input.")] = "-",
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer a request a line.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Replies are always JSON.")] = True,
) -> None:
    """Answer a JSON request, for programs. Exits 1 if any reply is an error."""
    output = Output(as_json=True)
    try:
        for text in _requests(file, by_line=jsonl):
            output.reply(_answer(text))
    except SourceError as error:
        output.reply(error.reply())
    output.finish()


def _requests(file: str, *, by_line: bool) -> Iterator[str]:
    if file == "-" and sys.__stdin__ is None:
        raise SourceError("Standard input is closed. Send a request there, or name a file.")
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            assert isinstance(stream, io.BufferedReader)
            encoding = unicode_encoding(stream.peek())
            # Bytes that are not UTF-8 are kept for now, so that they fail only their own line.
            errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
            lines = io.TextIOWrapper(stream, encoding, errors)
            yield from _lines(lines) if by_line else [lines.read(MAX_REQUEST_CHARS + 1)]
    except OSError as error:
        raise SourceError(f"{file} cannot be read: {error.strerror}. Check the path.") from error


def _lines(stream: io.TextIOWrapper) -> Iterator[str]:
    """A line that is too long is cut just past the limit, and its rest is skipped."""
    is_start = True
    for piece in iter(partial(stream.readline, MAX_REQUEST_CHARS + 1), ""):
        if is_start and (piece.strip() or len(piece) > MAX_REQUEST_CHARS):
            yield piece
        is_start = piece.endswith("\n")


def _answer(text: str) -> Json:
    remedy = 'Send {"operation": NAME, "input": {...}}, or with --jsonl one of them a line.'
    try:
        return graph().invoke(parse_request(text, remedy))
    except InvalidInputError as error:
        return error.reply()
