"""What the storage benchmarks share: invented pages, a judge that needs no model, and an audit."""

import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

from goalgraph.domain.goals.claims import ClaimOpinion, Option
from goalgraph.domain.goals.opinions import ChecklistOpinion, Conclusion, PageOpinion, WrapUpOpinion
from goalgraph.nodes.services import Services

Json = dict[str, Any]

GOAL = "choose an e-bike"
SLUG = "choose-an-e-bike"
CRITERIA = ["Range on hills", "Folded size", "Battery life", "Warranty terms", "Price", "Brakes"]
MODELS = [f"{maker} {size}" for maker in ("Fjord", "Tarn", "Vale", "Holt") for size in range(1, 6)]
SENTENCES = [
    "The {model} covered {number} km on hilly roads before its battery ran flat.",
    "Folded, the {model} measures {number} mm across and fits under a desk.",
    "After {number} charges the battery of the {model} still held most of its capacity.",
    "The frame of the {model} carries a warranty of {number} days.",
    "A dealer quoted {number} euro for the {model}, with lights and mudguards.",
]
FILLER = "We rode it to work and back for a month, in rain and in sun, and kept notes. "


def request(operation: str, **fields: Any) -> Json:
    return {"operation": operation, "input": fields}


def page(number: int, models: int = 1) -> Json:
    """About 2,000 characters, with five claims on each model that no other page has."""
    named = [MODELS[(number + offset) % len(MODELS)] for offset in range(models)]
    lines = [line.format(model=model, number=100 + number) for model in named for line in SENTENCES]
    text = "\n".join([*lines, FILLER * max(1, 25 - 4 * models)])
    return {"url": f"https://example.org/{number}", "title": named[0], "extracted_text": text}


def score(url: str, criterion: str) -> float:
    return random.Random(url + criterion).choice((0, 0.2, 0.4, 0.6, 0.8))


class SeededJudge:
    """Its opinion depends on the page alone, so every run should store the same."""

    name = "seeded"

    def write_checklist(self, brief: Any, reference: str) -> ChecklistOpinion:
        return ChecklistOpinion(list(CRITERIA))

    def judge_page(self, brief: Any, page: Any, reference: str) -> PageOpinion:
        chance, number = random.Random(page.url), 100 + int(page.url.rpartition("/")[2])
        claims, start = [], 0
        for place, line in enumerate(page.extracted_text.split("\n")[:-1]):
            kind = place % len(SENTENCES)
            is_price = CRITERIA[kind] == "Price"
            claims.append(
                ClaimOpinion(
                    type="spec",
                    start=start,
                    end=start + len(line),
                    option=next(model for model in MODELS if model in line),
                    criterion=CRITERIA[kind],
                    stance=None if is_price else chance.choice(("for", "against", None, None)),
                    attribute="price" if is_price else None,
                    value=f"{number} euro" if is_price else None,
                )
            )
            start += len(line) + 1
        options = [Option(name=name) for name in dict.fromkeys(c.option for c in claims)]
        scores = [score(page.url, criterion.text) for criterion in brief.criteria]
        return PageOpinion("high", 0.8, "It has figures.", scores, claims, options=options)

    def conclude(self, evidence: Any, reference: str) -> WrapUpOpinion:
        return WrapUpOpinion(Conclusion())


def use_seeded_judge() -> None:
    Services.judge = SeededJudge()


def stored(root: Path, name: str = "session.json") -> Json:
    return json.loads((root / "goal-mode" / SLUG / name).read_bytes())


def events(root: Path) -> list[Json]:
    paths = (root / "goal-mode" / SLUG / "events").glob("*.json")
    return sorted((json.loads(path.read_bytes()) for path in paths), key=lambda event: event["seq"])


