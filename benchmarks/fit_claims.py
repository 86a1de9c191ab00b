"""Fits the classifiers by which the local judge reads claims, and writes them into the package.

python benchmarks/fit_claims.py DECISIONS_FOLDER

It learns from `written_claims/` and from the folder's decisions, but for those that are set aside
and the pages whose licence is non-commercial. It prints each accuracy on groups left out.
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from labelled_decisions import SET_ASIDE, WRITTEN_CLAIMS, Decision, Json, decisions_in, page_of

from goalgraph.domain.settings import Settings
from goalgraph.judges.local.claims import options
from goalgraph.judges.local.claims.inference import as_hypothesis, pair_features
from goalgraph.judges.local.claims.limits import read_limit
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.stances import tone_features
from goalgraph.judges.local.claims.weights import Forest, Head
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors

HEADS = Path(__file__).parents[1] / "judges/local/claims/data/heads.npz"
STANCES = {"-": 0, "against": 0, "0": 1, "neutral": 1, "+": 2, "for": 2}
RULINGS = {"-": 0, "?": 1, "+": 2}
FOLDS = 5
STEPS = 400
TREES, DEPTH, LEAST_LEAF = 100, 9, 2
STRONG_FEATURES = 6
"""The word measures and the logits of a pair, which are held back less than its states."""


@dataclass(frozen=True)
class Examples:
    features: Vectors
    classes: np.ndarray
    groups: np.ndarray
    """Examples of one group are left out together."""
    penalty: float | None
    """None for a forest."""
    strong: int = 0

    def fit(self, without: Sequence[str] = ()) -> Head | Forest:
        kept = ~np.isin(self.groups, without)
        features, classes = self.features[kept], self.classes[kept]
        if self.penalty is None:
            return _forest(features, classes)
        mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
        spread[: self.strong] /= 6
        inputs = np.hstack([(features - mean) / spread, np.ones((len(features), 1), np.float32)])
        targets = np.eye(self.classes.max() + 1, dtype=np.float32)[classes]
        weights = ahead = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
        step = 1 / (np.linalg.norm(inputs, 2) ** 2 / 2 + self.penalty)
        for turn in range(STEPS):  # Nesterov's method
            odds = np.exp((logits := inputs @ ahead) - logits.max(axis=1, keepdims=True))
            slope = inputs.T @ (odds / odds.sum(axis=1, keepdims=True) - targets)
            slope[:-1] += self.penalty * ahead[:-1]
            weights, before = ahead - step * slope, weights
            ahead = weights + turn / (turn + 3) * (weights - before)
        scaled = weights[:-1] / spread[:, np.newaxis]
        return Head(np.vstack([scaled, weights[-1] - mean @ scaled]).astype(np.float32))

    def left_out(self) -> Vectors:
        """Each example's chances, by a head that has not seen its group."""
        chances = np.zeros((len(self.classes), self.classes.max() + 1), np.float32)
        groups = sorted(set(self.groups))
        for fold in (groups[start::FOLDS] for start in range(FOLDS)):
            tested = np.isin(self.groups, fold)
            chances[tested] = self.fit(fold).predict(self.features[tested])
        return chances


def _forest(features: Vectors, classes: np.ndarray) -> Forest:
    chance = np.random.default_rng(0)
    trees = np.zeros((TREES, 2 ** (DEPTH + 1) - 1, 3), np.float32)
    for tree in trees:
        waiting = [(0, chance.integers(len(classes), size=len(classes)))]
        while waiting:
            node, rows = waiting.pop()
            tried = chance.permutation(features.shape[1])[: round(features.shape[1] ** 0.5)]
            column, threshold = _best_split(features[np.ix_(rows, tried)], classes[rows])
            tree[node] = tried[column], threshold, classes[rows].mean()
            above = features[rows, tried[column]] > threshold
            sides = ((2 * node + 1, rows[~above]), (2 * node + 2, rows[above]))
            waiting += [side for side in sides if side[0] < len(tree) and len(side[1])]
    return Forest(trees)


def _best_split(columns: Vectors, classes: np.ndarray) -> tuple[int, float]:
    """By Gini impurity. Where nothing divides the rows, all go left."""
    if len(classes) < 2 * LEAST_LEAF or classes.min() == classes.max():
        return 0, np.inf
    order = columns.argsort(axis=0)
    values, below = np.take_along_axis(columns, order, 0), classes[order].cumsum(axis=0)[:-1]
    left = np.arange(1, len(classes))[:, np.newaxis]
    right = len(classes) - left
    purity = below**2 / left + (classes.sum() - below) ** 2 / right
    purity[(values[1:] == values[:-1]) | (np.minimum(left, right) < LEAST_LEAF)] = 0
    row, column = np.unravel_index(purity.argmax(), purity.shape)
    return int(column), float(values[row : row + 2, column].mean()) if purity.max() else np.inf


