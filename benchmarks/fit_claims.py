"""Fits the classifiers by which the local judge reads claims, and writes them into the package.

uv run --group fit python benchmarks/fit_claims.py DECISIONS_FOLDER PAGES_FOLDER

It learns from `written_claims/`, `real_decisions/` and the first folder, but for the goals that are
set aside and the pages whose licence is non-commercial or unknown.
It prints each accuracy on groups left out.
"""

import argparse
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from labelled_decisions import (
    REAL_DECISIONS,
    SET_ASIDE,
    WRITTEN_CLAIMS,
    Decision,
    Json,
    decisions_in,
    page_of,
)
from sklearn.linear_model import LogisticRegression

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.claims import limit_rulings, options, requirements
from goalgraph.judges.local.claims.amounts import stated_amounts
from goalgraph.judges.local.claims.figures import held_claim
from goalgraph.judges.local.claims.inference import pair_features
from goalgraph.judges.local.claims.limits import by_kind
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.stances import tone_features, worth_reading
from goalgraph.judges.local.claims.statements import Statement, read_statements
from goalgraph.judges.local.claims.weights import Head, Heads, heads
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors

HEADS = Path(__file__).parents[1] / "judges/local/claims/data/heads.npz"
STANCES = {"-": 0, "against": 0, "0": 1, "neutral": 1, "+": 2, "for": 2}
RULINGS = {"-": 0, "broken": 0, "?": 1, None: 1, "+": 2, "met": 2}
FOLDS = 4
ANY_NAME = "Zorva"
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
    penalty: float
    strong: int = 0

    @classmethod
    def of(
        cls, rows: Sequence[Row], read: Callable[..., Vectors], penalty: float, strong: int = 0
    ) -> "Examples":
        inputs, classes, groups = zip(*rows, strict=True)
        folds = np.array([*map(fold_of, groups)])
        return cls(read(list(inputs)), np.array(classes), folds, penalty, strong)

    def fit(self, without: int | None = None) -> Head:
        features, classes = (each[self.folds != without] for each in (self.features, self.classes))
        mean, spread = features.mean(axis=0), features.std(axis=0)
        spread += 0.3 * np.median(spread[spread > 0])
        spread[: self.strong] /= 6
        model = LogisticRegression(C=1 / self.penalty, max_iter=500, tol=1e-3)
        model.fit((features - mean) / spread, classes)
        scaled = model.coef_.T / spread[:, np.newaxis]
        weights = np.vstack([scaled, model.intercept_ - mean @ scaled])
        # For two classes, scikit-learn gives only the second's logit.
        return Head(np.pad(weights, [(0, 0), (int(weights.shape[1] == 1), 0)]))

    def left_out(self) -> Vectors:
        """Each example's chances, by a head that has not seen its group."""
        chances = np.zeros((len(self.classes), self.classes.max() + 1), np.float32)
        for fold in range(FOLDS):
            tested = self.folds == fold
            chances[tested] = self.fit(fold).predict(self.features[tested])
        return chances


def blind_heads(examples: dict[str, Examples]) -> Callable[[str], Heads]:
    """A second head must meet the first as it is on a goal that it has not seen."""
    fitted = [{name: each.fit(fold) for name, each in examples.items()} for fold in range(FOLDS)]
    return lambda goal: fitted[fold_of(goal)]


def _written(name: str) -> Iterator[tuple[str, str]]:
    for line in (WRITTEN_CLAIMS / name).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            yield line[0], line[2:]


def _free_pages(decision: Decision) -> list[Json]:
    pages = decision.labels["pages"]
    return [p for p in pages if not re.search("NC|unknown", p.get("source", {}).get("licence", ""))]


