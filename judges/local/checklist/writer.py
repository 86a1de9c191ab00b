"""Puts a checklist together: named options, constraints, the topic's facets, then the kind's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from goalgraph.domain.goals.opinions import Brief, ChecklistOpinion
from goalgraph.domain.limits import GENERATED_CHECKLIST_SIZES, MAX_CONSTRAINTS, MAX_GOAL_CHARS
from goalgraph.domain.words import numbers, terms, words
from goalgraph.judges.local.checklist.constraints import Phraser, constraint_criteria
from goalgraph.judges.local.checklist.library import Facet, Library, Role, load_library
from goalgraph.judges.local.checklist.likeness import Likeness
from goalgraph.judges.local.checklist.matching import (
    CHOOSING,
    Match,
    find_topic,
    is_other_sense,
    nearest_kind,
    with_subject,
)
from goalgraph.judges.local.checklist.reading import Reading, as_task, read_goal
from goalgraph.judges.local.checklist.slots import (
    ASKING_ABOUT,
    MOST_WORDS,
    WORDS_AIMED_AT,
    Slots,
    filled,
    goal_slots,
    stand_ins,
)
from goalgraph.judges.local.checklist.wording import cue_key, plain
from goalgraph.judges.local.language import LANGUAGES, language_of
from goalgraph.judges.local.models import Models

USUAL_CRITERIA = 8
"""Leaves room for what the pages teach. Only constraints make a list longer."""
EACH_ROLE = 2
"""How many criteria need a specialist source, and how many help the user act."""
FEWEST_CRITERIA = GENERATED_CHECKLIST_SIZES[0]
MOST_CRITERIA = GENERATED_CHECKLIST_SIZES[-1]
CONSTRAINT_SLOTS = MOST_CRITERIA - 2 * EACH_ROLE
MOST_DETAILS = 2
SAME_TERMS = 0.6

NARROWER = {
    "choose": {"buy", "travel"},
    "remedy": {"health", "household", "child", "workplace", "pet", "admin", "money"},
    "fix": {"health", "child", "workplace", "pet", "growth"},
    "explain": {"history"},
    "research": {"history"},
    "switch": {"career"},
    "setup": {"engineering", "admin"},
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
    constraints = brief.constraints[:MAX_CONSTRAINTS]
    language = language_of(text)
    likeness = Likeness(models, english=language == "en")
    if language in LANGUAGES:
        library = load_library(language)
        reading, warnings = read_goal(brief.goal_text, library), []
    else:
        library = load_library("en")
        reading, warnings = Reading(text), [UNWRITTEN_LANGUAGE]

    match = find_topic(reading, library, likeness)
    kind = _kind(reading, match, likeness)
    if not match and is_other_sense(kind, reading, likeness):
        reading, kind = _without_field(reading, kind, library)
    if not match and kind not in {"vague", "travel", "move"}:
        reading = with_subject(reading, library, likeness)
    written_kind = kind if kind in library.kinds else library.phrases.get(f"for_{kind}", "general")
    slots = goal_slots(reading, match, written_kind, library)
    tags = frozenset({kind, match.topic.name, match.topic.area} if match else {kind})
    phraser = Phraser(library, likeness, tags, slots)

    mentioned = _wanted(", ".join([text, *map(plain, constraints)]), library)
    topical = _fill(match.topic.facets if match else (), slots, mentioned)
    topical = _own(reading, written_kind, topical, library) + topical
    usual = _fill(_anchored(written_kind, slots, library), slots, mentioned)
    is_for_a_use = kind in CHOOSING - {"decide"} and any(
        d.startswith("for ") for d in reading.details
    )
    opening = [] if topical or is_for_a_use else _opening(written_kind, slots, library)
    required, unfitted = constraint_criteria(constraints, CONSTRAINT_SLOTS, phraser)
    wordings = _fill(library.kinds["options"].facets, slots, mentioned)
    comparison = sorted(wordings, key=lambda facet: len(facet.text.split()) > WORDS_AIMED_AT)[:1]
    leading = [facet.text for facet in comparison] or opening
    leading = leading if len(required) < CONSTRAINT_SLOTS else []
    room = min(MOST_DETAILS, max(USUAL_CRITERIA - 2 * EACH_ROLE - len(required + leading) - 1, 0))
    required += [
        *_purpose(slots, library),
        *_details(reading, leading + required, topical, phraser),
    ][:room]

    last_resort = _fill(library.kinds["general"].facets, stand_ins("general", library), "")
    taken = leading + required
    subject_terms = set(terms(" ".join(slots[name] for name in ("subject", "noun", "place"))))
    subject_terms |= set(terms(" ".join(reading.options)))
    candidates = _without_second_price([*topical, *usual, *last_resort], taken, library)
    offered = _distinct(candidates, taken, subject_terms)
    # A short list of the topic's own facets is better than one padded with the kind's.
    wanted = len(taken) + sum(facet in (topical or usual) for facet in offered)
    count = min(max(wanted, FEWEST_CRITERIA), USUAL_CRITERIA) - len(taken)
    facets = [facet.text for facet in _choose(offered, count)]

    # The subject opens the list, so that it reads as this goal's; the user's own terms follow.
    head = leading or facets[:1]
    criteria = [*head, *required, *(facet for facet in facets if facet not in head)]
    unrepeated = {tuple(words(criterion)): criterion for criterion in criteria}
    return ChecklistOpinion(list(unrepeated.values()), warnings + unfitted)


def _kind(reading: Reading, match: Match | None, likeness: Likeness) -> str:
    kind = reading.kind
    if match:
        is_telling = kind in match.topic.kinds and kind not in {"task", "choose", "decide"}
        return kind if kind and is_telling else match.topic.kinds[0]
    if not any(map(str.isalpha, reading.text)):
        return "vague"
    if reading.options and kind != "explain":
        actions = any(option.partition(" ")[0].endswith("ing") for option in reading.options)
        return "dilemma" if actions else "compare"
    if kind is not None and kind not in NARROWER:
        return kind
    nearest = nearest_kind(reading, likeness)
    if reading.symptom and nearest != "health":
        return "remedy" if kind == "remedy" else "fix"
    if nearest and (kind is None or nearest in NARROWER[kind]):
        return nearest
    return kind or "general"


def _without_field(reading: Reading, kind: str, library: Library) -> tuple[Reading, str]:
    """With a kind that suits any subject, if a verb or a guess gave the other."""
    if kind in CHOOSING:
        return reading, "choose"
    if kind != reading.kind:
        return reading, reading.kind or "general"
    if library.patterns["telling_opening"].match(reading.request):
        return reading, kind
    return as_task(reading, library), "task"


def _own(reading: Reading, kind: str, topical: Sequence[Facet], library: Library) -> list[Facet]:
    """Facets in the goal's own words, if its topic's leave some of them out."""
    # A subject of one word is what found the topic.
    if not topical or " " not in reading.subject or reading.options or library.language != "en":
        return []
    if library.patterns["light_activity"].fullmatch(reading.subject):
        return []
    is_worded = reading.subject != reading.thing or reading.kind in ASKING_ABOUT
    name = (is_worded and reading.kind) or kind
    slots = goal_slots(reading, None, name, library)
    named = reading.thing if is_worded or not slots["noun"] else slots["noun"]
    if set(terms(named)) <= set(terms(" ".join(facet.text for facet in topical))):
        return []
    lines = library.kinds[name].own.splitlines()
    texts = (filled(line, slots) for line in lines if slots["noun"] or "{noun}" not in line)
    return [Facet(text, Role.PLAIN) for text in texts if text]


def _opening(kind: str, slots: Slots, library: Library) -> list[str]:
    """A criterion with all of the goal's own words, where the other facets have room for few."""
    texts = (filled(line, slots, MOST_WORDS) for line in library.kinds[kind].opening.splitlines())
    return [text for text in texts if text][:1]