def audit(root: Path, acknowledged: set[str]) -> list[str]:
    """Faults in the files, read as another program would. No rule is borrowed from the product."""
    session, log = stored(root), events(root)
    undone = {i for event in log for i in event.get("takes_back", ())}
    standing = [event for event in log if event["id"] not in undone]
    urls = [record["url"] for record in session["pages"]]
    folder = root / "goal-mode" / SLUG
    kept = {json.loads(path.read_bytes())["url"] for path in folder.glob("pages/*.json")}
    history = root / "memory" / "goal-mode" / "history.md"
    lines = history.read_text().splitlines() if history.exists() else []
    endings = sum(event["operation"] == "create_wrap_up" for event in standing)
    pointer = json.loads((root / "goal-mode" / "active-goal.json").read_bytes())
    removed = {e["url"] for e in standing if e["operation"] == "remove_page"}
    forgotten = {e["url"] for e in log if e.get("forget")} - set(urls)
    criteria = [{key: c[key] for key in _fresh("")} for c in session["criteria"]]
    pages, replayed = _replay(standing)
    ours = {key: value for key, value in pointer.items() if key != "updated_at"}
    checks = {
        "a page that was acknowledged is lost": acknowledged - removed <= set(urls) <= kept,
        "a forgotten page is still stored": kept.isdisjoint(forgotten),
        "a page is doubled": max(Counter(urls).values(), default=1) == 1,
        "pages and events differ": urls == pages,
        "an event is lost or doubled": [e["seq"] for e in log] == list(range(1, len(log) + 1)),
        "a write was taken for an edit": all(e["operation"] != "outside_edit" for e in log),
        "a finding is lost or doubled": _has_every_finding(session, standing),
        "coverage differs from a replay": criteria == replayed,
        "criteria.json is stale": session["criteria"] == stored(root, "criteria.json")["criteria"],
        "a history line is lost or doubled": len(lines) == endings,
        "wrap-up.json is out of step": (folder / "wrap-up.json").exists() == bool(endings),
        "active-goal.json is stale": ours.items() <= session.items(),
        "a temporary file is left": not list(root.rglob("*.tmp")),
    }
    return [fault for fault, is_sound in checks.items() if not is_sound]


def _has_every_finding(session: Json, log: list[Json]) -> bool:
    urls = {record["url"] for record in session["pages"]}
    read = {e["url"]: e["findings"] for e in log if e["operation"] == "evaluate_page"}
    return len(session["findings"]) == sum(len(read[url]) for url in urls & read.keys())


def _fresh(text: str) -> Json:
    return {"text": text, "covered": False, "best_relevance": 0, "sources": 0}


def _replay(log: list[Json]) -> tuple[list[str], list[Json]]:
    """The pages that stand, and the checklist that they tick."""
    pages: dict[str, dict[str, float]] = {}
    texts = list(CRITERIA)
    for event in log:
        if event["operation"] == "remove_page":
            pages.pop(event["url"], None)
        elif event["operation"] == "evaluate_page":
            pages[event["url"]] = {}
        for verdict in (event, *event.get("verdicts", ())):
            for given in (verdict.get("evaluation") or verdict).get("criteria_relevance", ()):
                pages.get(verdict["url"], {})[given["criterion"]] = given["relevance"]
        if changes := event.get("changes"):
            texts = [text for text in texts if text not in (changes["remove"] or ())]
            texts += changes["add"] or ()
            reset = [e["text"] for e in event["edit"]["edited"] if e["scores"] == "reset"]
            pages = {u: {t: s for t, s in v.items() if t not in reset} for u, v in pages.items()}
    criteria = list(map(_fresh, texts))
    for scores in pages.values():
        ranked = sorted(criteria, key=lambda c: -scores.get(c["text"], 0))
        for criterion in [c for c in ranked if not c["covered"]][:3]:
            criterion["covered"] = scores.get(criterion["text"], 0) >= 0.7
        for criterion in criteria:
            given = scores.get(criterion["text"], 0)
            criterion["best_relevance"] = max(criterion["best_relevance"], given)
            criterion["sources"] += given >= 0.3
    return list(pages), criteria
