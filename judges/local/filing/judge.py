"""The local judge, behind the `FilingJudge` protocol."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.opinions import Choice, Grading, Home, Place
from goalgraph.domain.filing.reader import Reading, Site
from goalgraph.domain.filing.wiki import Entry
from goalgraph.domain.words import terms
from goalgraph.judges.filing import Case
from goalgraph.judges.local.filing.digest import digest, organization
from goalgraph.judges.local.filing.fit import Fit
from goalgraph.judges.local.filing.marks import AS_GOOD, USABLE, mark
from goalgraph.judges.local.filing.novelty import new_folder_parent
from goalgraph.judges.local.filing.survey import Survey
from goalgraph.judges.local.models import Models

RUNNERS_UP = 3


class LocalFilingJudge:
    """A child is as good as the best folder under it, so a vague parent hides nothing."""

    model_calls = 0

    def __init__(self, case: Case, models: Models) -> None:
        self._case = case
        self._survey = Survey(case, models)

    def shortlist(
        self, path: str, children: Sequence[Entry], beam: int, reference: str
    ) -> list[str]:
        fit, parent = self._survey.fit, self._new_under
        if fit is None or parent:
            return [child.path for child in children if child.path in paths.levels(parent or path)]
        promise = {child.path: _promise(fit, child.path) for child in children}
        return sorted(promise, key=lambda child: -promise[child])[:beam]

    def choose(self, node: Reading, shortlist: Sequence[Reading], reference: str) -> Choice:
        fit = self._survey.fit
        also = _likeliest(fit) if fit and fit.closeness.max() >= fit.on_subject else []
        if fit is None or self._new_under:
            if shortlist:
                return Choice("Its field is here.", move_to=shortlist[0].path, also=also)
            name = self._survey.document.title or "new"
            return Choice("No folder of the wiki is on this subject.", new_folder=name, also=also)
        best = max(shortlist, key=lambda child: fit.best_under(child.path), default=None)
        if best and fit.best_under(best.path) > fit.chance(node.path):
            return Choice(_resemblance(fit, best.path), move_to=best.path, also=also)
        if page := next((child for child in shortlist if _is_a_part_of(child, fit)), None):
            reason = f"It is a part of the subject of “{paths.last_name(page.path)}”."
            return Choice(reason, move_to=page.path, also=also)
        if node.path not in fit.atlas.place:
            return Choice("It is a part of this page's subject.", also=also)
        return Choice(_resemblance(fit, node.path), also=also)

    def grade(self, sites: Sequence[Site], home: Home, reference: str) -> Grading:
        survey, fit = self._survey, None if self._new_under else self._survey.fit
        atlas = survey.fit.atlas if survey.fit else None
        rivals = [
            place.path
            for place in (_likeliest(fit) if fit else ())
            if fit and fit.chance(place.path) >= AS_GOOD * fit.best_under(paths.ROOT)
        ]
        return Grading(
            digest=digest(self._case.body, survey.document, atlas),
            organization=organization(atlas),
            marks=[mark(site, home, survey) for site in sites],
            note=f"A close call between {' and '.join(rivals)}." if len(rivals) > 1 else "",
        )

    @cached_property
    def _new_under(self) -> str | None:
        fit = self._survey.fit
        return new_folder_parent(fit) if fit else None


def _promise(fit: Fit, child: str) -> float:
    """A page speaks for staying where it is, as strongly as it resembles the document."""
    if child in fit.atlas.place or child not in fit.atlas.row:
        return fit.best_under(child)
    likeness = fit.likeness[fit.atlas.row[child]] / max(fit.likeness.max(), 1e-6)
    return fit.chance(paths.parent(child)) * float(likeness)


def _is_a_part_of(page: Reading, fit: Fit) -> bool:
    """Whether the closest page is the parent topic, as "Kafka" is of "Tuning Kafka consumers"."""
    if not page.can_hold or page.children or fit.atlas.row.get(page.path) != fit.closeness.argmax():
        return False
    topic = set(terms(paths.last_name(page.path)))
    return bool(topic) and topic < set(terms(fit.document.title))


def _likeliest(fit: Fit) -> list[Place]:
    folders = (fit.atlas.folders[place] for place in np.argsort(-fit.chances)[:RUNNERS_UP])
    return [
        Place(path=path, reason=_case_for(fit, path))
        for path in folders
        if fit.closest(fit.atlas.rows_under(path)) >= fit.on_subject / 2
    ]


def _case_for(fit: Fit, path: str) -> str:
    """A runner-up may be far behind, and should not then sound like the home."""
    if fit.best_under(path) >= USABLE * fit.best_under(paths.ROOT):
        return _resemblance(fit, path)
    return f"A weak match; the nearest page here is “{fit.nearest_title(path)}”."


def _resemblance(fit: Fit, path: str) -> str:
    return f"It resembles the pages here, above all “{fit.nearest_title(path)}”."
