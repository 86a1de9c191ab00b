"""`goalgraph wiki reconcile` and `aggregate`, which stand in for GROWI's two batch scripts."""

import math
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from pydantic import TypeAdapter, ValidationError

from goalgraph.domain.errors import InvalidInputError, SourceError

Item = TypeVar("Item")


def _a_number(threshold: float) -> float:
    if math.isnan(threshold):
        raise typer.BadParameter("should be a number.")
    return threshold


def _a_folder(name: str) -> str:
    if not name:
        raise typer.BadParameter("should not be empty.")
    return name


def reconcile(
    bodies_dir: Annotated[
        str, typer.Option(metavar="DIR", callback=_a_folder, help="Holds ID.md for each digest.")
    ],
    file: Annotated[str, typer.Argument(help="The digests. By default, standard input.")] = "-",
    threshold: Annotated[
        float, typer.Option(callback=_a_number, help="The share of terms that must occur.")
    ] = 1.0,
) -> None:
    """Check that each digest's key terms occur in its document. Exits 1 if any does not."""
    from goalgraph.domain.filing import gate
    from goalgraph.sources.wiki.documents import read_text

    errors, checks = [], []
    for digest in _read(file, TypeAdapter(list[gate.Claim])):
        body = Path(f"{bodies_dir}/{digest.id}.md")
        try:
            if not body.is_file():
                raise SourceError(f"body file not found: {body}")
            checks.append((digest.id, gate.check(digest.key_terms or (), read_text(str(body)))))
        except (SourceError, OSError) as error:
            errors.append((digest.id, str(error)))
    lines, passed = gate.reconciliation(errors, checks, threshold)
    typer.echo("\n".join(lines))
    if not passed:
        raise typer.Exit(1)


def aggregate(
    file: Annotated[str, typer.Argument(help="The verdicts. By default, standard input.")] = "-",
) -> None:
    """Total a list of documents' marks, by domain."""
    from goalgraph.domain.filing.totals import Record, totals

    typer.echo("\n".join(totals(_read(file, TypeAdapter(list[Record]))).lines()))


def _read(file: str, shape: TypeAdapter[list[Item]]) -> list[Item]:
    from goalgraph.sources.wiki.documents import read_json

    try:
        return shape.validate_python(read_json(file))
    except ValidationError as error:
        raise InvalidInputError.from_validation(error, "input") from error
