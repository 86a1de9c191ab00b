"""How deeply a page covers each criterion, on the contract's scale from 0 to 1."""

import numpy as np

from goalgraph.judges.local.page.reading import Reading, best_few, cosines
from goalgraph.judges.local.page.weights import Features, Floats, Scale

SHARPNESS = 12
"""A sentence that fits a criterion better by 0.06 counts double."""
AMPLE_NEWS = 80
NEAR_SHARE = 0.5
"""A sentence is on a criterion if it fits at least this well, as against the best one."""
CEILINGS = {0: 0.2, 120: 0.35, 230: 0.7, 550: 1.0}
"""The rubric, by characters on a criterion: a name, a sentence, a paragraph, a section."""


def depth_features(reading: Reading) -> Features:
    on_goal = best_few(cosines(reading.with_goal[-1:], reading.in_context))
    attention = np.exp(SHARPNESS * reading.fit)
    return {
        "best_sentences": best_few(reading.fit),
        "wording": reading.page_wording,
        "across_languages": np.full(len(reading.queries), float(reading.across_languages)),
        "gist": reading.with_goal @ reading.gist,
        "figures": attention @ reading.figures / attention.sum(axis=1),
        "news": np.full(len(reading.queries), np.log1p(min(reading.news, AMPLE_NEWS))),
        # An overview is near the goal as a whole, and deep in nothing.
        "overview": np.repeat(on_goal, len(reading.queries)),
    }


def depth_scores(reading: Reading, scale: Scale) -> Floats:
    """For each criterion, and last for the goal."""
    # Likeness cannot tell naming a criterion from treating it, so the amount said sets a limit.
    near = reading.fit >= NEAR_SHARE * reading.fit.max(axis=1, keepdims=True)
    ceilings = np.interp(near @ reading.widths, list(CEILINGS), list(CEILINGS.values()))
    scores = np.minimum(scale.apply(depth_features(reading)), ceilings)
    # Rounding down, so that no near miss becomes a tick.
    return np.asarray(np.floor(scores * 100 + 1e-6) / 100)