def _purpose(slots: Slots, library: Library) -> list[str]:
    criterion = "purpose" in slots and filled(library.phrases["purpose"], slots)
    return [criterion] if criterion else []


def _without_second_price(
    facets: Sequence[Facet], taken: Sequence[str], library: Library
) -> Sequence[Facet]:
    """A budget's criterion already asks what the thing costs."""
    budget, price = library.patterns.get("budget_line"), library.patterns.get("price_line")
    if budget and price and any(map(budget.search, taken)):
        return [facet for facet in facets if not price.search(facet.text)]
    return facets


def _anchored(kind: str, slots: Slots, library: Library) -> Iterable[Facet]:
    """The kind's facets, ending in the goal's subject where that gives no short noun."""
    ending = library.phrases.get("anchor", "")
    has_subject = slots["subject"] != library.kinds[kind].stand_in
    for facet in library.kinds[kind].facets:
        is_adrift = has_subject and not slots["noun"] and "{noun}" in facet.text
        anchored = filled(facet.text + ending, slots) if is_adrift else None
        fits = anchored and len(anchored.split()) <= WORDS_AIMED_AT
        yield replace(facet, text=facet.text + ending) if fits else facet


def _wanted(text: str, library: Library) -> str:
    """The text as a cue key, less what it rules out: "without kids" calls for no playgrounds."""
    negated = library.patterns.get("negated")
    return cue_key(negated.sub("", text) if negated else text)


def _fill(facets: Iterable[Facet], slots: Slots, mentioned: str) -> list[Facet]:
    """The facets that apply, with their slots filled. Those that the goal calls for come early."""
    called_for: list[Facet] = []
    usual: list[Facet] = []
    for facet in facets:
        if text := filled(facet.text, slots):
            if not facet.only_with:
                usual.append(replace(facet, text=text))
            elif any(cue_key(cue) in mentioned for cue in facet.only_with):
                called_for.append(replace(facet, text=text))
    return usual[:1] + called_for + usual[1:]


def _details(
    reading: Reading, required: Sequence[str], topical: Sequence[Facet], phraser: Phraser
) -> list[str]:
    """Criteria for constraints inside the goal that nothing else covers, figures first."""
    answered = [cue_key(cue) for facet in topical for cue in facet.only_with]
    said = [phraser.slots["it"], phraser.slots["noun"], *required]
    covered = set(terms(" ".join(said + [facet.text for facet in topical])))
    criteria: list[str] = []
    for detail in sorted(reading.details, key=lambda text: not numbers(text)):
        is_new = set(terms(detail)) - covered and not any(c in cue_key(detail) for c in answered)
        criterion = (phraser.by_cue(detail) or phraser.by_use(detail)) if is_new else None
        if criterion and criterion not in [*required, *criteria]:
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
        if all(len(own & other) < SAME_TERMS * max(len(own), 3) for other in seen):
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
    chosen += [facet for facet in facets if facet not in chosen][: max(count - len(chosen), 0)]
    return [facet for facet in facets if facet in chosen]
