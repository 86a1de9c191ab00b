"""Fits the local judge's weights to labelled pages, and writes them into the package.

python benchmarks/fit_judge.py DATA_FOLDER
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from labelled_goals import COVERED, Case, saved_cases, written_cases
from numpy.typing import ArrayLike

from goalgraph.domain.settings import Settings
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.depth import ceilings, depth_features, depth_scores
from goalgraph.judges.local.page.findings import evidence_features, pool_of
from goalgraph.judges.local.page.reading import Reading, read
from goalgraph.judges.local.page.relevance import topic_features, use_features
from goalgraph.judges.local.page.statements import statements
from goalgraph.judges.local.page.weights import Features, Logistic, Scale, Weights, sigmoid

WEIGHTS_FILE = Path(__file__).parents[1] / "judges/local/page/data/weights.json"
NEWTON_STEPS = 12
TICK_ODDS = 0.85
"""The odds that the most doubtful tick is right. Raising it trades ticks for precision."""


@dataclass(frozen=True)
class Example:
    """A case with the models' work done, so that fitting again takes no time."""

    case: Case
    reading: Reading
    evidence: list[tuple[Features, list[bool]]]
    """For each labelled quote: every statement's features, and whether it overlaps the quote."""


def local_models() -> Models:
    settings = Settings.from_environment()
    return Models(settings.model_dir, settings.cache_dir)


def prepare(cases: Sequence[Case], models: Models) -> list[Example]:
    readings = [(case, read(case.brief, case.page, models)) for case in cases]
    return [
        Example(case, reading, _evidence(case, reading)) for case, reading in readings if reading
    ]


def _evidence(case: Case, reading: Reading) -> list[tuple[Features, list[bool]]]:
    found = statements(reading.text, reading.excerpts)
    if not (case.quotes and found):
        return []
    features = evidence_features(reading, pool_of(found, reading))
    return [
        (
            {name: rows[criterion] for name, rows in features.items()},
            [each.start < end and start < each.end for each in found],
        )
        for criterion, (start, end) in case.quotes.items()
    ]


def _without_deepest_criterion(example: Example) -> Example:
    """The same page for a checklist that lacks its subject: the runner-up must not inherit it."""
    case, reading, questions = example.case, example.reading, example.reading.questions
    kept = np.delete(np.arange(len(case.scores)), np.argmax(case.scores))
    fewer = replace(
        questions,
        criteria=questions.criteria[kept],
        subjects=questions.subjects[kept],
        phrases=[questions.phrases[place] for place in kept],
    )
    terms = [reading.criterion_terms[place] for place in kept]
    return Example(
        replace(case, scores=[case.scores[place] for place in kept]),
        replace(reading, questions=fewer, criterion_terms=terms),
        evidence=[],
    )


def fit(examples: Sequence[Example]) -> Weights:
    deep = [example for example in examples if max(example.case.scores) >= COVERED]
    widened = [*examples, *map(_without_deepest_criterion, deep)]
    depth = _fit_depth(widened)
    on_topic = [example for example in examples if example.case.relevance != "low"]
    quotes = [quote for example in examples for quote in example.evidence]
    return Weights(
        depth=depth,
        on_topic=_regress(
            [topic_features(example.reading) for example in widened],
            [example.case.relevance != "low" for example in widened],
            ridge=1,
        ),
        useful=_regress(
            [use_features(each.reading, depth_scores(each.reading, depth)) for each in on_topic],
            [example.case.relevance == "high" for example in on_topic],
            ridge=1,
        ),
        # Quotes are few, so this one is held back hardest.
        evidence=_regress(
            [features for features, _ in quotes],
            np.concatenate([overlaps for _, overlaps in quotes]),
            ridge=10,
        ),
    )


def _fit_depth(examples: Sequence[Example]) -> Scale:
    features = [depth_features(example.reading) for example in examples]
    labels = np.concatenate([example.case.scores for example in examples])
    model = _regress(features, labels**2, ridge=2)
    predicted = np.sqrt(np.concatenate([model.predict(each) for each in features]))
    can_cover = np.concatenate([ceilings(example.reading) for example in examples]) >= COVERED
    odds = _regress([{"depth": predicted[can_cover]}], labels[can_cover] >= COVERED, ridge=0.1)
    covered_at = (np.log(TICK_ODDS) - odds.bias) / odds.weights["depth"]
    mentioned_at = np.quantile(predicted, np.mean(labels == 0))
    return Scale(model=model, mentioned_at=round(mentioned_at, 4), covered_at=round(covered_at, 4))


def _regress(features: Sequence[Features], targets: ArrayLike, ridge: float) -> Logistic:
    """Logistic regression by Newton's method. Targets may lie anywhere from 0 to 1."""
    names = list(features[0])
    columns = np.column_stack([np.concatenate([row[name] for row in features]) for name in names])
    mean, spread = columns.mean(axis=0), np.maximum(columns.std(axis=0), 1e-6)
    design = np.column_stack([np.ones(len(columns)), (columns - mean) / spread])
    penalty = np.diag([0, *[ridge] * len(names)])
    solution = np.zeros(len(penalty))
    for _ in range(NEWTON_STEPS):
        predicted = sigmoid(design @ solution)
        gradient = design.T @ (predicted - np.asarray(targets)) + penalty @ solution
        curvature = (design.T * predicted * (1 - predicted)) @ design + penalty
        solution -= np.linalg.solve(curvature, gradient)
    weights = solution[1:] / spread
    return Logistic(
        bias=round(float(solution[0] - weights @ mean), 4),
        weights=dict(zip(names, weights.round(4).tolist(), strict=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    cases = saved_cases(parser.parse_args().data_folder) + written_cases()
    weights = fit(prepare(cases, local_models()))
    WEIGHTS_FILE.write_text(weights.model_dump_json(indent=2) + "\n", encoding="utf-8")
    print(f"Fitted to {len(cases)} pages; wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
