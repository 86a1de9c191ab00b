"""Puts the steps of reading claims in order."""

from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.claims import ClaimOpinion, Option
from goalgraph.domain.goals.figures import magnitude
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.choice import is_choice
from goalgraph.judges.local.claims.amounts import stated_amounts
from goalgraph.judges.local.claims.cues import key_terms
from goalgraph.judges.local.claims.figures import attribute_claims
from goalgraph.judges.local.claims.goal import named_options
from goalgraph.judges.local.claims.limit_rulings import limit_claims
from goalgraph.judges.local.claims.limits import by_kind
from goalgraph.judges.local.claims.options import find_names
from goalgraph.judges.local.claims.reading import SHORT_PAGE_CHARS, Reading
from goalgraph.judges.local.claims.requirements import requirement_claims
from goalgraph.judges.local.claims.spotting import NameIndex
from goalgraph.judges.local.claims.stances import (
    fitting_criteria,
    leans,
    stance_claims,
    worth_reading,
)
from goalgraph.judges.local.claims.statements import Statement, read_statements
from goalgraph.judges.local.goal_kind import goal_kind
from goalgraph.judges.local.models import Models

MOST_RULINGS = 24
MOST_FIGURES = 24
MOST_STANCES = 24
UNDESCRIBED = 0.6
"""What is left of the confidence in a name of which the page says nothing."""
MIDDLING_RATING = 0.72
RATING_SPREAD = 0.2
CLEAR_DIRECTION = 0.8
LEAST_LABEL_FIT = 0.45
"""Any two short labels are somewhat alike."""


def read_claims(
    brief: Brief, page: Page, models: Models
) -> tuple[list[Option], list[ClaimOpinion]]:
    kind = goal_kind(brief, models)
    is_open = is_choice(brief.goal_text, kind, has_constraints=bool(brief.constraints))
    if not is_open and not brief.own_options:
        return [], []
    reading = Reading(brief, page, models)
    names = find_names(reading, discover=is_open)
    statements = read_statements(reading, names)
    chosen = worth_reading(statements, reading)
    stances = sorted(stance_claims(chosen, reading), key=lambda claim: -claim.weight)
    claims = [*_facts(statements, chosen, reading), *stances[:MOST_STANCES]]
    dated = [claim.model_copy(update={"date": reading.date}) for claim in claims]
    described = {statement.option.name for statement in statements if not statement.is_shared}
    options = [
        name
        if name.name in described or name.confidence == 1
        else name.model_copy(update={"confidence": round(name.confidence * UNDESCRIBED, 2)})
        for name in names
        if name.confidence
    ]
    return options, dated


def known_names(brief: Brief, page: Page) -> NameIndex:
    """The options that the person has named. It runs no model.

    For a short page, those that other pages have named count too, by their first word as well.
    """
    known = [*brief.own_options, *named_options(brief.goal_text, tuple(brief.constraints))]
    if len(page.extracted_text) <= SHORT_PAGE_CHARS:
        known += [Option(name=name, aliases=name.split()[:1]) for name in brief.candidate_names]
    return NameIndex(known)


def _facts(
    statements: Sequence[Statement], chosen: Sequence[Statement], reading: Reading
) -> list[ClaimOpinion]:
    """Rulings and attributes, and for each constraint left open the quote that came nearest."""
    rules, worded = by_kind(reading.brief.goal_text, reading.brief.constraints)
    amounts = stated_amounts(statements, rules)
    bearing = [
        *limit_claims(amounts, rules, reading),
        *requirement_claims(statements, chosen, worded, reading),
    ]
    settling = [claim for claim in bearing if claim.status or claim.figure][:MOST_RULINGS]
    nearest = {(c.option, c.constraint): c for c in sorted(bearing, key=lambda c: c.weight)}
    for claim in settling:
        nearest.pop((claim.option, claim.constraint), None)
    limited = {(claim.start, claim.option, claim.value) for claim in settling}
    attributes = [
        claim
        for claim in attribute_claims(amounts, reading)
        if (claim.start, claim.option, claim.value) not in limited
    ]
    figures = _appraised([*settling, *attributes[:MOST_FIGURES]], reading)
    return [*figures, *list(nearest.values())[: MOST_RULINGS // 2]]


def _appraised(claims: list[ClaimOpinion], reading: Reading) -> Iterator[ClaimOpinion]:
    """Gives each figure its criterion and which way is better, and each rating its stance."""
    labels = {c.attribute: c.attribute.replace("_", " ") for c in claims if c.attribute}
    criteria = {
        label: criterion.text
        for criterion in reversed(reading.brief.criteria)
        for label in labels.values()
        if set() < key_terms(label) <= key_terms(criterion.text)
    } | fitting_criteria(list(labels.values()), reading, LEAST_LABEL_FIT)
    open_ended = {
        labels[c.attribute] for c in claims if c.attribute and c.figure and not c.figure.better
    }
    ends = [f"{end} {label}" for label in sorted(open_ended) for end in ("High", "Low")]
    tones = leans(ends if reading.page_is_english else [], reading)
    for claim in claims:
        if not (claim.attribute and claim.figure):
            yield claim
            continue
        label, figure = labels[claim.attribute], claim.figure
        gain = tones.get(f"High {label}", 0) - tones.get(f"Low {label}", 0)
        if not figure.better and abs(gain) >= CLEAR_DIRECTION:
            figure = figure.model_copy(update={"better": "higher" if gain > 0 else "lower"})
        changes: dict[str, object] = {"figure": figure, "criterion": criteria.get(label)}
        if magnitude(figure).kind.startswith("marks"):
            lean = (magnitude(figure).low - MIDDLING_RATING) / RATING_SPREAD
            stance = "for" if lean > 0 else "against"
            changes |= {
                "attribute": "rating",
                "stance": stance,
                "weight": round(min(abs(lean), 0.9), 2),
                "criterion": None,
            }
        yield claim.model_copy(update=changes)
