"""Measures Cohen's kappa between the local judge and NIST's assessors, on TREC DL 2019 passages.

python benchmarks/trec_agreement.py FOLDER

FOLDER holds NIST's 2019qrels-pass.txt, MS MARCO's msmarco-test2019-queries.tsv, and the judged
passages in dl2019_document.jsonl, a {"docid", "doc"} to a line. Nothing is fitted to them. Every
other question is used: the rest were looked at while the judge's measures were chosen.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from fit_judge import checklist, local_models
from labelled_goals import question_case
from numpy.typing import ArrayLike

from goalgraph.judges.local.page import judge_page

PAIRS = 500
GRADES = ("low", "medium", "high", "high")
"""For NIST's irrelevant, related, highly relevant and perfectly relevant."""


def kappa(ours: ArrayLike, theirs: ArrayLike) -> float:
    chance = sum(np.mean(ours == each) * np.mean(theirs == each) for each in np.unique(ours))
    return float((np.mean(ours == theirs) - chance) / (1 - chance))


def judged_pairs(folder: Path) -> list[tuple[str, str, str]]:
    def lines(name: str) -> list[str]:
        return (folder / name).read_text("utf-8").strip().split("\n")

    questions = dict(line.split("\t") for line in lines("msmarco-test2019-queries.tsv"))
    passages = {row["docid"]: row["doc"] for row in map(json.loads, lines("dl2019_document.jsonl"))}
    rows = [line.split() for line in lines("2019qrels-pass.txt")]
    unseen = sorted({row[0] for row in rows})[1::2]
    sample = random.Random(0).sample([row for row in rows if row[0] in unseen], PAIRS)
    return [
        (questions[asked], passages[doc], GRADES[int(grade)]) for asked, _, doc, grade in sample
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    pairs, models = judged_pairs(parser.parse_args().folder), local_models()
    theirs = np.array([grade for _, _, grade in pairs])
    print("| | three grades | high or not | low or not |\n|---|---|---|---|")
    for name, criteria in (("the question", lambda q: [q]), ("a written checklist", checklist)):
        cases = [question_case(asked, criteria(asked), *rest) for asked, *rest in pairs]
        ours = np.array([judge_page(case.brief, case.page, models).relevance for case in cases])
        halves = [kappa(ours == grade, theirs == grade) for grade in ("high", "low")]
        cells = " | ".join(f"{value:.2f}" for value in (kappa(ours, theirs), *halves))
        print(f"| judge, with {name} as criteria | {cells} |", flush=True)
    answers = models.reranker().score_pairs([pair[:2] for pair in pairs]) > 0
    high, low = kappa(answers, theirs == "high"), kappa(~answers, theirs == "low")
    print(f"| the cross-encoder alone, above 0 | | {high:.2f} | {low:.2f} |")


if __name__ == "__main__":
    main()
