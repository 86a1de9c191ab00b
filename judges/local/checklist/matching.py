"""Finds a goal's topic. A wrong topic is worse than none, so the whole goal must agree with it."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from goalgraph.domain.words import terms, words
from goalgraph.judges.local.checklist.library import Library, Topic, load_fields, load_library
from goalgraph.judges.local.checklist.likeness import Likeness
from goalgraph.judges.local.checklist.reading import MAX_SUBJECT_BYTES, MAX_WHOLE_WORDS, Reading
from goalgraph.judges.local.checklist.wording import cue_key

# The least cosine between a goal and a topic's description, by what else speaks for the topic.
WITH_KNOWN_WORDS = 0.3
WITH_OTHER_WORDS = 0.45
WITH_TWO_SENSES = 0.6
WITH_NO_CUE = 0.65
LIKE_AN_EXAMPLE = 0.33
VERY_LIKE_AN_EXAMPLE = 0.4
ACROSS_LANGUAGES = 0.55
IN_ITS_FIELD = 0.23
"""The least for a thing's closeness to a kind's fields, plus their lead over any other field."""
MOST_RUNS = 30
CUE_WORD_BONUS = 0.1

BROADER: dict[str | None, str] = {
    "write": "task",
    "restore": "make",
    "clean": "task",
    "setup": "task",
    "dispute": "admin",
    "relative": "remedy",
}
"""Kinds that no topic names, and the kinds whose topics they take."""
CHOOSING = frozenset({"choose", "buy", "software", "hire", "compare", "decide"})
"""Kinds that differ only in what is chosen, so that a topic for one suits the others."""
TROUBLES = frozenset({"fix", "health", "remedy", "household"})
OPEN = frozenset({None, "task", "decide"})
"""Kinds that say so little that a topic for "any" kind suits them."""


@dataclass(frozen=True)
class Match:
    topic: Topic
    cue: str = ""


def find_topic(reading: Reading, library: Library, likeness: Likeness) -> Match | None:
    suited = [topic for topic in library.topics.values() if _suits(topic, reading)]
    found = [
        Match(topic, cue)
        for topic in suited
        if (cue := _best_cue(topic, reading, library))
        if library.language != "en" or _is_the_subject(cue, topic, reading, library)
    ]
    # Other languages have few cues or none, so there meaning alone may find a topic.
    if not found and not likeness.english:
        found = [Match(topic) for topic in suited]
    closeness = likeness.of(_gist(reading), [_about(match) for match in found])
    scored = [
        (cosine + CUE_WORD_BONUS * len(words(match.cue)), match)
        for match, cosine in zip(found, closeness, strict=True)
        if cosine >= _least_closeness(match, reading)
    ]
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def nearest_kind(reading: Reading, likeness: Likeness) -> str | None:
    """The kind with an example close to the goal, for a goal whose wording says too little."""
    kinds = load_library("en").kinds
    examples = {example: name for name, kind in kinds.items() for example in kind.examples}
    closeness = likeness.of(_gist(reading), list(examples))
    cosine, kind = max(zip(closeness, examples.values(), strict=True))
    least = LIKE_AN_EXAMPLE if reading.kind in {None, "remedy"} else VERY_LIKE_AN_EXAMPLE
    return kind if cosine >= (least if likeness.english else ACROSS_LANGUAGES) else None


def is_other_sense(kind: str, reading: Reading, likeness: Likeness) -> bool:
    """Whether the thing lies outside the fields that the kind suits: to bake lighting."""
    fields = load_fields()
    if not (likeness.english and reading.thing) or all(kind not in each.kinds for each in fields):
        return False
    # The verb is left out, since it is what is in doubt.
    texts = [reading.thing, reading.thing + reading.request.partition(reading.thing)[2]]
    own = other = 0.0
    for field in fields:
        *_, second, first = sorted(likeness.of(texts, field.things))
        closeness = 0.7 * first + 0.3 * second
        if kind in field.kinds:
            own = max(own, closeness)
        else:
            other = max(other, closeness)
    return own + (own - other) < IN_ITS_FIELD


def with_subject(reading: Reading, library: Library, likeness: Likeness) -> Reading:
    """Where the wording gave no subject, the run of words that means most like the whole goal."""
    pattern = library.patterns.get("noun_run")
    if reading.subject or reading.options or not pattern or not reading.request:
        return reading
    runs = [run for run in pattern.findall(reading.text) if len(run) <= MAX_SUBJECT_BYTES]
    closeness = likeness.of(_gist(reading), runs[:MOST_RUNS])
    thing = runs[closeness.index(max(closeness))] if runs else ""
    subject = f"{thing} problems" if thing and reading.kind == "remedy" else thing
    is_brief = len(reading.request.split()) <= MAX_WHOLE_WORDS and runs != [reading.request]
    whole = f"“{reading.request}”" if is_brief and thing else ""
    return replace(reading, subject=subject, thing=thing, whole=whole)


def _gist(reading: Reading) -> list[str]:
    """Leans towards the request where a story surrounds it."""
    return [reading.text, reading.request or reading.text]


def _about(match: Match) -> str:
    """A description cannot name all that its topic covers, so a sure cue is added to it."""
    topic = match.topic
    return f"{topic.about}, {match.cue}" if match.cue in topic.cues else topic.about


def _suits(topic: Topic, reading: Reading) -> bool:
    kind, usual = BROADER.get(reading.kind, reading.kind), topic.kinds[0]
    if kind == "switch":
        return not {"career", "switch"}.isdisjoint(topic.kinds)
    if reading.sides:
        # A topic knows one side of a question only, and its facets would lose the other.
        return usual == "effect"
    if reading.symptom:
        return usual in TROUBLES
    if kind in topic.kinds or (kind is None and usual != "event"):
        return True
    if kind in TROUBLES:
        return usual == "health" if kind == "health" else usual in TROUBLES
    if kind in CHOOSING and usual in CHOOSING:
        return True
    if kind == "task" and usual in {"admin", "make", "exam", "event", "grow"}:
        return True
    return "any" in topic.kinds and (kind in OPEN or (kind in CHOOSING and usual != "learn"))


def _best_cue(topic: Topic, reading: Reading, library: Library) -> str:
    # German compounds, Chinese and Japanese hold a cue with no space around it.
    edges = " " if library.language in {"de", "ja", "zh"} else ""
    asked = _keys(reading.request or reading.text)
    for cues in (topic.cues, topic.weak_cues):
        found = [cue for cue in cues if _key(cue).strip(edges) in asked]
        if library.language != "en" and reading.thing and not reading.options:
            found = [cue for cue in found if _heads(cue, topic, reading.thing, library)]
        if found:
            return max(found, key=len)
    return ""


def _heads(cue: str, topic: Topic, thing: str, library: Library) -> bool:
    """A topic about buying needs its cue at the head of the thing: a laptop, not a laptop bag."""
    key, whole = _key(cue).strip(), cue_key(thing).strip()
    if topic.kinds[0] not in {"buy", "fix"}:
        return True
    return key in whole if library.language in {"es", "fr"} else whole.endswith(key)


def _is_the_subject(cue: str, topic: Topic, reading: Reading, library: Library) -> bool:
    """For "laptop": true of "a gaming laptop", false of "a laptop bag" or "a desk for a laptop"."""
    own = set(terms(cue))
    if _is_in_a_compound(cue, topic, reading, library):
        return False
    if reading.options:
        return all(set(terms(option)) & _vocabulary(topic) for option in reading.options) and any(
            own & set(terms(option)) for option in reading.options
        )
    subject = terms(reading.subject or reading.request)
    if own.isdisjoint(subject):
        return len(own) > 1 and set(subject) <= _vocabulary(topic)
    thing = terms(library.patterns["model_name"].sub("", reading.thing)) or subject
    last = max((place for place, term in enumerate(thing) if term in own), default=-1)
    after = thing[last + 1 :]
    # What is done to the thing matters as much: moving bees is not keeping them.
    is_done_to = reading.subject != reading.thing and reading.kind in {"task", "decide"}
    is_light = library.patterns["light_verb"].match(reading.subject)
    verb = subject[:1] if is_done_to and not is_light else []
    return set(after) <= _names(topic) and set(verb) <= _vocabulary(topic)


def _is_in_a_compound(cue: str, topic: Topic, reading: Reading, library: Library) -> bool:
    """As in "power bank" or "wedding speech". Embeddings do not tell these from the cue alone."""
    asked = cue_key(reading.request)
    before, _, after = asked.partition(_key(cue))
    # The request's first word is its verb, unless it has none.
    modifier = before.split()[reading.kind is not None :][-1:]
    takes_any = cue in topic.cues and (topic.any_sort or len(words(cue)) > 1)
    neighbours = ([] if takes_any else modifier) + after.split()[:1]
    return _key(cue) in asked and any(
        not library.patterns["qualifier"].fullmatch(word) and not set(terms(word)) <= _names(topic)
        for word in neighbours
    )


def _least_closeness(match: Match, reading: Reading) -> float:
    if not match.cue:
        return WITH_NO_CUE
    is_sure = match.cue in match.topic.cues
    # The request's first word is its verb, which the kind has answered for.
    asked = terms(reading.request)[reading.kind is not None :]
    other = set(asked) - _vocabulary(match.topic) - set(terms(" ".join(reading.details)))
    is_translated = match.topic.language != "en"
    has_two_senses = not is_sure or load_library("en").patterns["two_senses"].fullmatch(match.cue)
    # What it is for tells the sense: a router for woodworking.
    uses = terms(" ".join(detail for detail in reading.details if detail.startswith("for ")))
    if has_two_senses and not is_translated and other | (set(uses) - _vocabulary(match.topic)):
        return WITH_TWO_SENSES
    is_all = _key(match.cue) == cue_key(reading.thing) if is_translated else not other
    if is_sure and is_all and not reading.details:
        return -1.0  # the cue is all that the goal says, and the model may simply not know it
    return WITH_KNOWN_WORDS if is_sure and (is_translated or not other) else WITH_OTHER_WORDS


@cache
def _names(topic: Topic) -> frozenset[str]:
    sorts = (cue for facet in topic.facets for cue in facet.only_with)
    return frozenset(terms(" ".join([topic.about, *topic.cues, *topic.weak_cues, *sorts])))


@cache
def _vocabulary(topic: Topic) -> frozenset[str]:
    return _names(topic) | frozenset(terms(" ".join(facet.text for facet in topic.facets)))


@lru_cache(maxsize=16)
def _keys(text: str) -> str:
    """With and without its determiners, so that "clean house" is found in "clean my house"."""
    key = cue_key(text)
    return f"{key}|{load_library('en').patterns['determiner'].sub('', key)}"


@cache
def _key(cue: str) -> str:
    return cue_key(cue)
