"""A page as a caller hands it in."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from goalgraph.domain.limits import MAX_PAGE_CHARS
from goalgraph.domain.urls import without_credentials


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be empty")
    return text


Text = Annotated[str, AfterValidator(not_blank)]
PageText = Annotated[str, Field(max_length=MAX_PAGE_CHARS), AfterValidator(not_blank)]
OptionalText = Annotated[str, BeforeValidator(lambda text: "" if text is None else text)]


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
