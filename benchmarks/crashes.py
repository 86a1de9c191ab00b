"""Kills real processes with SIGKILL in the midst of a goal, and audits what they leave.

    python benchmarks/crashes.py [--kills 300] [--seed 0]

Each worker is forked, takes up the request that the last one died in, and goes on. Half of the
kills come at any moment, and half wait until a write has begun. Exits 1 on any loss.
"""

import argparse
import json
import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

from workload import GOAL, SLUG, Json, audit, events, page, request, stored, use_seeded_judge

from goalgraph import GoalGraph
from goalgraph.nodes.goals.revise import RULES

SCRIPT = [
    request("generate_criteria", goal_text=GOAL),
    *(request("evaluate_page", page=page(number)) for number in (1, 2, 1)),
    request("update_criteria", remove=["Price"], add=["Price"]),
    request("evaluate_page", page=page(3)),
    request("update_criteria", add=["Colour"], rejudge=True),
    request("resume_goal"),
    request("correct", criterion="Brakes", weight=2),
    request("evaluate_page", page=page(4)),
    request("remove_page", url=page(2)["url"]),
    request("evaluate_page", page=page(3) | {"title": "Again"}, replace=True),
    request("undo"),
    request("evaluate_page", page=page(3, models=2), replace=True),
    request("update_goal", constraints=["under 20 kg"], rejudge=True),
    request("create_wrap_up"),
    request("remove_page", url=page(1)["url"], forget=True),
    request("reopen_goal"),
    request("generate_criteria", goal_text="a false start"),
    request("delete_goal", goal_slug="a-false-start"),
    request("resume_goal", goal_slug=SLUG),
    request("rejudge"),
    *(request("evaluate_page", page=page(number)) for number in (5, 6)),
    request("correct", candidate="Fjord 4", merge_into="Fjord 5"),
    request("create_wrap_up"),
]
fork = multiprocessing.get_context("fork")


def work(graph: GoalGraph, root: Path, first: int, replies: Connection) -> None:
    """The revisions have a thread to resume, as has every second request. Others are resent."""
    for step, asked in list(enumerate(SCRIPT))[first:]:
        is_revision = asked["operation"] in (*RULES, "delete_goal")
        thread = f"{root.name}-{step}" if step % 2 == 0 or is_revision else None
        reply = graph.invoke(None, thread_id=thread) if thread else None
        if reply is None or "no request to finish" in str(reply):
            reply = graph.invoke(asked, thread_id=thread)
        elif "had finished" in str(reply.get("warnings")):
            del reply["warnings"]
        replies.send({key: reply[key] for key in reply.keys() & {"error", "warnings"}})


def run_goal(root: Path, chance: random.Random, seconds: float, tally: Counter[str]) -> list[str]:
    """`seconds` is the longest that a worker lives. With 0, none is killed."""
    graph = GoalGraph(root)
    intent = root / ".goalgraph" / "intent.json"
    replies: list[Json] = []
    faults = []
    while len(replies) < len(SCRIPT):
        receiver, sender = fork.Pipe(duplex=False)
        worker = fork.Process(target=work, args=(graph, root, len(replies), sender))
        worker.start()
        if seconds:
            worker.join(chance.uniform(0, seconds))
            if chance.random() < 0.5:
                while worker.is_alive() and not intent.exists():
                    time.sleep(0.0002)
                time.sleep(chance.uniform(0, 0.004))
            worker.kill()
        worker.join()
        while receiver.poll():
            replies.append(receiver.recv())
        if worker.exitcode > 0:
            return ["a worker raised an exception"]
        if worker.exitcode < 0:
            tally.update(kills=1, during_a_write=intent.exists())
            faults += _faults_after_a_kill(root, replies)
    faults += [f"a reply says {reply}" for reply in replies if {"error", "warnings"} & set(reply)]
    return faults + audit(root, _acknowledged(replies))


def _acknowledged(replies: list[Json]) -> set[str]:
    answered = (asked["input"] for asked in SCRIPT[: len(replies)])
    return {fields["page"]["url"] for fields in answered if "page" in fields}


def _faults_after_a_kill(root: Path, replies: list[Json]) -> list[str]:
    """Before anything has had the chance to mend them."""
    for path in (root / "goal-mode").rglob("*.json"):
        try:
            json.loads(path.read_bytes())
        except ValueError:
            return [f"{path.name} is torn"]
    urls = {record["url"] for record in stored(root)["pages"]} if replies else set()
    removed = {asked["input"].get("url") for asked in SCRIPT[: len(replies) + 1]}
    return [] if _acknowledged(replies) - removed <= urls else ["a reply came before its write"]


def _outcome(root: Path) -> object:
    session = stored(root)
    parts = [session[key] for key in ("criteria", "findings", "candidates", "status")]
    folders = [path.name for path in (root / "goal-mode").glob("*/")]
    return parts, [event["operation"] for event in events(root)], folders == [SLUG]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    use_seeded_judge()
    chance, tally, faults = random.Random(options.seed), Counter[str](), []
    with tempfile.TemporaryDirectory() as scratch:
        prefix = f"{scratch}/{Path(scratch).name}"
        for asked in SCRIPT:  # or each worker would load what a step needs, and die doing so
            GoalGraph(f"{prefix}-warm").invoke(asked)
        began = time.perf_counter()
        faults += run_goal(calm := Path(f"{prefix}-calm"), chance, 0, tally)
        seconds = (time.perf_counter() - began) / 8
        while tally["kills"] < options.kills:
            tally["goals"] += 1
            faults += run_goal(root := Path(f"{prefix}-{tally['goals']}"), chance, seconds, tally)
            if _outcome(root) != _outcome(calm):
                faults.append("the goal differs from one that was never killed")
    print(
        f"{tally['kills']} kills, {tally['during_a_write']} of them during a write, in "
        f"{tally['goals']} goals: {len(faults)} faults (load average {os.getloadavg()[0]:.1f})"
    )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
