"""Researches each labelled goal on a mock search engine that serves all of the real pages.

    python benchmarks/research.py DATA [--held-out | --all] [--pages N]

Depth is the mean, over a goal's criteria, of the best label among the pages taken. It is set
between the goal's own top hits (0) and the best pages possible (1). A page is off the subject if
it is labelled low for the goal, or belongs to another goal.
"""

import argparse
import hashlib
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from search_server import Web, small_web

from goalgraph import GoalGraph
from goalgraph.nodes.reading import steps
from goalgraph.sources.search.metasearch import SearXNG

HELD_OUT = (
    "embedded-vector-db",
    "fr-linux-for-parents",
    "linux-laptop",
    "salary-or-stock-options",
    "zh-os-course",
)


@dataclass
class LabelledGoal:
    id: str
    request: dict[str, Any]
    scores: dict[str, list[float]]
    """By address, for the pages that are on its subject."""

    def depth(self, urls: list[str] | tuple[str, ...]) -> float:
        rows = [self.scores[url] for url in urls if url in self.scores]
        return mean(map(max, zip(*rows, strict=True))) if rows else 0.0

    def best_depth(self, pages: int) -> float:
        return max(map(self.depth, combinations(self.scores, min(pages, len(self.scores)))))


def labelled(data: Path) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    goals, pages = (
        [
            json.loads(line)
            for line in (data / "goals" / name).read_text("utf-8").split("\n")
            if line
        ]
        for name in ("goals.jsonl", "pages.jsonl")
    )
    for goal in goals:
        yield (
            goal,
            [
                row["page"]
                | {"relevance": row["labels"]["relevance"]}
                | {"scores": [row["labels"]["criteria"][text] for text in goal["criteria"]]}
                for row in pages
                if row["goal_id"] == goal["id"]
            ],
        )
    for path in sorted((data / "decisions" / "real").glob("*.json")):
        goal = json.loads(path.read_bytes())
        yield goal, goal["pages"]


def published(data: Path, web: Web) -> list[LabelledGoal]:
    """An address says nothing of its page's goal."""
    goals = []
    for goal, pages in labelled(data):
        scores = {}
        for page in pages:
            path = f"/{hashlib.sha256(page['url'].encode()).hexdigest()[:12]}"
            url = web.add(path, page["title"] or "", page["extracted_text"])
            if page["relevance"] != "low":
                scores[url] = page["scores"]
        request = {name: goal.get(name) for name in ("goal_text", "constraints", "criteria")}
        goals.append(LabelledGoal(goal["id"], request, scores))
    return goals


class Clock:
    """The time during which any search, fetch, parse or judging was under way."""

    def __init__(self) -> None:
        self._spans: list[tuple[float, float]] = []
        for name in ("fetch", "route", "judge"):
            setattr(steps, name, self._timed(getattr(steps, name)))
        SearXNG.search = self._timed(SearXNG.search)  # type: ignore[method-assign]

    def _timed(self, work: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(work)
        def timed(*arguments: Any) -> Any:
            start = time.perf_counter()
            try:
                return work(*arguments)
            finally:
                self._spans.append((start, time.perf_counter()))

        return timed

    def take(self) -> float:
        busy = reached = 0.0
        for start, end in sorted(self._spans):
            busy += max(0.0, end - max(start, reached))
            reached = max(reached, end)
        self._spans.clear()
        return busy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--held-out", action="store_true", help="the goals that the ranking is not tuned on"
    )
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--pages", type=int, default=3)
    options = parser.parse_args()
    clock, rows = Clock(), []
    with small_web() as web, tempfile.TemporaryDirectory() as workspace:
        os.environ.pop("GOALGRAPH_MODEL", None)
        os.environ.update(GOALGRAPH_SEARCH="searxng", GOALGRAPH_SEARCH_URL=web.url)
        goals, graph = published(options.data, web), GoalGraph(workspace)
        print(f"{len(web.documents)} pages\ngoal                      hits  loop  best  added  off")
        for goal in goals:
            if not options.all and (goal.id in HELD_OUT) != options.held_out:
                continue
            graph.invoke({"operation": "generate_criteria", "input": goal.request})
            start = time.perf_counter()
            reply = graph.invoke({"operation": "research", "input": {"max_pages": options.pages}})
            seconds = time.perf_counter() - start
            added = [page["url"] for page in reply["pages"]]
            hits = [url for url, _, _ in web.ranked(goal.request["goal_text"])][: options.pages]
            depths = goal.depth(hits), goal.depth(added), goal.best_depth(options.pages)
            off = sum(url not in goal.scores for url in added)
            rows.append((*depths, len(added), off, seconds, clock.take()))
            shown = "  ".join(f"{depth:.2f}" for depth in depths)
            print(f"{goal.id:24}  {shown}  {len(added):5}  {off:3}  {reply['stopped']}", flush=True)
    own, loop, best, pages, offs, wall, busy = map(sum, zip(*rows, strict=True))
    print(f"Depth: top hits {own / len(rows):.3f}, research {loop / len(rows):.3f}, ", end="")
    print(f"best {best / len(rows):.3f}: {(loop - own) / (best - own):.0%} of the way")
    print(f"Off the subject: {offs} of {pages} pages added, {offs / pages:.0%}")
    print(f"The loop's own time: {(wall - busy) / busy:.0%} on top of {busy:.0f} s")


if __name__ == "__main__":
    main()
