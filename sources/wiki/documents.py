"""The documents to be filed, and a file of proposals for them."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, RootModel, ValidationError

from goalgraph.domain.errors import InvalidInputError, SourceError, describe_faults
from goalgraph.domain.filing.requests import Proposals
from goalgraph.domain.json_values import parse_json, plain_json
from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.sources.charsets import decode
from goalgraph.sources.wiki.tree import markdown_stem, scan

STDIN = "-"
MAX_BYTES = 4 * MAX_PAGE_CHARS


class Document(BaseModel):
    file: str
    label: str
    domain: str | None = None
    proposals: Proposals | None = None


class _Listed(BaseModel):
    suggestions: Proposals
    domain: str | None = None


def _as_reply(given: Any) -> Any:
    return {"suggestions": given} if isinstance(given, list) else given


class _ProposalsFile(RootModel[dict[str, Annotated[_Listed, BeforeValidator(_as_reply)]]]):
    """By label: a list of proposals, or GROWI's whole reply."""


def read_text(file: str) -> str:
    name = "Standard input" if file == STDIN else plain_json(file)
    try:
        with open(0, "rb", closefd=False) if file == STDIN else Path(file).open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise SourceError(f"{name} cannot be read: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise SourceError(f"{name} is over the limit of {MAX_BYTES:,} bytes. Split it.")
    return decode(data)


def read_body(file: str) -> str:
    body, name = read_text(file), plain_json(file)
    if not body.strip():
        raise InvalidInputError(f"The document {name} is empty. Give one with text in it.")
    if "\0" in body or body.startswith("%PDF"):
        raise InvalidInputError(f"The document {name} is not text. Save it as Markdown.")
    return body


def read_json(file: str) -> Any:
    try:
        return parse_json(read_text(file))
    except ValueError as error:
        name = "Standard input" if file == STDIN else plain_json(file)
        raise InvalidInputError(f"{name} is not JSON: {error}.") from error


def list_documents(given: list[str]) -> list[Document]:
    """In a folder, a document's label is its path there, and its domain the first name in that."""
    documents = {}
    for name in given:
        path = Path(name).absolute()
        if name == STDIN or not path.is_dir():
            file = name if name == STDIN else str(path)
            documents[file] = Document(
                file=file, label=_label(path.name if name != STDIN else name)
            )
            continue
        if not (files := sorted(scan(path).stamps)):
            raise SourceError(f"{plain_json(name)} holds no Markdown files.")
        for file in files:
            label = _label(file)
            domain = label.partition("/")[0] if "/" in label else None
            documents[str(path / file)] = Document(
                file=str(path / file), label=label, domain=domain
            )
    return list(documents.values())


def _label(file: str) -> str:
    return str(plain_json(markdown_stem(file) or file))


def take_proposals(file: str, documents: list[Document]) -> list[str]:
    """Gives each document its proposals from a file. Returns any warnings."""
    try:
        listed = _ProposalsFile.model_validate(read_json(file)).root
    except ValidationError as error:
        shape = 'It should be {"LABEL": ["/a/path/", ...], ...}'
        raise InvalidInputError(f"{file}: {describe_faults(error)}. {shape}.") from error
    by_label = {_label(label): entry for label, entry in listed.items()}
    for document in documents:
        entry = by_label.get(document.label) or _Listed(suggestions=[])
        document.proposals, document.domain = entry.suggestions, entry.domain or document.domain
    lacking = [document.label for document in documents if document.label not in by_label]
    return [f"{file} has no entry for {', '.join(lacking)}."] if lacking else []
