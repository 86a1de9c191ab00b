"""Whether a document is on a subject that the wiki lacks, and where its new folder would hang."""

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.profile import VIEW_SHIFT, View
from goalgraph.judges.local.filing.fit import Fit
from goalgraph.judges.local.filing.terms import Rows

# In multiples of the closeness that an unrelated page may reach by chance.
FOR_UNKNOWN_WORDS = 1.3
"""How much closer its nearest page must be, if the wiki knows none of the document's words."""
ON_A_KNOWN_SUBJECT = 1.8

BEYOND_DOUBT = 0.5
"""The closeness of a page that shares the subject, whatever words it lacks."""
SIGNATURE_TERMS = 8
USUAL_INSIDE, RARE_OUTSIDE = 0.75, 0.2
"""The shares of a folder's pages, and of all others, that hold a term of its signature."""
LEAST_PAGES = 3
SAME_FIELD = 0.22
"""The mean cosine with the nearer half of a branch's pages."""


def new_folder_parent(fit: Fit) -> str | None:
    """None if an existing folder is on the document's subject."""
    best = fit.atlas.folders[int(fit.chances.argmax())]
    if not _is_new_subject(fit, best):
        return None
    sorted_areas = set(map(paths.parent, fit.atlas.folders))
    nearest_first = (path for path in paths.levels(best)[:0:-1] if path in sorted_areas)
    return next((path for path in nearest_first if _is_same_field(fit, path)), paths.ROOT)


def _is_new_subject(fit: Fit, best: str) -> bool:
    nearness = fit.closeness.max() / fit.on_subject
    unknown = fit.atlas.terms.unknown_share(fit.document)
    if nearness < min(1 + FOR_UNKNOWN_WORDS * unknown, ON_A_KNOWN_SUBJECT):
        return True
    is_in_doubt = fit.closeness.max() < BEYOND_DOUBT
    return is_in_doubt and _is_beside_the_subject(fit, fit.atlas.rows_in(best))


def _is_beside_the_subject(fit: Fit, rows: Rows) -> bool:
    """It has none of the words that mark the folder's pages, nor they most of its title's."""
    if len(rows) < LEAST_PAGES:
        return False
    atlas, own = fit.atlas, fit.document.counts[:, 0]
    held = np.concatenate([atlas.pages[row].counts[:, 0] for row in rows])
    ids, holders = np.unique(held[held >> VIEW_SHIFT == View.BODY], return_counts=True)
    inside = holders / len(rows)
    outside = (atlas.terms.holders(ids) - holders) / max(len(atlas.pages) - len(rows), 1)
    marking = np.flatnonzero((inside >= USUAL_INSIDE) & (outside < RARE_OUTSIDE))
    signature = ids[marking[np.argsort((outside - inside)[marking])[:SIGNATURE_TERMS]]]
    title = own[own >> VIEW_SHIFT == View.TITLE] & ((1 << VIEW_SHIFT) - 1)  # as ids of the body
    rarity = atlas.terms.rarity(title)
    is_titled_alike = 2 * rarity[np.isin(title, ids)].sum() >= rarity.sum()
    return bool(len(signature) and not np.isin(signature, own).any() and not is_titled_alike)


def _is_same_field(fit: Fit, path: str) -> bool:
    rows = fit.embedded_among(fit.atlas.rows_under(path))
    cosines = np.sort(fit.cosines[rows])[::-1][: max(LEAST_PAGES, len(rows) // 2)]
    return bool(len(rows) and cosines.mean() >= SAME_FIELD)
