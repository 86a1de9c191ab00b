"""Rules on the constraints that have no figure: "runs on Linux", "no subscription"."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from goalgraph.domain.goals.claims import ClaimOpinion, Status
from goalgraph.domain.words import numbers
from goalgraph.judges.local.claims.cues import cue, is_negative, key_terms
from goalgraph.judges.local.claims.inference import as_hypothesis, coverage, log_chances
from goalgraph.judges.local.claims.plain_evidence import by_form, by_row, is_asserted, mark
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.stances import GIST_CHARS
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement
from goalgraph.judges.local.claims.weights import Heads, heads
from goalgraph.judges.local.models import Vectors

LEAST_NEARNESS = 0.2
QUOTED_NEARNESS = 0.4
SURE: dict[Status, float] = {"met": 0.78, "broken": 0.85}
"""A wrong "broken" throws an option out, so it takes more."""
SURE_ON_A_LONG_PAGE = 0.88
LEAST_LEAN = 0.5
"""For a statement that is nothing like the constraint. A near one needs less."""
NEAR_WEIGHT = 0.1

_ASIDE = re.compile(
    r",? (?:which|because|when|so(?= \w+ \w+ )|and (?=it\b|they\b|you\b|we\b|I\b|there\b))"
    r"|, and | [-–—]+ "
)
_PAST = re.compile(r"\b(?:[a-z]+ed|had|was|were|did)(?:n['’]t)?\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|does|do|can|will)(?:n['’]t)?\b|['’]s\b")


@dataclass(frozen=True)
class Bearing:
    """A statement that may bear on a constraint."""

    statement: Statement
    constraint: str
    likeness: float
    by_form: Status | None

    @property
    def cell(self) -> tuple[str, str]:
        return self.statement.option.name, self.constraint

    @property
    def pair(self) -> tuple[str, str]:
        return self.premise, as_hypothesis(self.wanted)

    @cached_property
    def wanted(self) -> str:
        """The constraint, less what goes without saying."""
        if cue("by_others").occurs(self.statement.text):
            return self.constraint
        return " ".join(cue("by_itself").removed_from(self.constraint).split())

    @cached_property
    def premise(self) -> str:
        """The part of the statement that speaks of the constraint, with a word for a mark."""
        text, label = self.statement.text, self.statement.label
        if label and (is_ticked := mark(self.statement.value)) is not None:
            return f"{label.rstrip('?')}: {'yes' if is_ticked else 'no'}"
        best = max(_ASIDE.split(text), key=lambda part: coverage(part, self.wanted)).strip()
        is_enough = 0 < coverage(best, self.wanted) == coverage(text, self.wanted)
        return f"{best[0].upper()}{best[1:].rstrip('.')}." if is_enough else text

    @cached_property
    def nearness(self) -> float:
        shared = coverage(self.statement.text, self.wanted)
        return min(max(shared, shared / 2 + self.likeness), 1)

    @property
    def lacks_a_part(self) -> bool:
        """One of "Android and Windows" is not both."""
        parts = self.wanted.split(" and ")
        return len(parts) > 1 and not all(coverage(self.premise, part) for part in parts)

    @property
    def is_only_headed(self) -> bool:
        """The words are in a cell's label alone: "Phone app: web page only"."""
        label, value = self.statement.label, self.statement.value
        adds_nothing = value.isdigit() or not coverage(value, self.wanted)
        return mark(value) is None and coverage(label, self.wanted) > 0 and adds_nothing

    @property
    def may_be_past(self) -> bool:
        """ "It lacked an app, but…" may go on to tell of a change."""
        statement = self.statement
        goes_on = statement.span.end < statement.sentence.end - 1
        return goes_on and bool(_PAST.search(self.premise)) and not _PRESENT.search(self.premise)

    def may_be(self, status: Status) -> bool:
        # The model cannot compare figures.
        has_its_figures = set(numbers(self.wanted)) <= set(numbers(self.premise))
        if not (has_its_figures and is_asserted(self.statement)):
            return False
        if status == "met":
            return not (self.lacks_a_part or self.is_only_headed)
        # The model takes any denial for a denial of the constraint.
        shares_a_word = coverage(self.premise, self.wanted) > 0
        is_alike = self.likeness >= QUOTED_NEARNESS and not self.statement.label
        is_its_own = self.statement.sureness >= IN_SECTION
        return (shares_a_word or is_alike) and is_its_own and not self.may_be_past


