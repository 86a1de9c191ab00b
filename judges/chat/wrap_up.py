"""Has a model conclude from a goal's claims, in one call however many there are."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from goalgraph.domain.goals.claims import Claim, Status
from goalgraph.domain.goals.opinions import MOST_ENTRIES
from goalgraph.domain.goals.wrap_up import (
    Conclusion,
    Evidence,
    GivenRuling,
    Sentence,
    WrapUpOpinion,
)
from goalgraph.domain.limits import MAX_QUOTE_CHARS
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.digest import Digest
from goalgraph.judges.chat.page_answer import Listed, Words, list_field, text_field
from goalgraph.judges.chat.question import Question

_NUMBERS_IN_TEXT = re.compile(r"\s?\[\d+(?:, ?\d+)*\]")

MOST_CITES = 6
MOST_RULINGS = 12
MOST_SENTENCES = {"answer": 3, "rationale": 5, "conditions": 3, "trade_offs": 3, "learnings": 8}

Cites = Annotated[list[int], Listed, list_field(MOST_CITES, description="claim number")]


class SentenceAnswer(BaseModel):
    text: Words = text_field("one sentence", 400)
    claims: Cites


class RulingAnswer(BaseModel):
    option: Words = text_field("name", 80)
    constraint: int = Field(description="constraint number")
    claims: Cites
    status: Status


Sentences = Annotated[list[SentenceAnswer], Listed]
Rulings = Annotated[list[RulingAnswer], Listed]


class ConclusionAnswer(BaseModel):
    """The grounds come before the pick, and the pick before its wording."""

    is_choice: bool = Field(description="true or false")
    rulings: Rulings
    pick: Words = text_field("an option's name, or empty", 80, default="")
    is_firm: bool = Field(default=False, description="true or false")
    answer: Sentences
    rationale: Sentences
    conditions: Sentences
    trade_offs: Sentences
    learnings: Sentences


@cache
def _conclusion_answer(claims: int, rulings: int) -> type[ConclusionAnswer]:
    """A weak model fills every list to its bound, so little evidence gets lower ones."""
    lists: dict[str, Any] = {
        name: (Sentences, list_field(min(most, claims))) for name, most in MOST_SENTENCES.items()
    }
    return create_model(
        "ConclusionAnswer",
        __base__=ConclusionAnswer,
        rulings=(Rulings, list_field(rulings)),
        **lists,
    )


def conclude(evidence: Evidence, reference: str, client: ChatClient) -> WrapUpOpinion:
    if not evidence.claims:
        return WrapUpOpinion(Conclusion(is_choice=bool(evidence.candidates)))
    digest = Digest(evidence)
    constraints = dict(enumerate(digest.matrix.constraints, 1))
    schema = _conclusion_answer(
        min(len(evidence.claims), max(MOST_SENTENCES.values())),
        min(len(constraints) * len(digest.matrix.standings), MOST_RULINGS),
    )
    answered = client.ask(Question(schema, reference, digest.material))
    answer, shown = answered.answer, digest.shown(answered.room)

    def sentences(written: Sequence[SentenceAnswer], most: int = MOST_ENTRIES) -> list[Sentence]:
        return [
            Sentence(
                text=_NUMBERS_IN_TEXT.sub("", each.text)[:MAX_QUOTE_CHARS],
                cites=_ids(each.claims, shown),
            )
            for each in written[:most]
        ]

    conclusion = Conclusion(
        is_choice=answer.is_choice,
        pick=answer.pick or None,
        is_firm=answer.is_firm,
        answer=sentences(answer.answer, MOST_SENTENCES["answer"]),
        rationale=sentences(answer.rationale),
        conditions=sentences(answer.conditions),
        trade_offs=sentences(answer.trade_offs),
        learnings=sentences(answer.learnings),
        rulings=[
            GivenRuling(
                candidate=ruling.option,
                constraint=constraints.get(ruling.constraint, ""),
                status=ruling.status,
                cites=_ids(ruling.claims, shown),
            )
            for ruling in answer.rulings[:MOST_ENTRIES]
        ],
    )
    return WrapUpOpinion(conclusion, token_use=answered.token_use)


def _ids(cited: Sequence[int], shown: Sequence[Claim]) -> list[str]:
    """A number that was not shown is passed on as it is, for the checks to refuse."""
    return [shown[n - 1].id if 0 < n <= len(shown) else f"#{n}" for n in cited[:MOST_ENTRIES]]
