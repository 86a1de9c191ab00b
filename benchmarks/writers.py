"""32 processes add overlapping pages to one goal, while one more revises it and wraps it up.

    python benchmarks/writers.py [--writers 32] [--pages 60]

Each sends every page, in an order of its own: half of them from threads, and half from async
tasks. Each also adds a note. Then as many goals race for one slug. Exits 1 on any loss.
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

AT_ONCE = 3
PATIENCE_SECONDS = 600


def add_pages(root: Path, seed: int, pages: int) -> tuple[Json, list[tuple[str, Json]]]:
    graph = GoalGraph(root)
    numbers = random.Random(seed).sample(range(pages), pages)
    asked = [request("evaluate_page", goal_slug=SLUG, page=page(number)) for number in numbers]

    async def as_tasks() -> list[Json]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(AT_ONCE))
        return await asyncio.gather(*map(graph.ainvoke, asked))

    note = graph.invoke(request("correct", goal_slug=SLUG, note=f"Writer {seed}."))
    with ThreadPoolExecutor(AT_ONCE) as threads:
        replies = asyncio.run(as_tasks()) if seed % 2 else list(threads.map(graph.invoke, asked))
    return note, [(page(n)["url"], reply) for n, reply in zip(numbers, replies, strict=True)]


def revise_then_wrap_up(root: Path, pages: int) -> list[Json]:
    graph, deadline = GoalGraph(root), time.monotonic() + PATIENCE_SECONDS
    own = page(pages)  # no other writer sends it
    script = [
        request("evaluate_page", page=own),
        request("update_criteria", remove=["Price"], add=["Price"]),
        request("update_criteria", add=["Colour"], rejudge=True),
        request("correct", criterion="Brakes", weight=2),
        request("evaluate_page", page=page(pages, models=2), replace=True),
        request("update_goal", constraints=["under 20 kg"]),
        request("rejudge"),
        request("remove_page", url=own["url"], forget=True),
        request("create_wrap_up"),
        request("reopen_goal"),
    ]
    replies = []
    for turn, asked in enumerate(script):
        due = pages * turn // (len(script) + 2)
        while len(stored(root)["pages"]) < due and time.monotonic() < deadline:
            time.sleep(0.02)
        replies.append(graph.invoke(asked))
    return replies


def undo(root: Path) -> Json:
    return GoalGraph(root).invoke(request("undo"))


def start(root: Path, number: int) -> Json:
    return GoalGraph(root).invoke(request("generate_criteria", goal_text=GOAL + "!" * number))


def delete(root: Path, slug: str) -> Json:
    return GoalGraph(root).invoke(request("delete_goal", goal_slug=slug))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--writers", type=int, default=32)
    parser.add_argument("--pages", type=int, default=60)
    options = parser.parse_args()
    writers, pages = options.writers, options.pages
    use_seeded_judge()
    fork = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(writers + 1, fork) as pool:
        start(root := Path(scratch, "shared"), 0)
        revising = pool.submit(revise_then_wrap_up, root, pages)
        adding = [pool.submit(add_pages, root, seed, pages) for seed in range(writers)]
        *edits, wrap_up, reopened = revising.result()
        notes = [future.result()[0] for future in adding]
        answers = [answer for future in adding for answer in future.result()[1]]
        faults = audit(root, {url for url, reply in answers if "error" not in reply})
        session = stored(root)

        for number in range(writers):
            GoalGraph(root).invoke(request("correct", note=f"To be undone, {number}."))
        undos = list(pool.map(undo, [root] * writers))
        if stored(root)["corrections"] != session["corrections"]:
            faults.append("two undos took back one change")
        racing = list(pool.map(start, [Path(scratch, "race")] * writers, range(writers)))
        slugs = [reply["goal_slug"] for reply in racing]
        deleted = list(pool.map(delete, [Path(scratch, "race")] * writers, slugs))
        if any(Path(scratch, "race", "goal-mode", slug).exists() for slug in slugs):
            faults.append("a deleted goal is still there")
    replies = [*edits, reopened, *notes, *undos, *racing, *deleted, *(r for _, r in answers)]
    late = [r for r in replies if r.get("error", {}).get("code") == "goal_finished"]
    faults += [
        f"a reply says {reply.get('error') or reply['warnings']}"
        for reply in replies
        if {"error", "warnings"} & set(reply) and reply not in late[:1]
    ]
    judged, total = Counter(url for url, r in answers if "relevance" in r), len(session["pages"])
    if sorted(judged.values()) != [1] * total:
        faults.append("a page was acknowledged as new more than once, or never")
    if len(session["corrections"]["notes"]) != sum("error" not in reply for reply in notes):
        faults.append("a note is lost or doubled")
    if wrap_up["pages_evaluated"] != reopened["pages_evaluated"] and "warnings" not in wrap_up:
        faults.append("the wrap-up left out a page without saying so")
    if len(set(slugs)) != writers:
        faults.append("two goals got one slug")
    duplicates = sum("skipped" in reply for _, reply in answers)
    print(
        f"{writers} writers sent {len(answers)} pages: {total} stored, {duplicates} duplicates, "
        f"{len(late)} requests while the goal was finished: "
        f"{len(faults)} faults (load average {os.getloadavg()[0]:.1f})"
    )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
