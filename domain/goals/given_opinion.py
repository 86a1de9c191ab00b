"""The caller as judge: an agent's own reading of a page, sent with it."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals.claims import ClaimOpinion, Meaning, Option
from goalgraph.domain.goals.grounding import known_constraint
from goalgraph.domain.goals.opinions import Brief, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Fraction, Relevance
from goalgraph.domain.limits import MAX_CLAIMS_PER_PAGE, MAX_OPTIONS_PER_PAGE, MAX_QUOTE_CHARS
from goalgraph.domain.text import fold

CALLER = "caller"
"""The judge's name in the events that hold such an opinion."""

Quote = Annotated[str, Field(max_length=MAX_QUOTE_CHARS)]


class GivenClaim(Meaning):
    quote: Quote = Field(description="The page's own words, in one stretch.")
    heading: Quote | None = Field(
        default=None, description="The words of the table's head or the heading above the quote."
    )


class GivenOpinion(BaseModel):
    relevance: Relevance
    confidence: Fraction = 0.8
    reasoning: str = Field(default="", max_length=MAX_QUOTE_CHARS, description="One sentence.")
    scores: list[Fraction] = Field(
        description="For each criterion in order, how deeply the page treats it: 0 not at all, "
        "0.3 a sentence, 0.5 a paragraph, 0.7 a section, 0.9 its main subject."
    )
    options: list[Option] = Field(default=[], max_length=MAX_OPTIONS_PER_PAGE)
    claims: list[GivenClaim] = Field(
        default=[], max_length=MAX_CLAIMS_PER_PAGE, description="The most useful first."
    )

    def pointing_at(self, page: Page, brief: Brief) -> tuple[PageOpinion, list[str]]:
        """As any judge's opinion, with warnings for the texts that are not the goal's."""
        if len(self.scores) != len(brief.criteria):
            raise InvalidInputError(
                f"input.opinion.scores: should hold one for each of the {len(brief.criteria)} "
                f"criteria, in order, not {len(self.scores)}."
            )
        claims = [_located(claim, page.extracted_text) for claim in self.claims]
        opinion = PageOpinion(
            self.relevance,
            self.confidence,
            self.reasoning,
            self.scores,
            claims=claims,
            options=self.options,
        )
        return opinion, list(dict.fromkeys(_strangers(claims, brief)))


def locate(quote: str, text: str, start: int = 0) -> tuple[int, int] | None:
    """Where the text has these words, white space aside."""
    signs = "".join(quote.split())
    if not signs:
        return None
    if (at := text.find(quote.strip(), start)) >= 0:
        return at, at + len(quote.strip())
    found = re.compile(r"\s*+".join(map(re.escape, signs))).search(text, start)
    return found.span() if found else None


def _located(claim: GivenClaim, text: str) -> ClaimOpinion:
    """A quote that the page lacks points at nothing, for the grounding rules to count."""
    heading = locate(claim.heading or "", text)
    # Two tables may have the same row. The one meant stands under the heading.
    under_it = locate(claim.quote, text, heading[0]) if heading else None
    start, end = under_it or locate(claim.quote, text) or (0, 0)
    return ClaimOpinion(**dict(claim) | {"start": start, "end": end, "heading": heading})


def _strangers(claims: list[ClaimOpinion], brief: Brief) -> Iterator[str]:
    criteria = {fold(criterion.text) for criterion in brief.criteria}
    for claim in claims:
        if claim.criterion and fold(claim.criterion) not in criteria:
            yield f"The goal has no criterion {claim.criterion[:200]!r}, so none is filled."
        if claim.constraint and not known_constraint(claim.constraint, brief):
            yield f"The goal has no constraint {claim.constraint[:200]!r}, so it is not ruled on."
