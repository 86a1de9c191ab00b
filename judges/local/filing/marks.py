"""Marks a proposed place by what it holds."""

from dataclasses import dataclass

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.opinions import Home, Mark
from goalgraph.domain.filing.reader import Site
from goalgraph.domain.words import terms
from goalgraph.judges.local.filing.digest import ruling_kind
from goalgraph.judges.local.filing.fit import Fit
from goalgraph.judges.local.filing.kinds import PERSONAL, kind_of
from goalgraph.judges.local.filing.survey import Survey

SAME_SUBJECT = 0.6
"""As a share of the closeness of the wiki's closest page."""
BEYOND_CHANCE = 3
"""Times the closeness that an unrelated page may reach."""
BESIDE_A_NEW_SUBJECT = 1.5
USABLE = 0.03
AS_GOOD = 0.4
"""Like `USABLE`, a share of the chance of the likeliest folder."""
APT_NAME = 0.3
"""The cosine from which a new folder's name suits the document."""
MIXED = 0.06
"""The likeness among a folder's pages, beyond the wiki's own, under which they share no subject."""
LEAST_PAGES_IN_A_BUCKET = 3


def mark(site: Site, home: Home, survey: Survey) -> Mark:
    if site.zone == "personal":
        if kind_of(survey.document) == PERSONAL:
            return Mark("○", "A personal note belongs in its writer's own space.")
        return Mark("×", "Shared content is lost in one person's own space.", "personal-area")
    if not site.exists:
        return _new_place(site, home, survey)
    if survey.fit is None:
        return Mark("○", "The wiki is empty, so its top is as good as any place.")
    return _Marker(survey.fit, home).existing(site)


def _new_place(site: Site, home: Home, survey: Survey) -> Mark:
    """There is no content to go by, so here alone a name counts."""
    base = site.levels[-1].path
    names = " ".join(paths.segments(site.path.removeprefix(base)))
    if base != paths.ROOT and survey.fit and not paths.is_below(home.path, base):
        held = _Marker(survey.fit, home).existing(Site(base, site.zone, site.levels))
        if held.verdict == "×":
            return Mark("×", f"It would be new, under {base}. {held.why}", held.reason)
    is_apt = (
        not set(terms(names)).isdisjoint(terms(survey.document.lead))
        or (base != paths.ROOT and not any(map(str.isalpha, names)))  # a year, or a version
        or survey.affinity(names) >= APT_NAME
    )
    if not is_apt:
        why = "It does not exist, and its name is not the document's subject."
        return Mark("×", why, "clear-misplacement")
    if home.is_new:
        return Mark("○", "Nothing in the wiki fits, and this new folder names the subject.")
    return Mark("△", "A new folder would do, but the wiki already has a place for this.")


def _is_flat(site: Site) -> bool:
    children = site.levels[-1].children
    return 2 * sum(child.descendants > 0 for child in children) < len(children)


