"""Asks the labelled questions of some decisions, and scores the citations and the silences.

python benchmarks/ask.py FOLDER... [--set-aside] [--at-once 30] [--speed 1000]

The judge is the one that the GOALGRAPH_* settings choose. With a chat model the pages are stored
unjudged, so that only `ask` calls it. `--at-once` suits benchmarks/replay.py.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from labelled_decisions import Decision, Json, decisions_in, page_of
from labelled_questions import QUESTIONS_SET_ASIDE, Place, Question, questions_of

from goalgraph import GoalGraph

FIRST_CITATIONS = 3
SPARE_CRITERIA = ("price", "quality", "service", "other points")
"""A checklist needs four."""


def send(graph: GoalGraph, operation: str, **given: object) -> Json:
    reply = graph.invoke({"operation": operation, "input": given})
    if "error" in reply:
        raise SystemExit(f"{operation} failed: {reply['error']}")
    return reply


def stored(decision: Decision, pages: list[Json], root: Path, *, judged: bool) -> GoalGraph:
    """Unjudged pages get the labelled options. A workspace that exists is used as it is."""
    graph, goal = GoalGraph(root), decision.labels
    if not root.exists():
        criteria = [*goal["criteria"], *SPARE_CRITERIA[len(goal["criteria"]) :]]
        parts = {key: goal[key] for key in ("goal_text", "constraints")}
        send(graph, "generate_criteria", criteria=criteria, **parts)
        options = [{key: each[key] for key in ("name", "aliases")} for each in decision.options]
        unjudged = {"relevance": "medium", "scores": [0] * len(criteria), "options": options}
        for page in pages:
            given = page_of(page).model_dump(exclude_none=True)
            send(graph, "evaluate_page", page=given, opinion=None if judged else unjudged)
    return graph


def marks(decision: Decision, question: Question, reply: Json) -> Iterator[str]:
    """A question about several options counts once for each."""
    citations = reply["citations"]
    places = [Place(each["source_url"], each["start"], each["end"]) for each in citations]
    for option, answers in question.answers.items():
        said = [
            each
            for each in reply["sentences"]
            if each["citations"]
            and option in (None, each["option"] and decision.option_called(each["option"]))
        ]
        if not answers:
            yield "made up" if said else "declined"
            continue
        yield "answered" if said else "withheld"
        own = [places[at] for each in said for at in each["citations"]] if option else places
        if any(place.holds(answers) for place in own[:FIRST_CITATIONS]):
            yield "found"
        quoted = ((each["citations"][0], each["quote"]) for each in said if each["quote"])
        if any(
            places[at].part(citations[at]["quote"], words).says(answers) for at, words in quoted
        ):
            yield "quoted"


def kind_of(decision: Decision, is_about_several: bool) -> str:
    return "by option" if is_about_several else "real" if decision.group == "real" else "written"


def show(counts: dict[str, Counter[str]]) -> None:
    for name, count in sorted(counts.items()):
        print(
            f"{name}: of {count['answered'] + count['withheld']} answers, {count['found']} among "
            f"the first three citations, {count['quoted']} quoted, {count['withheld']} withheld; "
            f"declined {count['declined']} of {count['declined'] + count['made up']} that have none"
        )


def quality(decisions: list[Decision], root: Path, at_once: int) -> None:
    judged = not os.environ.get("GOALGRAPH_MODEL")
    graphs = {d.id: stored(d, d.labels["pages"], root / d.id, judged=judged) for d in decisions}
    cases = [(decision, question) for decision in decisions for question in questions_of(decision)]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with ThreadPoolExecutor(at_once) as pool:
        replies = pool.map(lambda c: send(graphs[c[0].id], "ask", question=c[1].text), cases)
        for (decision, question), reply in zip(cases, replies, strict=True):
            part = "set aside" if decision.id in QUESTIONS_SET_ASIDE else "fitted to"
            kind = kind_of(decision, None not in question.answers)
            counts[f"{kind}, {part}"].update(marks(decision, question, reply))
    show(counts)


def speed(decisions: list[Decision], root: Path, size: int) -> None:
    """On one goal that has every decision's pages, over and over with a line to tell them apart."""
    rows = islice(cycle(page for d in decisions for page in d.labels["pages"]), size)
    pages = [
        row | {"url": f"https://example.org/{n}", "extracted_text": _numbered(row, n)}
        for n, row in enumerate(rows)
    ]
    graph = stored(decisions[0], pages, root / f"{size}-pages", judged=False)
    questions = [question.text for d in decisions for question in questions_of(d)[:2]]
    questions.append("Which of these is free of charge?")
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
    parser.add_argument("--set-aside", action="store_true", help="Only goals that are not fitted.")
    parser.add_argument("--at-once", type=int, default=1, help="Questions asked concurrently.")
    parser.add_argument("--speed", type=int, metavar="PAGES", help="Time it on so many instead.")
    parser.add_argument("--keep", type=Path, help="A folder for the workspaces, to use again.")
    options = parser.parse_args()
    decisions = [
        decision
        for decision in decisions_in(options.folders)
        if questions_of(decision) and (decision.id in QUESTIONS_SET_ASIDE or not options.set_aside)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        if options.speed:
            speed(decisions, options.keep or Path(scratch), options.speed)
        else:
            quality(decisions, options.keep or Path(scratch), options.at_once)


if __name__ == "__main__":
    main()
