"""How deeply a page covers each criterion, on the contract's scale from 0 to 1."""

import numpy as np

from goalgraph.judges.local.page.reading import Reading
from goalgraph.judges.local.page.weights import Features, Floats, Scale

COVERED = 0.7
BEST_EXCERPTS = 3
NAMED = 0.6
NAMED_GAP = 0.12
"""A passage names a criterion whose wording it matches this well, and nearly as well as any."""
WITHOUT_FIGURES = 0.65

CEILINGS = {0: 0.2, 150: 0.3, 300: 0.45, 550: 0.64, 650: 0.74, 1_500: 1.0}
"""The rubric, by characters written on a criterion: a name, a sentence, a paragraph, a section."""


def depth_features(reading: Reading) -> Features:
    questions = reading.questions
    count = len(questions.criteria)
    best = min(BEST_EXCERPTS, round(reading.on_subject.sum()))
    in_title = questions.affinity(reading.title)[:, 0]
    return {
        "fit": np.sort(reading.fit, axis=1)[:, -best:].mean(axis=1),
        "wording": reading.wording.max(axis=1),
        "share": reading.claims / np.maximum(reading.claims.sum(axis=0), 1) @ reading.attention,
        "title": in_title - in_title.sum() / max(count, 1),
        "figures": np.log1p(reading.claims @ reading.figures / 2),
        "page_on_goal": np.full(count, reading.gist @ questions.goal),
        "generality": np.full(count, reading.generality),
        # Such a criterion looks close to every page about the goal.
        "restates_goal": questions.criteria @ questions.goal,
        "multilingual": np.full(count, float(not reading.english)),
    }


def ceilings(reading: Reading) -> Floats:
    """Likeness cannot tell naming a criterion from treating it, so the amount said sets a limit.

    Text counts double on a page that is about nothing else. It counts for less where it has no
    figure, or runs through several criteria.
    """
    bar = np.maximum(reading.wording.max(axis=0, initial=0) - NAMED_GAP, NAMED)
    named = np.maximum((reading.wording >= bar).sum(axis=0), 1)
    specific = np.where(reading.figures > 0, 1, WITHOUT_FIGURES) / np.sqrt(named)
    written = reading.claims @ (reading.widths * reading.novelty * specific)
    focus = 1 + reading.claims @ reading.attention
    return np.asarray(np.interp(written * focus, list(CEILINGS), list(CEILINGS.values())))


def depth_scores(reading: Reading, scale: Scale) -> Floats:
    predicted = scale.model.predict(depth_features(reading))
    anchors = (scale.mentioned_at, scale.covered_at, 1)
    scores = np.interp(predicted, anchors, (0.1, COVERED, 1), left=0)
    # Rounding down, so that no near miss becomes a tick.
    return np.asarray(np.floor(np.minimum(scores, ceilings(reading)) * 100 + 1e-6) / 100)
