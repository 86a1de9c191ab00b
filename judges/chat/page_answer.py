"""What a model says of a page. It points at sentences and criteria by their numbers."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema, create_model
from typing_extensions import TypeAliasType

from goalgraph.domain.goals.session import Relevance
from goalgraph.domain.json_values import json_text
from goalgraph.domain.limits import MAX_ATTRIBUTE_KEYS, MAX_FINDINGS_PER_PAGE

MOST_SENTENCES_CITED = 3
MOST_CANDIDATES = 8

# Servers hold a model to an enum, but not to a range. A 7 is refused, not taken for a 1.
Tenths = TypeAliasType(
    "Tenths",
    Annotated[
        float,
        Field(ge=0, le=1),
        WithJsonSchema({"type": "number", "enum": [n / 10 for n in range(11)]}),
    ],
)


def _text(description: str, most: int, **default: Any) -> Any:
    """The bound stops a weak model from running on. A longer text is still read."""
    return Field(description=description, json_schema_extra={"maxLength": most}, **default)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [] if value is None else [value]


def _pairs(value: Any) -> Any:
    """Strict schemas allow no free keys, but a model that is held to none writes them anyway."""
    if isinstance(value, dict):
        return [{"key": key, "value": item} for key, item in value.items()]
    return _listed(value)


def _written(value: Any) -> str:
    return "" if value is None else json_text(value)


Listed = BeforeValidator(_listed)
Remark = Annotated[str, _text("a few words of the page", 150)]


class FindingAnswer(BaseModel):
    sentences: Annotated[list[int], Listed] = Field(
        default_factory=list,
        description="sentence number",
        json_schema_extra={"minItems": 1, "maxItems": MOST_SENTENCES_CITED},
    )
    text: str = _text("what those sentences say", 300, default="")
    type: str = _text("its type, such as fact", 20, default="other")
    criterion: int | None = Field(default=None, description="its criterion's number, or null")


class AttributeAnswer(BaseModel):
    key: str = _text("attribute key", 30)
    value: Annotated[str, BeforeValidator(_written)] = _text("from the page", 100)


class CandidateAnswer(BaseModel):
    name: str = _text("as the page spells it", 80)
    attributes: Annotated[list[AttributeAnswer], BeforeValidator(_pairs)] = Field(
        default_factory=list, json_schema_extra={"maxItems": MAX_ATTRIBUTE_KEYS}
    )
    pros: Annotated[list[Remark], Listed] = Field([], json_schema_extra={"maxItems": 3})
    cons: Annotated[list[Remark], Listed] = Field([], json_schema_extra={"maxItems": 3})


Findings = Annotated[list[FindingAnswer], Listed]
Candidates = Annotated[list[CandidateAnswer], Listed]


class PageAnswer(BaseModel):
    """The evidence comes first. A model that opens with its verdict only recites the criteria."""

    findings: Findings
    candidates: Candidates
    scores: BaseModel
    reasoning: str = _text("one sentence on what the page offers the goal", 300)
    relevance: Annotated[Relevance, BeforeValidator(lambda grade: str(grade).lower())]
    confidence: Tenths = Field(description="0 to 1")


def page_answer(criteria: int, sentences: int) -> type[PageAnswer]:
    """A weak model fills every list to its bound, so a very short page gets lower ones."""
    most = max(sentences, 1)
    return _page_answer(criteria, min(most, MAX_FINDINGS_PER_PAGE), min(most + 1, MOST_CANDIDATES))


@cache
def _page_answer(criteria: int, findings: int, candidates: int) -> type[PageAnswer]:
    """With a required key for each criterion's number, so that none can be lost."""
    fields: dict[str, Any] = {str(number): (Tenths, ...) for number in range(1, criteria + 1)}
    note = f'"1" to "{criteria}": the score, from 0 to 1, of the criterion of that number'
    return create_model(
        "PageAnswer",
        __base__=PageAnswer,
        findings=(Findings, Field(json_schema_extra={"maxItems": findings})),
        candidates=(Candidates, Field([], json_schema_extra={"maxItems": candidates})),
        scores=(create_model("Scores", **fields), Field(description=note if criteria else "empty")),
    )