@dataclass(frozen=True)
class LabelledPage:
    goal: str
    labels: Json
    reading: Reading
    option_called: Callable[[str], str | None]

    @cached_property
    def statements(self) -> list[Statement]:
        """Those on real options, as the judge finds them."""
        names = options.find_names(self.reading, discover=not self.reading.brief.own_options)
        found = read_statements(self.reading, names)
        return [statement for statement in found if self.option_called(statement.option.name)]

    def label(self, kind: str, statement: Statement, constraint: str | None = None) -> Json:
        option, span = self.option_called(statement.option.name), statement.span
        for label in self.labels[kind]:
            start = self.labels["extracted_text"].find(label["quote"])
            overlaps = start < span.end and span.start < start + len(label["quote"])
            if overlaps and (label["option"], label.get("constraint")) == (option, constraint):
                return dict(label)
        return {}

    def bearings(self) -> list[tuple[requirements.Bearing, int]]:
        reading, statements = self.reading, self.statements
        _, worded = by_kind(reading.brief.goal_text, reading.brief.constraints)
        near = requirements.bearings(
            statements, worth_reading(statements, reading), worded, reading
        )
        return [
            (each, RULINGS[self.label("rulings", each.statement, each.constraint).get("status")])
            for each in requirements.shortlist(near, reading)
        ]

    def amounts(self) -> list[tuple[limit_rulings.Held, int]]:
        rules, _ = by_kind(self.reading.brief.goal_text, self.reading.brief.constraints)
        suited = limit_rulings.suited(stated_amounts(self.statements, rules), rules, self.reading)
        asked = limit_rulings.shortlist(suited, self.reading)
        return [(held, int(self._is_the_figure(held))) for held in asked]

    def _is_the_figure(self, held: limit_rulings.Held) -> bool:
        label = self.label("rulings", held.stated.statement, held.rule.constraint)
        found = limit_rulings.outcome(held_claim(held.stated, held.rule, self.reading))
        digits = re.findall(r"\d+", held.stated.measure.quantity.written)[:1]
        quoted = re.findall(r"\d+", label.get("quote", "")) or digits
        agrees = not found or label.get("status", found) == found
        return bool(label) and agrees and set(digits) <= set(quoted)


def fully_labelled(decisions: Sequence[Decision], kind: str, models: Models) -> list[LabelledPage]:
    """On these, a statement with no label is known to deserve none."""
    return [
        LabelledPage(d.id, page, Reading(d.brief, page_of(page), models), d.option_called)
        for d in decisions
        for page in d.labels["pages"]
        if "rulings" in page and kind in page
    ]


def real_rulings(decisions: Sequence[Decision], models: Models) -> Iterator[LabelledPage]:
    """`real_rulings.jsonl` points at those of the judge's nearest statements that do settle."""
    lines = (WRITTEN_CLAIMS / "real_rulings.jsonl").read_text(encoding="utf-8").splitlines()
    pointers = [*map(json.loads, lines)]
    for decision in (d for d in decisions if any(each["goal"] == d.id for each in pointers)):
        for page in _free_pages(decision):
            place = decision.id, decision.labels["pages"].index(page)
            rulings = [
                each | {"quote": page["extracted_text"][each["start"] : each["end"]]}
                for each in pointers
                if (each["goal"], each["page"]) == place
            ]
            reading = Reading(decision.brief, page_of(page), models)
            labels = page | {"rulings": rulings}
            yield LabelledPage(decision.id, labels, reading, decision.option_called)


def written_rulings(models: Models) -> Iterator[LabelledPage]:
    """Each line of `rulings.txt` as a page."""
    constraint = ""
    for sign, line in _written("rulings.txt"):
        if sign == "=":
            constraint = line
            continue
        text, figure = re.sub(r"[\[\]]", "", line), re.search(r"\[(.*)\]", line)
        label = {
            "option": ANY_NAME,
            "constraint": constraint,
            "quote": figure[1] if figure else text,
        }
        label |= {} if figure else {"status": sign}
        row = {"url": "https://example.org", "title": ANY_NAME, "extracted_text": text}
        brief = Brief(
            goal_text="Choose one", constraints=[constraint], own_options=[Option(name=ANY_NAME)]
        )
        yield LabelledPage(
            constraint,
            row | {"rulings": [] if sign == "?" else [label]},
            Reading(brief, page_of(row), models),
            {ANY_NAME: ANY_NAME}.get,
        )


def option_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    pages = []
    for decision in (decision for decision in decisions if decision.options):
        for row in _free_pages(decision):
            reading = Reading(decision.brief, page_of(row), models)
            if usages := options.name_usages(reading):
                classes = [_option_class(usage, decision) for usage in usages]
                forms = options.form_features(usages, reading)
                pages.append((decision.id, reading, usages, classes, forms))

    def taught(inputs: Iterable[Any], classes: Iterable[int | None], goal: str) -> list[Row]:
        return [(each, c, goal) for each, c in zip(inputs, classes, strict=True) if c is not None]

    rows = [row for goal, _, _, classes, forms in pages for row in taught(forms, classes, goal)]
    examples = {"name": Examples.of(rows, np.array, 10)}
    by_form = {"name": examples["name"].fit()}
    shortlists = [options.shortlist(usages, forms, by_form) for _, _, usages, _, forms in pages]
    for name, english in (("sense", True), ("multilingual_sense", False)):
        rows = [
            row
            for (goal, reading, usages, classes, _), places in zip(pages, shortlists, strict=True)
            if reading.english or not english
            for row in taught([usages[p] for p in places], [classes[p] for p in places], goal)
        ]
        read = partial(options.sense_features, embedder=models.embedder(english=english))
        examples[name] = Examples.of(rows, read, 300)
    blind, rows = blind_heads(examples), []
    for (goal, reading, usages, classes, forms), places in zip(pages, shortlists, strict=True):
        features = options.shortlist_features(usages, forms, places, reading, blind(goal))
        rows += taught(features, [classes[p] for p in places], goal)
    return examples | {"option": Examples.of(rows, np.array, 70)}