def requirement_claims(
    statements: Sequence[Statement],
    embedded: Sequence[Statement],
    constraints: Sequence[str],
    reading: Reading,
) -> Iterator[ClaimOpinion]:
    """Of the statements that are not `embedded`, only the words are compared."""
    found = bearings(statements, embedded, constraints, reading)
    for bearing in found:
        if bearing.by_form:
            yield bearing.statement.claim(constraint=bearing.constraint, status=bearing.by_form)
        elif bearing.nearness >= QUOTED_NEARNESS:
            weight = round(NEAR_WEIGHT * bearing.nearness * bearing.statement.sureness, 2)
            yield bearing.statement.claim(constraint=bearing.constraint, weight=weight)
    if not (asked := shortlist(found, reading)):
        return
    chances = heads()["bearing"].predict(features(asked, reading, heads()))
    for bearing, (broken, _, met) in zip(asked, chances.tolist(), strict=True):
        status: Status = "met" if met > broken else "broken"
        is_sure = max(met, broken) >= (SURE[status] if reading.is_short else SURE_ON_A_LONG_PAGE)
        if is_sure and bearing.may_be(status) and reading.english:
            weight = round(max(met, broken), 2)
            yield bearing.statement.claim(
                constraint=bearing.constraint, status=status, weight=weight
            )
        elif (weight := round(abs(met - broken), 2)) > LEAST_LEAN - bearing.nearness / 2:
            yield bearing.statement.claim(
                constraint=bearing.constraint, leaning=status, weight=weight
            )


def bearings(
    statements: Sequence[Statement],
    embedded: Sequence[Statement],
    constraints: Sequence[str],
    reading: Reading,
) -> list[Bearing]:
    pairs = [(s.text[:GIST_CHARS], constraint) for s in embedded for constraint in constraints]
    likeness = dict(zip(pairs, reading.likeness_in_pairs(pairs).tolist(), strict=True))
    found = []
    for constraint in constraints:
        in_rows = by_row(statements, constraint)
        for statement in (s for s in statements if not s.is_foil):
            status = in_rows.get(id(statement)) or by_form(statement, constraint, reading)
            like = likeness.get((statement.text[:GIST_CHARS], constraint), 0)
            found.append(Bearing(statement, constraint, like, status))
    return [bearing for bearing in found if bearing.by_form or bearing.nearness >= LEAST_NEARNESS]


def shortlist(found: Sequence[Bearing], reading: Reading) -> list[Bearing]:
    """Each open cell's nearest statement, then its second nearest, while there is time to read."""
    settled = {bearing.cell for bearing in found if bearing.by_form}
    usable = [b for b in found if b.cell not in settled]
    turns: Counter[tuple[str, str]] = Counter()
    ranked = []
    for bearing in sorted(usable, key=lambda b: (-b.nearness, len(key_terms(b.statement.text)))):
        turns[bearing.cell] += 1
        promise = bearing.nearness * bearing.statement.option.confidence
        ranked.append((promise / turns[bearing.cell] ** 0.5, bearing))
    ranked.sort(key=lambda pair: -pair[0])
    return [bearing for _, bearing in ranked[: reading.most_inferences]]


def features(asked: Sequence[Bearing], reading: Reading, fitted: Heads) -> Vectors:
    inferred = log_chances(fitted["requirement"], [bearing.pair for bearing in asked], reading)
    rows = []
    for bearing, (broken, neither, met) in zip(asked, inferred, strict=True):
        statement, premise, wanted = bearing.statement, bearing.premise, bearing.wanted
        shared = coverage(premise, wanted)
        agrees = 1 if is_negative(premise) == is_negative(wanted) else -1
        nearest = max(other.nearness for other in asked if other.cell == bearing.cell)
        rows.append(
            [
                broken - neither,
                met - neither,
                math.exp(broken),
                math.exp(met),
                shared,
                shared == 1,
                shared * agrees,
                bearing.likeness,
                bearing.likeness * agrees,
                bearing.nearness - nearest,
                is_negative(premise),
                is_negative(wanted),
                cue("excluding").occurs(premise),
                bool(statement.label),
                mark(statement.value) is not None,
                is_asserted(statement),
                statement.sureness,
                statement.is_shared,
                math.log1p(len(key_terms(premise))),
                reading.english,
            ]
        )
    return reading.by_length(rows)
