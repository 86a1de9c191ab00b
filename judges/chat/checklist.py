"""Asks for a checklist, and sends one that breaks the rules back once."""

import re
from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel, Field

from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.checklist import checklist_faults, criterion_fault
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion
from goalgraph.domain.limits import GENERATED_CHECKLIST_SIZES as SIZES
from goalgraph.domain.text import counted, one_line, shorten
from goalgraph.domain.words import terms, words
from goalgraph.judges.chat.briefing import describe_goal
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.question import Question, inert
from goalgraph.judges.chat.tokens import clip_all

_ASK = "Write the checklist for this goal. Each criterion is a different thing to find out."
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_COPIED = "It copies the example, which is about another goal."
_SENT_BACK = "Your first checklist broke the rules. Avoid its faults:"


class ChecklistAnswer(BaseModel):
    # Bounds for a server to enforce. Here a list that breaks them is sent back like any other.
    criteria: list[str] = Field(
        json_schema_extra={
            "minItems": SIZES[0],
            "maxItems": SIZES[-1],
            "items": {"type": "string", "maxLength": 150},
        },
    )


def write_checklist(brief: Brief, reference: str, client: ChatClient) -> ChecklistOpinion:
    first = client.ask(Question(ChecklistAnswer, reference, partial(_material, brief, [])))
    draft = _tidy(first.answer.criteria)
    if _is_the_example(brief, draft, reference):
        draft, faults = [], [_COPIED]
    elif not (faults := checklist_faults(draft) + _constraint_faults(brief, draft)):
        return ChecklistOpinion(draft, token_use=first.token_use)

    material = partial(_material, brief, faults)
    second = client.ask(Question(ChecklistAnswer, reference, material))
    revised = _tidy(second.answer.criteria)
    is_copied = _is_the_example(brief, revised, reference)
    criteria = [] if is_copied else _sound(revised)
    # Too few of them are topped up with the sound ones of the draft.
    criteria = _sound(criteria + draft)[: max(len(criteria), SIZES[0])]
    if len(criteria) < SIZES[0]:
        fault = _COPIED if is_copied else checklist_faults(revised)[0]
        raise ModelError(
            f"{client.model_name} wrote no usable checklist in two tries. "
            f"{fault} Use a stronger model, or give criteria of your own."
        )
    warnings = _constraint_faults(brief, criteria)
    if dropped := sum(criterion not in criteria for criterion in revised):
        warnings.append(f"Dropped {counted(dropped, 'line')} that broke the checklist's rules.")
    return ChecklistOpinion(criteria, warnings, first.token_use + second.token_use)


def _material(brief: Brief, faults: Sequence[str], room: int) -> str:
    """The faults go back without the draft, which a small model would only copy out again."""
    lines = [describe_goal(brief.goal_text, brief.constraints, room * 2 // 3), ""]
    if faults:
        listed = [f"- {inert(fault)}" for fault in faults[: SIZES[-1]]]
        lines += [_SENT_BACK, *clip_all(listed, room // 5), ""]
    return "\n".join([*lines, _ASK])


def _tidy(criteria: Sequence[str]) -> list[str]:
    """A bullet, a list's number or a full stop is not worth another call."""
    return [_BULLET.sub("", one_line(text)).removesuffix(".") for text in criteria]


def _is_the_example(brief: Brief, criteria: Sequence[str], reference: str) -> bool:
    """A weak model hands back the prompt's example, which breaks no other rule."""
    copied = [criterion for criterion in criteria if f'"{criterion}"' in reference]
    is_for_this_goal = not set(terms(brief.goal_text)).isdisjoint(terms(" ".join(copied)))
    return 2 * len(copied) > len(criteria) and not is_for_this_goal


def _sound(criteria: Sequence[str]) -> list[str]:
    distinct: dict[tuple[str, ...], str] = {}
    for criterion in criteria:
        if criterion_fault(criterion) is None:
            distinct.setdefault(tuple(words(criterion)), criterion)
    return list(distinct.values())[: SIZES[-1]]


def _constraint_faults(brief: Brief, criteria: Sequence[str]) -> list[str]:
    written = set(terms(" ".join(criteria)))
    return [
        f'No criterion names the constraint "{shorten(one_line(constraint), 60)}".'
        for constraint in brief.constraints
        if (own := terms(constraint)) and written.isdisjoint(own)
    ]
