"""How deeply a page covers each criterion, on the contract's scale from 0 to 1."""

import numpy as np

from goalgraph.domain.words import numbers
from goalgraph.judges.local.page.reading import CHANCE_AFFINITY, Reading
from goalgraph.judges.local.page.weights import Features, Floats, Scale

COVERED = 0.7
BEST_EXCERPTS = 3
MOST_NUMBERS = 4
"""Counted in one excerpt, so that a table of figures does not outweigh a section."""
CLEAR_LEAD = 0.15

CEILINGS = {0: 0.2, 150: 0.3, 300: 0.45, 550: 0.64, 650: 0.74, 1_500: 1.0}
"""The rubric, by characters written on a criterion: a name, a sentence, a paragraph, a section."""


def depth_features(reading: Reading) -> Features:
    questions = reading.questions
    count = len(questions.criteria)
    figures = [min(len(numbers(excerpt.body)), MOST_NUMBERS) for excerpt in reading.excerpts]
    overall = reading.affinity @ reading.attention
    runner_up = np.sort(overall)[:-1].max(initial=CHANCE_AFFINITY)
    return {
        "fit": np.sort(reading.fit, axis=1)[:, -BEST_EXCERPTS:].mean(axis=1),
        "wording": questions.wording(reading.embedded).max(axis=1),
        "share": reading.claims @ reading.attention,
        "lead": np.clip(overall - runner_up, 0, CLEAR_LEAD),
        "figures": np.log1p(reading.claims @ figures / 2),
        "page_on_goal": np.full(count, reading.gist @ questions.goal),
        # Such a criterion looks close to every page about the goal.
        "restates_goal": questions.criteria @ questions.goal,
        "multilingual": np.full(count, float(not reading.english)),
    }


def ceilings(reading: Reading) -> Floats:
    """Likeness cannot tell naming a criterion from treating it, so the amount said sets a limit.

    Text counts double on a page that is about nothing else.
    """
    written = reading.claims @ (reading.widths * reading.novelty)
    focus = 1 + reading.claims @ reading.attention
    return np.interp(written * focus, list(CEILINGS), list(CEILINGS.values()))


def depth_scores(reading: Reading, scale: Scale) -> Floats:
    predicted = scale.model.predict(depth_features(reading))
    anchors = (scale.mentioned_at, scale.covered_at, 1)
    scores = np.interp(predicted, anchors, (0.1, COVERED, 1), left=0)
    # Rounding down, so that no near miss becomes a tick.
    return np.floor(np.minimum(scores, ceilings(reading)) * 100 + 1e-6) / 100
