"""Rules on the constraints that limit a figure. A fitted head says which amount is meant."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goalgraph.domain.goals.claims import ClaimOpinion, Figure, Status
from goalgraph.domain.goals.figures import held_to, magnitude
from goalgraph.domain.quantities import COUNT, MONEY
from goalgraph.judges.local.claims.amounts import Stated
from goalgraph.judges.local.claims.cues import cue, key_terms
from goalgraph.judges.local.claims.figures import held_claim
from goalgraph.judges.local.claims.inference import log_chances
from goalgraph.judges.local.claims.limits import LimitRule, bound_of
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import IN_SECTION
from goalgraph.judges.local.claims.weights import Heads, heads
from goalgraph.judges.local.models import Vectors

SURE = 0.72
DOUBT = 0.4
LEAST_CHANCE = 0.05
NEAR = 0.2
"""As a power of ten."""
CROWDED = ("mass", "time", "length", "percent", "data")
"""A page has many weights and times, but tells few things in decibels."""
CONTEXT_CHARS = 70


@dataclass(frozen=True)
class Held:
    """An amount that may be what a limit is on."""

    stated: Stated
    rule: LimitRule

    @property
    def cell(self) -> tuple[str, str]:
        return self.stated.statement.option.name, self.rule.constraint

    @property
    def pair(self) -> tuple[str, str]:
        return self.stated.text, self.rule.said_of(self.stated.measure.quantity.written)

    @property
    def context(self) -> str:
        """The words that say what it is an amount of."""
        measure, label = self.stated.measure, self.stated.statement.label
        lead = measure.before if label in measure.before else f"{label}: {measure.before}"
        return f"{lead[-CONTEXT_CHARS:]}{measure.quantity.written}{measure.after[:CONTEXT_CHARS]}"

    @property
    def size(self) -> float:
        """As a power of ten, beside the limit."""
        found, limit = (
            magnitude(Figure(**m.amount)) for m in (self.stated.measure, self.rule.measure)
        )
        recurs = found.times_a_year and limit.times_a_year
        mine, edge = (m.low / (1 if recurs else m.times_a_year or 1) for m in (found, limit))
        return max(-1.5, min(math.log10(mine / edge), 1.5)) if mine > 0 < edge else 0.0

    @cached_property
    def is_plain(self) -> bool:
        own, found = self.rule.measure, self.stated.measure
        is_counted = own.quantity.dimension == COUNT
        if is_counted and own.quantity.unit != found.quantity.unit:
            return False
        is_same = (own.aspect and own.aspect == found.aspect) or own.other_terms & found.other_terms
        asked = key_terms(self.rule.constraint)
        return bool(is_same or is_counted) and self.stated.is_plainly(asked)

    @property
    def is_open_ended(self) -> bool:
        """ "Less than 25 kg" may lie on either side of 20 kg, and "up to" is no real range."""
        stated = self.stated
        bound, limit = bound_of(stated.measure), self.rule.limit(stated.lead)
        # "Needs at least 3 GB" is what it needs.
        if not bound or not limit or cue("requiring").occurs(stated.text):
            return False
        status = held_to(magnitude(Figure(**stated.measure.amount)), limit)
        if bound == "at_most" and limit.bound in ("above", "at_least") and status == "met":
            wants_proof = r"(?i)\b(?:real|actual|measured|in practice)"
            return bool(re.search(wants_proof, self.rule.constraint))
        is_same_way = (bound in ("below", "at_most")) == (limit.bound in ("below", "at_most"))
        return is_same_way != (status == "met")

    @property
    def is_comparable(self) -> bool:
        """A price for one head, or for no stated period, need not be what the limit is on."""
        found, limit = self.stated.measure.quantity, self.rule.measure.quantity
        if found.per_head and not (limit.per_head or self.rule.heads):
            return False
        lacks_a_period = limit.times_a_year and not (
            found.times_a_year or self.stated.term_in_years
        )
        return not (self.rule.is_money and lacks_a_period and abs(self.size) > NEAR)

    @property
    def is_fee(self) -> bool:
        aspect = self.rule.measure.aspect
        return self.stated.is_fee and bool(aspect and aspect.name == "price")


def limit_claims(
    amounts: Sequence[Stated], rules: Sequence[LimitRule], reading: Reading
) -> Iterator[ClaimOpinion]:
    found = suited(amounts, rules, reading)
    asked = shortlist(found, reading)
    for held in found:
        stated, limit = held.stated, held.rule.measure
        if held.is_fee:
            # A "fee" above the whole budget is something else, such as what an insurer pays.
            if stated.is_its_own and stated.measure.quantity.yearly[0] < limit.quantity.yearly[1]:
                yield held_claim(stated, held.rule, reading)
        elif stated.measure.aspect == limit.aspect and limit.quantity.dimension != COUNT:
            yield stated.statement.claim(constraint=held.rule.constraint, weight=LEAST_CHANCE)
    if asked:
        chances = heads()["limit"].predict(features(asked, reading, heads()))[:, 1].tolist()
        claims = [held_claim(held.stated, held.rule, reading) for held in asked]
        yield from _weighed([*map(_Weighed, asked, claims, chances)])


class _Weighed(NamedTuple):
    held: Held
    claim: ClaimOpinion
    chance: float

    @property
    def is_sure(self) -> bool:
        stated, rule = self.held.stated, self.held.rule
        # "Keys: 88" does not make them "88 weighted keys".
        lacks_a_word = not rule.bound and not rule.measure.other_terms <= key_terms(stated.text)
        is_partial = lacks_a_word and rule.measure.quantity.dimension == COUNT
        is_its_own = stated.statement.sureness >= IN_SECTION
        return (
            self.chance >= SURE and is_its_own and not (is_partial and outcome(self.claim) == "met")
        )

    def yields_to(self, other: "_Weighed") -> bool:
        """To a likelier row of its table, or to a fair doubt from a measurement or a total."""
        if other.held.cell != self.held.cell:
            return False
        if outcome(other.claim) == outcome(self.claim):  # "17 kg, or 15 kg without its battery"
            mine, theirs = self.held.stated, other.held.stated
            is_second = mine.statement is theirs.statement and len(theirs.lead) < len(mine.lead)
            return is_second and other.is_sure and not _is_founded(self.claim)
        labels = {each.held.stated.statement.label for each in (self, other)}
        if _is_founded(other.claim) and not _is_founded(self.claim):
            return other.chance >= DOUBT and not other.is_sure
        is_another_row = len(labels - {""}) == 2 and not _is_founded(self.claim)
        return is_another_row and other.chance > self.chance


def _is_founded(claim: ClaimOpinion) -> bool:
    return claim.basis == "measured" or bool(claim.figure and claim.figure.includes_fees)


def _weighed(found: Sequence[_Weighed]) -> Iterator[ClaimOpinion]:
    # "It claims 30 hours of battery, but we measured 17 hours" says only once what is measured.
    claimed = {(w.held.cell, w.claim.start): w.chance for w in found if w.claim.basis == "claimed"}
    found = [
        w._replace(chance=max(w.chance, claimed.get((w.held.cell, w.claim.start), 0)))
        if w.claim.basis == "measured"
        else w
        for w in found
    ]
    for each in found:
        held, claim, chance = each
        if any(map(each.yields_to, found)):
            continue
        if each.is_sure:
            yield claim
        elif chance > LEAST_CHANCE:
            yield held.stated.statement.claim(
                constraint=claim.constraint, leaning=outcome(claim), weight=round(chance, 2)
            )


def outcome(claim: ClaimOpinion) -> Status | None:
    figure, limit = claim.figure, claim.limit
    return claim.status or (held_to(magnitude(figure), limit) if figure and limit else None)


def suited(amounts: Sequence[Stated], rules: Sequence[LimitRule], reading: Reading) -> list[Held]:
    return [
        Held(stated, rule)
        for rule in rules
        for stated in amounts
        if rule.suits(stated.measure.quantity)
        and not stated.statement.is_foil
        and not stated.is_of_a_part(key_terms(f"{reading.brief.goal_text} {rule.constraint}"))
    ]


def shortlist(found: Sequence[Held], reading: Reading) -> list[Held]:
    """Those that could settle their limit, as many as there is time to read."""

    def promise(held: Held) -> float:
        found, own = held.stated.measure, held.rule.measure
        strange = len(found.other_terms - own.other_terms)
        likely = held.is_plain + (found.aspect == own.aspect) - abs(held.size) - strange / 10
        return likely + 2 * held.stated.statement.option.confidence

    usable = (h for h in found if h.stated.is_asserted and h.is_comparable)
    usable = (h for h in usable if not (h.is_fee or h.is_open_ended))
    return sorted(usable, key=promise, reverse=True)[: reading.most_inferences]


def features(asked: Sequence[Held], reading: Reading, fitted: Heads) -> Vectors:
    inferred = log_chances(fitted["figure"], [held.pair for held in asked], reading)
    likeness = reading.likeness_in_pairs([(held.context, held.rule.constraint) for held in asked])
    rows = []
    for held, own, like in zip(asked, inferred, likeness, strict=True):
        rivals = [place for place, other in enumerate(asked) if other.cell == held.cell]
        odds = inferred[rivals, 1] - inferred[rivals, 0]
        rows.append(
            [
                *_form_features(held, reading),
                own[1] - own[0],
                own[1] - own[0] - odds.max(),
                like,
                like - likeness[rivals].max(),
                math.log(len(rivals)),
                math.log(len(rivals)) * _may_be_a_part(held),
                abs(held.size) - min(abs(asked[place].size) for place in rivals),
                not held.is_plain and any(asked[place].is_plain for place in rivals),
            ]
        )
    return np.array(rows, np.float32)


def _may_be_a_part(held: Held) -> bool:
    """A price within the budget, to which the small print may add."""
    measure = held.stated.measure
    is_whole = cue("totals", "including").occurs(measure.before + measure.after)
    return held.rule.is_money and held.size < 0 and not is_whole


def _form_features(held: Held, reading: Reading) -> list[float]:
    stated, own = held.stated, held.rule.measure
    found, statement = stated.measure, stated.statement
    dimension, asked = own.quantity.dimension, key_terms(held.rule.constraint)
    recurs, limit_recurs = (bool(m.quantity.times_a_year) for m in (found, own))
    may_be_a_part = _may_be_a_part(held)
    return [
        held.is_plain,
        bool(own.aspect) and own.aspect == found.aspect and found.is_named,
        bool(own.aspect) and own.aspect != found.aspect and found.is_named,
        bool(own.other_terms & found.other_terms),
        bool(own.other_terms) and not own.other_terms & key_terms(stated.text),
        math.log1p(len(found.close_terms - asked)),
        math.log1p(len(found.other_terms - asked)),
        max(held.size, 0),
        min(held.size, 0),
        held.size == 0,
        dimension == MONEY,
        dimension in CROWDED,
        dimension == COUNT and own.quantity.unit == found.quantity.unit,
        dimension == COUNT and own.quantity.unit != found.quantity.unit,
        recurs and limit_recurs,
        recurs and not limit_recurs,
        limit_recurs and not recurs,
        found.quantity.per_head and not own.quantity.per_head,
        not found.quantity.unit and dimension == COUNT,
        bool(statement.label),
        statement.sureness,
        statement.is_shared,
        bool(re.search(r"(?i)\bit\b", found.before)),
        cue("totals").occurs(found.before + found.after),
        cue("measured").occurs(stated.text),
        may_be_a_part and reading.is_site_of([statement.option.name]),
        may_be_a_part and cue("totals", "including").occurs(held.rule.constraint),
        may_be_a_part and bool(cue("starting").closes(found.before)),
        not reading.english and not statement.label and not held.is_plain,
        bool(bound_of(found)),
        reading.english,
    ]
