"""Fits the weights by which the local judge picks an answer, and scores them leave-one-goal-out.

python benchmarks/fit_ask.py FOLDER [--multilingual]

Few questions are in other languages, so the multilingual models are fitted on the English ones too.
Goals that are set aside, and pages whose licence forbids commercial use, take no part.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from ask import FIRST_CITATIONS, holds_answer, stored
from fit_judge import regress
from labelled_decisions import SET_ASIDE, Decision, decisions_in

from goalgraph.domain.settings import Settings
from goalgraph.judges.local.asking.answering import is_all_english
from goalgraph.judges.local.asking.signs import AnswerWeights, Shortlist, shortlist
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.weights import weights_name
from goalgraph.nodes.asking.retrieval import Retrieval
from goalgraph.nodes.services import Services

WEIGHTS_FOLDER = Path(__file__).parent.parent / "judges/local/asking/data"
DECLINED_SHARE = 0.6
"""Of the questions that have no answer. More would withhold many answers that are there."""


@dataclass(frozen=True)
class Example:
    decision: Decision
    listed: Shortlist
    holds: list[bool]
    is_answerable: bool


def examples_of(decision: Decision, root: Path, english: bool) -> Iterator[Example]:
    pages = decision.labels["pages"]
    free = [page for page in pages if "-NC" not in page.get("source", {}).get("licence", "")]
    stored(decision, free, root, judged=False)
    services = Services(replace(Settings.from_environment(), workspace=root))
    models = Models(services.settings.model_dir, services.settings.cache_dir)
    goal = services.workspace.goal(services.workspace.active_slug() or "")
    for row in decision.labels["questions"]:
        if row["page"] is not None and pages[row["page"]] not in free:
            continue
        inquiry = Retrieval(goal, row["question"], services).inquiry()
        if is_all_english(inquiry) or not english:
            listed = shortlist(inquiry.question, inquiry.passages, models, english)
            places = ((p.source_url, p.start, p.end) for p in listed.passages)
            holds = [holds_answer(decision, row, *place) for place in places]
            yield Example(decision, listed, holds, row["page"] is not None)


def fit(examples: Sequence[Example], english: bool) -> AnswerWeights:
    signs = [each.listed.signs for each in examples]
    names = [name for name in signs[0] if name != "match"]
    passage = regress(signs, np.concatenate([each.holds for each in examples]), names)
    overall = [e.listed.overall_signs(passage.predict(e.listed.signs)) for e in examples]
    answerable = np.array([each.is_answerable for each in examples])
    # Across languages no word is met, though the answer may be there.
    answered = regress(overall, answerable, [n for n in overall[0] if english or n != "unmet"])
    chances = np.concatenate([answered.predict(each) for each in overall])
    threshold = round(float(np.quantile(chances[~answerable], DECLINED_SHARE)), 4)
    return AnswerWeights(passage=passage, answered=answered, threshold=threshold)


def is_right(example: Example, weights: AnswerWeights) -> bool:
    chances = weights.passage.predict(example.listed.signs)
    if weights.answered.predict(example.listed.overall_signs(chances))[0] < weights.threshold:
        return not example.is_answerable
    return any(example.holds[at] for at in np.argsort(-chances)[:FIRST_CITATIONS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--multilingual", action="store_true")
    options = parser.parse_args()
    english = not options.multilingual
    decisions = [each for each in decisions_in([options.folder]) if each.id not in SET_ASIDE]
    with tempfile.TemporaryDirectory() as scratch:
        examples = [e for d in decisions for e in examples_of(d, Path(scratch, d.id), english)]
    path = WEIGHTS_FOLDER / weights_name(english)
    path.write_text(fit(examples, english).model_dump_json() + "\n", encoding="utf-8")
    marks: dict[tuple[str, bool], list[bool]] = {}
    for example in examples:
        weights = fit([e for e in examples if e.decision is not example.decision], english)
        kind = (example.decision.group, example.is_answerable)
        marks.setdefault(kind, []).append(is_right(example, weights))
    for (group, is_answerable), right in sorted(marks.items()):
        print(f"{group}: {'found' if is_answerable else 'declined'} {sum(right)} of {len(right)}")


if __name__ == "__main__":
    main()
