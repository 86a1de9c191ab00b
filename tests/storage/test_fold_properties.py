"""Seeded sequences of every operation, through the graph and the files."""

import json
import os
import random
import shutil
from dataclasses import replace
from itertools import count

import pytest
from reviews import LIGHT, ReviewJudge, random_review

from goalgraph.domain import clock
from goalgraph.domain.goals.session import Session
from goalgraph.domain.settings import Settings
from goalgraph.graph.main import build_graph
from goalgraph.nodes.services import Services
from goalgraph.storage import views
from goalgraph.storage.files import json_bytes
from goalgraph.storage.workspace import Workspace
from support import CRITERIA, GOAL, SLUG

SEEDS = range(3)
STEPS = 25
OF_THE_LOG = ("updated_at", "last_seq", "event_count", "checksum")


class Walk:
    def __init__(self, root, seed):
        self.workspace, self.chance = Workspace(root), random.Random(seed)
        services = Services(replace(Settings.from_environment(), workspace=root))
        self._graph, self._copies = build_graph(lambda: services), count()
        self.ask("generate_criteria", goal_text=GOAL, constraints=[LIGHT], criteria=CRITERIA)

    def ask(self, operation, **fields):
        request = {"operation": operation, "input": {"goal_slug": SLUG} | fields}
        reply = self._graph.invoke(request)["response"]
        code = reply.get("error", {}).get("code")
        assert code in (None, "invalid_input", "goal_finished"), reply
        return reply

    @property
    def goal(self):
        return self.workspace.goal(SLUG)

    @property
    def folder(self):
        return self.workspace.folder(SLUG)

    def refolded(self):
        """The goal from its events alone, in a folder that this process has never read."""
        root = self.workspace.root.with_name(f"copy-{next(self._copies)}-{id(self)}")
        shutil.copytree(self.folder.events_dir, root / "goal-mode" / SLUG / "events")
        return Workspace(root).goal(SLUG)

    def state(self):
        session = json.loads(self.folder.session_file.read_bytes())
        checklist = json.loads(self.folder.criteria_file.read_bytes())["criteria"]
        pointer = json.loads(self.workspace.active_goal_file.read_bytes())
        texts = [self.folder.text(page["url"]) for page in session["pages"]]
        wrap_ups = {
            p.name: p.read_bytes()
            for p in self.folder.path.glob("**/[w0-9]*.json")
            if "wrap-up" in p.parent.name or p == self.folder.wrap_up_file
        }
        evidence = self.goal.evidence.model_dump()
        return without(session), checklist, without(pointer), texts, wrap_ups, evidence

    def step(self):
        pick, session = self.chance.choice, self.goal.session
        if session.finished:
            return self.ask("reopen_goal")
        text = pick(session.criteria).text
        name, other = (pick([c.name for c in session.candidates] or ["None"]) for _ in "12")
        url = pick([page.url for page in session.pages] or ["https://example.org/0"])
        claim = pick([claim.id for claim in self.goal.evidence.claims] or ["none"])
        page = random_review(self.chance.randrange(8), self.chance.random())
        new, again = pick(["Colour", "Price new", f"{text} now"]), {"rejudge": pick([True, False])}
        corrections = [
            {"criterion": text, "covered": pick([True, False])},
            {"criterion": text, "weight": 2, "place": 1},
            {"candidate": name, "constraint": LIGHT, "status": pick(["met", "broken"])},
            {"candidate": pick(["Vale", "Dale", name]), "add": True} | again,
            {"candidate": name, "dismiss": True},
            {"candidate": name, "merge_into": other},
            {"candidate": name, "rename": f"{name} II"},
            {"candidate": name, "choose": True},
            {"claim": claim, "strike": True},
            {"claim": claim, "stance": "neutral"},
            {"quote": "Review", "source_url": url, "candidate": name, "stance": "for"},
            {"note": "Ask a dealer.", "candidate": name},
        ]
        operation, fields = pick(
            [
                *[("evaluate_page", {"page": page, "replace": True})] * 8,
                *[("correct", pick(corrections))] * 6,
                ("update_criteria", {"add": [new]} | again),
                ("update_criteria", {"remove": [text]}),
                ("update_criteria", {"replace": [{"old": text, "new": new}]} | again),
                ("update_goal", {"constraints": pick([[], [LIGHT], ["under 9 kg"]])} | again),
                ("rejudge", {"urls": [url]}),
                ("remove_page", {"url": url}),
                ("create_wrap_up", {}),
            ]
        )
        return self.ask(operation, **fields)

    def edit_by_hand(self):
        session = json.loads(self.folder.session_file.read_bytes())
        part = self.chance.choice(["pages", "findings", "candidates", "criteria"])
        if len(entries := session[part]) > 1 + 3 * (part == "criteria"):
            if self.chance.random() < 0.5:
                entries.remove(self.chance.choice(entries))
            else:
                self.chance.choice(entries)["starred"] = self.chance.random()
        self.folder.session_file.write_text(json.dumps(session))
        self.ask("correct", note="Edited.")


