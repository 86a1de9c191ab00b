"""The edits that events hold: of the checklist, by the person, and from outside."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from goalgraph.domain.goals.claims import Claim, Sparse, Stance
from goalgraph.domain.goals.corrections import Choice, Note, OwnRuling
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.text import fold


def criterion_id(text: str, seq: int) -> str:
    """From its first wording and the event that added it, so that every copy agrees on it."""
    return hashlib.sha256(f"{seq} {fold(text)}".encode(errors="replace")).hexdigest()[:8]


class Amendment(Sparse):
    """What someone changed in a JSON object."""

    given: dict[str, Any] = Field(default={})
    dropped: list[str] = Field(default=[])

    def __bool__(self) -> bool:
        return bool(self.given or self.dropped)

    def applied_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {k: v for k, v in (fields | self.given).items() if k not in self.dropped}


class CriterionEdit(Sparse):
    id: str
    text: str | None = None
    """With an id that the checklist lacks, this adds a criterion."""
    scores: Literal["kept", "reset", "recalled"] = "kept"
    """Under a new text: those so far, none, or those that pages ever got for this very text."""
    weight: float | None = None
    covered: bool | None = None
    """The person's word on it."""


class ChecklistEdit(Sparse):
    removed: list[str] = Field(default=[])
    edited: list[CriterionEdit] = Field(default=[])
    order: list[str] = Field(default=[])


class ChecklistCorrected(BaseModel):
    kind: Literal["criterion"] = "criterion"
    edit: ChecklistEdit


class OptionCorrected(BaseModel):
    kind: Literal["add", "dismiss", "merge", "rename"]
    candidate: str
    names: list[str] = Field(default=[])
    """Its aliases, the candidate that it joins, or its new name."""


class Ruled(BaseModel):
    kind: Literal["ruling"] = "ruling"
    ruling: OwnRuling


class Chosen(BaseModel):
    kind: Literal["choice"] = "choice"
    choice: Choice | None


class Noted(BaseModel):
    kind: Literal["note"] = "note"
    note: Note
    is_struck: bool = False


CellKind = Literal["criterion", "constraint", "attribute"]


class ClaimCorrected(BaseModel):
    """It names the claim by its words, which a later judgement of the page may quote again."""

    kind: Literal["claim"] = "claim"
    source_url: str
    quote: str
    is_quoted: bool = True
    """If not, the words are those of a client that stored no quote."""
    option: str | None = None
    criterion: str | None = None
    stance: Stance | None = None
    """Without one, the claim is struck."""
    cell: tuple[CellKind, str] | None = None
    """The one cell that is meant, of several that these words fill, as a table's row does."""

    def claim(self) -> Claim:
        quote, text = (self.quote, None) if self.is_quoted else ("", self.quote)
        return Claim(quote=quote, text=text, option=self.option, criterion=self.criterion)


class Pinned(BaseModel):
    kind: Literal["pin"] = "pin"
    claim: Claim


ClaimCorrection = ClaimCorrected | Pinned
Correction = Annotated[
    ChecklistCorrected | OptionCorrected | Ruled | Chosen | Noted | ClaimCorrected | Pinned,
    Field(discriminator="kind"),
]


class StatedCoverage(Sparse):
    """Coverage that a file showed and the events did not explain. Later pages add to it."""

    id: str
    at_least: dict[str, bool | int | float] = Field(default={})
    at_most: dict[str, bool | int | float] = Field(default={})
    keys: Amendment = Amendment()


class FindingAmended(Sparse):
    source_url: str
    text: str
    fields: Amendment | None = None
    """None if it was deleted."""


class CandidateAmended(Sparse):
    added: Candidate
    """Its name, and what it gained. This also lists it."""
    is_new: bool = False
    dropped_attributes: list[str] = Field(default=[])
    dropped_remarks: list[str] = Field(default=[])
    dropped_keys: list[str] = Field(default=[])