@dataclass(frozen=True)
class _Marker:
    fit: Fit
    home: Home

    def existing(self, site: Site) -> Mark:
        path, fit = site.path, self.fit
        folder = next(level for level in paths.levels(path)[::-1] if level in fit.atlas.place)
        if folder != path:
            return self._below_a_page(site, folder)
        if path == self.home.path:
            return Mark("○", self._resembles(path))
        if path == paths.ROOT and self.home.is_new and _is_flat(site):
            return Mark("△", "The wiki is flat, though none of its pages is on this subject.")
        if self._is_catch_all(path):
            why = "A top-level bucket with no subject of its own would take anything."
            return Mark("×", why, "vague-catch-all")
        if paths.is_below(self.home.path, path) and not (self.home.is_new and path == paths.ROOT):
            return self._shallow(site)
        by_content = self._by_content(path)
        if kept_in := self._kind_is_kept_elsewhere(path, is_refused=by_content.verdict == "×"):
            why = f"The subject is right, but this wiki keeps this kind ({fit.kind}) in {kept_in}."
            return Mark("×", why, "axis-mismatch")
        return by_content

    def _by_content(self, path: str) -> Mark:
        fit, best = self.fit, self.fit.best_under(paths.ROOT)
        closest = fit.closest(fit.atlas.rows_under(path))
        # Where the subject is new, even the likeliest folder is only the least bad one.
        is_related = closest >= fit.on_subject * (BESIDE_A_NEW_SUBJECT if self.home.is_new else 1)
        if is_related and not self.home.is_new and fit.chance(path) >= AS_GOOD * best:
            return Mark("○", self._resembles(path))
        if is_related and fit.best_under(path) >= USABLE * best:
            return Mark("△", f"It holds related pages, such as “{fit.nearest_title(path)}”.")
        if self.home.path != paths.ROOT and paths.is_below(path, self.home.path):
            return self._narrower(path)
        why = f"Its pages are on other subjects; the nearest is “{fit.nearest_title(path)}”."
        return Mark("×", why, "clear-misplacement")

    def _below_a_page(self, site: Site, folder: str) -> Mark:
        path = site.path
        if path == self.home.path:
            return Mark("○", "The document is a part of this page's subject.")
        around = self._by_content(folder)
        if around.verdict == "×" and folder != self.home.path:
            return Mark("×", f"It is a page in {folder}. {around.why}", around.reason)
        if not site.levels[-1].body:
            return Mark("△", "It is in the right area, but has no text that may be read.")
        return self._narrower(path)

    def _narrower(self, path: str) -> Mark:
        """Doubt about depth is no reason to refuse a place."""
        closest = self.fit.closest(self.fit.atlas.rows_under(path))
        if closest >= max(self.fit.on_subject, self.fit.closeness.max() / 2):
            return Mark("△", "It is in the right area, though narrower than the document.")
        return Mark("×", "The area is right, but this place is plainly too narrow.", "too-deep")

    def _shallow(self, site: Site) -> Mark:
        if _is_flat(site) and site.path == paths.parent(self.home.path):
            return Mark("○", "One level shallow, which is fine in an area that is kept flat.")
        return Mark("△", "The area is right, but it sorts its pages into topic folders.")

    def _is_catch_all(self, path: str) -> bool:
        fit = self.fit
        share = 0 if self.home.is_new else fit.chance(path) / fit.best_under(paths.ROOT)
        if paths.depth(path) > 1 or share >= USABLE:
            return False
        if path == paths.ROOT:
            return True
        rows = fit.embedded_among(fit.atlas.rows_in(path))
        if len(rows) < LEAST_PAGES_IN_A_BUCKET or paths.is_below(self.home.path, path):
            return False
        vectors = fit.centred[rows]
        pairs = len(rows) * (len(rows) - 1)
        in_common = (np.square(vectors.sum(axis=0)).sum() - len(rows)) / pairs
        return in_common < MIXED and not ruling_kind(fit.atlas, path)

    def _kind_is_kept_elsewhere(self, path: str, *, is_refused: bool) -> str | None:
        """Where, if this place has the document's subject and not one page of its kind."""
        fit, atlas = self.fit, self.fit.atlas
        rows = atlas.rows_under(path)
        if not fit.kind or fit.kind in atlas.kinds_of(rows):
            return None
        # Pages of the document's own kind are close by their template. That sets a high bar for
        # refusing a place, but must not hide the right reason for one that is refused anyway.
        bar = max(fit.on_subject, SAME_SUBJECT * fit.closeness.max())
        if fit.closest(rows) < (min(bar, BEYOND_CHANCE * fit.on_subject) if is_refused else bar):
            return None
        likeliest = (atlas.folders[place] for place in np.argsort(-fit.chances)[:3])
        return next((other for other in likeliest if ruling_kind(atlas, other) == fit.kind), None)

    def _resembles(self, path: str) -> str:
        return f"Its pages match in subject and kind, such as “{self.fit.nearest_title(path)}”."
