"""A page as a caller hands it in."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, field_validator

from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.domain.text import shorten, without_tags
from goalgraph.domain.urls import without_credentials

MAX_TITLE_CHARS = 1_000
MAX_ADDRESS_CHARS = 32_000


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be empty")
    return text


def _plain_title(title: str) -> str:
    return shorten(without_tags(title[: 4 * MAX_TITLE_CHARS]), MAX_TITLE_CHARS)


Text = Annotated[str, AfterValidator(not_blank)]
PageText = Annotated[str, Field(max_length=MAX_PAGE_CHARS), AfterValidator(not_blank)]
OptionalText = Annotated[str, BeforeValidator(lambda text: "" if text is None else text)]
Title = Annotated[OptionalText, AfterValidator(_plain_title)]
Address = Annotated[
    str,
    Field(max_length=MAX_ADDRESS_CHARS),
    AfterValidator(not_blank),
    AfterValidator(without_credentials),
]


class Link(BaseModel):
    url: Annotated[str, AfterValidator(without_credentials)]
    text: OptionalText = ""


class Page(BaseModel):
    url: Annotated[Text, AfterValidator(without_credentials)]
    title: OptionalText = ""
    extracted_text: PageText = Field(
        description="Its whole main text, plain or in Markdown, and not a summary."
    )
    links: list[Link] | None = Field(default=None, description="For suggest_next to choose from.")
    structured: list[dict[str, Any]] | dict[str, Any] | None = Field(
        default=None, description="Its JSON-LD objects."
    )
    by_ocr: bool = Field(default=False, description="Its text was recognised in a scan or picture.")


class NewPage(Page):
    # Held to limits that a page stored by an earlier version may pass.
    url: Address
    title: Title = ""

    @field_validator("links")
    @classmethod
    def _within_limits(cls, links: list[Link] | None) -> list[Link] | None:
        return links and [
            link.model_copy(update={"text": shorten(link.text, MAX_TITLE_CHARS)})
            for link in links
            if len(link.url) <= MAX_ADDRESS_CHARS
        ]
