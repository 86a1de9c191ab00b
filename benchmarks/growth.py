"""Times a goal's operations as it grows, without start-up. Processor time is in brackets.

    python benchmarks/growth.py [--sizes 100 1000 10000]

Pages get a judge that takes no time, so that what is timed is the graph and the files. The
wrap-up gets the local judge. Up to 1,000 pages each is sent as a request; beyond that the goal is
filled directly, and only the timed pages are sent. Exits 1 if a target is missed.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from workload import GOAL, SLUG, Json, SeededJudge, audit, page, request, use_seeded_judge

from goalgraph import GoalGraph
from goalgraph.domain.goals.events import PageEvaluated, text_hash
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.settings import Settings
from goalgraph.judges.local import LocalJudge
from goalgraph.judges.local.models import Models
from goalgraph.nodes.services import Services
from goalgraph.storage.files import json_bytes
from goalgraph.storage.index import search
from goalgraph.storage.workspace import Workspace
from goalgraph.storage.writer import writing

BASELINE = 50
TARGET = 1_000
TIMED_PAGES = 11


class Took(NamedTuple):
    wall: float
    processor: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:,.0f} ({self.processor * 1000:,.0f}) ms"


def timed(graph: GoalGraph, asked: Json) -> Took:
    wall, processor = time.perf_counter(), time.process_time()
    reply = graph.invoke(asked)
    if {"error", "warnings"} & set(reply):
        sys.exit(f"A reply says {reply.get('error') or reply['warnings']}")
    return Took(time.perf_counter() - wall, time.process_time() - processor)


def fill(workspace: Workspace, numbers: range, models: int = 1) -> None:
    """Writes the events and pages that these requests would, and draws the views only once."""
    folder, session = workspace.folder(SLUG), workspace.session(SLUG)
    brief = Brief(goal_text=GOAL, criteria=session.criteria)
    folder.pages_dir.mkdir(exist_ok=True)
    for seq, number in enumerate(numbers, session.last_seq + 1):
        given = Page(**page(number, models))
        evaluation, _ = ground(SeededJudge().judge_page(brief, given, ""), brief, given)
        origin = {"url": given.url, "title": given.title, "seq": seq}
        event = PageEvaluated(
            **dict(evaluation), **origin, text_hash=text_hash(given.extracted_text)
        )
        folder.page_file(given.url).write_bytes(json_bytes(given))
        (folder.events_dir / f"0{seq:07}-evaluate-page.json").write_bytes(json_bytes(event))
    with writing(workspace) as writer:
        writer.open(SLUG)


def time_wrap_up(root: Path, judge: LocalJudge) -> Took:
    """On a copy, since the goal has to go on growing."""
    copy = root.with_name("copy")
    shutil.copytree(root, copy, ignore=shutil.ignore_patterns("pages", "index.db"))
    Services.judge = judge
    Workspace(copy).evidence(SLUG)  # as the process that wrote the goal has it
    took = timed(GoalGraph(copy), request("create_wrap_up"))
    use_seeded_judge()
    shutil.rmtree(copy)
    return took


def megabytes(folder: Path, pattern: str) -> float:
    return sum(path.stat().st_size for path in folder.glob(pattern)) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1_000, 10_000])
    sizes = sorted({BASELINE, *parser.parse_args().sizes})
    settings = Settings.from_environment()
    local = LocalJudge(Models(settings.model_dir, settings.cache_dir))
    use_seeded_judge()
    faults, page_times, done = [], {}, 0
    print("pages | a page | resume | wrap-up | session.json | SQLite | checkpoints | load")
    with tempfile.TemporaryDirectory() as scratch:
        graph = GoalGraph(root := Path(scratch, "workspace"))
        timed(graph, request("generate_criteria", goal_text=GOAL))
        for size in sizes:
            if size > TARGET:
                fill(Workspace(root), range(done, size - TIMED_PAGES))
                done = size - TIMED_PAGES
            times = [
                timed(graph, request("evaluate_page", page=page(n))) for n in range(done, size)
            ]
            done, page_times[size] = size, statistics.median_low(times[-TIMED_PAGES:])
            if size == BASELINE:
                time_wrap_up(root, local)  # loads the models
            resume, wrap_up = timed(graph, request("resume_goal")), time_wrap_up(root, local)
            workspace = Workspace(root)
            search(workspace, [workspace.session(SLUG)], "battery", 1)  # fills the index
            sqlite = megabytes(root, ".goalgraph/*")
            print(
                f"{size:,} | {page_times[size]} | {resume} | {wrap_up} "
                f"| {megabytes(root, 'goal-mode/*/session.json'):.1f} MB | {sqlite:.1f} MB "
                f"| {megabytes(root, '.goalgraph/checkpoints*'):.2f} MB | {os.getloadavg()[0]:.1f}",
                flush=True,
            )
            faults += audit(root, {page(number)["url"] for number in range(size)})
            if size == TARGET:
                base = page_times[BASELINE].wall
                targets = {
                    "a page is too slow": page_times[size].wall <= max(2 * base, base + 0.15),
                    "resume or wrap-up is too slow": max(resume, wrap_up).wall < 2,
                    "the SQLite files are too large": sqlite < 60,
                }
                faults += [fault for fault, is_met in targets.items() if not is_met]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
