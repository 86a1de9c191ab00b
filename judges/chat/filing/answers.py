"""The forms of a model's answers. A number that was not offered sends the answer back."""

from collections.abc import Callable
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from goalgraph.domain.filing.opinions import Mark, Reason

KEY_TERMS = range(3, 6)


class Kept(BaseModel):
    keep: list[int] = Field(description="a child's number, best first")


class Step(BaseModel):
    reason: str = Field(description="one sentence on the content that decides it")
    move_to: int = Field(description="a child's number, or 0 to stay here")
    also_good: list[int] = Field(default=[], description="the number of another good child")
    new_folder: str | None = Field(
        default=None, description="null, or if nothing fits, a short name for a new folder here"
    )


class Marked(BaseModel):
    proposal: int = Field(description="its number")
    why: str = Field(min_length=1, description="one line that names the principle applied")
    mark: Literal["good", "usable", Reason]

    def as_mark(self) -> Mark:
        if self.mark == "good":
            return Mark("○", self.why)
        return Mark("△", self.why) if self.mark == "usable" else Mark("×", self.why, self.mark)


class Graded(BaseModel):
    subject: str = Field(description="the document's subject and kind")
    key_terms: list[str] = Field(
        description="a name or term copied exactly from the document; give 3 to 5",
        json_schema_extra={"minItems": KEY_TERMS[0], "maxItems": KEY_TERMS[-1]},
    )
    organization: str = Field(description="one line on how this wiki sorts its pages")
    marks: list[Marked]
    note: str = Field(default="", description="where the proposals went wrong, or what was hard")


def kept_among(offered: Callable[[], int]) -> type[Kept]:
    """How many are offered is known only once the prompt has been fitted."""

    class Shortlist(Kept):
        @model_validator(mode="after")
        def _were_offered(self) -> Self:
            if not all(1 <= number <= offered() for number in self.keep):
                raise ValueError(f"keep: use only the numbers from 1 to {offered()}")
            return self

    return Shortlist


def step_among(offered: int) -> type[Step]:
    class NextStep(Step):
        @model_validator(mode="after")
        def _was_offered(self) -> Self:
            if not 0 <= self.move_to <= offered:
                raise ValueError(f"move_to: use a number from 0 to {offered}")
            return self

    return NextStep


def graded_among(offered: int, least_terms: int) -> type[Graded]:
    class Grades(Graded):
        @model_validator(mode="after")
        def _is_whole(self) -> Self:
            if sorted(mark.proposal for mark in self.marks) != [*range(1, offered + 1)]:
                raise ValueError(f"marks: give exactly one for each of the {offered} proposals")
            if len(self.key_terms) < least_terms:
                raise ValueError(f"key_terms: give at least {least_terms}")
            return self

    return Grades
