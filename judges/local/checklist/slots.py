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

WORDS_AIMED_AT = 8
MOST_WORDS = 10
MOST_NOUN_WORDS = 3
MOST_NOUN_BYTES = 27
MOST_SUBJECT_WORDS = 4
ASKING_ABOUT = frozenset({"debate", "decide", "effect", "explain", "history", "research"})
"""Kinds whose facets end in the subject, where an article can stand."""

Slots = Mapping[str, str]

_DETERMINER = re.compile(r"^(?:an?|the|my|our) ")
_NAME_AFTER_OF = re.compile(
    r"^(?:[a-z-]+ of (?:the )?(?=[A-Z])|(?:decline|rise|future|spread) of )"
)
_EVENT_OF = re.compile(r"^the ([\w-]+) of (.+)")
_LONG_OBJECT = re.compile(
    r"^(\w+ing(?: up)?) (?:an?|the|your) \S+ (?!(?:from|with|into|over|against) )(\S{4,} \S+)$"
)
_ENDS_WITH_ARTICLE = re.compile(r" (?:an?|the|my|our)(?: \S+){1,2}$")
_PLACE_AFTER_PREPOSITION = re.compile(r"\b(?:in|for|to|from|through|around|of) \{place\}")
_PLACE = re.compile(r"(?: (?:in|for|to|from|through))? ?\{place\}")
_HAS_A_SLOT = re.compile(r"\b(?:in|for|of|with|without|around|suit|to) a \{")
_A_BEFORE_VOWEL = re.compile(r"\ba(?= (?:[aeio]|8|1[18]\b))(?! one| eu)")


def filled(template: str, slots: Slots, aim: int = WORDS_AIMED_AT) -> str | None:
    """The template as a criterion, or None if it lacks a slot or would be a poor one."""
    needs = {name for _, name, _, _ in Formatter().parse(template) if name}
    if not needs <= slots.keys():
        return None
    if not slots.get("place"):
        template = _PLACE.sub("", template)
    if not _PLACE_AFTER_PREPOSITION.search(template):
        slots = {**slots, "place": slots.get("place", "").removeprefix("the ")}
    texts = [text for own in _ever_briefer(slots) if (text := _written(template, own))]
    for most in (aim, MOST_WORDS):
        for text in texts:
            if len(text.split()) <= most:
                return None if criterion_fault(text) else text
    return None


def _written(template: str, slots: Slots) -> str | None:
    noun = slots.get("noun", "")
    text = capitalised(one_line(template.format_map({**slots, "noun": noun})))
    text = _A_BEFORE_VOWEL.sub("an", text) if _HAS_A_SLOT.search(template) else text
    return None if noun and "{noun}" in template and _stutters(text, noun) else text


def _ever_briefer(slots: Slots) -> list[Slots]:
    """The slots as they are, then with the subject in fewer words, then with no noun as well."""
    brief = dict(slots)
    if subject := slots.get("subject"):
        subject = _EVENT_OF.sub(r"\2's \1", subject).replace("s's ", "s' ")
        brief["subject"] = _LONG_OBJECT.sub(r"\1 the \2", subject)
    return [slots, brief, {**brief, "noun": ""}]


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
    if reading.kind in {"learn", "child"} and subject != thing and thing:
        head = ""  # "riding bikes" names no thing that could stand before a noun
    if match and reading.options:
        head = match.topic.name.replace("-", " ") if library.language == "en" else ""
    elif match and match.cue:
        head = _named_by_cue(match, reading, library) or head
    if match and head and kind == "learn" != reading.kind:
        subject = thing = head
    # A product's name, such as "Kubernetes", says more than its topic's noun.
    is_named = " " not in head and head[:1].isupper() and head in reading.text[1:]
    noun = (
        match.topic.noun if match and not (is_named and match.topic.area == "computing") else None
    )
    brief = _shortened(subject, thing, head)
    found = {
        "subject": _with_article(brief, reading),
        "thing": thing,
        "it": head,
        "purpose": reading.purpose,
        "whole": reading.whole
        or (subject if brief != subject or (kind == "learn" and not head) else ""),
        "symptom": reading.symptom,
        "noun": _as_modifier(head, library) if noun is None else noun,
        "place": reading.place or (head if reading.kind in {"travel", "move"} else ""),
    }
    if reading.sides:
        names = ("old", "new") if reading.kind == "switch" else ("cause", "outcome")
        found |= dict(zip(names, reading.sides, strict=True))
    if reading.options:
        *others, last = options = _brief_options(reading.options, library)
        listed = library.phrases["comma"].join(others) + library.phrases["and"] + last
        found |= {"options": listed, "first": others[0], "second": options[1]}
        if len(others) == 1:
            found["versus"] = f"{others[0]} versus {last}"
    if possessive := library.patterns.get("possessive"):
        found = {name: possessive.sub("your", value) for name, value in found.items()}
    return stand_ins(kind, library) | {name: value for name, value in found.items() if value}


def _brief_options(options: tuple[str, ...], library: Library) -> tuple[str, ...]:
    """Long options by their starts, or their ends if those are alike: "a job at the school"."""
    if all(len(option.split()) <= MOST_SUBJECT_WORDS for option in options):
        return options
    starts = tuple(library.patterns["subject_end"].split(option)[0] for option in options)
    if len(set(starts)) == len(starts):
        return starts
    glue = library.patterns["glue"]
    ends = tuple(glue.split(option)[-1].strip() for option in options)
    are_distinct = all(ends) and len(set(ends)) == len(ends)
    have_articles = all(_ENDS_WITH_ARTICLE.search(option) for option in options)
    return tuple(f"the {end}" for end in ends) if are_distinct and have_articles else options


def _shortened(subject: str, thing: str, head: str) -> str:
    """A long activity as its verb and head noun."""
    if len(subject.split()) <= MOST_SUBJECT_WORDS or subject == thing or not head:
        return subject
    verb, following = subject.split()[:2]
    if not _DETERMINER.match(f"{following} ") or _NAME_AFTER_OF.match(_DETERMINER.sub("", thing)):
        return subject
    return f"{verb} {following if head == thing else 'the'} {head}"


def _with_article(subject: str, reading: Reading) -> str:
    """The user's article, without which "evidence on standing desk" would limp."""
    typed = re.search(rf"\b(?:an?|the) {re.escape(subject)}\b", reading.request)
    return typed[0] if subject and typed and reading.kind in ASKING_ABOUT else subject


def short_noun(phrase: str, library: Library) -> str:
    """The head of a noun phrase with the words that name its sort; nothing for any other phrase."""
    if library.language != "en":
        return phrase if len(phrase.encode()) <= MOST_NOUN_BYTES else ""
    first = _DETERMINER.sub("", phrase).partition(" and ")[0]
    first = _NAME_AFTER_OF.sub("", first)
    parts = library.patterns["descriptive"].sub("", first).split()
    if any(library.patterns[name].search(" ".join(parts)) for name in ("glue", "person")):
        return ""
    is_name = all(not part.islower() for part in parts)
    kept = parts if is_name or len(parts) <= MOST_NOUN_WORDS else parts[-2:]
    return " ".join(kept) if len(kept) <= MOST_NOUN_WORDS + 1 else ""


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
    if library.patterns["acronym"].fullmatch(head):
        return head.upper()
    return " ".join([*rest, singular(last) if last.islower() else last])
