"""The inputs of the two filing operations. Unknown fields are ignored."""

from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from goalgraph.domain.goals.page import PageText, not_blank

BEAM = 3
MAX_BEAM = 20
MAX_DEPTH = 5
DEEPEST = 130
"""GROWI allows no more levels than this."""
MAX_PATH_CHARS = 4_096
MAX_LABEL_CHARS = 1_000
MAX_PROPOSALS = 100


def is_url(wiki: str) -> bool:
    return wiki.lower().startswith(("http://", "https://"))


def check_url(url: str) -> str:
    parts = urlsplit(url)
    if not is_url(url) or not parts.hostname or parts.port == 0:
        raise ValueError("should be an address such as https://wiki.example.org")
    if "@" in parts.netloc or parts.query:
        raise ValueError("should hold no password or query: put the token in GROWI_ACCESS_TOKEN")
    return url


def check_wiki(wiki: str) -> str:
    if "\0" in wiki:
        raise ValueError("should be a folder or a GROWI address")
    return check_url(wiki) if is_url(wiki) else not_blank(wiki)


def _or(default: int) -> BeforeValidator:
    return BeforeValidator(lambda given: default if given is None else given)


def _as_object(proposal: Any) -> Any:
    return {"path": proposal} if isinstance(proposal, str) else proposal


class Proposal(BaseModel):
    """GROWI's suggestion, less its description, which so never reaches a judge."""

    path: Annotated[str, Field(max_length=MAX_PATH_CHARS), AfterValidator(not_blank)]
    type: str | None = None

    @property
    def is_memo(self) -> bool:
        """GROWI's offer of the asker's own space, wherever that wiki keeps it."""
        return self.type == "memo"


Proposals = list[Annotated[Proposal, BeforeValidator(_as_object)]]
Wiki = Annotated[str, Field(max_length=MAX_PATH_CHARS), AfterValidator(check_wiki)]
Label = Annotated[str, Field(max_length=MAX_LABEL_CHARS)]


class SuggestPath(BaseModel):
    body: PageText = Field(description="The document to file, in Markdown.")
    wiki: Wiki = Field(description="A folder of Markdown, or a GROWI address.")
    beam: Annotated[
        int,
        Field(ge=1, le=MAX_BEAM, description="How many children are read at each level."),
        _or(BEAM),
    ] = BEAM
    max_depth: Annotated[int, Field(ge=1, le=DEEPEST), _or(MAX_DEPTH)] = MAX_DEPTH


class EvaluatePaths(SuggestPath):
    label: Label | None = None
    domain: Label | None = None
    proposals: Proposals | None = Field(default=None, description="Without these, GROWI is asked.")
    growi_url: Annotated[str, AfterValidator(check_url)] | None = None
