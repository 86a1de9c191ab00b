"""The inputs of the goal operations. Unknown fields are ignored."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from goalgraph.domain import limits
from goalgraph.domain.goals.page import Page, Text, not_blank
from goalgraph.domain.goals.session import Candidate, Criterion, Finding, PageRecord
from goalgraph.domain.goals.slugs import check_slug
from goalgraph.domain.text import fold

Slug = Annotated[str, AfterValidator(check_slug)]
GoalText = Annotated[str, Field(max_length=limits.MAX_GOAL_CHARS), AfterValidator(not_blank)]
CriterionText = Annotated[
    str, Field(max_length=limits.MAX_CRITERION_CHARS), AfterValidator(not_blank)
]
Constraints = Annotated[
    list[Annotated[str, Field(max_length=limits.MAX_CONSTRAINT_CHARS)]],
    Field(max_length=limits.MAX_CONSTRAINTS),
    AfterValidator(lambda constraints: [text for text in constraints if text.strip()]),
]


def check_checklist(criteria: list[str]) -> list[str]:
    sizes = limits.CHECKLIST_SIZES
    if len(criteria) not in sizes:
        raise ValueError(f"a checklist holds {sizes[0]}-{sizes[-1]} criteria, not {len(criteria)}")
    keys = [fold(text) for text in criteria]
    for text, key in zip(criteria, keys, strict=True):
        if keys.count(key) > 1:
            raise ValueError(f"a checklist holds distinct criteria, but {text!r} is there twice")
    return criteria


Checklist = Annotated[list[CriterionText], AfterValidator(check_checklist)]


class GenerateCriteria(BaseModel):
    goal_text: GoalText
    constraints: Constraints | None = None
    criteria: Checklist | None = None


class GoalReference(BaseModel):
    goal_slug: Slug | None = None
    goal_text: GoalText | None = None


class EvaluatePage(GoalReference):
    constraints: Constraints | None = None
    criteria: list[CriterionText] | None = Field(default=None, max_length=limits.MAX_CRITERIA)
    page: Page


class Replacement(BaseModel):
    old: Text
    new: CriterionText


class CriteriaChanges(BaseModel):
    remove: list[Text] | None = Field(default=None, max_length=limits.MAX_CRITERIA)
    replace: list[Replacement] | None = Field(default=None, max_length=limits.MAX_CRITERIA)
    add: list[CriterionText] | None = Field(default=None, max_length=limits.MAX_CRITERIA)

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.remove or self.replace or self.add):
            raise ValueError("needs at least one of remove, replace and add")
        return self


class UpdateCriteria(CriteriaChanges, GoalReference):
    pass


class CreateWrapUp(GoalReference):
    draft: bool = False
    constraints: Constraints | None = None
    criteria: list[Criterion] | None = Field(default=None, max_length=limits.MAX_CRITERIA)
    pages: list[PageRecord] | None = None
    findings: list[Finding] | None = None
    candidates: list[Candidate] | None = None
