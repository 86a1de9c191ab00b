"""Labelled goals and pages, and the metrics that a judge is held to on them."""

import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion

WRITTEN_GOALS = Path(__file__).with_name("written_goals")
COVERED = 0.7


@dataclass(frozen=True)
class Case:
    goal_id: str
    brief: Brief
    page: Page
    relevance: str
    scores: list[float]
    quotes: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By criterion, the offsets of the words that best show its score."""
    candidates: list[str] | None = None
    """None where the goal is not a choice between named options."""


@dataclass(frozen=True)
class Answer:
    scores: list[float]
    relevance: str
    confidence: float | None = None
    spans: list[tuple[int, int]] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)


def saved_cases(folder: Path) -> list[Case]:
    """From `goals.jsonl` and `pages.jsonl`, in the folder or in its `goals` subfolder."""
    if (folder / "goals").is_dir():
        folder /= "goals"
    goals = {goal["id"]: goal for goal in _json_lines(folder / "goals.jsonl")}
    return [_saved_case(goals[row["goal_id"]], row) for row in _json_lines(folder / "pages.jsonl")]


def written_cases() -> list[Case]:
    cases = []
    for path in sorted(WRITTEN_GOALS.glob("*.toml")):
        goal = tomllib.loads(path.read_text(encoding="utf-8"))
        for number, row in enumerate(goal["pages"]):
            url = f"https://example.org/{number}"
            page = Page(url=url, title=row["title"], extracted_text=row["text"])
            cases.append(Case(path.stem, _brief(goal), page, row["relevance"], row["scores"]))
    return cases


def _json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _brief(goal: dict[str, Any]) -> Brief:
    return Brief(
        goal_text=goal["goal_text"],
        constraints=goal.get("constraints", []),
        criteria=[Criterion(text=text) for text in goal["criteria"]],
    )


def _saved_case(goal: dict[str, Any], row: dict[str, Any]) -> Case:
    page, labels = Page(**row["page"]), row["labels"]
    quotes = {}
    for criterion, quote in labels.get("quotes", {}).items():
        start = page.extracted_text.index(quote)
        quotes[goal["criteria"].index(criterion)] = (start, start + len(quote))
    scores = [labels["criteria"][criterion] for criterion in goal["criteria"]]
    is_choice = goal.get("kind") in ("service_choice", "product_purchase")
    candidates = labels.get("candidates", []) if is_choice else None
    return Case(goal["id"], _brief(goal), page, labels["relevance"], scores, quotes, candidates)


def rank_agreement(scores: ArrayLike, labels: ArrayLike) -> float:
    """Spearman's rho, with ties given their mean rank."""
    return float(np.corrcoef(_ranks(scores), _ranks(labels))[0, 1])


def _ranks(values: ArrayLike) -> NDArray[np.float64]:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


def f_score(right: int, given: int, wanted: int) -> float:
    return 2 * right / (wanted + given) if right else 0.0


def best_threshold(values: NDArray[Any], wanted: NDArray[np.bool_]) -> float:
    def quality(threshold: float) -> float:
        given = values >= threshold
        return f_score((given & wanted).sum(), given.sum(), wanted.sum())

    return float(max(np.unique(values), key=quality))


def quotes_hit(case: Case, spans: Iterable[tuple[int, int]]) -> int:
    found = list(spans)
    return sum(
        any(start < quote_end and quote_start < end for start, end in found)
        for quote_start, quote_end in case.quotes.values()
    )


def names_matched(names: list[str], others: list[str]) -> int:
    """How many of the names contain one of the others, or are contained in it."""
    folded = [other.casefold() for other in others]
    return sum(
        any(other in name or name in other for other in folded) for name in map(str.casefold, names)
    )
