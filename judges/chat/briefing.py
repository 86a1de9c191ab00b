"""A goal as a prompt states it, within a number of tokens."""

from collections.abc import Sequence

from goalgraph.domain.limits import MAX_GOAL_CHARS
from goalgraph.judges.chat.question import inert
from goalgraph.judges.chat.tokens import clip, clip_all, count_tokens

LINE_TOKENS = 4
"""A line's number or dash, and its end."""


def describe_goal(
    goal_text: str, constraints: Sequence[str], criteria: Sequence[str], room: int
) -> str:
    """No criterion or constraint is left out. If they do not fit, the longest are cut short."""
    goal = f"Goal: {clip(inert(goal_text[:MAX_GOAL_CHARS]), room // 3)}"
    entries = [inert(text[:MAX_GOAL_CHARS]) for text in (*constraints, *criteria)]
    entries = clip_all(entries, room - count_tokens(goal) - LINE_TOKENS * (len(entries) + 3))
    lines = [goal]
    if constraints:
        lines += ["Constraints:", *(f"- {text}" for text in entries[: len(constraints)])]
    if criteria:
        numbered = enumerate(entries[len(constraints) :], 1)
        lines += ["Criteria:", *(f"{number}. {text}" for number, text in numbered)]
    return "\n".join(lines)
