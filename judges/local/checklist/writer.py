"""Puts a checklist together: named options, constraints, the topic's facets, then the kind's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import Formatter

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion
from goalgraph.domain.limits import GENERATED_CHECKLIST_SIZES, MAX_CONSTRAINTS, MAX_GOAL_CHARS
from goalgraph.domain.text import one_line
from goalgraph.domain.words import terms
from goalgraph.judges.local.checklist.constraints import constraint_criteria, phrase_constraint
from goalgraph.judges.local.checklist.library import LANGUAGES, Facet, Library, Role, load_library
from goalgraph.judges.local.checklist.matching import Match, find_topic, nearest_kind
from goalgraph.judges.local.checklist.reading import Reading, read_goal
from goalgraph.judges.local.checklist.wording import capitalised, cue_key, plain, singular
from goalgraph.judges.local.language import language_of
from goalgraph.judges.local.models import Models

FACETS_WANTED = 7
EACH_ROLE = 2
"""How many criteria need a specialist source, and how many help the user act."""
MOST_CRITERIA = GENERATED_CHECKLIST_SIZES[-1]
CONSTRAINT_SLOTS = MOST_CRITERIA - 2 * EACH_ROLE
MOST_DETAILS = 3
SAME_TERMS = 0.65

NARROWER = {
    "choose": {"buy", "software", "travel"},
    "remedy": {"health", "household", "child", "workplace", "pet", "admin", "grow", "money"},
    "fix": {"health", "engineering", "child", "workplace", "pet", "grow"},
    "explain": {"history", "money"},
    "research": {"history"},
    "task": {
        *("cook", "make", "engineering", "admin", "health", "money", "growth", "workplace"),
        *("child", "pet", "household", "training"),
    },
}
"""Wording that leaves a goal's field open, and the kinds that its meaning may narrow it to."""

UNWRITTEN_LANGUAGE = (
    "The local judge writes checklists in English, Chinese, French, German, Japanese and Spanish, "
    "so this one is in English. Give your own criteria, or use a chat model, for another language."
)


def write_checklist(brief: Brief, models: Models) -> ChecklistOpinion:
    text = plain(brief.goal_text[:MAX_GOAL_CHARS])
    constraints = [plain(constraint) for constraint in brief.constraints[:MAX_CONSTRAINTS]]
    language = language_of(text)
    english = language == "en"
    if language in LANGUAGES:
        library = load_library(language)
        reading, warnings = read_goal(brief.goal_text, library), []
    else:
        library = load_library("en")
        reading, warnings = Reading(text), [UNWRITTEN_LANGUAGE]

    match = find_topic(reading, library, models, english=english)
    kind = _kind(reading, match, models, english=english)
    slots = _slots(reading, match, kind, library)
    required, unfitted = constraint_criteria(constraints, CONSTRAINT_SLOTS, library)
    subject_terms = set(terms(" ".join(slots.values())))

    comparisons = _fill(library.kinds["options"].facets, slots, "") if reading.options else []
    leading = [facet.text for facet in comparisons[:1] if len(required) < CONSTRAINT_SLOTS]
    room = min(MOST_DETAILS, CONSTRAINT_SLOTS - len(required) - len(leading))
    required += _details(reading, required, subject_terms, library)[:room]

    mentioned = _wanted(", ".join([text, *constraints]), library)
    topical = _fill(match.topic.facets if match else (), slots, mentioned)
    fallback = _fill(_kind_facets(kind, library), slots, mentioned)
    if not (topical or reading.subject or reading.options or kind == "vague"):
        fallback[1:1] = _in_own_words(reading, library)
    last_resort = _fill(library.kinds["general"].facets, _stand_ins("general", library), "")
    offered = [*topical[:3], *comparisons[1:], *topical[3:], *fallback, *last_resort]
    offered = _distinct(offered, leading + required, subject_terms)
    count = min(FACETS_WANTED, MOST_CRITERIA - len(leading) - len(required))
    facets = [facet.text for facet in _choose(offered, count)]

    # The subject opens the list, so that it reads as this goal's; the user's own terms follow.
    head = leading or facets[:1]
    criteria = [*head, *required, *(facet for facet in facets if facet not in head)]
    return ChecklistOpinion(criteria, warnings + unfitted)


def _kind(reading: Reading, match: Match | None, models: Models, *, english: bool) -> str:
    kind = reading.kind
    if match:
        return kind if kind in match.topic.kinds else match.topic.kinds[0]
    if not any(map(str.isalpha, reading.text)):
        return "vague"
    if reading.options and kind != "explain":
        actions = any(option.partition(" ")[0].endswith("ing") for option in reading.options)
        return "decide" if actions else "compare"
    if kind is not None and kind not in NARROWER:
        return kind
    nearest = nearest_kind(reading, models, english=english)
    if nearest and (kind is None or nearest in NARROWER[kind]):
        return nearest
    return kind or "general"


