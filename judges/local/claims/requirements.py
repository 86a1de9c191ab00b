"""Rules on the constraints that have no figure: "runs on Linux", "no subscription"."""

import re
from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.claims import ClaimOpinion, Status
from goalgraph.judges.layout import width
from goalgraph.judges.local.claims.cues import cue, is_negative, key_terms, listed
from goalgraph.judges.local.claims.inference import as_hypothesis, coverage, verdicts
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement

MOST_INFERENCES = 10
LEAST_NEARNESS = 0.3
SURE: dict[Status, float] = {"met": 0.8, "broken": 0.85}
SIMPLE_WIDTH = 100
NEAR_WEIGHT = 0.5

_CLOCK = re.compile(
    r"(?i)(?<![\d$£€.,])(\d{1,2})(?:[:.h](\d\d))?\s?(am|pm|uhr|時)|(\d{1,2})[:h](\d\d)"
)


def requirement_claims(
    statements: Sequence[Statement],
    likeness: dict[tuple[str, str], float],
    constraints: Sequence[str],
    reading: Reading,
) -> Iterator[ClaimOpinion]:
    """`likeness` has the cosine of a statement's text and a constraint, where it is known."""
    near: list[tuple[float, Statement, str]] = []
    for constraint in constraints:
        for statement in (s for s in statements if not s.is_foil):
            shared = coverage(statement.text, constraint)
            nearness = max(shared, (shared + 2 * likeness.get((statement.text, constraint), 0)) / 2)
            if status := _by_form(statement, constraint, reading):
                yield statement.claim(constraint=constraint, status=status)
            elif nearness >= LEAST_NEARNESS:
                near.append((min(nearness, 1) * statement.sureness, statement, constraint))
    near = _in_turn(near)
    asked = [(s, c) for _, s, c in near if reading.english and _is_asserted(s)][:MOST_INFERENCES]
    pairs = [(statement.text, as_hypothesis(constraint)) for statement, constraint in asked]
    answers = verdicts("requirement", pairs, reading.models)
    for (statement, constraint), (broken, _, met) in zip(asked, answers, strict=True):
        status, chance = ("met", met) if met > broken else ("broken", broken)
        if chance >= SURE[status] and not (
            status == "met" and _lacks_a_part(statement, constraint)
        ):
            yield statement.claim(constraint=constraint, status=status, weight=round(chance, 2))
    for nearness, statement, constraint in near:
        yield statement.claim(constraint=constraint, weight=round(NEAR_WEIGHT * nearness, 2))


def mark(value: str) -> bool | None:
    """Whether a cell is a tick or a yes, or a cross or a no. None if it is neither."""
    sign = value.strip()[:1]
    if sign and sign in listed("yes_marks") + listed("no_marks"):
        return sign in listed("yes_marks") if len(value.split()) == 1 else None
    answer = re.sub(r"(?i)^not (?:yet )?\w+$", "no", value.strip())
    return True if cue("yes").is_all_of(answer) else False if cue("no").is_all_of(answer) else None


def _by_form(statement: Statement, constraint: str, reading: Reading) -> Status | None:
    """What needs no model: a mark, a time of day, or, outside English, the very words."""
    if not _is_asserted(statement):
        return None
    if (hours := _hours(constraint)) and cue("closing_time").occurs(constraint):
        said = _hours(statement.text)
        tells_the_end = len(said) == 2 or (
            len(said) == 1 and cue("closing_time").occurs(statement.text)
        )
        return _status(max(said) >= max(hours)) if tells_the_end and max(said) > 12 else None
    wanted = not is_negative(constraint)
    if statement.label and (is_ticked := mark(statement.value)) is not None:
        label, asked = key_terms(statement.label) - {"free"}, key_terms(constraint)
        has_it = is_ticked != is_negative(statement.label)
        is_a_part = label and label < asked and " and " in constraint and wanted and not has_it
        is_same = asked and asked <= label | {"free"} and len(label - asked) <= 1 and label
        return _status(has_it == wanted) if is_same or is_a_part else None
    is_simple = width(statement.text) <= SIMPLE_WIDTH and coverage(statement.text, constraint) == 1
    if reading.english or not is_simple:
        return None
    parts = re.split(r"[,，、]| (?:und|et|y) ", statement.text)
    part = next((part for part in parts if coverage(part, constraint) == 1), None)
    return _status(is_negative(part) != wanted) if part else None


def _is_asserted(statement: Statement) -> bool:
    return statement.sureness >= IN_SECTION and not cue("unreal").occurs(statement.text)


def _lacks_a_part(statement: Statement, constraint: str) -> bool:
    """One of "Android and Windows" is not both."""
    parts = constraint.split(" and ")
    return len(parts) > 1 and not all(coverage(statement.text, part) for part in parts)


def _in_turn(near: list[tuple[float, Statement, str]]) -> list[tuple[float, Statement, str]]:
    """Each option's nearest statement on each constraint, then the second nearest, and so on."""
    turns: dict[tuple[str, str], int] = {}
    ranked = []
    for entry in sorted(near, key=lambda entry: -entry[0]):
        nearness, statement, constraint = entry
        turn = turns[statement.option.name, constraint] = (
            turns.get((statement.option.name, constraint), 0) + 1
        )
        ranked.append((nearness * statement.option.confidence / turn**0.5, entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: -pair[0])]


def _hours(text: str) -> list[float]:
    return [
        int(h or hour) % 12 + int(m or 0) / 60 + 12
        if half.lower() == "pm"
        else int(h or hour) + int(m or minute or 0) / 60
        for h, m, half, hour, minute in _CLOCK.findall(text)
    ]


def _status(is_met: bool) -> Status:
    return "met" if is_met else "broken"
