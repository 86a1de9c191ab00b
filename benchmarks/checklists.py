"""Prints the local judge's checklist for each goal in checklist_goals.jsonl, for reading.

    python benchmarks/checklists.py [--set-aside] [FILE]

The goals are model-written, with ambiguous words, foreign-looking names and odd constraints.
"""

import argparse
import json
from pathlib import Path

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.checklist import write_checklist
from goalgraph.judges.local.models import Models

GOALS = Path(__file__).with_name("checklist_goals.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=GOALS)
    parser.add_argument("--set-aside", action="store_true", help="the goals not tuned on")
    arguments = parser.parse_args()
    settings = Settings.from_environment()
    models = Models(settings.model_dir, settings.cache_dir)
    for row in map(json.loads, arguments.file.read_text("utf-8").splitlines()):
        if row.get("set_aside", False) == arguments.set_aside:
            brief = Brief(goal_text=row["goal"], constraints=row["constraints"])
            print(f"# {brief.goal_text}", *brief.constraints, sep=" | ")
            print("; ".join(write_checklist(brief, models).criteria), end="\n\n")


if __name__ == "__main__":
    main()
