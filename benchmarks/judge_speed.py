"""Times the local judge on labelled pages: warm, scoring one new criterion, and from cold.

python benchmarks/judge_speed.py DATA_FOLDER
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from fit_judge import local_models
from labelled_goals import Case, labelled_cases

from goalgraph.domain.goals.session import Criterion
from goalgraph.judges.local.page import Memo, judge_page, score_criteria

PAGES = 100
COLD_RUNS = 3
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A small go-between, since a child's peak memory starts from its parent's."""


def seconds(function: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def print_warm(cases: Sequence[Case]) -> None:
    models = local_models()
    memos: list[Memo] = [{} for _ in cases]
    pairs = list(zip(cases, memos, strict=True))
    whole = [seconds(judge_page, case.brief, case.page, models, memo) for case, memo in pairs]
    added = {"criteria": [Criterion(text="what it costs over five years")]}
    again = sum(
        seconds(score_criteria, case.brief.model_copy(update=added), case.page, models, memo)
        for case, memo in pairs
    )
    print(f"| a warm page, claims included: median | {median(whole):.2f} s |")
    print(f"| the same, ninth decile | {sorted(whole)[len(whole) * 9 // 10]:.2f} s |")
    print(f"| one new criterion over {len(cases)} pages | {again:.1f} s |")


def cold_read(case: Case, cache: Path) -> tuple[float, float]:
    """Seconds and peak megabytes, in a new process."""
    command = str(Path(sys.executable).with_name("goalgraph"))
    criteria = [part for each in case.brief.criteria for part in ("--criterion", each.text)]
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.md")
        page.write_text(case.page.extracted_text, encoding="utf-8")
        environment = os.environ | {"GOALGRAPH_WORKSPACE": str(Path(folder, "workspace"))}
        start = [command, "start", case.brief.goal_text, *criteria]
        subprocess.run(start, env=environment, check=True, stdout=subprocess.DEVNULL)
        # The downloads stay where they are; only the converted models are elsewhere.
        downloads = os.environ.get("HF_HOME", str(local_models().cache_dir.parent / "huggingface"))
        environment |= {"XDG_CACHE_HOME": str(cache), "HF_HOME": downloads}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
        read = [sys.executable, "-c", METER, command, "read", str(page)]
        elapsed, peak = map(float, subprocess.check_output(read, env=environment).split())
    return elapsed, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def print_cold(language: str, cases: Sequence[Case]) -> None:
    case = sorted(cases, key=lambda each: len(each.page.extracted_text))[len(cases) // 2]
    with tempfile.TemporaryDirectory() as cache:
        first, *later = (cold_read(case, Path(cache)) for _ in range(1 + COLD_RUNS))
    for name, (elapsed, peak) in (("the first", first), ("a cold", sorted(later)[COLD_RUNS // 2])):
        print(f"| {name} `goalgraph read`, {language} | {elapsed:.1f} s, {peak:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    cases = labelled_cases(parser.parse_args().data_folder)
    useful = [case for case in cases if case.source == "real" and case.relevance != "low"]
    english = [case for case in useful if case.is_english]
    print("| | |\n|---|---|")
    print_warm(english[-PAGES:])
    print_cold("in English", english)
    print_cold("in another language", [case for case in useful if not case.is_english])


if __name__ == "__main__":
    main()
