"""Times huge pages under the local judge, and the refusal of requests that pass a limit.

    python benchmarks/limits.py

Each page runs in a process of its own, for its peak memory. Start-up is left out.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

from workload import CRITERIA, GOAL, Json, page, request

from goalgraph import GoalGraph
from goalgraph.domain import limits

MILLIONS = (1, 5, 10)
UNITS = {"prose": page(0)["extracted_text"] + "\n\n", "one line, no spaces": "a1.-"}


def page_of(text: str, number: int = 1) -> Json:
    given = page(number) | {"extracted_text": text}
    return request("evaluate_page", goal_text=GOAL, criteria=CRITERIA, page=given)


def measure(unit: str, characters: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        graph = GoalGraph(scratch)
        graph.invoke(page_of(UNITS["prose"], 0))
        began = time.perf_counter()
        reply = graph.invoke(page_of((unit * (characters // len(unit) + 1))[:characters]))
        seconds = time.perf_counter() - began
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def main() -> None:
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for name, unit in UNITS.items():
            for millions in MILLIONS:
                seconds, peak = pool.submit(measure, unit, millions * 10**6).result()
                print(f"{name}, {millions} million characters: {seconds:.1f} s, {peak:.0f} MB")
    too_much = {
        "page text": page_of("x" * (limits.MAX_PAGE_CHARS + 1)),
        "request characters": page_of("x" * limits.MAX_REQUEST_CHARS),
        "request values": request("resume_goal", unknown=[0] * limits.MAX_REQUEST_VALUES),
    }
    with tempfile.TemporaryDirectory() as scratch:
        graph = GoalGraph(scratch)
        for name, asked in too_much.items():
            began = time.perf_counter()
            if not (error := graph.invoke(asked).get("error")):
                sys.exit(f"{name}: not refused")
            print(f"{name}: refused in {time.perf_counter() - began:.2f} s. {error['message']}")
    print(f"load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
