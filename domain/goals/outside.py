"""Turns what a person or another program changed in session.json into an event."""

from collections.abc import Mapping, Sequence
from typing import Any

from goalgraph.domain.goals import edits
from goalgraph.domain.goals.coverage import COVERING_SCORE, SOURCE_SCORE
from goalgraph.domain.goals.evaluation import Score
from goalgraph.domain.goals.events import EditedOutside, Event, PageEvaluated
from goalgraph.domain.goals.fold import Fold, Goal
from goalgraph.domain.goals.fold.judgement import by_fold
from goalgraph.domain.goals.fold.ledger import finding_key
from goalgraph.domain.goals.meaning import is_rewording
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.session import Candidate, Criterion, PageRecord, Session, Stored
from goalgraph.domain.text import fold
from goalgraph.domain.urls import page_key

_GOAL_FIELDS = ("goal_text", "constraints", "status", "started_at", "finished_at")
_PAGE_FIELDS = ("url", "title", "relevance", "confidence", "reasoning", "evaluated_at")


def outside_edit(
    folding: Fold,
    seen: Sequence[Event],
    file: Session,
    evaluations: Mapping[str, PageEvaluated],
    blank: EditedOutside,
) -> EditedOutside:
    """The event after which `seen` folds into `file`, made from `blank`.

    `evaluations` are those that other clients left, by `page_key`. First the checklist and the
    pages are compared, and only what those changes do not explain is stated outright. So a page
    that was deleted by hand takes its findings and ticks with it.
    """
    before = folding.goal(seen)
    listed = {page_key(page.url): page for page in reversed(file.pages)}
    removed = [page.record.url for key, page in before.pages.items() if key not in listed]
    added = [
        evaluations.get(key) or _evaluation_in(file, page)
        for page in file.pages
        if (key := page_key(page.url)) not in before.pages and listed[key] is page
    ]
    if len(added) == 1 and page_key(added[0].url) not in evaluations and not blank.is_first:
        added = [_credited_with_gains(added[0], before, file)]
    checklist, ids = _checklist_edit(before, file.criteria, blank)
    edit = blank.model_copy(
        update={
            "goal": _amendment(before.session, file, _GOAL_FIELDS, absent_is_change=True),
            "checklist": checklist,
            "removed_pages": removed,
            "added_pages": added,
        }
    )
    after = folding.goal([*seen, edit]) if edit.changes_anything else before
    amended_pages = {
        page.record.url: amendment
        for key, page in after.pages.items()
        if (amendment := _amendment(page.record, listed[key], _PAGE_FIELDS))
    }
    order = [page.url for page in file.pages]
    if list(after.pages) == list(dict.fromkeys(map(page_key, order))):
        order = []
    if amended_pages or order:
        edit = edit.model_copy(update={"amended_pages": amended_pages, "page_order": order})
        after = folding.goal([*seen, edit])
    if blank.is_first:  # what it lacks may have gone long ago, and it is to open as it is
        before = after
    rest = _findings_edit(before, after, file) | _candidates_edit(before, after, file)
    return edit.model_copy(update=rest | _coverage_edit(before, after, ids, edit))


def _amendment(
    old: Stored, new: Stored, fields: Sequence[str] = (), *, absent_is_change: bool = False
) -> edits.Amendment:
    """Clients drop the fields that they do not know, so one of ours that is absent stands."""
    old_keys, new_keys = old.model_extra or {}, new.model_extra or {}
    given = {k: v for k, v in new_keys.items() if k not in old_keys or old_keys[k] != v}
    for name in fields:
        is_stated = absent_is_change or name in new.model_fields_set
        if is_stated and getattr(new, name) != getattr(old, name):
            given[name] = getattr(new, name)
    return edits.Amendment(given=given, dropped=[key for key in old_keys if key not in new_keys])


def _evaluation_in(file: Session, page: PageRecord) -> PageEvaluated:
    """For a page that has no event: what the file credits it with."""
    findings = [
        finding.model_dump(include={"type", "text", "quote", "criterion"})
        for finding in file.findings
        if finding.source_url == page.url
    ]
    candidates = [
        {"name": candidate.name} | mention.model_dump(include={"attributes", "pros", "cons"})
        for candidate in file.candidates
        for mention in candidate.mentions
        if mention.source_url == page.url
    ]
    return PageEvaluated.of_record(page, findings=findings, candidates=candidates)


