"""What tests of the rules share: a judge that says what it is told, and a terse client."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from goalgraph import GoalGraph
from goalgraph.domain.goals.claims import ClaimOpinion, Option
from goalgraph.domain.goals.opinions import ChecklistOpinion, Conclusion, PageOpinion, WrapUpOpinion
from goalgraph.judges.local import LocalJudge

ROOT = Path(__file__).parent.parent
GOAL = "choose an e-bike"
SLUG = "choose-an-e-bike"
CRITERIA = ["Range on hills", "Folded size", "Battery life", "Warranty terms", "Price", "Brakes"]
TEXT = "The 500 Wh battery lasted 71 km. The Fjord Mini costs 1,850 euro."


def unavailable(reason):
    """A user's run skips what their machine lacks. CI must have it all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def pointed(kind, start, end, criterion=None, text=None, **meaning):
    """A judge's claim. `criterion` is a text, or a place in CRITERIA."""
    about = CRITERIA[criterion] if isinstance(criterion, int) else criterion
    return ClaimOpinion(type=kind, start=start, end=end, criterion=about, text=text, **meaning)


def opinion(scores=(), relevance="high", findings=None, candidates=()):
    found = [pointed("spec", 0, 32, criterion=0)] if findings is None else findings
    claims = [*found, *(claim for each in candidates for claim in claims_on(each, found[0]))]
    options = [Option(name=candidate.name) for candidate in candidates]
    return PageOpinion(relevance, 0.8, "It has figures.", list(scores), claims, options)


def claims_on(candidate, finding):
    """Each points where the finding does, but for a price, which is TEXT's second sentence."""
    said = [
        *({"attribute": key, "value": value} for key, value in candidate.attributes.items()),
        *({"stance": "for", "text": pro} for pro in candidate.pros),
        *({"stance": "against", "text": con} for con in candidate.cons),
    ]
    for meaning in said:
        span = (
            (33, len(TEXT)) if meaning.get("attribute") == "price" else (finding.start, finding.end)
        )
        yield pointed("spec", *span, option=candidate.name, **meaning)


@dataclass
class ScriptedJudge:
    """Gives `opinions` in turn, and runs `meanwhile` once, as another writer would."""

    name: str = "scripted"
    opinions: list = field(default_factory=list)
    briefs: list = field(default_factory=list)
    meanwhile: object = None
    conclusion: Conclusion = field(default_factory=Conclusion)

    def _asked(self, subject):
        self.briefs.append(subject)
        action, self.meanwhile = self.meanwhile, None
        if action:
            action()

    def write_checklist(self, brief, reference):
        self._asked(brief)
        return ChecklistOpinion(list(CRITERIA))

    def judge_page(self, brief, page, reference):
        said = self.opinions.pop(0) if self.opinions else opinion()
        self._asked(brief)
        if isinstance(said, Exception):
            raise said
        said.scores.extend([0.0] * (len(brief.criteria) - len(said.scores)))
        return said

    def read_claims(self, brief, page, reference):
        return (
            self.judge_page(brief, page, reference)
            if self.opinions
            else opinion([0] * len(brief.criteria), findings=[])
        )

    def conclude(self, evidence, reference):
        self._asked(evidence)
        return WrapUpOpinion(self.conclusion)

    def write_queries(self, goal_text, drafts, reference):
        return LocalJudge(None).write_queries(goal_text, drafts, reference)

    def route_page(self, request, reference):
        return LocalJudge(None).route_page(request, reference)


def page(number=1, text=None):
    if text is None:  # pages with the same text are copies
        text = TEXT if number == 1 else f"{TEXT} Review {number}."
    return {"url": f"https://example.org/{number}", "title": "A review", "extracted_text": text}


@dataclass
class Client:
    root: Path
    judge: ScriptedJudge
    graph: GoalGraph

    def ask(self, operation, thread_id=None, **fields):
        return self.graph.invoke({"operation": operation, "input": fields}, thread_id=thread_id)

    def start(self, goal_text=GOAL, **fields):
        return self.ask("generate_criteria", goal_text=goal_text, **fields)

    def read(self, number=1, said=None, **fields):
        self.judge.opinions += [said] if said else []
        return self.ask("evaluate_page", **{"page": page(number)} | fields)

    def path(self, name, slug=SLUG):
        if name.endswith(".md"):
            return self.root / "memory" / "goal-mode" / name
        return self.root / "goal-mode" / (name if name == "active-goal.json" else f"{slug}/{name}")

    def text(self, name, slug=SLUG):
        return self.path(name, slug).read_text(encoding="utf-8")

    def json(self, name="session.json", slug=SLUG):
        return json.loads(self.text(name, slug))

    def events(self, slug=SLUG):
        found = [json.loads(path.read_bytes()) for path in self.path("events", slug).iterdir()]
        return sorted(found, key=lambda event: event.get("seq", 0))

    def files(self):
        """Everything but our SQLite files, to show that nothing changed."""
        paths = (path for path in self.root.parent.rglob("*") if ".goalgraph" not in path.parts)
        return {path: path.read_bytes() for path in paths if path.is_file()}


def send_opinion(client, number, *claims, scores=None):
    """Sends a page that is made of the claims' quotes, with the caller as judge."""
    text = "\n\n".join([*dict.fromkeys(claim["quote"] for claim in claims), f"Page {number}."])
    said = {"relevance": "high", "scores": scores or [0] * len(CRITERIA), "claims": list(claims)}
    return client.ask("evaluate_page", page=page(number, text), opinion=said)


def cli(*arguments, stdin=b"", **options):
    command = [sys.executable, "-m", "goalgraph", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=300, **options)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.decode().splitlines()]
