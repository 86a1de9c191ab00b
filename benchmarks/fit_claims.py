"""Fits the classifiers by which the local judge reads claims, and writes them into the package.

uv run --group fit python benchmarks/fit_claims.py DECISIONS_FOLDER

It learns from `written_claims/` and from the folder's decisions, but for those that are set aside
and the pages whose licence is non-commercial. It prints each accuracy on groups left out.
"""

import argparse
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from labelled_decisions import SET_ASIDE, WRITTEN_CLAIMS, Decision, Json, decisions_in, page_of
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from goalgraph.domain.settings import Settings
from goalgraph.judges.local.claims import limit_rulings, options, requirements
from goalgraph.judges.local.claims.amounts import stated_amounts
from goalgraph.judges.local.claims.figures import held_claim
from goalgraph.judges.local.claims.inference import as_hypothesis, pair_features
from goalgraph.judges.local.claims.limits import by_kind, read_limit
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.stances import tone_features, worth_reading
from goalgraph.judges.local.claims.statements import Statement, read_statements
from goalgraph.judges.local.claims.weights import Head, Heads
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors

HEADS = Path(__file__).parents[1] / "judges/local/claims/data/heads.npz"
STANCES = {"-": 0, "against": 0, "0": 1, "neutral": 1, "+": 2, "for": 2}
RULINGS = {"-": 0, "broken": 0, "?": 1, None: 1, "+": 2, "met": 2}
FOLDS = 4
NETWORKS, HIDDEN = 5, 12
STRONG_FEATURES = 7
"""The word measures and the logits of a pair, which are held back less than its states."""

Row = tuple[Any, int, str]
"""An input, its class and its group. The examples of one group are left out together."""


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


@dataclass(frozen=True)
class Examples:
    features: Vectors
    classes: np.ndarray
    folds: np.ndarray
    learn: Callable[[Vectors, np.ndarray], list[Vectors]]
    strong: int = 0

    @classmethod
    def of(cls, rows: Sequence[Row], read: Callable[..., Vectors], *how: Any) -> "Examples":
        inputs, classes, groups = zip(*rows, strict=True)
        return cls(read(list(inputs)), np.array(classes), np.array([*map(fold_of, groups)]), *how)

    def fit(self, without: int | None = None) -> Head:
        features, classes = (each[self.folds != without] for each in (self.features, self.classes))
        mean, spread = features.mean(axis=0), features.std(axis=0)
        spread += 0.1 * np.median(spread)
        spread[: self.strong] /= 6
        first, *others = self.learn((features - mean) / spread, classes)
        scaled = first[:-1] / spread[:, np.newaxis]
        return Head([np.vstack([scaled, first[-1] - mean @ scaled]), *others])

    def left_out(self) -> Vectors:
        """Each example's chances, by a head that has not seen its group."""
        chances = np.zeros((len(self.classes), self.classes.max() + 1), np.float32)
        for fold in range(FOLDS):
            tested = self.folds == fold
            chances[tested] = self.fit(fold).predict(self.features[tested])
        return chances


def regression(penalty: float, features: Vectors, classes: np.ndarray) -> list[Vectors]:
    model = LogisticRegression(C=1 / penalty, max_iter=500, tol=1e-3).fit(features, classes)
    return [_by_class(np.vstack([model.coef_.T, model.intercept_]))]


def network(penalty: float, features: Vectors, classes: np.ndarray) -> list[Vectors]:
    """Several small ones side by side, whose logits are averaged."""
    make = partial(MLPClassifier, [HIDDEN], solver="lbfgs", alpha=penalty, tol=1e-3, max_iter=999)
    nets = [make(random_state=seed).fit(features, classes) for seed in range(NETWORKS)]
    hidden = np.hstack([np.vstack([net.coefs_[0], net.intercepts_[0]]) for net in nets])
    last = np.vstack([*(net.coefs_[1] for net in nets), sum(net.intercepts_[1] for net in nets)])
    return [hidden, _by_class(last / NETWORKS)]