def _credited_with_gains(page: PageEvaluated, before: Goal, file: Session) -> PageEvaluated:
    """The sources and candidates that came with one page are its own, and go when it does."""
    was = {fold(criterion.text): criterion for criterion in before.session.criteria}
    scores = [
        Score(criterion=now.text, relevance=score)
        for now in file.criteria
        if (old := was.get(fold(now.text))) and (score := _least_score(old, now))
    ]
    known = {before.roster.group_of(candidate.name) for candidate in before.session.candidates}
    brought = [
        Candidate(**candidate.model_dump(include={"name", "attributes", "pros", "cons"}))
        for candidate in file.candidates
        if not candidate.mentions and before.roster.group_of(candidate.name) not in known
    ]
    gains = {"criteria_relevance": scores, "candidates": [*page.candidates, *brought]}
    return page if page.relevance == "low" else page.model_copy(update=gains)


def _least_score(old: Criterion, new: Criterion) -> float:
    """That a page must have had to move a criterion so."""
    if new.best_relevance > old.best_relevance:
        return min(new.best_relevance, 1.0)
    if new.sources <= old.sources:
        return 0.0
    return COVERING_SCORE if new.covered and not old.covered else SOURCE_SCORE


def _checklist_edit(
    goal: Goal, criteria: Sequence[Criterion], blank: EditedOutside
) -> tuple[edits.ChecklistEdit | None, dict[str, Criterion]]:
    """Also gives the file's criteria by id."""
    texts = {fold(criterion.text) for criterion in criteria}
    rows = {fold(row.text): row for row in goal.rows}
    unclaimed = {
        row.id: (row, shown)
        for row, shown in zip(goal.rows, goal.session.criteria, strict=True)
        if fold(row.text) not in texts
    }
    ids: dict[str, Criterion] = {}
    edited = []
    for criterion in {fold(c.text): c for c in criteria}.values():
        row = rows.get(fold(criterion.text))
        if row is None:
            earlier = (r for r, shown in unclaimed.values() if _goes_on_as(shown, criterion))
            if row := next(earlier, None):
                del unclaimed[row.id]
        row_id = row.id if row else edits.criterion_id(criterion.text, blank.seq)
        change = edits.CriterionEdit(id=row_id)
        if row is None or row.text != criterion.text:
            change.text = criterion.text
            change.scores = "kept" if row else "recalled" if blank.is_first else "reset"
        if "weight" in criterion.model_fields_set and criterion.weight != (
            row.weight if row else 1
        ):
            change.weight = criterion.weight
        if row and row.covered not in (None, criterion.covered) and criterion.by_person:
            change.covered = criterion.covered
        ids[change.id] = criterion
        if change != edits.CriterionEdit(id=change.id):
            edited.append(change)
    if not edited and list(ids) == [row.id for row in goal.rows]:
        return None, ids
    return edits.ChecklistEdit(removed=list(unclaimed), edited=edited, order=list(ids)), ids


def _goes_on_as(old: Criterion, new: Criterion) -> bool:
    """Whoever rewords a criterion by hand leaves its figures as they are."""
    if (old.best_relevance, old.sources) != (new.best_relevance, new.sources):
        return False
    return old.best_relevance > 0 or is_rewording(old.text, new.text)


def _coverage_edit(
    before: Goal, after: Goal, ids: dict[str, Criterion], edit: EditedOutside
) -> dict[str, Any]:
    was = dict(zip((row.id for row in before.rows), before.session.criteria, strict=True))
    stated = []
    for row, derived in zip(after.rows, after.session.criteria, strict=True):
        given = ids[row.id]
        statement = edits.StatedCoverage(id=row.id, keys=_amendment(derived, given))
        for name in ("covered", "best_relevance", "sources"):
            value = getattr(given, name)
            is_stale = value == getattr(was.get(row.id), name, None) and edit.removed_pages
            is_settled = name == "covered" and row.covered is not None
            if value != getattr(derived, name) and not (is_stale or is_settled):
                is_more = value > getattr(derived, name)
                (statement.at_least if is_more else statement.at_most)[name] = value
        if statement.at_least or statement.at_most or statement.keys:
            stated.append(statement)
    return {"coverage": stated}


