"""Times what `goalgraph serve` adds to the judge's own time, and lets 20 clients in at once.

    python benchmarks/serving.py

The server is a process of its own. Exits 1 if a warm request adds 50 ms, or anything is lost.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.queues import Queue
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
from workload import CRITERIA, GOAL, SLUG, audit, page, request, stored, use_seeded_judge

from goalgraph.domain.settings import Settings
from goalgraph.judges.local import LocalJudge
from goalgraph.nodes.services import Services
from goalgraph.web.server import Server

TARGET_MS = 50
WARM_UPS, TIMED = 5, 50
CLIENTS, PAGES, EACH_SENDS = 20, 200, 20


def serve(root: Path, is_seeded: bool, said: Queue) -> None:
    os.environ.pop("GOALGRAPH_MODEL", None)
    os.environ["GOALGRAPH_WORKSPACE"] = str(root)
    judge_page = LocalJudge.judge_page

    def timed(judge: LocalJudge, brief: Any, page: Any, *others: Any, **named: Any) -> Any:
        started = time.perf_counter()
        opinion = judge_page(judge, brief, page, *others, **named)
        said.put((page.url, time.perf_counter() - started))
        return opinion

    LocalJudge.judge_page = timed
    if is_seeded:
        use_seeded_judge()
    server = Server(Services(Settings.from_environment()), port=0)
    said.put((server.url, server.credentials.token))
    server.serve_forever()


@contextmanager
def serving(*, is_seeded: bool = False) -> Iterator[tuple[httpx.Client, Path, Queue]]:
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        said = spawn.Queue()
        process = spawn.Process(target=serve, args=(Path(folder), is_seeded, said))
        process.start()
        url, token = said.get(timeout=120)
        headers = {"Authorization": f"Bearer {token}"}
        try:
            with httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as http:
                start = request("generate_criteria", goal_text=GOAL, criteria=CRITERIA)
                http.post("/api/run", json=start).raise_for_status()
                yield http, Path(folder), said
        finally:
            process.kill()
            process.join()


def as_text(http: httpx.Client, number: int) -> httpx.Response:
    return http.post("/api/run", json=request("evaluate_page", page=page(number)))


def as_html(http: httpx.Client, number: int) -> httpx.Response:
    given = page(number)
    paragraphs = "".join(f"<p>{line}</p>" for line in given["extracted_text"].split("\n"))
    markup = f"<html><title>{given['title']}</title><article>{paragraphs}</article></html>"
    return http.post(f"/api/goals/{SLUG}/pages", params={"url": given["url"]}, content=markup)


def overhead(name: str, send: Callable[[httpx.Client, int], httpx.Response]) -> float:
    judged, added = [], []
    with serving() as (http, _, said):
        for number in range(WARM_UPS + TIMED):
            started = time.perf_counter()
            send(http, number).raise_for_status()
            whole = time.perf_counter() - started
            while (timing := said.get(timeout=60))[0] != page(number)["url"]:
                pass  # the server's own warm-up
            if number >= WARM_UPS:
                judged.append(1_000 * timing[1])
                added.append(1_000 * (whole - timing[1]))
    print(
        f"{name}: the judge {median(judged):.0f} ms; added {median(added):.0f} ms "
        f"(median of {TIMED}; 90th percentile {quantiles(added, n=10)[-1]:.0f} ms)"
    )
    return median(added)


def crowd(*, is_seeded: bool) -> list[str]:
    with serving(is_seeded=is_seeded) as (http, root, _):

        def client(seed: int) -> list[tuple[str, dict[str, Any]]]:
            numbers = random.Random(seed).sample(range(PAGES), EACH_SENDS)
            return [(page(number)["url"], as_text(http, number).json()) for number in numbers]

        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as clients:
            replies = [reply for own in clients.map(client, range(CLIENTS)) for reply in own]
        seconds = time.perf_counter() - started
        sent = {url for url, _ in replies}
        # Only the seeded judge's findings are known beforehand.
        faults = [fault for fault in audit(root, sent) if is_seeded or "finding" not in fault]
        faults += [str(reply) for _, reply in replies if reply.keys() & {"error", "warnings"}]
        if Counter(url for url, reply in replies if "findings" in reply) != Counter(sent):
            faults.append("a page was not acknowledged exactly once")
        print(
            f"{CLIENTS} clients, {'an instant' if is_seeded else 'the local'} judge: "
            f"{len(replies)} requests for {len(sent)} pages in {seconds:.0f} s; "
            f"{len(stored(root)['pages'])} stored; faults: {faults or 0}"
        )
    return faults


def main() -> None:
    added = overhead("POST /api/run", as_text)
    overhead("A page's HTML, as the extension sends it", as_html)
    faults = crowd(is_seeded=False) + crowd(is_seeded=True)
    sys.exit(bool(faults) or added >= TARGET_MS)


if __name__ == "__main__":
    main()
