"""Asks the labelled questions of some decisions, and scores the citations and the silences.

python benchmarks/ask.py FOLDER... [--only set-aside] [--at-once 30] [--speed 1000]

The judge is the one that the GOALGRAPH_* settings choose. With a chat model the pages are stored
unjudged, so that only `ask` calls it. `--at-once` suits benchmarks/replay.py.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from labelled_decisions import SET_ASIDE, Decision, Json, decisions_in, page_of

from goalgraph import GoalGraph

FIRST_CITATIONS = 3


def send(graph: GoalGraph, operation: str, **given: object) -> Json:
    reply = graph.invoke({"operation": operation, "input": given})
    if "error" in reply:
        raise SystemExit(f"{operation} failed: {reply['error']}")
    return reply


def stored(decision: Decision, pages: list[Json], root: Path, *, judged: bool) -> GoalGraph:
    """A workspace that already has the goal is used as it is."""
    graph, goal = GoalGraph(root), decision.labels
    if not root.exists():
        parts = {key: goal[key] for key in ("goal_text", "constraints", "criteria")}
        send(graph, "generate_criteria", **parts)
        unjudged = {"relevance": "medium", "scores": [0] * len(goal["criteria"])}
        for page in pages:
            given = page_of(page).model_dump(exclude_none=True)
            send(graph, "evaluate_page", page=given, opinion=None if judged else unjudged)
    return graph


def holds_answer(decision: Decision, question: Json, url: str, start: int, end: int) -> bool:
    """Whether this stretch has at least half of the labelled quote."""
    if question["page"] is None:
        return False
    page, quote = decision.labels["pages"][question["page"]], question["quote"]
    at = page["extracted_text"].index(quote)
    return url == page["url"] and 2 * (min(end, at + len(quote)) - max(start, at)) >= len(quote)


def mark(decision: Decision, question: Json, reply: Json) -> str:
    if question["page"] is None:
        return "declined" if reply["answer"] is None else "made up"
    places = ((c["source_url"], c["start"], c["end"]) for c in reply["citations"][:FIRST_CITATIONS])
    if any(holds_answer(decision, question, *place) for place in places):
        return "found"
    return "withheld" if reply["answer"] is None else "cited elsewhere"


def quality(decisions: list[Decision], root: Path, at_once: int) -> None:
    judged = not os.environ.get("GOALGRAPH_MODEL")
    graphs = {d.id: stored(d, d.labels["pages"], root / d.id, judged=judged) for d in decisions}
    cases = [(d, question) for d in decisions for question in d.labels.get("questions", [])]

    def marked(case: tuple[Decision, Json]) -> str:
        return mark(*case, send(graphs[case[0].id], "ask", question=case[1]["question"]))

    counts: dict[str, Counter[str]] = {}
    with ThreadPoolExecutor(at_once) as pool:
        for (decision, _), result in zip(cases, pool.map(marked, cases), strict=True):
            part = "set aside" if decision.id in SET_ASIDE else "tuned on"
            counts.setdefault(f"{decision.group}, {part}", Counter())[result] += 1
    for name, count in sorted(counts.items()):
        answerable = count["found"] + count["withheld"] + count["cited elsewhere"]
        print(
            f"{name}: the answer is among the first three citations for {count['found']} of "
            f"{answerable} ({count['withheld']} withheld); no answer where the pages have none for "
            f"{count['declined']} of {count['declined'] + count['made up']}"
        )


def speed(decisions: list[Decision], root: Path, size: int) -> None:
    """On one goal that has every decision's pages, over and over with a line to tell them apart."""
    rows = islice(cycle(page for d in decisions for page in d.labels["pages"]), size)
    pages = [
        row | {"url": f"https://example.org/{n}", "extracted_text": _numbered(row, n)}
        for n, row in enumerate(rows)
    ]
    graph = stored(decisions[0], pages, root / f"{size}-pages", judged=False)
    questions = [q["question"] for d in decisions for q in d.labels.get("questions", [])[:2]]
    for name in ("first round, which indexes and loads the models", "warm"):
        seconds, began = [], time.process_time()
        for question in questions:
            start = time.perf_counter()
            send(graph, "ask", question=question)
            seconds.append(time.perf_counter() - start)
        print(
            f"{size} pages, {name}: median {statistics.median(seconds):.2f} s, longest "
            f"{max(seconds):.2f} s, mean CPU {(time.process_time() - began) / len(seconds):.2f} s"
        )


def _numbered(row: Json, number: int) -> str:
    return f"{row['extracted_text']}\n\nThis is copy {number}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--only", choices=("set-aside", "tuned-on"))
    parser.add_argument("--at-once", type=int, default=1, help="Questions asked concurrently.")
    parser.add_argument("--speed", type=int, metavar="PAGES", help="Time it on so many instead.")
    parser.add_argument("--keep", type=Path, help="A folder for the workspaces, to use again.")
    options = parser.parse_args()
    decisions = [
        decision
        for decision in decisions_in(options.folders)
        if options.only in (None, "set-aside" if decision.id in SET_ASIDE else "tuned-on")
    ]
    with tempfile.TemporaryDirectory() as scratch:
        if options.speed:
            speed(decisions, options.keep or Path(scratch), options.speed)
        else:
            quality(decisions, options.keep or Path(scratch), options.at_once)


if __name__ == "__main__":
    main()
