"""What a model says of a page. It points at lines, criteria and constraints by their numbers."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat, WithJsonSchema, create_model
from typing_extensions import TypeAliasType

from goalgraph.domain.goals.claims import Basis, Bound, Period, Stance, Status
from goalgraph.domain.goals.session import Relevance
from goalgraph.domain.json_values import json_text

MOST_LINES_CITED = 3
MOST_CLAIMS = 60
MOST_OPTIONS = 20
TOKENS_PER_CLAIM = 200
"""Of input allowed. Where that is little, so is the room for the answer."""

# Servers hold a model to an enum, but not to a range. A 7 is refused, not taken for a 1.
Tenths = TypeAliasType(
    "Tenths",
    Annotated[
        float,
        Field(ge=0, le=1),
        WithJsonSchema({"type": "number", "enum": [n / 10 for n in range(11)]}),
    ],
)


def text_field(description: str, most: int, **default: Any) -> Any:
    """The bound stops a weak model from running on. A longer text is still read."""
    return Field(description=description, json_schema_extra={"maxLength": most}, **default)


def list_field(most: int, **others: Any) -> Any:
    return Field(default_factory=list, json_schema_extra={"maxItems": max(most, 1)}, **others)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [] if value is None else [value]


Listed = BeforeValidator(_listed)
Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else json_text(value))]
Name = Annotated[Words, text_field("name", 80)]


class OptionAnswer(BaseModel):
    name: Name
    aliases: Annotated[list[Name], Listed] = list_field(4, description="another name for it")


class AmountAnswer(BaseModel):
    amount: FiniteFloat
    unit: Words = text_field("kg, EUR...", 20, default="")
    period: Period | None = None


class FigureAnswer(AmountAnswer):
    kind: Literal["plain", "fee", "total"] = "plain"


class LimitAnswer(AmountAnswer):
    constraint: int = Field(description="constraint number")
    bound: Bound


class ClaimAnswer(BaseModel):
    lines: Annotated[list[int], Listed] = Field(
        default_factory=list,
        description="line number",
        json_schema_extra={"minItems": 1, "maxItems": MOST_LINES_CITED},
    )
    heading: int | None = Field(default=None, description="line number or null")
    text: Words = text_field("or empty", 300, default="")
    type: Words = text_field("such as fact", 20, default="other")
    option: Words = text_field("name or empty", 80, default="")
    criterion: int | None = Field(default=None, description="number or null")
    stance: Stance | None = None
    constraint: int | None = Field(default=None, description="number or null")
    status: Status | None = None
    attribute: Words = text_field("key or empty", 30, default="")
    value: Words = text_field("as written, or empty", 100, default="")
    figure: FigureAnswer | None = None
    basis: Basis | None = None


Claims = Annotated[list[ClaimAnswer], Listed]
Options = Annotated[list[OptionAnswer], Listed]
Limits = Annotated[list[LimitAnswer], Listed]


class PageAnswer(BaseModel):
    """The evidence comes first. A model that opens with its verdict only recites the criteria."""

    options: Options
    limits: Limits
    claims: Claims
    date: Words = text_field("YYYY-MM, YYYY or empty", 10, default="")
    scores: BaseModel
    reasoning: str = text_field("one sentence on what the page offers the goal", 300)
    relevance: Annotated[Relevance, BeforeValidator(lambda grade: str(grade).lower())]
    confidence: Tenths = Field(description="0 to 1")


def page_answer(criteria: int, constraints: int, lines: int, budget: int) -> type[PageAnswer]:
    """A weak model fills every list to its bound, so a very short page gets lower ones."""
    claims = min(4 * lines, MOST_CLAIMS, budget // TOKENS_PER_CLAIM)
    return _page_answer(criteria, constraints, claims, min(2 * lines, MOST_OPTIONS, claims // 2))


@cache
def _page_answer(criteria: int, limits: int, claims: int, options: int) -> type[PageAnswer]:
    """With a required key for each criterion's number, so that none can be lost."""
    fields: dict[str, Any] = {str(number): (Tenths, ...) for number in range(1, criteria + 1)}
    note = f'"1" to "{criteria}": the score, from 0 to 1, of the criterion of that number'
    return create_model(
        "PageAnswer",
        __base__=PageAnswer,
        options=(Options, list_field(options)),
        limits=(Limits, list_field(limits)),
        claims=(Claims, Field(json_schema_extra={"maxItems": max(claims, 1)})),
        scores=(create_model("Scores", **fields), Field(description=note if criteria else "empty")),
    )
