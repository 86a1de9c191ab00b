"""Invented reviews, and a judge whose opinion depends on the page and the goal alone."""

import os
import random
import re
from dataclasses import dataclass, field

import pytest

from goalgraph import GoalGraph
from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.claims import ClaimOpinion, Option
from goalgraph.domain.goals.opinions import PageOpinion
from goalgraph.nodes.services import Services
from support import Client, ScriptedJudge

LIGHT = "under 20 kg"
_LINE = re.compile(
    r"^(?P<name>[^:?(\n]+)(?: \((?P<alias>.+)\))?(?P<doubt>\?)?: (?P<said>.+)$", re.MULTILINE
)


def review(number, *lines):
    """Each line is "Name (Alias)?: words". The question mark makes it a doubtful option."""
    text = "\n".join([*lines, f"Review number {number}."])
    return {
        "url": f"https://example.org/{number}",
        "title": f"Review {number}",
        "extracted_text": text,
    }


REVIEWS = [
    review(1, "Fjord Mini: its range is superb in any weather", "Tarn: its price is good"),
    review(2, "Fjord Mini: its battery is good in a bright colour", "Tarn: its range is poor"),
]


@dataclass
class ReviewJudge(ScriptedJudge):
    """A line is about each criterion whose first word it has, and scores 0.8 for it."""

    judged: list = field(default_factory=list)
    calls_left: float = float("inf")

    def judge_page(self, brief, page, reference):
        if self.calls_left <= 0:
            raise ModelError("The model is away.")
        self.calls_left -= 1
        self.judged.append(page.url)
        self._asked(brief)
        text, options, claims = page.extracted_text, {}, []
        for line in _LINE.finditer(text):
            name, said = line["name"], line["said"]
            aliases, confidence = filter(None, [line["alias"]]), 0.3 if line["doubt"] else 1
            options.setdefault(name, Option(name=name, aliases=aliases, confidence=confidence))
            about = (c.text for c in brief.criteria if c.text.split()[0].lower() in said)
            constraint = next((c for c in brief.constraints if "kg" in c and "kg" in said), None)
            claims.append(
                ClaimOpinion(
                    start=line.start("said"),
                    end=line.end(),
                    option=name,
                    criterion=next(about, None),
                    stance="against" if "poor" in said else "for",
                    constraint=constraint,
                    status=constraint and ("broken" if "poor" in said else "met"),
                )
            )
        scores = [0.8 * (c.text.split()[0].lower() in text) for c in brief.criteria]
        relevance = "high" if claims else "low"
        return PageOpinion(relevance, 0.8, "A review.", scores, claims, options=[*options.values()])


def random_review(number, seed):
    chance = random.Random(seed)
    names = ["Fjord Mini", "Fjord Mini (Mini)", "Mini", "Tarn (Mini)", "Tarn", "Vale?", "Holt?"]
    verdicts = ["poor", "good"]
    subjects = ["range", "folded size", "battery", "warranty", "price", "colour", "19 kg frame"]
    lines = [
        f"{chance.choice(names)}: its {chance.choice(subjects)} is {chance.choice(verdicts)}"
        for _ in range(chance.randrange(6))
    ]
    return review(number, *lines)


@pytest.fixture
def reviewed(workspace, monkeypatch):
    """A goal with two pages, on which Fjord Mini leads Tarn."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(Services, "judge", judge := ReviewJudge())
    client = Client(workspace, judge, GoalGraph())
    client.start(constraints=[LIGHT])
    for page in REVIEWS:
        client.ask("evaluate_page", page=page)
    judge.judged.clear()
    return client