def _examples(
    rows: Sequence[tuple[object, int, str]],
    read: Callable[..., Vectors],
    penalty: float | None,
    strong: int = 0,
) -> Examples:
    inputs, classes, groups = zip(*rows, strict=True)
    return Examples(read(list(inputs)), np.array(classes), np.array(groups), penalty, strong)


def _written(name: str) -> Iterator[tuple[str, str]]:
    for line in (WRITTEN_CLAIMS / name).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            yield line[0], line[2:]


def _free_pages(decision: Decision) -> list[Json]:
    pages = decision.labels["pages"]
    return [page for page in pages if "NC" not in page.get("source", {}).get("licence", "")]


def stance_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    written = enumerate(_written("stances.txt"))
    rows = [(text, STANCES[sign], f"lines {place // 20}") for place, (sign, text) in written]
    for decision in decisions:
        forms = {o["name"]: [o["name"], *o["aliases"]] for o in decision.options}
        for quote in (q for page in _free_pages(decision) for q in page.get("evidence", [])):
            if quote.get("option") in forms and quote.get("stance") in STANCES:
                names = "|".join(map(re.escape, sorted(forms[quote["option"]], key=len)[::-1]))
                text = re.sub(
                    rf"(?i)(?:the )?\b(?:{names})\b", "it", " ".join(quote["quote"].split())
                )
                rows.append((text[0].upper() + text[1:], STANCES[quote["stance"]], decision.id))
    english = [row for row in rows if is_english(row[0])]
    return {
        "stance": _examples(english, lambda t: tone_features(t, models, english=True), 200),
        "multilingual_stance": _examples(
            rows, lambda t: tone_features(t, models, english=False), 300
        ),
    }


def ruling_examples(models: Models) -> dict[str, Examples]:
    requirements, figures = [], []
    constraint = ""
    for sign, text in _written("rulings.txt"):
        if sign == "=":
            constraint = text
        elif (figure := re.search(r"\[(.*)\]", text)) and (rule := read_limit(constraint)):
            pair = (re.sub(r"[\[\]]", "", text), rule.said_of(figure[1]))
            figures.append((pair, int(sign == "+"), constraint))
        else:
            requirements.append(((text, as_hypothesis(constraint)), RULINGS[sign], constraint))
    return {
        name: _examples(rows, lambda pairs: pair_features(pairs, models), 150, STRONG_FEATURES)
        for name, rows in (("requirement", requirements), ("figure", figures))
    }


def option_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    pages = []
    for decision in (decision for decision in decisions if decision.options):
        for row in _free_pages(decision):
            reading = Reading(decision.brief, page_of(row), models)
            if usages := options.name_usages(reading):
                classes = [_option_class(usage, decision) for usage in usages]
                pages.append(
                    (decision.id, reading, usages, classes, options.form_features(usages, reading))
                )
    rows = [
        (f, c, goal)
        for goal, _, _, classes, forms in pages
        for f, c in zip(forms, classes, strict=True)
        if c is not None
    ]
    names = _examples(rows, np.array, 30)
    first, rows = names.fit(), []
    for goal, reading, usages, classes, forms in pages:
        places, features = options.shortlist_features(usages, forms, first, reading)
        rows += [
            (f, c, goal)
            for f, p in zip(features, places, strict=True)
            if (c := classes[p]) is not None
        ]
    return {
        "name": names,
        "option": _examples(rows, np.array, 60),
        "option_forest": _examples(rows, np.array, None),
    }


def _option_class(usage: options.Usage, decision: Decision) -> int | None:
    """None for a name that teaches nothing: the goal's own, or a minor option."""
    is_option = decision.option_called(usage.option.name) is not None
    is_moot = (
        usage.is_given
        or not usage.count
        or (not is_option and decision.is_minor(usage.option.name))
    )
    return None if is_moot else int(is_option)


def all_examples(folder: Path) -> dict[str, Examples]:
    settings = Settings.from_environment()
    models = Models(settings.model_dir, settings.cache_dir)
    decisions = [d for d in decisions_in([folder, WRITTEN_CLAIMS]) if d.id not in SET_ASIDE]
    return (
        stance_examples(decisions, models)
        | ruling_examples(models)
        | option_examples(decisions, models)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    examples = all_examples(parser.parse_args().folder)
    np.savez_compressed(HEADS, **{name: each.fit().weights for name, each in examples.items()})  # type: ignore[arg-type]
    for name, each in examples.items():
        right = each.left_out().argmax(axis=1) == each.classes
        commonest = np.bincount(each.classes).max() / len(right)
        print(f"{name}: {right.mean():.0%} of {len(right)} (the commonest class: {commonest:.0%})")


if __name__ == "__main__":
    main()
