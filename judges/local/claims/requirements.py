"""Rules on the constraints that have no figure: "runs on Linux", "no subscription"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from goalgraph.domain.goals.claims import ClaimOpinion, Status
from goalgraph.domain.words import numbers
from goalgraph.judges.local.claims.cues import cue, is_negative, key_terms
from goalgraph.judges.local.claims.inference import as_hypothesis, coverage, verdicts
from goalgraph.judges.local.claims.plain_evidence import by_form, by_row, is_asserted
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement

MOST_INFERENCES = 8
LEAST_NEARNESS = 0.4
NEAR_WEIGHT = 0.5
SURE_MET = 0.68
SURE_MET_IN_ITS_WORDS = 0.5
"""Where the statement has all of the constraint's words."""
SURE_BROKEN = 0.85
"""A wrong "broken" throws an option out, so it takes more."""
TO_THE_POINT = 0.6
SHORT_WORDS = 9
SIMPLE_WORDS = 20

_ASIDE = re.compile(
    r",? (?:which|because|when|so(?= \w+ \w+ )|and (?=it\b|they\b|you\b|we\b|I\b|there\b))"
    r"|, and | [-–—]+ "
)


@dataclass(frozen=True)
class Bearing:
    """A statement that may bear on a constraint."""

    statement: Statement
    constraint: str
    likeness: float

    @cached_property
    def wanted(self) -> str:
        """The constraint, less what goes without saying."""
        if cue("by_others").occurs(self.statement.text):
            return self.constraint
        return " ".join(cue("by_itself").removed_from(self.constraint).split())

    @cached_property
    def premise(self) -> str:
        """The part of the statement that speaks of the constraint."""
        text = self.statement.text
        best = max(_ASIDE.split(text), key=lambda part: coverage(part, self.wanted)).strip()
        is_enough = 0 < coverage(best, self.wanted) == coverage(text, self.wanted)
        return f"{best[0].upper()}{best[1:].rstrip('.')}." if is_enough else text

    @cached_property
    def nearness(self) -> float:
        shared = coverage(self.statement.text, self.wanted)
        return min(max(shared, shared / 2 + self.likeness), 1)

    def status(self, broken: float, met: float) -> Status | None:
        premise, constraint = self.premise, self.wanted
        if not set(numbers(constraint)) <= set(numbers(premise)):
            return None  # the model cannot compare figures
        shared, length = coverage(premise, constraint), len(premise.split())
        if met > broken:
            # One of "Android and Windows" is not both.
            parts = constraint.split(" and ")
            lacks_a_part = len(parts) > 1 and not all(coverage(premise, part) for part in parts)
            # "Phone app: web page only" has the words, and denies them.
            is_in_its_words = shared == 1 and not self.statement.label
            if is_negative(premise) != is_negative(constraint) and not is_negative(constraint):
                is_in_its_words, met = False, met - 0.1  # "no tray icon on Linux"
            is_sure = met >= (SURE_MET_IN_ITS_WORDS if is_in_its_words else SURE_MET)
            is_to_the_point = self.nearness >= TO_THE_POINT or length <= SHORT_WORDS or met > 0.9
            return "met" if is_sure and is_to_the_point and not lacks_a_part else None
        is_short = length <= SHORT_WORDS
        if is_negative(constraint):
            is_of_it = (
                self.statement.label
                or re.match(r"(?:Its?|They|You|We|An?|There)\b", premise)
                or (is_short and shared == 1)
            )
            says_so = bool(is_of_it) and cue("having").occurs(self.statement.text)
        else:
            says_so = cue("negators", "excluding").occurs(premise) or broken > 0.92
        is_to_the_point = (is_short and self.likeness >= 0.4) or (
            shared >= 0.5 and length <= SIMPLE_WORDS
        )
        is_sure = broken >= SURE_BROKEN and self.statement.sureness >= IN_SECTION
        return "broken" if is_sure and says_so and is_to_the_point else None


def requirement_claims(
    statements: Sequence[Statement],
    likeness: dict[tuple[str, str], float],
    constraints: Sequence[str],
    reading: Reading,
) -> Iterator[ClaimOpinion]:
    """`likeness` has the cosine of a statement's text and a constraint, where it is known."""
    near: list[Bearing] = []
    settled: set[tuple[str, str]] = set()
    for constraint in constraints:
        in_rows = by_row(statements, constraint)
        for statement in (s for s in statements if not s.is_foil):
            bearing = Bearing(statement, constraint, likeness.get((statement.text, constraint), 0))
            if status := in_rows.get(id(statement)) or by_form(statement, constraint, reading):
                settled.add((statement.option.name, constraint))
                yield statement.claim(constraint=constraint, status=status)
            elif bearing.nearness >= LEAST_NEARNESS:
                near.append(bearing)
    near = _in_turn([b for b in near if (b.statement.option.name, b.constraint) not in settled])
    asked = [b for b in near if reading.english and is_asserted(b.statement)][:MOST_INFERENCES]
    pairs = [(bearing.premise, as_hypothesis(bearing.wanted)) for bearing in asked]
    answers = verdicts("requirement", pairs, reading.models)
    for bearing, (broken, _, met) in zip(asked, answers, strict=True):
        if status := bearing.status(broken, met):
            weight = round(max(broken, met), 2)
            yield bearing.statement.claim(
                constraint=bearing.constraint, status=status, weight=weight
            )
    for bearing in near:
        weight = round(NEAR_WEIGHT * bearing.nearness * bearing.statement.sureness, 2)
        yield bearing.statement.claim(constraint=bearing.constraint, weight=weight)


def _in_turn(near: list[Bearing]) -> list[Bearing]:
    """Each option's nearest statement on each constraint, then the second nearest, and so on."""
    turns: Counter[tuple[str, str]] = Counter()
    ranked = []
    for bearing in sorted(near, key=lambda b: (-b.nearness, len(key_terms(b.statement.text)))):
        option = bearing.statement.option
        turns[option.name, bearing.constraint] += 1
        turn = turns[option.name, bearing.constraint]
        ranked.append((bearing.nearness * option.confidence / turn**0.5, bearing))
    return [bearing for _, bearing in sorted(ranked, key=lambda pair: -pair[0])]
