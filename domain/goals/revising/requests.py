"""The inputs of the operations that revise a goal. Unknown fields are ignored."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, Field, model_validator

from goalgraph.domain import limits
from goalgraph.domain.goals.claims import Stance
from goalgraph.domain.goals.edits import CellKind
from goalgraph.domain.goals.page import Text, not_blank
from goalgraph.domain.goals.requests import (
    DRY_RUN,
    Constraints,
    GoalReference,
    GoalText,
    MayJudgeAgain,
    Slug,
)
from goalgraph.domain.text import one_line

MAX_NAME_CHARS = 200
MAX_ALIASES = 20
CELL_KINDS: tuple[CellKind, ...] = get_args(CellKind)

Name = Annotated[
    str, Field(max_length=MAX_NAME_CHARS), AfterValidator(one_line), AfterValidator(not_blank)
]
Words = Annotated[str, Field(max_length=limits.MAX_QUOTE_CHARS), AfterValidator(not_blank)]

# The field that marks each form of `correct`: those that it needs, and those that it may have.
_FORMS: dict[str, tuple[set[str], set[str]]] = {
    "status": ({"candidate", "constraint"}, {"quote", "source_url"}),
    "add": ({"candidate"}, {"aliases"}),
    "dismiss": ({"candidate"}, set()),
    "merge_into": ({"candidate"}, set()),
    "rename": ({"candidate"}, set()),
    "choose": ({"candidate"}, {"note"}),
    "claim": (set(), {"strike", "stance", "source_url", *CELL_KINDS}),
    "quote": ({"source_url"}, {"candidate", "criterion", "stance"}),
    "note": (set(), {"candidate", "criterion", "strike"}),
    "covered": ({"criterion"}, {"weight", "place"}),
    "weight": ({"criterion"}, {"place"}),
    "place": ({"criterion"}, set()),
}


class UpdateGoal(MayJudgeAgain):
    goal_text: GoalText | None = Field(default=None, description="Its new wording.")
    constraints: Constraints | None = Field(default=None, description="The whole new list.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.goal_text is None and self.constraints is None:
            raise ValueError("needs goal_text or constraints")
        return self


class Rejudge(GoalReference):
    urls: list[Text] | None = Field(default=None, description="By default, every stored page.")
    unfinished: bool = Field(default=False, description="Only finish judging that was cut off.")
    dry_run: bool = Field(default=False, description=DRY_RUN)


class RemovePage(GoalReference):
    url: Text
    forget: bool = Field(default=False, description="Also erase its text and quotes, for good.")


class Undo(GoalReference):
    revision: str | None = Field(
        default=None, description="Refuse if the goal has changed since the reply that gave this."
    )


class DeleteGoal(BaseModel):
    goal_slug: Slug


class Correct(MayJudgeAgain):
    criterion: Words | None = Field(default=None, description="Its text.")
    covered: bool | None = Field(default=None, description="Tick or untick the criterion.")
    weight: float | None = Field(default=None, ge=0, le=10, description="1 is the usual.")
    place: int | None = Field(default=None, ge=1, description="1 is the top of the checklist.")

    candidate: Words | None = Field(default=None, description="Its name.")
    constraint: Words | None = Field(default=None, description="Its text, with `status`.")
    status: Literal["met", "broken", "unknown"] | None = None
    add: Literal[True] | None = None
    aliases: list[Name] | None = Field(default=None, max_length=MAX_ALIASES)
    dismiss: Literal[True] | None = None
    merge_into: Words | None = Field(default=None, description="Another candidate's name.")
    rename: Name | None = Field(default=None, description="Its new name.")
    choose: bool | None = Field(default=None, description="False withdraws the choice.")

    claim: Name | None = Field(default=None, description="A claim_id, with `strike` or `stance`.")
    attribute: Name | None = Field(
        default=None,
        description="With `claim`: this, `criterion` or `constraint` limits it to that cell.",
    )
    strike: Literal[True] | None = Field(default=None, description="Strike the claim or the note.")
    stance: Stance | None = None
    quote: Words | None = Field(default=None, description="A stored page's words, to pin.")
    source_url: Text | None = None
    note: Words | None = None

    @property
    def form(self) -> str:
        return next(mark for mark in _FORMS if getattr(self, mark) is not None)

    @model_validator(mode="after")
    def _is_one_form(self) -> Self:
        fields = type(self).model_fields.keys() - MayJudgeAgain.model_fields.keys()
        given = {name for name in fields if getattr(self, name) is not None}
        if given.isdisjoint(_FORMS):
            raise ValueError(f"says nothing to correct: give one of {', '.join(_FORMS)}")
        needed, allowed = _FORMS[self.form]
        if missing := needed - given:
            raise ValueError(f"{self.form} needs {' and '.join(sorted(missing))}")
        if extra := given - needed - allowed - {self.form}:
            raise ValueError(f"{self.form} does not go with {' or '.join(sorted(extra))}")
        if self.claim and (self.strike is None) == (self.stance is None):
            raise ValueError("claim needs either strike or stance")
        if self.claim and len(given.intersection(CELL_KINDS)) > 1:
            raise ValueError(f"claim takes only one of {', '.join(CELL_KINDS)}")
        if self.status and (self.quote is None) != (self.source_url is None):
            raise ValueError("quote and source_url go together")
        if self.add and len(self.candidate or "") > MAX_NAME_CHARS:
            raise ValueError(f"a candidate's name has at most {MAX_NAME_CHARS} characters")
        return self
