"""Eight processes add overlapping pages to one goal, while a ninth edits it and wraps it up.

    python benchmarks/writers.py [--pages 200]

Each of the eight sends every page, in an order of its own: half of them from threads, and half
from async tasks. Then eight goals race for one slug. Exits 1 on any loss.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from workload import GOAL, SLUG, Json, audit, page, request, stored, use_seeded_judge

from goalgraph import GoalGraph

PROCESSES = 8
AT_ONCE = 3
EDITS = 6
PATIENCE_SECONDS = 600


def add_pages(root: Path, seed: int, pages: int) -> list[tuple[str, Json]]:
    graph = GoalGraph(root)
    numbers = random.Random(seed).sample(range(pages), pages)
    asked = [request("evaluate_page", goal_slug=SLUG, page=page(number)) for number in numbers]

    async def as_tasks() -> list[Json]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(AT_ONCE))
        return await asyncio.gather(*map(graph.ainvoke, asked))

    with ThreadPoolExecutor(AT_ONCE) as threads:
        replies = asyncio.run(as_tasks()) if seed % 2 else list(threads.map(graph.invoke, asked))
    return [(page(number)["url"], reply) for number, reply in zip(numbers, replies, strict=True)]


def edit_then_wrap_up(root: Path, pages: int) -> list[Json]:
    graph, deadline = GoalGraph(root), time.monotonic() + PATIENCE_SECONDS
    edit = request("update_criteria", remove=["Price"], add=["Price"])
    replies = []
    for turn, asked in enumerate([*[edit] * EDITS, request("create_wrap_up")], 1):
        due = pages * turn // (EDITS + 2)
        while len(stored(root)["pages"]) < due and time.monotonic() < deadline:
            time.sleep(0.02)
        replies.append(graph.invoke(asked))
    return replies


def start(root: Path, number: int) -> Json:
    return GoalGraph(root).invoke(request("generate_criteria", goal_text=GOAL + "!" * number))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--pages", type=int, default=200)
    pages = parser.parse_args().pages
    use_seeded_judge()
    fork = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(PROCESSES + 1, fork) as pool:
        start(root := Path(scratch, "shared"), 0)
        adding = [pool.submit(add_pages, root, seed, pages) for seed in range(PROCESSES)]
        *edits, wrap_up = pool.submit(edit_then_wrap_up, root, pages).result()
        answers = [answer for future in adding for answer in future.result()]
        racing = list(pool.map(start, [Path(scratch, "race")] * PROCESSES, range(PROCESSES)))

        judged = Counter(url for url, reply in answers if "relevance" in reply)
        faults = audit(root, {url for url, reply in answers if "error" not in reply})
        total = len(stored(root)["pages"])
    late = [r for _, r in answers if r.get("error", {}).get("code") == "goal_finished"]
    others = [*edits, *racing, *(reply for _, reply in answers if reply not in late[:1])]
    faults += [f"a reply says {reply}" for reply in others if {"error", "warnings"} & set(reply)]
    if sorted(judged.values()) != [1] * total:
        faults.append("a page was acknowledged as new more than once, or never")
    if wrap_up["pages_evaluated"] != total and "warnings" not in wrap_up:
        faults.append("the wrap-up left out a page without saying so")
    if len({reply["goal_slug"] for reply in racing}) != PROCESSES:
        faults.append("two goals got one slug")
    duplicates = sum("skipped" in reply for _, reply in answers)
    print(
        f"{len(answers)} pages sent: {total} stored, {duplicates} duplicates, "
        f"{len(late)} after the wrap-up, which took in {wrap_up['pages_evaluated']}: "
        f"{len(faults)} faults (load average {os.getloadavg()[0]:.1f})"
    )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
