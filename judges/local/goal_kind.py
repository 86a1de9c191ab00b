"""What kind of goal this is, which settles its finding types and attribute keys."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, get_args

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.text import fold
from goalgraph.domain.words import words
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors

GoalKind = Literal["buying", "research", "travel", "services", "careers", "other"]

NEAREST_EXAMPLES = 2
CUE_BONUS = 0.2
LEAST_SCORE = 0.15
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
        scores[kind] = float(sum(nearest)) / len(nearest) + CUE_BONUS * _has_cue(goal_text, kind)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= LEAST_SCORE else "other"


def _has_cue(goal_text: str, kind: GoalKind) -> bool:
    spaced = f" {' '.join(words(goal_text))} "
    return any(
        f" {' '.join(words(cue))} " in spaced if cue[0] < "\u3000" else cue in fold(goal_text)
        for cue in _kinds()[kind]["cues"]
    )


@cache
def _example_vectors(models: Models, english: bool) -> dict[GoalKind, Vectors]:
    embedder = models.embedder(english=english)
    return {kind: embedder.embed(_kinds()[kind]["examples"]) for kind in get_args(GoalKind)}


@cache
def _kinds() -> dict[str, dict[str, list[str]]]:
    source = files("goalgraph.judges.local") / "data" / "goal_kinds.toml"
    return tomllib.loads(source.read_text(encoding="utf-8"))
