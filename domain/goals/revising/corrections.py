"""correct: the person's word on a criterion, a candidate or a claim."""

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.goals import edits
from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.corrections import Choice, Note, OwnRuling
from goalgraph.domain.goals.events import Corrected
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.given_opinion import locate
from goalgraph.domain.goals.matrix import weigh
from goalgraph.domain.goals.names import short_forms
from goalgraph.domain.goals.revising.finding import (
    Texts,
    candidate_named,
    not_among,
    page_at,
    row_named,
)
from goalgraph.domain.goals.revising.requests import CELL_KINDS, Correct
from goalgraph.domain.goals.wrap_up.unread import unread_entries
from goalgraph.domain.text import fold, one_line
from goalgraph.domain.words import words


def correct(goal: Goal, request: Correct, texts: Texts) -> Corrected:
    if request.add:
        return _added(goal, request, texts)
    name = request.candidate and candidate_named(request.candidate, goal)
    criterion = request.criterion and row_named(request.criterion, goal.rows).text
    said: edits.Correction
    match request.form:
        case "status":
            said = edits.Ruled(ruling=_ruling(goal, request, texts))
        case "dismiss" | "merge_into" | "rename":
            said = _regrouped(goal, request, name or "")
        case "choose":
            choice = Choice(candidate=name or "", note=request.note)
            said = edits.Chosen(choice=choice if request.choose else _other_choice(goal, name))
        case "claim":
            said = _claim_corrected(goal, request)
        case "quote":
            about = {"option": name, "criterion": criterion, "stance": request.stance}
            said = edits.Pinned(claim=_quoted(goal, request, texts).model_copy(update=about))
        case "note":
            said = _noted(goal, request, name, criterion)
        case _:
            said = _criterion_corrected(goal, request)
    return Corrected(correction=said)


def _added(goal: Goal, request: Correct, texts: Texts) -> Corrected:
    name = goal.roster.name_of(request.candidate or "") or one_line(request.candidate or "")
    aliases = request.aliases or []
    for alias in aliases:
        _check_free(alias, name, goal, "aliases")
    said = edits.OptionCorrected(kind="add", candidate=name, names=aliases)
    if not request.rejudge:
        return Corrected(correction=said)
    forms = ["".join(words(form)) for n in (name, *aliases) for form in (n, *short_forms(n))]

    def names_it(url: str, title: str | None) -> bool:
        letters = "".join(words(f"{title or ''} {texts.text(url) or ''}"))
        return any(form in letters for form in forms)

    pages = goal.session.pages
    return Corrected(
        correction=said, judge_again=[p.url for p in pages if names_it(p.url, p.title)]
    )


def _regrouped(goal: Goal, request: Correct, name: str) -> edits.OptionCorrected:
    if request.rename:
        _check_free(request.rename, name, goal, "rename")
        return edits.OptionCorrected(kind="rename", candidate=name, names=[request.rename])
    if request.merge_into:
        target = candidate_named(request.merge_into, goal, "merge_into")
        if target == name:
            raise InvalidInputError(f"input.merge_into: {name!r} is already that candidate.")
        return edits.OptionCorrected(kind="merge", candidate=name, names=[target])
    return edits.OptionCorrected(kind="dismiss", candidate=name)


def _check_free(new: str, name: str, goal: Goal, field: str) -> None:
    roster = goal.roster
    if roster.group_of(new) == roster.group_of(name):
        return
    if holder := roster.name_of(new):
        raise InvalidInputError(
            f"input.{field}: {new!r} is the candidate {holder!r}. If they are one, merge them."
        )
    if roster.group_of(new) in map(roster.group_of, roster.dismissed):
        raise InvalidInputError(
            f"input.{field}: {new!r} was dismissed. Add it again, and then merge them."
        )


def _other_choice(goal: Goal, name: str | None) -> Choice | None:
    choice = goal.session.corrections and goal.session.corrections.choice
    return choice if choice and choice.candidate != name else None


def _ruling(goal: Goal, request: Correct, texts: Texts) -> OwnRuling:
    assert request.status
    given = request.constraint or ""
    constraints = {fold(text): text for text in goal.session.constraints}
    if fold(given) not in constraints:  # the goal's own text may state a limit too
        constraints = {fold(text): text for text in weigh(goal.evidence).constraints}
    if fold(given) not in constraints:
        raise not_among("constraint", given, "a constraint", constraints.values())
    cited = _quoted(goal, request, texts) if request.quote else None
    return OwnRuling(
        candidate=candidate_named(request.candidate or "", goal),
        constraint=constraints[fold(given)],
        status=request.status,
        quote=cited.quote if cited else None,
        source_url=cited.source_url if cited else None,
    )


def _quoted(goal: Goal, request: Correct, texts: Texts) -> Claim:
    url = page_at(request.source_url or "", goal, "source_url").record.url
    text = texts.text(url) or ""
    if (span := locate(request.quote or "", text)) is None:
        raise InvalidInputError(
            f"input.quote: the stored text of {url} does not have these words. Copy them exactly."
        )
    start, end = span
    return Claim(quote=text[start:end], start=start, end=end, source_url=url, by_person=True)


def _claim_corrected(goal: Goal, request: Correct) -> edits.ClaimCorrected:
    wanted, url = request.claim or "", request.source_url
    pages = [page_at(url, goal, "source_url")] if url else goal.pages.values()
    found = (page.claim(wanted, goal.names) for page in pages)
    claim = next(filter(None, found), None) or next(
        (claim for claim in unread_entries(goal.evidence) if claim.id == wanted), None
    )
    if claim is None:
        raise InvalidInputError(
            f"input.claim: the goal has no claim {wanted!r}. `goalgraph claims` lists their ids."
        )
    cell = None
    for kind in CELL_KINDS:
        if subject := getattr(request, kind):
            same = [other for other in goal.evidence.claims if other.id == wanted] or [claim]
            here = [other for other in same if fold(getattr(other, kind) or "") == fold(subject)]
            if not here:
                raise InvalidInputError(f"input.{kind}: the claim is not about {subject!r}.")
            # Words that fill no other cell stay corrected wherever a later judge files them.
            claim, cell = here[0], (kind, subject) if len(here) < len(same) else None
    return edits.ClaimCorrected(
        source_url=claim.source_url,
        quote=claim.quote or claim.text or "",
        is_quoted=bool(claim.quote),
        option=claim.option,
        criterion=claim.criterion,
        stance=request.stance,
        cell=cell,
    )


def _noted(goal: Goal, request: Correct, name: str | None, criterion: str | None) -> edits.Noted:
    note = Note(text=request.note or "", candidate=name, criterion=criterion)
    notes = [note.text for note in goal.evidence.notes]
    if request.strike and note.text not in notes:
        raise not_among("note", note.text, "one of your notes", notes)
    return edits.Noted(note=note, is_struck=bool(request.strike))


def _criterion_corrected(goal: Goal, request: Correct) -> edits.ChecklistCorrected:
    row = row_named(request.criterion or "", goal.rows)
    edit = edits.ChecklistEdit()
    if request.covered is not None or request.weight is not None:
        edit.edited = [
            edits.CriterionEdit(id=row.id, covered=request.covered, weight=request.weight)
        ]
    if request.place:
        if request.place > len(goal.rows):
            raise InvalidInputError(f"input.place: should be from 1 to {len(goal.rows)}.")
        edit.order = [other.id for other in goal.rows if other is not row]
        edit.order.insert(request.place - 1, row.id)
    return edits.ChecklistCorrected(edit=edit)
