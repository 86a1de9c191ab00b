"""A goal as a prompt states it. Where it does not fit, the longest parts are cut short."""

from collections.abc import Sequence

from goalgraph.domain.limits import MAX_GOAL_CHARS
from goalgraph.judges.chat.question import inert
from goalgraph.judges.chat.tokens import clip, clip_all, count_tokens

LINE_TOKENS = 4
"""A line's number or dash, and its end."""
LEAST_CRITERION_TOKENS = 10


def describe_goal(goal_text: str, constraints: Sequence[str], room: int) -> str:
    goal = f"Goal: {clip(inert(goal_text), room // 2)}"
    fitted = _fitted(constraints, room - count_tokens(goal))
    listed = [f"{number}. {text}" for number, text in enumerate(fitted, 1) if text]
    return "\n".join([goal, "Constraints:", *listed] if listed else [goal])


def describe_criteria(criteria: Sequence[str], room: int) -> str:
    numbered = (f"{n}. {text}" for n, text in enumerate(_fitted(criteria, room), 1) if text)
    return "\n".join(["Criteria:", *numbered])


def least_room_for(criteria: Sequence[str]) -> int:
    """With less, some would be cut too short to judge by."""
    costs = (min(count_tokens(inert(text)), LEAST_CRITERION_TOKENS) for text in criteria)
    return sum(costs) + LINE_TOKENS * (len(criteria) + 1)


def _fitted(texts: Sequence[str], room: int) -> list[str]:
    lines = [inert(text[:MAX_GOAL_CHARS]) for text in texts]
    return clip_all(lines, room - LINE_TOKENS * (len(lines) + 1))
