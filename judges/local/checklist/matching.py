"""Finds a goal's topic. A wrong topic is worse than none, so words and meaning must agree."""

from dataclasses import dataclass
from functools import cache

from goalgraph.judges.local.checklist.library import Library, Topic, load_library
from goalgraph.judges.local.checklist.reading import Reading
from goalgraph.judges.local.checklist.wording import cue_key
from goalgraph.judges.local.models import Models, Vectors

# The least cosine between a goal and a topic's description, by what else speaks for the topic.
WITH_CUE = 0.15
WITH_WEAK_CUE = 0.38
WITH_NO_CUE = 0.58
ACROSS_LANGUAGES = 0.52

REQUEST_BONUS = 0.15
CUE_WORD_BONUS = 0.08
CHOOSING = frozenset({"choose", "buy", "software", "hire", "compare", "decide"})
"""Kinds that differ only in what is chosen, so that a topic for one suits the others."""


@dataclass(frozen=True)
class Match:
    topic: Topic
    cue: str = ""


def find_topic(reading: Reading, library: Library, models: Models, *, english: bool) -> Match | None:
    topics = load_library("en").topics
    closeness = _descriptions(models, english) @ goal_vector(reading, models, english=english)
    scored = []
    for (name, original), cosine in zip(topics.items(), closeness.tolist(), strict=True):
        topic = library.topics.get(name, original)
        if not _suits(topic, reading.kind):
            continue
        cue = _best_cue(topic.cues, topic, reading, library)
        least = WITH_CUE
        if not cue:
            cue, least = _best_cue(topic.weak_cues, topic, reading, library), WITH_WEAK_CUE
        if not cue:
            least = WITH_NO_CUE if english else ACROSS_LANGUAGES
            # Things that are used together embed alike: a laptop bag would pass for a laptop.
            if english and topic.kinds[0] == "buy":
                continue
        if cosine >= least:
            scored.append((cosine + _cue_bonus(cue, reading), Match(topic, cue)))
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def nearest_kind(reading: Reading, models: Models, *, english: bool) -> str:
    """The kind of a goal whose wording gives none away."""
    kinds = {name: kind.about for name, kind in load_library("en").kinds.items() if kind.about}
    vectors = models.embedder(english=english).embed(list(kinds.values()))
    closeness = vectors @ goal_vector(reading, models, english=english)
    return list(kinds)[closeness.argmax()] if closeness.max() >= WITH_WEAK_CUE else "general"


def goal_vector(reading: Reading, models: Models, *, english: bool) -> Vectors:
    """The goal's meaning, leaning towards the request where a story surrounds it."""
    texts = [reading.text, reading.request or reading.text]
    vector: Vectors = models.embedder(english=english).embed(texts).mean(axis=0)
    return vector


@cache
def _descriptions(models: Models, english: bool) -> Vectors:
    abouts = [topic.about for topic in load_library("en").topics.values()]
    return models.embedder(english=english).embed(abouts)


def _suits(topic: Topic, kind: str | None) -> bool:
    if kind is None or kind in topic.kinds:
        return True
    if "any" in topic.kinds:
        return kind not in {"history", "effect", "research", "sell", "buy", "software"}
    return kind in CHOOSING and topic.kinds[0] in CHOOSING


def _best_cue(cues: tuple[str, ...], topic: Topic, reading: Reading, library: Library) -> str:
    text = cue_key(reading.text)
    found = [cue for cue in cues if _key(cue, library) in text]
    if topic.kinds[0] == "buy" and library.language == "en":
        found = [cue for cue in found if _is_the_thing_wanted(cue, reading, library)]
    return max(found, key=lambda cue: _cue_bonus(cue, reading), default="")


@cache
def _cached_key(cue: str) -> str:
    return cue_key(cue)


def _key(cue: str, library: Library) -> str:
    """German compounds, Chinese and Japanese hold a cue with no space around it."""
    key = _cached_key(cue)
    return key.strip() if library.language in {"de", "ja", "zh"} else key


def _is_the_thing_wanted(cue: str, reading: Reading, library: Library) -> bool:
    """True for "a gaming laptop"; false for "a laptop bag" and "a desk for my laptop"."""
    key = _cached_key(cue)
    if any(key in cue_key(option) for option in reading.options) or not reading.subject:
        return True
    return cue_key(library.patterns["model_name"].sub("", reading.subject)).endswith(key)


def _cue_bonus(cue: str, reading: Reading) -> float:
    """A longer cue is surer, and so is one that stands in the request or its subject."""
    if not cue:
        return 0.0
    key = _cached_key(cue).strip()
    places = sum(key in cue_key(part) for part in (reading.request, reading.subject))
    return CUE_WORD_BONUS * len(key.split()) + REQUEST_BONUS * places
