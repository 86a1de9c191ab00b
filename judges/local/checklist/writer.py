"""Puts a checklist together: named options, constraints, the topic's facets, then the kind's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import Formatter

from goalgraph.domain.goals.checklist import criterion_fault
from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion
from goalgraph.domain.limits import GENERATED_CHECKLIST_SIZES, MAX_CONSTRAINTS, MAX_GOAL_CHARS
from goalgraph.domain.words import terms
from goalgraph.judges.local.checklist.constraints import constraint_criteria, phrase_constraint
from goalgraph.judges.local.checklist.library import LANGUAGES, Facet, Library, Role, load_library
from goalgraph.judges.local.checklist.matching import CHOOSING, Match, find_topic, nearest_kind
from goalgraph.judges.local.checklist.reading import Reading, read_goal
from goalgraph.judges.local.checklist.wording import capitalised, cue_key, plain
from goalgraph.judges.local.language import language_of
from goalgraph.judges.local.models import Models

FACETS_WANTED = 7
EACH_ROLE = 2
"""How many criteria need a specialist source, and how many help the user act."""
MOST_CRITERIA = GENERATED_CHECKLIST_SIZES[-1]
CONSTRAINT_SLOTS = MOST_CRITERIA - 2 * EACH_ROLE
MOST_DETAILS = 3
SAME_TERMS = 0.65

UNWRITTEN_LANGUAGE = (
    "The local judge writes checklists in English, Chinese, French, German, Japanese and Spanish, "
    "so this one is in English. Give your own criteria, or use a chat model, for another language."
)


def write_checklist(brief: Brief, models: Models) -> ChecklistOpinion:
    text = plain(brief.goal_text[:MAX_GOAL_CHARS])
    language = language_of(text)
    english = language == "en"
    if language in LANGUAGES:
        library = load_library(language)
        reading, warnings = read_goal(brief.goal_text, library), []
    else:
        library = load_library("en")
        reading, warnings = Reading(text), [UNWRITTEN_LANGUAGE]

    match = find_topic(reading, library, models, english=english)
    kind = _kind(reading, match, library) or nearest_kind(reading, models, english=english)
    slots = _slots(reading, match, kind, library)
    constraints = brief.constraints[:MAX_CONSTRAINTS]
    required, unfitted = constraint_criteria(constraints, CONSTRAINT_SLOTS, library)
    subject_terms = set(terms(" ".join(slots.values())))

    comparisons = _fill(library.kinds["options"].facets, slots, "") if reading.options else []
    leading = [facet.text for facet in comparisons[:1] if len(required) < CONSTRAINT_SLOTS]
    room = min(MOST_DETAILS, CONSTRAINT_SLOTS - len(required) - len(leading))
    required += _details(reading, required, subject_terms, library)[:room]

    mentioned = cue_key(" ".join([text, *map(plain, constraints)]))
    own = match.topic.facets if match and match.topic.name in library.topics else ()
    topical = _fill(own, slots, mentioned)
    fallback = _fill(_kind_facets(kind, library), slots, mentioned)
    last_resort = _fill(library.kinds["general"].facets, _stand_ins("general", library), "")
    offered = [*topical[:3], *comparisons[1:], *topical[3:], *fallback, *last_resort]
    offered = _distinct(offered, leading + required, subject_terms)
    count = min(FACETS_WANTED, MOST_CRITERIA - len(leading) - len(required))
    facets = [facet.text for facet in _choose(offered, count)]

    # The subject opens the list, so that it reads as this goal's; the user's own terms follow.
    head = leading or facets[:1]
    criteria = [*head, *required, *(facet for facet in facets if facet not in head)]
    return ChecklistOpinion(criteria, warnings + unfitted)


def _kind(reading: Reading, match: Match | None, library: Library) -> str | None:
    if match and (reading.kind is None or reading.kind not in match.topic.kinds):
        return match.topic.kinds[0]
    if reading.options and reading.kind in {None, "task", *CHOOSING}:
        return "decide" if reading.kind in {"decide", "task"} else "compare"
    return reading.kind if any(map(str.isalpha, reading.text)) else "vague"


def _kind_facets(kind: str, library: Library) -> tuple[Facet, ...]:
    return library.kinds[_written_kind(kind, library)].facets


def _written_kind(kind: str, library: Library) -> str:
    """A language with fewer kinds than English names a near one for each that it lacks."""
    return kind if kind in library.kinds else library.phrases.get(f"for_{kind}", "general")


def _stand_ins(kind: str, library: Library) -> dict[str, str]:
    stand_in = library.kinds[_written_kind(kind, library)].stand_in
    return {"subject": stand_in, "it": stand_in, "place": library.phrases["place"]}


def _slots(reading: Reading, match: Match | None, kind: str, library: Library) -> dict[str, str]:
    slots = _stand_ins(kind, library)
    subject = "" if reading.options else reading.subject
    place = reading.place or (subject if reading.kind in {"travel", "move"} else "")
    found = {"subject": subject, "it": (match and match.cue) or subject, "place": place}
    if reading.options:
        *others, last = reading.options
        listed = library.phrases["comma"].join(others) + library.phrases["and"] + last
        found |= {"options": listed, "first": others[0], "second": reading.options[1]}
    return slots | {name: value for name, value in found.items() if value}


def _fill(facets: Iterable[Facet], slots: Mapping[str, str], mentioned: str) -> list[Facet]:
    """The facets that apply, with their slots filled. Those that the goal calls for come early."""
    called_for: list[Facet] = []
    usual: list[Facet] = []
    for facet in facets:
        needs = {name for _, name, _, _ in Formatter().parse(facet.text) if name}
        if not needs <= slots.keys():
            continue
        filled = replace(facet, text=capitalised(facet.text.format_map(slots)))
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
    """Criteria for constraints inside the goal that nothing else covers, those with figures first."""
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
