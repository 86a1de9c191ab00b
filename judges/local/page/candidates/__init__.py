"""The options for a goal that a page presents, with what it says of each."""

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.wrap_up.claims import Claim, attribute_claims
from goalgraph.domain.goals.wrap_up.constraints import read_constraints
from goalgraph.judges.local.choice import is_choice
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.page.candidates.attributes import fill_attributes
from goalgraph.judges.local.page.candidates.reading import Reading, named_options
from goalgraph.judges.local.page.candidates.remarks import remarks
from goalgraph.judges.local.page.candidates.roster import Roster
from goalgraph.judges.local.page.candidates.sides import pros_and_cons
from goalgraph.judges.local.page.candidates.structured import Entry, declared_entries
from goalgraph.judges.local.page.candidates.tables import tabled_entries

__all__ = ["find_candidates"]


def find_candidates(brief: Brief, page: Page, models: Models) -> list[Candidate]:
    kind = goal_kind(brief, models)
    has_options = kind in ("travel", "careers") or is_choice(brief.goal_text, kind)
    if not has_options and not named_options(brief.goal_text):
        return []
    reading = Reading(brief, page, kind, models)
    entries = [*declared_entries(page.structured), *tabled_entries(reading)]
    roster = Roster(reading, [entry.name for entry in entries])
    names = roster.names
    if not names:
        return []
    claims = _claims(reading, entries, roster)
    constraints = read_constraints(brief.goal_text, brief.constraints)
    candidates = []
    for name, own, attributes in zip(
        names, claims, fill_attributes(brief, kind, claims), strict=True
    ):
        pros, cons = pros_and_cons(own, constraints)
        candidates.append(Candidate(name=name, attributes=attributes, pros=pros, cons=cons))
    return candidates


def _claims(reading: Reading, entries: list[Entry], roster: Roster) -> list[list[Claim]]:
    """For each option what the page says of it, its tables and JSON-LD first."""
    claims: list[list[Claim]] = [[] for _ in roster.names]
    for entry in entries:
        if (place := roster.places.get(entry.name)) is not None:
            claims[place] += attribute_claims(entry.values, "")
            claims[place] += [Claim("pro", pro, pro, "", is_implied=True) for pro in entry.pros]
            claims[place] += [Claim("con", con, con, "", is_implied=True) for con in entry.cons]
    for place, claim in remarks(reading, roster.index, roster.page_subject):
        claims[place].append(claim)
    return claims
