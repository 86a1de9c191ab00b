"""What the storage benchmarks share: invented pages, a judge that needs no model, and an audit."""

import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

from goalgraph.domain.goals.claims import ClaimOpinion
from goalgraph.domain.goals.opinions import ChecklistOpinion, PageOpinion
from goalgraph.domain.goals.session import Candidate
from goalgraph.judges.local import LocalJudge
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


def page(number: int) -> Json:
    """About 2,000 characters, with five findings that no other page has."""
    model = MODELS[number % len(MODELS)]
    lines = [sentence.format(model=model, number=100 + number) for sentence in SENTENCES]
    text = "\n".join([*lines, FILLER * 21])
    return {"url": f"https://example.org/{number}", "title": model, "extracted_text": text}


class SeededJudge:
    """Its opinion depends on the page alone, so every run should store the same."""

    name = "seeded"

    def write_checklist(self, brief: Any, reference: str) -> ChecklistOpinion:
        return ChecklistOpinion(list(CRITERIA))

    def judge_page(self, brief: Any, page: Any, reference: str) -> PageOpinion:
        chance = random.Random(page.url)
        scores = [chance.choice((0, 0.2, 0.4, 0.6, 0.8)) for _ in brief.criteria]
        findings, start = [], 0
        for place, line in enumerate(page.extracted_text.split("\n")[: len(SENTENCES)]):
            findings.append(
                ClaimOpinion(
                    type="spec",
                    start=start,
                    end=start + len(line),
                    criterion=brief.criteria[place].text,
                )
            )
            start += len(line) + 1
        price = f"{100 + int(page.url.rpartition('/')[2])} euro"
        candidate = Candidate(name=page.title, attributes={"price": price})
        return PageOpinion("high", 0.8, "It has figures.", scores, findings, [candidate])

    def weigh_evidence(self, evidence: Any, reference: str) -> Any:
        # With no findings the local judge needs no model.
        return LocalJudge(None).weigh_evidence(evidence.model_copy(update={"findings": []}), "")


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
    urls = [record["url"] for record in session["pages"]]
    folder = root / "goal-mode" / SLUG
    kept = {json.loads(path.read_bytes())["url"] for path in folder.glob("pages/*.json")}
    history = root / "memory" / "goal-mode" / "history.md"
    lines = history.read_text().splitlines() if history.exists() else []
    finished = session["status"] == "finished"
    pointer = json.loads((root / "goal-mode" / "active-goal.json").read_bytes())
    checks = {
        "a page that was acknowledged is lost": acknowledged <= set(urls) <= kept,
        "a page is doubled": max(Counter(urls).values(), default=1) == 1,
        "pages and events differ": urls == [event["url"] for event in log if "url" in event],
        "an event is lost or doubled": [e["seq"] for e in log] == list(range(1, len(log) + 1)),
        "a finding is lost or doubled": len(session["findings"]) == len(SENTENCES) * len(urls),
        "coverage differs from a replay": session["criteria"] == _replayed_criteria(log),
        "criteria.json is stale": session["criteria"] == stored(root, "criteria.json")["criteria"],
        "a history line is lost or doubled": len(lines) == finished,
        "wrap-up.json is out of step": (folder / "wrap-up.json").exists() == finished,
        "active-goal.json is stale": pointer["status"] == session["status"],
        "a temporary file is left": not list(root.rglob("*.tmp")),
    }
    return [fault for fault, is_sound in checks.items() if not is_sound]


def _replayed_criteria(log: list[Json]) -> list[Json]:
    def fresh(text: str) -> Json:
        return {"text": text, "covered": False, "best_relevance": 0, "sources": 0}

    criteria = [fresh(text) for text in CRITERIA]
    for event in log:
        if changes := event.get("changes"):
            criteria = [c for c in criteria if c["text"] not in (changes["remove"] or ())]
            criteria += map(fresh, changes["add"] or ())
        scores = {s["criterion"]: s["relevance"] for s in event.get("criteria_relevance", ())}
        ranked = sorted(criteria, key=lambda c: -scores.get(c["text"], 0))
        for criterion in [c for c in ranked if not c["covered"]][:3]:
            criterion["covered"] = scores.get(criterion["text"], 0) >= 0.7
        for criterion in criteria:
            score = scores.get(criterion["text"], 0)
            criterion["best_relevance"] = max(criterion["best_relevance"], score)
            criterion["sources"] += score >= 0.3
    return criteria
