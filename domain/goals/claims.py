"""What a judge reads a page into: options, and typed claims.

What a sentence means is said once, here. Code below the judges works on these fields, and never
on the words.
"""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, SerializerFunctionWrapHandler, model_serializer

from goalgraph.domain.goals.names import name_key
from goalgraph.domain.urls import page_key

Stance = Literal["for", "against", "neutral"]
Status = Literal["met", "broken"]
Basis = Literal["measured", "claimed", "outdated"]
Period = Literal["day", "week", "month", "quarter", "year"]
Bound = Literal["below", "at_most", "above", "at_least"]
Share = Annotated[float, Field(ge=0, le=1)]

LISTED_CONFIDENCE = 0.5
"""An option is a candidate once its pages together are this sure that it is one."""
FAINT_WEIGHT = 1 / 3
"""A stance of less weight counts in the ranking, but a report does not argue from it."""


class Sparse(BaseModel):
    """Stored and sent without the fields that say nothing, since a goal has thousands."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {name: value for name, value in dump(self).items() if value != fields[name].default}


class Option(Sparse):
    name: str
    aliases: list[str] = Field(default=[], description="Its other names on the page.")
    confidence: Share = Field(default=1.0, description="That it is an option for this goal.")


class Amount(Sparse):
    amount: FiniteFloat
    unit: str = Field(default="", description='Such as "kg", "EUR" or "minutes".')
    period: Period | None = Field(default=None, description='"month" for $5 a month.')


class Figure(Amount):
    high: FiniteFloat | None = Field(default=None, description="The upper end of a range.")
    is_fee: bool = Field(default=False, description="It must be paid on top of the price.")
    includes_fees: bool = Field(default=False, description="It is the whole cost.")
    better: Literal["higher", "lower"] | None = Field(
        default=None, description="Which way this person would have it."
    )


class Limit(Amount):
    """A constraint as arithmetic: "under $50 a year" is below, 50, USD, year."""

    bound: Bound


class Meaning(Sparse):
    """What a judge makes of a stretch of a page."""

    text: str | None = Field(default=None, description="Your wording, if the quote needs one.")
    type: str = Field(default="other", description='Such as "price", "spec" or "caveat".')
    option: str | None = Field(default=None, description="The name of the option it is about.")
    criterion: str | None = Field(default=None, description="The text of a criterion.")
    stance: Stance | None = Field(
        default=None, description="For this person. With no criterion, on the option as a whole."
    )
    weight: Share = Field(default=1.0, description="Less than 1 for a faint or doubtful stance.")
    constraint: str | None = Field(default=None, description="The text of a constraint.")
    status: Status | None = Field(
        default=None, description="Leave out if the quote bears on it, but does not settle it."
    )
    attribute: str | None = Field(default=None, description='A column, such as "price".')
    value: str | None = Field(default=None, description="The attribute's value, as written.")
    figure: Figure | None = Field(default=None, description="That value, for arithmetic.")
    limit: Limit | None = Field(default=None, description="The constraint, for arithmetic.")
    basis: Basis | None = Field(default=None, description='"claimed" is the seller\'s word.')
    date: str | None = Field(
        default=None,
        pattern=r"^\d{4}(-\d\d){0,2}$",
        description="When it held, if the page says: YYYY, YYYY-MM or YYYY-MM-DD.",
    )


class ClaimOpinion(Meaning):
    """A judge points at the page; code makes the quote."""

    start: int
    end: int
    heading: tuple[int, int] | None = None
    """The start and end of the table's head or the heading that says whose words these are."""
    leaning: Status | None = None


class Claim(Meaning):
    """One thing that a page says."""

    quote: str
    """The page's own words. Empty only for what another client stored without them."""
    start: int | None = None
    end: int | None = None
    heading: str | None = None
    leaning: Status | None = None
    """Which way words point that do not settle their constraint. `weight` says how far."""
    source_url: str = ""
    """Left out of a page's evaluation, which has its own."""
    by_person: bool = False
    """The person set its stance, or pinned it."""

    @property
    def firmness(self) -> float:
        """Of its stance. A plain fact and a person's word are not in doubt."""
        return self.weight if self.stance and not self.by_person else 1.0

    @property
    def id(self) -> str:
        """The same whenever these words of this page are said to be about this option."""
        words = " ".join((self.quote or self.text or "").split())
        identity = "\n".join((page_key(self.source_url), words, name_key(self.option or "")))
        return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:12]
