"""Times revisions of a large goal, without start-up. Processor time is in brackets.

    python benchmarks/revising.py [--pages 1000] [--no-models]

The large goal's pages have 30 claims each, on six of twenty options, and a judge that takes no
time. Scoring a criterion again uses the local judge, on 100 pages of about 6,000 characters.
Exits 1 if a target is missed.
"""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from growth import Took, fill, timed
from workload import GOAL, SLUG, page, request, use_seeded_judge

from goalgraph import GoalGraph
from goalgraph.storage.workspace import Workspace

MODELS_A_PAGE = 6
REPEATS = 5
SCORED_PAGES = 100
SCORED_PAGE_CHARS = 6_000
EXAMPLES = Path(__file__).parent.parent / "examples" / "e-bike"


def time_revisions(root: Path, pages: int) -> list[tuple[str, Took, float | None]]:
    use_seeded_judge()
    graph, workspace = GoalGraph(root), Workspace(root)
    timed(graph, request("generate_criteria", goal_text=GOAL, constraints=["under 20 kg"]))
    fill(workspace, range(pages), MODELS_A_PAGE)
    timed(graph, request("resume_goal"))
    claim = workspace.evidence(SLUG).claims[-1].id
    changes = {
        "tick a criterion": request("correct", criterion="Brakes", covered=False),
        "rule on a constraint": request(
            "correct", candidate="Tarn 1", constraint="under 20 kg", status="broken"
        ),
        "rename a candidate": request("correct", candidate="Tarn 1", rename="Tarn One"),
        "strike a claim": request("correct", claim=claim, strike=True),
        "remove a page": request("remove_page", url=page(0)["url"]),
    }
    rows, undos = [], []
    for name, change in changes.items():
        times = []
        for _ in range(REPEATS):
            times.append(timed(graph, change))
            undos.append(timed(graph, request("undo")))
        rows.append((name, statistics.median_low(times), 0.2))
    rows.append(("undo", statistics.median_low(undos), 0.2))
    read = [request("evaluate_page", page=page(pages + n, MODELS_A_PAGE)) for n in range(REPEATS)]
    rows.append(("read a page", statistics.median_low(timed(graph, one) for one in read), None))
    drafts = [timed(graph, request("create_wrap_up", draft=True)) for _ in range(REPEATS)]
    rows.append(("a draft", statistics.median_low(drafts), 1))

    shutil.copytree(root, unread := root.with_name("unread"))
    wall, processor = time.perf_counter(), time.process_time()
    Workspace(unread).evidence(SLUG)
    took = Took(time.perf_counter() - wall, time.process_time() - processor)
    return [*rows, ("first load in a process", took, None)]


def time_scoring(root: Path) -> Took:
    graph, chance = GoalGraph(root), random.Random(0)
    timed(graph, request("generate_criteria", goal_text="Choose an e-bike for a hilly commute"))
    examples = (path.read_text() for path in sorted(EXAMPLES.glob("[1-4]*.md")))
    paragraphs = [paragraph for text in examples for paragraph in text.split("\n\n")]
    for number in range(SCORED_PAGES):
        # Numbered, so that no cache of passages can serve one page from another.
        drawn = (f"{text} (Test {number}.)" for text in chance.sample(paragraphs, len(paragraphs)))
        text = "\n\n".join(drawn)[:SCORED_PAGE_CHARS]
        graph.invoke(request("evaluate_page", page=page(number) | {"extracted_text": text}))
    first = Workspace(root).session(Workspace(root).active_slug()).criteria[0].text
    swap = {"remove": [first], "add": ["Cost of a replacement battery"], "rejudge": True}
    return timed(graph, request("update_criteria", **swap))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--pages", type=int, default=1_000)
    parser.add_argument("--no-models", action="store_true", help="Leave out the local judge.")
    options = parser.parse_args()
    rows: list[tuple[str, Took, float | None]] = []
    with tempfile.TemporaryDirectory() as scratch:
        if not options.no_models:
            scoring = time_scoring(Path(scratch, "scored"))
            rows.append((f"score {SCORED_PAGES} pages for one criterion", scoring, 5))
        rows += time_revisions(Path(scratch, "large"), options.pages)
    for name, took, target in rows:
        print(f"{name} | {took}" + (f" | target {target} s" if target else ""))
    missed = [f"Too slow: {name}" for name, took, target in rows if target and took.wall > target]
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
