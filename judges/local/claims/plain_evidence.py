"""The rulings that need no model: a mark, a cell, a time of day, or the constraint's own words."""

import re
from collections.abc import Sequence

from goalgraph.domain.goals.claims import Status
from goalgraph.judges.layout import Span, width
from goalgraph.judges.local.claims.cues import cue, is_negative, key_terms, listed
from goalgraph.judges.local.claims.inference import coverage
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.statements import IN_SECTION, Statement

SIMPLE_WIDTH = 100
NOON = 12

_CLOCK = re.compile(
    r"(?i)(?<![\d$£€.,])(\d{1,2})(?:[:.h](\d\d))?\s?(am|pm|uhr|時|点)|(\d{1,2})[:h](\d\d)"
)
_PHRASE_BREAK = re.compile(r"[,，、:]| (?:and|und|et|y) ")


def is_asserted(statement: Statement) -> bool:
    return not cue("unreal").occurs(
        re.sub(r"(?i)\bif you(?: want| need|'re after)", "", statement.text)
    )


def mark(value: str) -> bool | None:
    """Whether a cell is a tick or a yes, or a cross or a no. None if it is neither."""
    if not cue("excluding", "unreal", "negators").occurs(value.partition("(")[2]) and not re.search(
        "[$£€]", value
    ):
        value = value.partition("(")[0]
    sign = value.strip()[:1]
    if sign and sign in listed("yes_marks") + listed("no_marks"):
        return sign in listed("yes_marks") if len(value.split()) == 1 else None
    answer = re.sub(
        r"(?i)^not (?:yet )?(?:supported|available|included|offered)$", "no", value.strip()
    )
    return True if cue("yes").is_all_of(answer) else False if cue("no").is_all_of(answer) else None


def by_form(statement: Statement, constraint: str, reading: Reading) -> Status | None:
    if (hours := _hours(constraint)) and cue("closing_time").occurs(constraint):
        status = _by_the_clock(statement.text, max(hours))
    elif not key_terms(statement.text) & key_terms(constraint):
        return None
    elif statement.label and (is_ticked := mark(statement.value)) is not None:
        status = _by_mark(statement.label, constraint, is_ticked=is_ticked)
    elif statement.label and is_negative(constraint) and re.match(r"[$£€][1-9]", statement.value):
        status = _by_mark(statement.label, constraint, is_ticked=True)  # "Exit fee: £150"
    elif statement.is_shared:
        return None
    else:
        status = _by_wording(statement.text, constraint, english=reading.english)
    is_its_own = statement.sureness >= IN_SECTION or status == "met"
    return status if status and is_its_own and is_asserted(statement) else None


def by_row(statements: Sequence[Statement], constraint: str) -> dict[int, Status]:
    """By `id`: a cell that has the wanted thing, and the cells beside it that have another."""
    if is_negative(constraint) or " and " in constraint:
        return {}
    rows: dict[tuple[Span | None, str], list[Statement]] = {}
    for cell in statements:
        if cell.label and mark(cell.value) is None and cell.sureness >= IN_SECTION:
            rows.setdefault((cell.heading, cell.label), []).append(cell)
    found: dict[int, Status] = {}
    for (_, label), cells in rows.items():
        wanted = key_terms(constraint) - key_terms(label)
        having = [cell for cell in cells if wanted and _lists(cell, wanted)]
        for cell in cells if having else ():
            is_another = not key_terms(cell.value) & wanted and re.match(r"[^\W\d]", cell.value)
            if cell in having or (is_another and not cue("putting_off").occurs(cell.value)):
                found[id(cell)] = _status(cell in having)
    return found


def _lists(cell: Statement, wanted: frozenset[str]) -> bool:
    """Whether an item of the cell is the wanted thing, or half of its words and no other."""
    items = [key_terms(item) for item in re.split(r"[,;/()]| and ", cell.value)]
    items = [item for item in items if item == wanted or not all(map(str.isdigit, item))]
    is_listed = any(item and item <= wanted and 2 * len(item) >= len(wanted) for item in items)
    return is_listed and not is_negative(cell.text) and is_asserted(cell)


def _by_mark(label: str, constraint: str, *, is_ticked: bool) -> Status | None:
    named, asked = (
        key_terms(re.sub(r"-free\b", "", label)),
        key_terms(re.sub(r"-free\b", "", constraint)),
    )
    has_it, is_wanted = is_ticked != is_negative(label), not is_negative(constraint)
    is_same = asked <= named and len(named - asked) <= 1
    # What has no sync at all has no encrypted sync.
    lacks_the_kind = named < asked and not has_it and not cue("alternatives").occurs(constraint)
    return _status(has_it == is_wanted) if named and (is_same or lacks_the_kind) else None


def _by_wording(text: str, constraint: str, *, english: bool) -> Status | None:
    asked, is_wanted = key_terms(constraint), not is_negative(constraint)
    phrases = _PHRASE_BREAK.split(text)
    if not english:
        whole = (phrase for phrase in phrases if coverage(phrase, constraint) == 1)
        phrase = next(whole, None) if width(text) <= SIMPLE_WIDTH else None
        # A word of what is unwanted does not show that it is there: "the fee is waived".
        is_told = phrase and (is_wanted or is_negative(phrase))
        return _status(is_negative(phrase) != is_wanted) if phrase and is_told else None
    last = key_terms(constraint.split()[-1])
    for phrase in (
        phrases if not re.search(r"(?i)^without|\bnot true|\bor\b", phrases[0] + constraint) else ()
    ):
        said = key_terms(phrase)
        if is_negative(phrase) and last and last <= said <= asked and not is_wanted:
            return "met"  # "no browser" is no headless browser
        if last and last <= said <= asked and is_wanted and re.search(r"(?:is|'s|has) no ", phrase):
            return "broken"  # and "there is no pool" no swimming pool
        if said == asked and not cue("negators").occurs(text) and is_wanted and ":" not in text:
            return "met"
    return None


def _by_the_clock(text: str, wanted: float) -> Status | None:
    said = _hours(text)
    tells_the_end = len(said) == 2 or (len(said) == 1 and cue("closing_time").occurs(text))
    return _status(max(said) >= wanted) if tells_the_end and max(said) > NOON else None


def _hours(text: str) -> list[float]:
    found = []
    for spoken, past, half, hour, minute in _CLOCK.findall(text):
        hours = int(spoken or hour) + int(past or minute or 0) / 60
        found.append(hours % NOON + NOON if half.lower() == "pm" else hours)
    return found


def _status(is_met: bool) -> Status:
    return "met" if is_met else "broken"