def _findings_edit(before: Goal, after: Goal, file: Session) -> dict[str, Any]:
    was, derived, given = (
        {finding_key(finding.source_url, finding.text): finding for finding in session.findings}
        for session in (before.session, after.session, file)
    )
    amended = []
    for key, finding in derived.items():
        names = {"source_url": finding.source_url, "text": finding.text}
        if key in given:
            if fields := _amendment(finding, given[key], ("type", "text")):
                amended.append(edits.FindingAmended(**names, fields=fields))
        # One that only a removed page's twin had hidden was never there to be deleted.
        elif key in was or key[0] not in before.pages:
            amended.append(edits.FindingAmended(**names))
    added = [finding for key, finding in given.items() if key not in derived and key not in was]
    return {"added_findings": added, "amended_findings": amended}


def _candidates_edit(before: Goal, after: Goal, file: Session) -> dict[str, Any]:
    was = {before.roster.group_of(c.name): c for c in before.session.candidates}
    derived = {after.roster.group_of(c.name): c for c in after.session.candidates}
    listed = {after.roster.group_of(candidate.name) for candidate in file.candidates}
    missing = {group: candidate for group, candidate in derived.items() if group not in listed}
    options, amended = [], []
    for candidate in file.candidates:
        old = was.get(before.roster.group_of(candidate.name))
        now = derived.get(after.roster.group_of(candidate.name))
        if old is None and now is None and candidate.mentions:
            twins = (g for g, other in missing.items() if other.mentions == candidate.mentions)
            if twin := next(twins, None):
                old = now = missing.pop(twin)
        if old and (now is None or not (_is_renamed(old, candidate) or _differs(old, candidate))):
            continue  # whatever has become of it follows from the pages
        if now and _is_renamed(old or now, candidate):
            renamed = {"candidate": now.name, "names": [candidate.name]}
            options.append(edits.OptionCorrected(kind="rename", **renamed))
        if amendment := _candidate_amendment(old, now, candidate):
            amended.append(amendment)
    kept = {before.roster.group_of(candidate.name) for candidate in file.candidates}
    # One that only a deleted page had joined to another was never there to be deleted.
    options += [
        edits.OptionCorrected(kind="dismiss", candidate=candidate.name)
        for candidate in missing.values()
        if before.roster.group_of(candidate.name) not in kept
    ]
    return {"options": options, "amended_candidates": amended}


def _differs(old: Candidate, new: Candidate) -> bool:
    return _candidate_amendment(old, old, new) is not None


def _is_renamed(old: Candidate, new: Candidate) -> bool:
    """A client that knows no aliases may list one as a candidate beside its owner."""
    is_alias = name_key(new.name) in map(name_key, old.aliases) and new.mentions != old.mentions
    return new.name != old.name and not is_alias


def _candidate_amendment(
    was: Candidate | None, now: Candidate | None, given: Candidate
) -> edits.CandidateAmended | None:
    if now is None:
        return edits.CandidateAmended(added=given, is_new=True)
    was = was or now
    keys = _amendment(now, given)

    def gained(side: str) -> list[str]:
        known = by_fold([*getattr(was, side), *getattr(now, side)])
        return [text for text in getattr(given, side) if fold(text) not in known]

    def lost(side: str) -> list[str]:
        kept = by_fold(getattr(given, side))
        return [text for text in getattr(was, side) if fold(text) not in kept]

    attributes = {
        key: value
        for key, value in given.attributes.items()
        if all(key not in old or old[key] != value for old in (was.attributes, now.attributes))
    }
    amendment = edits.CandidateAmended(
        added=Candidate(
            **keys.given,
            name=now.name,
            attributes=attributes,
            pros=gained("pros"),
            cons=gained("cons"),
        )
    )
    if name_key(given.name) == name_key(now.name) or given.mentions == now.mentions:
        amendment.dropped_attributes = [k for k in was.attributes if k not in given.attributes]
        amendment.dropped_remarks = [*lost("pros"), *lost("cons")]
        amendment.dropped_keys = keys.dropped
    return (
        None if amendment == edits.CandidateAmended(added=Candidate(name=now.name)) else amendment
    )