class FrozenTime(clock.datetime):
    @classmethod
    def now(cls, tz):
        return cls(2026, 2, 19, 10, tzinfo=tz)


def without(fields):
    return {key: value for key, value in fields.items() if key not in OF_THE_LOG}


@pytest.fixture
def walk(workspace, monkeypatch):
    monkeypatch.setattr(Services, "judge", ReviewJudge())
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(clock, "datetime", FrozenTime)
    return lambda seed, name="one": Walk(workspace / name, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stored_views_equal_a_fresh_fold(walk, seed):
    goal = walk(seed)
    for _ in range(STEPS):
        chance = goal.chance.random()
        if chance < 0.1 and not goal.goal.session.finished:
            goal.edit_by_hand()
        elif chance < 0.2:
            goal.ask("undo")
        else:
            goal.step()
        fresh = goal.refolded()
        session, checklist, *_, evidence = goal.state()
        assert session == without(fresh.session.model_dump())
        stored = goal.folder.session_file.read_bytes()
        assert stored == json_bytes(Session.model_validate_json(stored))
        assert (checklist, evidence) == (session["criteria"], fresh.evidence.model_dump())
        view = (
            views.NO_ACTIVE_GOAL if fresh.session.finished else views.active_session(fresh.session)
        )
        assert goal.workspace.memory_file("active-session.md").read_text() == view


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_passes_back_through_every_earlier_state(walk, seed):
    goal = walk(seed)
    earlier = []
    for _ in range(STEPS):
        revision, state = goal.goal.revision, goal.state()
        goal.step()
        if goal.goal.revision != revision:
            earlier.append(state)
    assert len(earlier) > STEPS / 3
    for state in reversed(earlier):
        assert "error" not in goal.ask("undo")
        assert goal.state() == state
    assert "nothing to undo" in goal.ask("undo")["error"]["message"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("way", ["remove", "forget", "by hand"])
def test_removing_a_page_equals_never_having_read_it(walk, seed, way):
    pages = [random_review(number, seed * 10 + number) for number in range(6)]
    gone = pages[seed % 3]
    read, never_read = walk(seed), walk(seed, "other")
    for page in pages:
        read.ask("evaluate_page", page=page)
        if page is not gone:
            never_read.ask("evaluate_page", page=page)
    if way == "by hand":
        session = json.loads(read.folder.session_file.read_bytes())
        del session["pages"][seed % 3]
        read.folder.session_file.write_text(json.dumps(session))
        read.ask("resume_goal")
    else:
        read.ask("remove_page", url=gone["url"], forget=way == "forget")
    states = read.state(), never_read.state()
    for session, *_, evidence in states:  # a page puts its findings on open criteria first
        for parts in (session, evidence):
            parts["findings"].sort(key=str)
    assert states[0] == states[1]
