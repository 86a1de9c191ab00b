"""Finds a goal's topic. A wrong topic is worse than none, so words and meaning must agree."""

import math
from dataclasses import dataclass, replace
from functools import cache

from goalgraph.domain.words import words
from goalgraph.judges.local.checklist.library import Library, Topic, load_library
from goalgraph.judges.local.checklist.reading import Reading
from goalgraph.judges.local.checklist.wording import cue_key
from goalgraph.judges.local.models import Models, Vectors

# The least cosine between a goal and a topic's description, by what else speaks for the topic.
WITH_CUE = 0.15
WITH_WEAK_CUE = 0.38
WITH_STRAY_CUE = 0.42
WITH_NO_CUE = 0.58
ACROSS_LANGUAGES = 0.62
LIKE_AN_EXAMPLE = 0.33
VERY_LIKE_AN_EXAMPLE = 0.4

REQUEST_BONUS = 0.15
CUE_WORD_BONUS = 0.08
CHOOSING = frozenset({"choose", "buy", "software", "hire", "compare", "decide"})
"""Kinds that differ only in what is chosen, so that a topic for one suits the others."""


@dataclass(frozen=True)
class Match:
    topic: Topic
    cue: str = ""


def find_topic(
    reading: Reading, library: Library, models: Models, *, english: bool
) -> Match | None:
    topics = load_library("en").topics
    abouts = tuple(topic.about for topic in topics.values())
    closeness = _embedded(abouts, models, english) @ _goal_vector(reading, models, english)
    mentioned = cue_key(reading.text)
    scored = []
    for (name, original), cosine in zip(topics.items(), closeness.tolist(), strict=True):
        topic = library.topics.get(name) or replace(original, cues=(), weak_cues=(), facets=())
        if _suits(topic, reading.kind):
            cue = _best_cue(topic, mentioned, reading, library)
            if cosine >= _least_closeness(topic, cue, reading, english):
                scored.append((cosine + _cue_bonus(cue, reading), Match(topic, cue)))
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def nearest_kind(reading: Reading, models: Models, *, english: bool) -> str | None:
    """The kind with an example close to the goal, for a goal whose wording says too little."""
    kinds = load_library("en").kinds
    examples = {example: name for name, kind in kinds.items() for example in kind.examples}
    closeness = _embedded(tuple(examples), models, english) @ _goal_vector(reading, models, english)
    least = LIKE_AN_EXAMPLE if reading.kind in {None, "remedy"} else VERY_LIKE_AN_EXAMPLE
    closest = list(examples.values())[closeness.argmax()]
    return closest if closeness.max() >= least else None


def _goal_vector(reading: Reading, models: Models, english: bool) -> Vectors:
    """The goal's meaning, leaning towards the request where a story surrounds it."""
    texts = [reading.text, reading.request or reading.text]
    vector: Vectors = models.embedder(english=english).embed(texts).mean(axis=0)
    return vector


@cache
def _embedded(texts: tuple[str, ...], models: Models, english: bool) -> Vectors:
    """Only a few words for each topic and kind are ever embedded, and those once in a process."""
    return models.embedder(english=english).embed(texts)


def _suits(topic: Topic, kind: str | None) -> bool:
    if kind in topic.kinds or (kind is None and topic.kinds != ("event",)):
        return True
    if "any" in topic.kinds:
        return kind not in {"history", "effect", "research", "debate", "sell", "buy", "software"}
    return kind in CHOOSING and topic.kinds[0] in CHOOSING


def _least_closeness(topic: Topic, cue: str, reading: Reading, english: bool) -> float:
    if not cue:
        # Things that go together embed alike: a laptop bag would pass for a laptop.
        is_product = topic.kinds[0] == "buy" and bool(reading.subject)
        return math.inf if is_product else WITH_NO_CUE if english else ACROSS_LANGUAGES
    phrase = len(words(cue)) > 1 and _stands_in(cue, reading.request)
    central = phrase or _stands_in(cue, reading.subject or reading.request, *reading.options)
    if not central:
        return WITH_STRAY_CUE
    return WITH_CUE if cue in topic.cues else WITH_WEAK_CUE


def _best_cue(topic: Topic, mentioned: str, reading: Reading, library: Library) -> str:
    # German compounds, Chinese and Japanese hold a cue with no space around it.
    edges = " " if library.language in {"de", "ja", "zh"} else ""
    for cues in (topic.cues, topic.weak_cues):
        found = [cue for cue in cues if _key(cue).strip(edges) in mentioned]
        if topic.kinds[0] in {"buy", "fix"}:
            found = [cue for cue in found if _names_the_thing(cue, reading, library)]
        if found:
            return max(found, key=lambda cue: _cue_bonus(cue, reading))
    return ""


def _names_the_thing(cue: str, reading: Reading, library: Library) -> bool:
    """For "laptop": true of "a gaming laptop", false of "a laptop bag" or "a desk for a laptop"."""
    if not reading.thing or _stands_in(cue, *reading.options):
        return True
    # Spanish and French put the head noun first, and what is mended may be a part of the thing.
    if library.language in {"es", "fr"} or reading.kind not in {None, *CHOOSING}:
        return _stands_in(cue, reading.thing)
    head = library.patterns["model_name"].sub("", reading.thing)
    return cue_key(head).rstrip().endswith(_key(cue).strip())


def _cue_bonus(cue: str, reading: Reading) -> float:
    """A longer cue is surer, and so is one that stands in the request or its subject."""
    if not cue:
        return 0.0
    places = _stands_in(cue, reading.request) + _stands_in(cue, reading.subject)
    return CUE_WORD_BONUS * len(words(cue)) + REQUEST_BONUS * places


def _stands_in(cue: str, *texts: str) -> bool:
    return any(_key(cue).strip() in cue_key(text) for text in texts)


@cache
def _key(cue: str) -> str:
    return cue_key(cue)
