"""The words that may be put into a criterion. Each is a short phrase, checked before it is used."""

import re
from collections.abc import Mapping
from string import Formatter

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.domain.text import one_line
from goalgraph.judges.local.checklist.library import Library
from goalgraph.judges.local.checklist.matching import Match
from goalgraph.judges.local.checklist.reading import Reading
from goalgraph.judges.local.checklist.wording import capitalised, gerund, singular

MOST_WORDS = 10
MOST_NOUN_WORDS = 3
MOST_NOUN_BYTES = 27
MOST_SUBJECT_WORDS = 4

Slots = Mapping[str, str]


def filled(template: str, slots: Slots) -> str | None:
    """The template as a criterion, or None if it lacks a slot or would be a poor one."""
    needs = {name for _, name, _, _ in Formatter().parse(template) if name}
    if not needs <= slots.keys():
        return None
    for noun in (slots.get("noun", ""), ""):
        text = capitalised(one_line(template.format_map({**slots, "noun": noun})))
        if len(text.split()) <= MOST_WORDS and not (noun and _stutters(text, noun)):
            return None if criterion_fault(text) else text
    return None


def _stutters(text: str, noun: str) -> bool:
    """As in "strength training training plan"."""
    parts = [singular(word) for word in text.lower().split()]
    return any(parts.count(singular(word)) > 1 for word in noun.lower().split())


def stand_ins(kind: str, library: Library) -> dict[str, str]:
    slots = dict.fromkeys(("subject", "thing", "it"), library.kinds[kind].stand_in)
    return slots | {"noun": "", "place": library.phrases["place"]}


def goal_slots(reading: Reading, match: Match | None, kind: str, library: Library) -> Slots:
    subject, thing = ("", "") if reading.options else (reading.subject, reading.thing)
    head = short_noun(subject if reading.kind in {"learn", "child"} else thing, library)
    if match and reading.options:
        head = match.topic.name.replace("-", " ") if library.language == "en" else ""
    elif match and match.cue and not _extends(head, match.cue, match):
        head = _named_by_cue(match, reading, library) or head
    elif not (head or subject or reading.options) and library.language == "en":
        named = library.patterns["named_thing"].search(reading.request)
        head = short_noun(named["thing"], library) if named else ""
        subject = thing = f"{head} problems" if head and reading.kind == "remedy" else head
    noun = match.topic.noun if match and match.topic.noun is not None else None
    found = {
        "subject": _shortened(subject, thing, head),
        "thing": _shortened(thing, thing, head),
        "it": head,
        "noun": _as_modifier(head, library) if noun is None else noun,
        "place": reading.place or (head if reading.kind in {"travel", "move"} else ""),
    }
    if reading.options:
        *others, last = reading.options
        listed = library.phrases["comma"].join(others) + library.phrases["and"] + last
        found |= {"options": listed, "first": others[0], "second": reading.options[1]}
        if len(others) == 1:
            found["versus"] = f"{others[0]} versus {last}"
    if possessive := library.patterns.get("possessive"):
        found = {name: possessive.sub("your", value) for name, value in found.items()}
    return stand_ins(kind, library) | {name: value for name, value in found.items() if value}


def _shortened(subject: str, thing: str, head: str) -> str:
    """A long subject as its head noun, after the verb if it is an activity."""
    if len(subject.split()) <= MOST_SUBJECT_WORDS or not head:
        return subject
    verb, following = subject.split()[:2]
    if subject == thing:
        return subject if verb == "the" else head
    return f"{verb} the {head}" if following in {"a", "an", "the", "my", "our"} else subject


def short_noun(phrase: str, library: Library) -> str:
    """The head of a noun phrase with the words that name its sort; nothing for any other phrase."""
    if library.language != "en":
        return phrase if len(phrase.encode()) <= MOST_NOUN_BYTES else ""
    parts = library.patterns["descriptive"].sub("", phrase.removeprefix("the ")).split()
    if any(library.patterns[name].search(" ".join(parts)) for name in ("glue", "person")):
        return ""
    is_name = all(not part.islower() for part in parts)
    kept = parts if is_name or len(parts) <= MOST_NOUN_WORDS else parts[-2:]
    return " ".join(kept) if len(kept) <= MOST_NOUN_WORDS + 1 else ""


def _extends(head: str, cue: str, match: Match) -> bool:
    """A family's cue may be only part of the name: "salon" in "nail salon"."""
    return match.topic.is_family and len(head.split()) == 2 and head.lower().endswith(f" {cue}")


def _named_by_cue(match: Match, reading: Reading, library: Library) -> str:
    cue = match.cue
    if library.language != "en":
        return cue
    if gerund(cue) in match.topic.cues:
        return gerund(cue)
    typed = re.search(rf"\b{re.escape(cue)}\b", reading.text, re.IGNORECASE)
    # The user's capitals matter in a name, but not where they only open the sentence.
    if typed and not typed[0].islower() and (typed.start() or not typed[0][1:].islower()):
        cue = typed[0]
    return "" if library.patterns["glue"].search(cue) else cue


def _as_modifier(head: str, library: Library) -> str:
    """The form that stands before another noun: "bees" gives "bee", as in "bee housing"."""
    if library.language != "en" or not head or library.patterns["always_plural"].search(head):
        return head
    *rest, last = head.split()
    return " ".join([*rest, singular(last) if last.islower() else last])