def _by_class(layer: Vectors) -> Vectors:
    """For two classes, scikit-learn gives only the second's logit."""
    return np.hstack([np.zeros_like(layer), layer]) if layer.shape[1] == 1 else layer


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
    read = partial(tone_features, models=models)
    return {
        "stance": Examples.of(english, partial(read, english=True), partial(regression, 200)),
        "multilingual_stance": Examples.of(
            rows, partial(read, english=False), partial(regression, 300)
        ),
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
    names = Examples.of(rows, np.array, partial(regression, 30))
    first, rows = names.fit(), []
    for goal, reading, usages, classes, forms in pages:
        places, features = options.shortlist_features(usages, forms, first, reading)
        rows += [
            (f, c, goal)
            for f, p in zip(features, places, strict=True)
            if (c := classes[p]) is not None
        ]
    return {"name": names, "option": Examples.of(rows, np.array, partial(network, 15))}


def _option_class(usage: options.Usage, decision: Decision) -> int | None:
    """None for a name that teaches nothing: the goal's own, or a minor option."""
    is_option = decision.option_called(usage.option.name) is not None
    is_moot = (
        usage.is_given
        or not usage.count
        or (not is_option and decision.is_minor(usage.option.name))
    )
    return None if is_moot else int(is_option)


@dataclass(frozen=True)
class RuledPage:
    """A page whose labels give every statement that settles a constraint."""

    decision: Decision
    labels: Json
    reading: Reading

    def asked(self) -> dict[str, list[tuple[Any, int]]]:
        """What the judge would ask its heads, each with the right class."""
        reading, brief = self.reading, self.reading.brief
        statements = read_statements(reading, options.find_names(reading, discover=True))
        rules, worded = by_kind(brief.goal_text, brief.constraints)
        chosen = worth_reading(statements, reading)
        near = requirements.bearings(statements, chosen, worded, reading)
        suited = limit_rulings.suited(stated_amounts(statements, rules), rules, reading)
        return {
            "requirement": [
                (each, RULINGS[self._label(each.statement, each.constraint).get("status")])
                for each in requirements.shortlist(near, reading)
            ],
            "figure": [
                (held, int(self._is_the_figure(held)))
                for held in limit_rulings.shortlist(suited, reading)
            ],
        }

    def _label(self, statement: Statement, constraint: str) -> Json:
        option, span = self.decision.option_called(statement.option.name), statement.span
        for label in self.labels["rulings"]:
            start = self.labels["extracted_text"].find(label["quote"])
            overlaps = start < span.end and span.start < start + len(label["quote"])
            if overlaps and (label["option"], label["constraint"]) == (option, constraint):
                return dict(label)
        return {}

    def _is_the_figure(self, held: limit_rulings.Held) -> bool:
        label = self._label(held.stated.statement, held.rule.constraint)
        found = limit_rulings.outcome(held_claim(held.stated, held.rule, self.reading))
        digits = re.findall(r"\d+", held.stated.measure.quantity.written)[:1]
        quoted = re.findall(r"\d+", label.get("quote", "")) or digits
        return bool(label) and found in (label["status"], None) and set(digits) <= set(quoted)


def _written_pairs() -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {"requirement": [], "figure": []}
    constraint = ""
    for sign, text in _written("rulings.txt"):
        if sign == "=":
            constraint = text
        elif not (figure := re.search(r"\[(.*)\]", text)):
            pair = (text, as_hypothesis(constraint))
            rows["requirement"].append((pair, RULINGS[sign], constraint))
        elif rule := read_limit(constraint):
            pair = (re.sub(r"[\[\]]", "", text), rule.said_of(figure[1]))
            rows["figure"].append((pair, int(sign == "+"), constraint))
    return rows


def ruling_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    """Heads that read a pair of texts, and heads that weigh their word with the page's form."""
    pages = [
        RuledPage(decision, page, Reading(decision.brief, page_of(page), models))
        for decision in decisions
        for page in decision.labels["pages"]
        if "rulings" in page
    ]
    asked = [(page, page.asked()) for page in pages]
    examples = {}
    for name, second, module in (
        ("requirement", "bearing", requirements),
        ("figure", "limit", limit_rulings),
    ):
        rows = _written_pairs()[name]
        rows += [(each.pair, c, p.decision.id) for p, own in asked for each, c in own[name]]
        foreign = {p.decision.id for p in pages if not p.reading.english}
        read, learn = partial(pair_features, models=models), partial(regression, 200)
        first = {
            name: Examples.of(
                [row for row in rows if row[2] not in foreign],
                *(partial(read, english=True), learn, STRONG_FEATURES),
            ),
            f"multilingual_{name}": Examples.of(
                rows, partial(read, english=False), learn, STRONG_FEATURES
            ),
        }
        # The second head must meet the first as it is on pages that it has not seen.
        blind: list[Heads] = [{k: e.fit(fold) for k, e in first.items()} for fold in range(FOLDS)]
        rows = []
        for page, own in ((page, own[name]) for page, own in asked if own[name]):
            (items, classes), goal = zip(*own, strict=True), page.decision.id
            features = module.features(items, page.reading, blind[fold_of(goal)])
            rows += [(f, c, goal) for f, c in zip(features, classes, strict=True)]
        examples |= first | {second: Examples.of(rows, np.array, partial(network, 8))}
    return examples


def fit_and_save(examples: dict[str, Examples]) -> None:
    with np.load(HEADS) as saved:
        layers = {key: saved[key] for key in saved if key.partition(".")[0] not in examples}
    for name, each in examples.items():
        fitted = enumerate(each.fit().layers)
        layers |= {f"{name}.{place}": layer.astype(np.float16) for place, layer in fitted}
        right = each.left_out().argmax(axis=1) == each.classes
        commonest = np.bincount(each.classes).max() / len(right)
        print(f"{name}: {right.mean():.1%} of {len(right)} (the commonest class: {commonest:.0%})")
    np.savez_compressed(HEADS, **layers)
    options.heads.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folders = [parser.parse_args().folder, WRITTEN_CLAIMS]
    settings = Settings.from_environment()
    models = Models(settings.model_dir, settings.cache_dir)
    decisions = [d for d in decisions_in(folders) if d.id not in SET_ASIDE]
    # Rulings are read from the statements of the options that the new heads find.
    for examples in (stance_examples, option_examples, ruling_examples):
        fit_and_save(examples(decisions, models))


if __name__ == "__main__":
    main()
