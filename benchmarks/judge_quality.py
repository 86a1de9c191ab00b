"""Scores a judge on labelled pages, beside word overlap and cosine, and times its stages.

python benchmarks/judge_quality.py DATA_FOLDER

The judge is the one that the GOALGRAPH_* settings choose. The local one is fitted again for each
goal, without that goal.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import numpy as np
from baselines import cosine, left_out_answers, word_overlap
from fit_judge import fit, local_models, prepare
from labelled_goals import (
    COVERED,
    Answer,
    Case,
    f_score,
    names_matched,
    quotes_hit,
    rank_agreement,
    saved_cases,
    written_cases,
)

from goalgraph import GoalGraph
from goalgraph.judges.local.page import opinion
from goalgraph.judges.local.page.weights import Weights

STAGES = {
    "read": "skim and embed",
    "depth_scores": "scores",
    "weigh": "relevance",
    "pick_findings": "findings",
    "find_candidates": "candidates",
}
LONG_PAGE_CHARS = 40_000
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A small go-between, since a child's peak memory starts from its parent's."""


@dataclass
class Stopwatch:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def timed(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            self.seconds[name].append(time.perf_counter() - started)
            return result

        return run

    @contextmanager
    def on_stages(self) -> Iterator[None]:
        with ExitStack() as patches:
            for function, name in STAGES.items():
                timed = self.timed(name, getattr(opinion, function))
                patches.enter_context(patch.object(opinion, function, timed))
            yield


def evaluate(graph: GoalGraph, case: Case, slug: str) -> Answer:
    """Each page gets a goal of its own, so that the order of the pages cannot matter."""
    request = {
        "goal_slug": slug,
        "goal_text": case.brief.goal_text,
        "constraints": case.brief.constraints,
        "criteria": [criterion.text for criterion in case.brief.criteria],
        "page": case.page.model_dump(exclude_none=True) | {"url": f"https://example.org/{slug}"},
    }
    reply = graph.invoke({"operation": "evaluate_page", "input": request})
    if "error" in reply:
        raise SystemExit(f"{case.page.title}: {reply['error']['message']}")
    return Answer(
        scores=[entry["relevance"] for entry in reply["criteria_relevance"]],
        relevance=reply["relevance"],
        confidence=reply["confidence"],
        spans=[(finding["start"], finding["end"]) for finding in reply["findings"]],
        candidates=[candidate["name"] for candidate in reply["candidates"]],
    )


def judged(cases: Sequence[Case], weights: dict[str, Weights], watch: Stopwatch) -> list[Answer]:
    answers = []
    with tempfile.TemporaryDirectory() as workspace:
        graph = GoalGraph(workspace=Path(workspace))
        evaluate(graph, cases[0], "warm-up")
        with watch.on_stages():
            for number, case in enumerate(cases):
                with patch.object(opinion, "fitted_weights", return_value=weights[case.goal_id]):
                    answers.append(watch.timed("page", evaluate)(graph, case, f"page-{number}"))
    return answers


def figures(cases: Sequence[Case], answers: Sequence[Answer]) -> dict[str, float]:
    pairs = list(zip(cases, answers, strict=True))
    labels = np.concatenate([case.scores for case in cases])
    scores = np.concatenate([answer.scores for answer in answers])
    ticked, wanted = scores >= COVERED, labels >= COVERED
    right = [case.relevance == answer.relevance for case, answer in pairs]
    found = {
        "rank agreement": rank_agreement(scores, labels),
        "coverage F1": f_score((ticked & wanted).sum(), ticked.sum(), wanted.sum()),
        "coverage precision": (ticked & wanted).sum() / max(ticked.sum(), 1),
        "relevance accuracy": mean(right),
    }
    if quotes := sum(len(case.quotes) for case in cases):
        found["evidence hit rate"] = sum(quotes_hit(c, a.spans) for c, a in pairs) / quotes
    if answers[0].confidence is not None:
        found |= _candidate_f1(pairs)
        for name, outcome in (("right", True), ("wrong", False)):
            given = [a.confidence for a, ok in zip(answers, right, strict=True) if ok == outcome]
            if given:
                found[f"mean confidence when {name}"] = mean(given)
    return found


def _candidate_f1(pairs: Sequence[tuple[Case, Answer]]) -> dict[str, float]:
    names = [(a.candidates, c.candidates) for c, a in pairs if c.candidates is not None]
    given, wanted = (sum(len(pair[side]) for pair in names) for side in (0, 1))
    if not wanted:
        return {}
    precision = sum(names_matched(ours, theirs) for ours, theirs in names) / max(given, 1)
    recall = sum(names_matched(theirs, ours) for ours, theirs in names) / wanted
    return {"candidate F1": 2 * precision * recall / (precision + recall) if recall else 0.0}


def print_table(title: str, cases: Sequence[Case], answers: dict[str, list[Answer]]) -> None:
    columns = {name: figures(cases, given) for name, given in answers.items()}
    print(f"\n{title}: {len(cases)} pages, {len({case.goal_id for case in cases})} goals\n")
    print(f"| | {' | '.join(columns)} |\n|---{'|---' * len(columns)}|")
    for row in columns["judge"]:
        cells = [f"{column[row]:.2f}" if row in column else "" for column in columns.values()]
        print(f"| {row} | {' | '.join(cells)} |")


def print_times(cases: Sequence[Case], watch: Stopwatch) -> None:
    print("\n| stage | median seconds |\n|---|---|")
    for name in (*STAGES.values(), "page"):
        if watch.seconds[name]:
            print(f"| {name} | {median(watch.seconds[name]):.3f} |")
    lengths = [len(case.page.extracted_text) for case in cases]
    place = int(np.abs(np.subtract(lengths, LONG_PAGE_CHARS)).argmin())
    print(f"| a page of {lengths[place]:,} characters | {watch.seconds['page'][place]:.3f} |")


def print_cold_start(cases: Sequence[Case]) -> None:
    """A new process reads the page of median length, with the models already converted."""
    case = sorted(cases, key=lambda each: len(each.page.extracted_text))[len(cases) // 2]
    command = str(Path(sys.executable).with_name("goalgraph"))
    criteria = [part for each in case.brief.criteria for part in ("--criterion", each.text)]
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.md")
        page.write_text(case.page.extracted_text, encoding="utf-8")
        environment = os.environ | {"GOALGRAPH_WORKSPACE": str(Path(folder, "workspace"))}
        _run_alone([command, "start", case.brief.goal_text, *criteria], environment)
        seconds, megabytes = _run_alone([command, "read", str(page)], environment)
    print(f"| a cold `goalgraph read` | {seconds:.3f} |\n\nIts peak memory: {megabytes:.0f} MB")


def _run_alone(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    report = subprocess.check_output([sys.executable, "-c", METER, *command], env=environment)
    seconds, peak = map(float, report.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    saved, written = saved_cases(parser.parse_args().data_folder), written_cases()
    models = local_models()
    examples = prepare(saved + written, models)
    weights = {
        goal: fit([example for example in examples if example.case.goal_id != goal])
        for goal in {case.goal_id for case in saved + written}
    }
    watch = Stopwatch()
    for title, cases, stopwatch in (("Saved", saved, watch), ("Written", written, Stopwatch())):
        answers = {
            "word overlap": left_out_answers(cases, word_overlap),
            "cosine": left_out_answers(cases, cosine(models)),
            "judge": judged(cases, weights, stopwatch),
        }
        print_table(title, cases, answers)
    print_times(saved, watch)
    print_cold_start(saved)


if __name__ == "__main__":
    main()
