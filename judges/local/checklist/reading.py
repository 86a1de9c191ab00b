"""Reads a goal's kind, subject, named options and details from its wording."""

import re
from dataclasses import dataclass

from goalgraph.domain.limits import MAX_GOAL_CHARS
from goalgraph.domain.words import words
from goalgraph.judges.local.checklist.library import Library
from goalgraph.judges.local.checklist.wording import gerund, plain

MAX_CLAUSE_CHARS = 300
"""The grammar's patterns only ever see this much, which bounds their time."""
MAX_CLAUSES = 40
MAX_SUBJECT_WORDS = 6
MAX_SUBJECT_BYTES = 48
"""In UTF-8, where a Han character weighs as much as the three letters that it is worth."""
MAX_OPTIONS = 4

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bSt)(?<!\be\.g)\.+(?: |$)|[!?;。¿¡]+| [-–—] |—")
_EDGES = " ,.:;-–()、'"


@dataclass(frozen=True)
class Reading:
    text: str
    request: str = ""
    """The clause that says what the person wants, less its lead-in."""
    kind: str | None = None
    subject: str = ""
    place: str = ""
    options: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    """Constraints stated inside the goal, in the user's words."""


def read_goal(goal_text: str, library: Library) -> Reading:
    lines = [plain(line) for line in goal_text[:MAX_GOAL_CHARS].splitlines()]
    text = " ".join(lines).strip()
    clauses = _clauses(lines, library)
    if not clauses:
        return Reading(text)
    asked = max(clauses, key=lambda clause: _request_strength(clause, library))
    request = _without_lead_in(asked, library)
    kind, subject = _kind_and_subject(request, library)
    options = _options([asked, *clauses], library)
    place = library.patterns["place"].search(text[: 2 * MAX_CLAUSE_CHARS])
    details = [
        match[0].strip(_EDGES)
        for clause in clauses
        for match in library.patterns["detail"].finditer(clause)
    ]
    return Reading(
        text=text,
        request=request,
        kind=kind,
        subject=subject,
        place=place["place"] if place else "",
        options=options,
        details=tuple(dict.fromkeys(details)),
    )


def _clauses(lines: list[str], library: Library) -> list[str]:
    sentences = [sentence for line in lines for sentence in _SENTENCE_END.split(line)]
    clauses = [
        clause.strip(_EDGES)[:MAX_CLAUSE_CHARS]
        for sentence in sentences
        for clause in library.patterns["clause_break"].split(sentence)
    ]
    distinct = list(dict.fromkeys(clause for clause in clauses if words(clause)))
    # In a long story the request stands at the start or at the end.
    half = MAX_CLAUSES // 2
    return distinct[:half] + distinct[half:][-half:]


def _request_strength(clause: str, library: Library) -> int:
    kind, subject = _kind_and_subject(_without_lead_in(clause, library), library)
    asks = library.patterns["asking"].search(clause) is not None
    return 2 * bool(subject) + 2 * (kind is not None) + asks


def _without_lead_in(clause: str, library: Library) -> str:
    return library.patterns["lead_in"].sub("", clause).strip(_EDGES)


def _kind_and_subject(request: str, library: Library) -> tuple[str | None, str]:
    for shape in library.shapes:
        if match := shape.pattern.match(request):
            return shape.result or None, _subject(match, library)
    return None, ""


def _subject(match: re.Match[str], library: Library) -> str:
    """A noun phrase from a shape's named groups, or nothing if it would not be a clean one."""
    parts = {name: text for name, text in match.groupdict().items() if text}
    if "verb" in parts:
        rest = _cut(parts.get("rest", ""), "activity_end", library)
        subject = _impersonal(f"{gerund(parts['verb'])} {rest}", library).strip()
    elif "phrase" in parts:
        subject = _impersonal(_cut(parts["phrase"], "activity_end", library), library)
    else:
        subject = _noun_phrase(parts.get("subject", ""), library)
    if subject and "event" in parts:
        subject = f"the {parts['event'].lower()} of {subject}"
    if subject and (second := _noun_phrase(parts.get("second", ""), library)):
        subject += library.phrases["and"] + second
    subject = library.patterns["loose_end"].sub("", subject)
    return subject if _is_clean(subject, library) else ""


def _noun_phrase(text: str, library: Library) -> str:
    bare = library.patterns["filler"].sub("", text.strip(_EDGES))
    return _cut(bare, "subject_end", library)


def _cut(text: str, ending: str, library: Library) -> str:
    return library.patterns[ending].split(text, maxsplit=1)[0].strip(_EDGES)


def _impersonal(text: str, library: Library) -> str:
    return library.patterns["possessive"].sub(library.phrases["possessive"], text)


def _is_clean(phrase: str, library: Library) -> bool:
    return (
        any(character.isalpha() for character in phrase)
        and len(phrase.encode()) <= MAX_SUBJECT_BYTES
        and len(phrase.split()) <= MAX_SUBJECT_WORDS
        and not library.patterns["not_a_subject"].search(phrase)
    )


def _options(clauses: list[str], library: Library) -> tuple[str, ...]:
    for clause in clauses:
        match = library.patterns["choice"].search(clause)
        listed = next((group for group in match.groups() if group), "") if match else ""
        parts = library.patterns["option_break"].split(_without_lead_in(listed, library))
        options = [_option(part, library) for part in parts]
        named = tuple(dict.fromkeys(option for option in options if _is_clean(option, library)))
        if len(named) > 1:
            return named[:MAX_OPTIONS]
    return ()


def _option(text: str, library: Library) -> str:
    text = library.patterns["option_lead"].sub("", text.strip(_EDGES))
    if "option_verb" in library.patterns and library.patterns["option_verb"].match(text):
        verb, _, rest = _cut(text, "activity_end", library).partition(" ")
        return _impersonal(f"{gerund(verb)} {rest}", library).strip()
    return _noun_phrase(text, library)
