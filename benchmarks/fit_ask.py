"""Fits the weights by which the local judge picks an answer, and scores them leave-one-goal-out.

python benchmarks/fit_ask.py FOLDER... [--multilingual] [--keep WORKSPACES]

Few questions are in other languages, so the multilingual models are fitted on the English ones too.
Goals that are set aside, and pages whose licence forbids commercial use, take no part.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from ask import FIRST_CITATIONS, kind_of, show, stored
from fit_judge import regress
from labelled_decisions import Decision, decisions_in
from labelled_questions import QUESTIONS_SET_ASIDE, Place, questions_of

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.asking.answering import is_all_english, queries
from goalgraph.judges.local.asking.lines import Line
from goalgraph.judges.local.asking.options import Options
from goalgraph.judges.local.asking.signs import AnswerWeights, Shortlist, shortlist
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.weights import weights_name
from goalgraph.nodes.asking.retrieval import Retrieval
from goalgraph.nodes.services import Services

WEIGHTS_FOLDER = Path(__file__).parent.parent / "judges/local/asking/data"
DECLINED_SHARE = 0.7
"""Of the questions that have no answer. More would withhold many answers that are there."""


@dataclass(frozen=True)
class Example:
    goal: str
    kind: str
    listed: Shortlist
    answers: list[Place]

    def is_said_by(self, line: Line) -> bool:
        return _place(line.passage).part(line.passage.text, line.quote).says(self.answers)

    def marks(self, weights: AnswerWeights) -> Iterator[str]:
        lines, is_answered = self.listed.choose(weights)
        if not self.answers:
            yield "made up" if is_answered else "declined"
        elif not is_answered:
            yield "withheld"
        else:
            yield "answered"
            cited = list(dict.fromkeys(_place(line.passage) for line in lines))
            if any(place.holds(self.answers) for place in cited[:FIRST_CITATIONS]):
                yield "found"
            if self.is_said_by(lines[0]):
                yield "quoted"


def examples_of(decision: Decision, root: Path, english: bool) -> Iterator[Example]:
    pages = decision.labels["pages"]
    free = [page for page in pages if "-NC" not in page.get("source", {}).get("licence", "")]
    stored(decision, free, root, judged=False)
    services = Services(replace(Settings.from_environment(), workspace=root))
    models = Models(services.settings.model_dir, services.settings.cache_dir)
    goal = services.workspace.goal(services.workspace.active_slug() or "")
    options, urls = Options(goal.evidence), {page["url"] for page in free}
    for question in questions_of(decision):
        inquiry = Retrieval(goal, question.text, services).inquiry()
        for query in queries(inquiry, options) if is_all_english(inquiry) or not english else ():
            answers = question.answers.get(query.names[0] if query.is_one_of_several else None)
            if answers is not None and all(place.url in urls for place in answers):
                listed = shortlist(query, options, models, english)
                kind = kind_of(decision, query.is_one_of_several)
                yield Example(decision.id, kind, listed, answers)


def fit(examples: Sequence[Example], english: bool) -> AnswerWeights:
    examples = [each for each in examples if each.listed.lines]
    said = [each.is_said_by(line) for each in examples for line in each.listed.lines]
    line = regress([each.listed.signs for each in examples], said)
    overall = [each.listed.overall_signs(line.predict(each.listed.signs)) for each in examples]
    answerable = np.array([bool(each.answers) for each in examples])
    # Across languages no word is met, though the answer may be there.
    answered = regress(overall, answerable, [n for n in overall[0] if english or n != "unmet"])
    chances = np.concatenate([answered.predict(each) for each in overall])
    threshold = round(float(np.quantile(chances[~answerable], DECLINED_SHARE)), 4)
    return AnswerWeights(line=line, answered=answered, threshold=threshold)


def _place(passage: Passage) -> Place:
    return Place(passage.source_url, passage.start, passage.end)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--multilingual", action="store_true")
    parser.add_argument("--keep", type=Path, help="A folder for the workspaces, to use again.")
    options = parser.parse_args()
    english = not options.multilingual
    decisions = [d for d in decisions_in(options.folders) if d.id not in QUESTIONS_SET_ASIDE]
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)) / "fitting"  # ask.py's workspaces hold NC pages
        examples = [
            e for d in decisions if questions_of(d) for e in examples_of(d, root / d.id, english)
        ]
    path = WEIGHTS_FOLDER / weights_name(english)
    path.write_text(fit(examples, english).model_dump_json() + "\n", encoding="utf-8")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for goal in {each.goal for each in examples}:
        weights = fit([each for each in examples if each.goal != goal], english)
        for example in (each for each in examples if each.goal == goal):
            counts[example.kind].update(example.marks(weights))
    show(counts)


if __name__ == "__main__":
    main()
