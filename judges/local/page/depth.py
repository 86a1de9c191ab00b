"""How deeply a page covers each criterion, on the contract's scale from 0 to 1."""

import numpy as np

from goalgraph.judges.local.page.reading import Reading, contest
from goalgraph.judges.local.page.weights import Features, Floats, Scale

COVERED = 0.7
BEST_EXCERPTS = 3
FULL_PASSAGE = 300
NAMED = 0.6
NAMED_GAP = 0.12
"""A passage names a criterion whose wording it matches this well, and nearly as well as any."""
WITHOUT_FIGURES = 0.65
SECTION_BONUS = 1.5
SECTION_FIGURES = (1, 3)
"""Numbers in a passage: from a passing remark to several findings."""

CEILINGS = {0: 0.2, 150: 0.3, 300: 0.45, 550: 0.64, 650: 0.74, 1_500: 1.0}
"""The rubric, by characters written on a criterion: a name, a sentence, a paragraph, a section."""


def depth_features(reading: Reading) -> Features:
    count = len(reading.questions.criteria)
    best = min(BEST_EXCERPTS, round(reading.on_subject.sum()))
    fullness = np.minimum(reading.widths * reading.novelty / FULL_PASSAGE, 1)
    return {
        "affinity": np.sort(reading.affinity, axis=1)[:, -best:].mean(axis=1),
        "wording": reading.wording.max(axis=1),
        "passage": (reading.claims * reading.affinity * fullness).max(axis=1),
        "share": reading.claims / np.maximum(reading.claims.sum(axis=0), 1) @ reading.attention,
        "title": _lead(reading.questions.affinity(reading.title))[:, 0],
        "heading": _lead(reading.headings).max(axis=1),
        "figures": np.log1p(reading.claims @ reading.figures / 2),
        "closeness": np.full(count, reading.closeness),
        "generality": np.full(count, reading.generality),
        # The more passages there are, the better the best one matches by chance.
        "length": np.full(count, np.log(reading.widths @ reading.on_subject)),
        # Such a criterion looks close to every page about the goal.
        "restates_goal": reading.questions.overlaps,
    }


def ceilings(reading: Reading) -> Floats:
    """Likeness cannot tell naming a criterion from treating it, so the amount said sets a limit.

    Text counts double on a page that is about nothing else, and more still where it gives
    several figures under a heading of its own. It counts for less where it has no figure, or runs
    through several criteria.
    """
    bar = np.maximum(reading.wording.max(axis=0, initial=0) - NAMED_GAP, NAMED)
    named = np.maximum((reading.wording >= bar).sum(axis=0), 1)
    specific = np.where(reading.figures > 0, 1, WITHOUT_FIGURES) / np.sqrt(named)
    dense = np.interp(reading.figures, SECTION_FIGURES, (0, 1))
    headed = np.array([bool(excerpt.heading) for excerpt in reading.excerpts])
    own_section = SECTION_BONUS * contest(reading.headings) * headed * dense
    focus = 1 + np.maximum(own_section, (reading.claims @ reading.attention)[:, np.newaxis])
    written = (reading.claims * focus) @ (reading.widths * reading.novelty * specific)
    return np.asarray(np.interp(written, list(CEILINGS), list(CEILINGS.values())))


def depth_scores(reading: Reading, scale: Scale) -> Floats:
    predicted = np.sqrt(scale.model.predict(depth_features(reading)))
    anchors = (scale.mentioned_at, scale.covered_at, 1)
    scores = np.interp(predicted, anchors, (0.1, COVERED, 1), left=0)
    # Rounding down, so that no near miss becomes a tick.
    return np.asarray(np.floor(np.minimum(scores, ceilings(reading)) * 100 + 1e-6) / 100)


def _lead(affinity: Floats) -> Floats:
    """How much nearer each text is to a criterion than to the average one."""
    return np.asarray(affinity - affinity.sum(axis=0) / max(len(affinity), 1))
