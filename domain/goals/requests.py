"""The inputs of the goal operations. Unknown fields are ignored."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from goalgraph.domain import limits
from goalgraph.domain.goals.given_opinion import GivenOpinion
from goalgraph.domain.goals.opinions import Conclusion
from goalgraph.domain.goals.page import NewPage, Text, not_blank
from goalgraph.domain.goals.session import Candidate, Criterion, Finding, PageRecord
from goalgraph.domain.goals.slugs import check_slug
from goalgraph.domain.text import fold

DRY_RUN = "Change nothing, and say how many pages and model calls it would take."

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


def _instead_of_stored(max_length: int | None = None) -> Any:
    description = "Leave this out to use the stored goal's."
    return Field(default=None, max_length=max_length, description=description)


class GenerateCriteria(BaseModel):
    goal_text: GoalText = Field(description="What to decide, plan or learn.")
    constraints: Constraints | None = Field(default=None, description='Such as "under 2000 euro".')
    criteria: Checklist | None = Field(default=None, description="4-10, to use as the checklist.")


class GoalReference(BaseModel):
    goal_slug: Slug | None = Field(default=None, description="By default, the active goal.")
    goal_text: GoalText | None = Field(
        default=None, description="Finds a goal by its text instead."
    )


class EvaluatePage(GoalReference):
    constraints: Constraints | None = _instead_of_stored()
    criteria: list[CriterionText] | None = _instead_of_stored(max_length=limits.MAX_CRITERIA)
    page: NewPage
    opinion: GivenOpinion | None = Field(
        default=None, description="Your own reading of the page. With it, no judge is asked."
    )
    replace: bool = Field(
        default=False, description="If the page has changed since it was read, read it again."
    )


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


class MayJudgeAgain(GoalReference):
    rejudge: bool = Field(default=False, description="Judge the stored pages again to suit.")
    dry_run: bool = Field(default=False, description=DRY_RUN)


class UpdateCriteria(CriteriaChanges, MayJudgeAgain):
    pass


class CreateWrapUp(GoalReference):
    draft: bool = Field(default=False, description="Store nothing, and leave the goal open.")
    conclusion: Conclusion | None = Field(
        default=None, description="Your own, citing stored claims. With it, no judge is asked."
    )
    revision: str | None = Field(
        default=None,
        description="The goal's when its draft was read. If it has changed, nothing is stored.",
    )
    constraints: Constraints | None = _instead_of_stored()
    criteria: list[Criterion] | None = _instead_of_stored(max_length=limits.MAX_CRITERIA)
    pages: list[PageRecord] | None = _instead_of_stored()
    findings: list[Finding] | None = _instead_of_stored()
    candidates: list[Candidate] | None = _instead_of_stored()