def _wanted(text: str, library: Library) -> str:
    """The text as a cue key, less what it rules out: "without kids" calls for no playgrounds."""
    negated = library.patterns.get("negated")
    return cue_key(negated.sub("", text) if negated else text)


def _kind_facets(kind: str, library: Library) -> tuple[Facet, ...]:
    return library.kinds[_written_kind(kind, library)].facets


def _written_kind(kind: str, library: Library) -> str:
    """A language with fewer kinds than English names a near one for each that it lacks."""
    return kind if kind in library.kinds else library.phrases.get(f"for_{kind}", "general")


def _stand_ins(kind: str, library: Library) -> dict[str, str]:
    stand_in = library.kinds[_written_kind(kind, library)].stand_in
    slots = dict.fromkeys(("subject", "thing", "it"), stand_in)
    return slots | {"noun": "", "place": library.phrases["place"]}


def _slots(reading: Reading, match: Match | None, kind: str, library: Library) -> dict[str, str]:
    slots = _stand_ins(kind, library)
    subject = "" if reading.options else reading.subject
    place = reading.place or (subject if reading.kind in {"travel", "move"} else "")
    thing = "" if reading.options else reading.thing
    found = {
        "subject": subject,
        "thing": thing,
        "noun": _as_modifier(thing or subject),
        "place": place,
    }
    found["it"] = _as_typed(match.cue, reading.text) if match and match.cue else thing
    if reading.options:
        *others, last = reading.options
        listed = library.phrases["comma"].join(others) + library.phrases["and"] + last
        found |= {"options": listed, "first": others[0], "second": reading.options[1]}
    return slots | {name: value for name, value in found.items() if value}


def _in_own_words(reading: Reading, library: Library) -> list[Facet]:
    """Ties a list to a goal whose subject could not be read, if its request is short enough."""
    text = library.phrases["unread"].format(reading.request)
    return [] if not reading.request or criterion_fault(text) else [Facet(text, Role.SPECIALIST)]


def _as_modifier(thing: str) -> str:
    """The form that stands before another noun: "the bees" gives "bee", as in "bee housing"."""
    *rest, last = thing.removeprefix("the ").split() or [""]
    if len(rest) > 3 or {"of", "and"} & set(rest):
        return ""
    return " ".join([*rest, singular(last) if last.islower() else last])


def _as_typed(cue: str, text: str) -> str:
    """The cue with the user's capitals, which matter in a name such as GDPR."""
    found = re.search(rf"\b{re.escape(cue)}\b", text, re.IGNORECASE)
    return found[0] if found and found[0].isupper() else cue


def _fill(facets: Iterable[Facet], slots: Mapping[str, str], mentioned: str) -> list[Facet]:
    """The facets that apply, with their slots filled. Those that the goal calls for come early."""
    called_for: list[Facet] = []
    usual: list[Facet] = []
    for facet in facets:
        needs = {name for _, name, _, _ in Formatter().parse(facet.text) if name}
        if not needs <= slots.keys():
            continue
        filled = replace(facet, text=capitalised(one_line(facet.text.format_map(slots))))
        if criterion_fault(filled.text):
            continue
        if not facet.only_with:
            usual.append(filled)
        elif any(cue_key(cue) in mentioned for cue in facet.only_with):
            called_for.append(filled)
    return usual[:1] + called_for + usual[1:]


def _details(
    reading: Reading, required: Sequence[str], subject_terms: set[str], library: Library
) -> list[str]:
    """Criteria for constraints inside the goal that nothing else covers, figures first."""
    covered = subject_terms | set(terms(" ".join(required)))
    criteria = []
    for detail in sorted(reading.details, key=lambda text: not any(map(str.isdigit, text))):
        criterion = phrase_constraint(detail, library)
        if set(terms(detail)) - covered and not criterion_fault(criterion):
            criteria.append(criterion)
            covered |= set(terms(criterion))
    return criteria


def _distinct(facets: Iterable[Facet], taken: Sequence[str], ignored: set[str]) -> list[Facet]:
    """The facets that do not say again what an earlier one, or a criterion already taken, says."""

    def key(text: str) -> set[str]:
        return set(terms(text)) - ignored or set(terms(text))

    seen = [key(text) for text in taken]
    kept = []
    for facet in facets:
        own = key(facet.text)
        if all(len(own & other) < SAME_TERMS * max(min(len(own), len(other)), 3) for other in seen):
            if own not in seen:
                kept.append(facet)
            seen.append(own)
    return kept


def _choose(facets: Sequence[Facet], count: int) -> list[Facet]:
    """The first `count`, except that specialist and action facets are sure of their places."""
    chosen = [
        facet
        for role in (Role.SPECIALIST, Role.ACTION)
        for facet in [facet for facet in facets if facet.role is role][:EACH_ROLE]
    ]
    chosen += [facet for facet in facets if facet not in chosen][: count - len(chosen)]
    return [facet for facet in facets if facet in chosen]
