"""The documents to be filed, and a file of proposals for them."""

import os
from collections import Counter, defaultdict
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
    body = read_text(file)
    name = "on standard input" if file == STDIN else plain_json(file)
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
    documents: dict[str, Document] = {}
    for name in given:
        path = Path(name).absolute()
        if name == STDIN or not path.is_dir():
            file = name if name == STDIN else str(path)
            label = _label(path.name if name != STDIN else name)
            documents.setdefault(file, Document(file=file, label=label))
            continue
        if not (files := sorted(scan(path).stamps)):
            raise SourceError(f"{plain_json(name)} holds no Markdown files.")
        for file in files:
            label = _label(file)
            domain = label.partition("/")[0] if "/" in label else None
            documents[str(path / file)] = Document(
                file=str(path / file), label=label, domain=domain
            )
    _tell_apart(list(documents.values()))
    return list(documents.values())


def _tell_apart(documents: list[Document]) -> None:
    """Namesakes would share their proposals, so they are labelled by their paths instead."""
    by_label = defaultdict(list)
    for document in documents:
        by_label[document.label].append(document)
    for namesakes in (group for group in by_label.values() if len(group) > 1):
        files = [Path(document.file).absolute() for document in namesakes]
        shared = os.path.commonpath([file.parent for file in files])
        names = [file.relative_to(shared).as_posix() for file in files]
        uses = Counter(map(_label, names))
        for document, name in zip(namesakes, names, strict=True):
            document.label = _label(name) if uses[_label(name)] == 1 else str(plain_json(name))


def _label(file: str) -> str:
    return str(plain_json(markdown_stem(file) or file))


def take_proposals(file: str, documents: list[Document]) -> list[str]:
    """Gives each document its proposals from a file. Returns any warnings."""
    try:
        listed = _ProposalsFile.model_validate(read_json(file)).root
    except ValidationError as error:
        shape = 'It should be {"LABEL": ["/a/path/", ...], ...}'
        raise InvalidInputError(f"{file}: {describe_faults(error)}. {shape}.") from error
    by_label = {_label(label): entry for label, entry in listed.items()} | listed
    for document in documents:
        entry = by_label.get(document.label) or _Listed(suggestions=[])
        document.proposals, document.domain = entry.suggestions, entry.domain or document.domain
    lacking = [document.label for document in documents if document.label not in by_label]
    return [f"{file} has no entry for {', '.join(lacking)}."] if lacking else []
