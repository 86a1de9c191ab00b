"""What kind of goal this is, which settles its finding types and attribute keys."""

from functools import cache, lru_cache
from typing import Any, Literal, get_args

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.phrases import Phrases, entries, load_data
from goalgraph.domain.words import words
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors

GoalKind = Literal["buying", "research", "travel", "services", "careers", "other"]

NEAREST_EXAMPLES = 2
CUE_BONUS = 0.15
OPENING_BONUS = 0.3
"""A goal's first words say most: "buy a laptop for my new job" is not about careers."""
LEAST_SCORE = 0.2
"""A goal that is less like any kind than this is "other"."""


def goal_kind(brief: Brief, models: Models) -> GoalKind:
    return _kind_of(brief.goal_text, models)


@lru_cache(maxsize=256)
def _kind_of(goal_text: str, models: Models) -> GoalKind:
    english = is_english(goal_text)
    goal = models.embedder(english=english).embed([goal_text])[0]
    scores: dict[GoalKind, float] = {}
    for kind, examples in _example_vectors(models, english).items():
        nearest = sorted(examples @ goal)[-NEAREST_EXAMPLES:]
        scores[kind] = float(sum(nearest)) / len(nearest) + _cue_bonus(goal_text, kind)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= LEAST_SCORE else "other"


def _cue_bonus(goal_text: str, kind: GoalKind) -> float:
    said, row = words(goal_text), _kinds()[kind]
    has_sign = any(sign in goal_text for sign in entries(row.get("signs", "")))
    has_cue = has_sign or Phrases(row["cues"]).occur(said)
    return CUE_BONUS * has_cue + OPENING_BONUS * Phrases(row["openings"]).open(said)


@cache
def _example_vectors(models: Models, english: bool) -> dict[GoalKind, Vectors]:
    embedder = models.embedder(english=english)
    return {kind: embedder.embed(_kinds()[kind]["examples"]) for kind in get_args(GoalKind)}


def _kinds() -> dict[str, Any]:
    return load_data("goalgraph.judges.local", "goal_kinds")