def _option_class(usage: options.Usage, decision: Decision) -> int | None:
    """None for a name that teaches nothing: the goal's own, or a minor option."""
    is_option = decision.option_called(usage.option.name) is not None
    is_moot = (
        usage.is_given
        or not usage.count
        or (not is_option and decision.is_minor(usage.option.name))
    )
    return None if is_moot else int(is_option)


def stance_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    written = enumerate(_written("stances.txt"))
    rows = [(text, STANCES[sign], f"lines {place // 20}") for place, (sign, text) in written]
    for decision in decisions:
        forms = {o["name"]: [o["name"], *o["aliases"]] for o in decision.options}
        quoted = (page for page in _free_pages(decision) if "rulings" not in page)
        for quote in (q for page in quoted for q in page.get("evidence", [])):
            if quote.get("option") in forms and quote.get("stance") in STANCES:
                names = "|".join(map(re.escape, sorted(forms[quote["option"]], key=len)[::-1]))
                text = re.sub(
                    rf"(?i)(?:the )?\b(?:{names})\b", "it", " ".join(quote["quote"].split())
                )
                rows.append((text[0].upper() + text[1:], STANCES[quote["stance"]], decision.id))
    rows += [
        (each.text, STANCES[page.label("evidence", each).get("stance", "neutral")], page.goal)
        for page in fully_labelled(decisions, "evidence", models)
        for each in page.statements
        if not (each.is_foil or each.label)
    ]
    english = [row for row in rows if is_english(row[0])]
    read = partial(tone_features, models=models)
    return {
        "stance": Examples.of(english, partial(read, english=True), 200),
        "multilingual_stance": Examples.of(rows, partial(read, english=False), 300),
    }


def ruling_examples(decisions: Sequence[Decision], models: Models) -> dict[str, Examples]:
    """Heads that read a pair of texts, and heads that weigh their word with the page's form."""
    pages = [*fully_labelled(decisions, "rulings", models), *written_rulings(models)]
    pages += real_rulings(decisions, models)
    examples = {}
    for name, second, ask, features in (
        ("requirement", "bearing", LabelledPage.bearings, requirements.features),
        ("figure", "limit", LabelledPage.amounts, limit_rulings.features),
    ):
        asked = [(page, own) for page in pages if (own := ask(page))]
        pairs = [
            (each.pair, answer, page.goal)
            for page, own in asked
            if page.reading.english
            for each, answer in own
        ]
        read = partial(pair_features, models=models)
        first = {name: Examples.of(pairs, read, 150, STRONG_FEATURES)}
        blind, rows = blind_heads(first), []
        for page, own in asked:
            items, classes = zip(*own, strict=True)
            found = features(items, page.reading, blind(page.goal))
            rows += [(f, c, page.goal) for f, c in zip(found, classes, strict=True)]
        examples |= first | {second: Examples.of(rows, np.array, 5)}
    return examples


def fit_and_save(examples: dict[str, Examples]) -> None:
    fitted = {**heads(), **{name: each.fit() for name, each in examples.items()}}
    np.savez_compressed(HEADS, **{name: h.weights.astype(np.float16) for name, h in fitted.items()})
    heads.cache_clear()
    for name, each in examples.items():
        right = each.left_out().argmax(axis=1) == each.classes
        commonest = np.bincount(each.classes).max() / len(right)
        print(f"{name}: {right.mean():.1%} of {len(right)} (the commonest class: {commonest:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pages", type=Path)
    arguments = parser.parse_args()
    folders = [arguments.folder, WRITTEN_CLAIMS, REAL_DECISIONS]
    settings = Settings.from_environment()
    models = Models(settings.model_dir, settings.cache_dir)
    decisions = [d for d in decisions_in(folders, arguments.pages) if d.id not in SET_ASIDE]
    # Statements are read for the options that the new heads find.
    for examples in (option_examples, stance_examples, ruling_examples):
        fit_and_save(examples(decisions, models))


if __name__ == "__main__":
    main()
