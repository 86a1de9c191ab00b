"""Finds a goal's topic. A wrong topic is worse than none, so words and meaning must agree."""

from dataclasses import dataclass
from functools import cache

from goalgraph.domain.words import words
from goalgraph.judges.local.checklist.library import Library, Topic, load_library
from goalgraph.judges.local.checklist.likeness import Likeness
from goalgraph.judges.local.checklist.reading import Reading
from goalgraph.judges.local.checklist.wording import cue_key

# The least cosine between a goal and a topic's description, by what else speaks for the topic.
WITH_CUE = 0.2
WITH_WEAK_CUE = 0.38
WITH_STRAY_CUE = 0.42
WITH_NO_CUE = 0.58
NEVER = 2.0
ACROSS_LANGUAGES = 0.62
LIKE_A_FAMILY = 0.47
FAMILY_LEAD = 0.1
LIKE_AN_EXAMPLE = 0.33
VERY_LIKE_AN_EXAMPLE = 0.4

NEAREST_MEMBERS = 3
REQUEST_BONUS = 0.15
CUE_WORD_BONUS = 0.1
USUAL_KIND_BONUS = 0.08
FAMILY_PENALTY = 0.15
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
RELATING = frozenset({"effect", "influence", "mechanism"})
"""Kinds that ask how one thing bears on another."""
NOT_ANY = frozenset(
    {"history", "effect", "research", "debate", "sell", "buy", "software", "career", "business"}
)
"""Kinds so particular that a topic must name them."""


@dataclass(frozen=True)
class Match:
    topic: Topic
    cue: str = ""


def find_topic(reading: Reading, library: Library, likeness: Likeness) -> Match | None:
    """By cue words if it can be, since then only a few descriptions need embedding."""
    practising = library.patterns.get("practising")
    kinds = {
        reading.kind,
        "learn" if practising and practising.match(reading.request) else reading.kind,
    }
    suited = [topic for topic in library.topics.values() if any(_suits(topic, k) for k in kinds)]
    if reading.sides and reading.kind in RELATING:
        # A topic knows one side of the question only, and its facets would lose the other.
        suited = [topic for topic in suited if topic.kinds[0] == "effect"]
    return (
        _by_cue(suited, reading, library, likeness)
        or (None if reading.kind == "switch" else _by_meaning(suited, reading, likeness))
        or (_by_family(suited, reading, likeness) if likeness.english else None)
    )


def nearest_kind(reading: Reading, likeness: Likeness) -> str | None:
    """The kind with an example close to the goal, for a goal whose wording says too little."""
    kinds = load_library("en").kinds
    examples = {example: name for name, kind in kinds.items() for example in kind.examples}
    closeness = likeness.of(_gist(reading), list(examples))
    least = LIKE_AN_EXAMPLE if reading.kind in {None, "remedy"} else VERY_LIKE_AN_EXAMPLE
    cosine, kind = max(zip(closeness, examples.values(), strict=True))
    return kind if cosine >= least else None


def _gist(reading: Reading) -> list[str]:
    """Leans towards the request where a story surrounds it."""
    return [reading.text, reading.request or reading.text]


def _by_cue(
    topics: list[Topic], reading: Reading, library: Library, likeness: Likeness
) -> Match | None:
    mentioned = _keys(reading.text)
    found = (Match(topic, _best_cue(topic, mentioned, reading, library)) for topic in topics)
    shortlist = [match for match in found if match.cue]
    abouts = [_about(match) for match in shortlist]
    scored = [
        (cosine + _bonus(match, reading), match)
        for match, cosine in zip(shortlist, likeness.of(_gist(reading), abouts), strict=True)
        if cosine >= _least_closeness(match, reading)
    ]
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def _about(match: Match) -> str:
    """A description cannot name all that its topic covers, so a sure cue is added to it."""
    topic = match.topic
    return f"{topic.about}, {match.cue}" if match.cue in topic.cues else topic.about


def _by_meaning(topics: list[Topic], reading: Reading, likeness: Likeness) -> Match | None:
    # Things that go together embed alike: a laptop bag would pass for a laptop.
    topics = [
        topic
        for topic in topics
        if not topic.is_family and not (topic.kinds[0] == "buy" and reading.subject)
    ]
    closeness = likeness.of(_gist(reading), [topic.about for topic in topics])
    if max(closeness, default=0) < (WITH_NO_CUE if likeness.english else ACROSS_LANGUAGES):
        return None
    return Match(topics[closeness.index(max(closeness))])


def _by_family(topics: list[Topic], reading: Reading, likeness: Likeness) -> Match | None:
    """The family with several members like the subject. One alone may share only a word."""
    kind = "buy" if reading.kind == "choose" else reading.kind
    families = [topic for topic in topics if topic.is_family and kind in topic.kinds[:2]]
    subject = reading.subject if kind == "learn" else reading.thing
    if not subject or len(families) < 2 or kind == "task":
        return None

    def closeness(family: Topic) -> float:
        nearest = sorted(likeness.of([subject], family.cues))[-NEAREST_MEMBERS:]
        return sum(nearest) / len(nearest)

    *_, (runner_up, _), (best, place) = sorted(
        (closeness(family), place) for place, family in enumerate(families)
    )
    return Match(families[place]) if best >= max(LIKE_A_FAMILY, runner_up + FAMILY_LEAD) else None


def _suits(topic: Topic, kind: str | None) -> bool:
    kind = BROADER.get(kind, kind)
    if kind in topic.kinds or (kind is None and topic.kinds != ("event",)):
        return True
    if kind == "switch":
        return not {"career", "any"}.isdisjoint(topic.kinds)
    if "any" in topic.kinds:
        return kind not in NOT_ANY
    if kind in {"remedy", "child"}:
        return topic.kinds[0] == {"remedy": "fix", "child": "learn"}[kind]
    if kind == "task":
        return topic.kinds[0] in {"admin", "make", "exam", "event", "grow"}
    return kind in CHOOSING and topic.kinds[0] in CHOOSING


def _least_closeness(match: Match, reading: Reading) -> float:
    cue = match.cue
    if cue in match.topic.cues and _key(cue) == cue_key(reading.thing):
        return -1.0  # the cue is the whole subject, which the model may simply not know
    left = [detail for detail in reading.details if detail.startswith("from ")]
    is_change = reading.kind in {"switch", "career"}
    if is_change and _stands_in(cue, *left) and not _stands_in(cue, reading.subject):
        return NEVER  # the cue names what is being left
    if reading.options and _stands_in(cue, *reading.details):
        return WITH_NO_CUE  # whom the options are for says little about what they are
    phrase = len(words(cue)) > 1 and _stands_in(cue, reading.request)
    if not (phrase or _stands_in(cue, reading.subject or reading.request, *reading.options)):
        return WITH_STRAY_CUE
    return WITH_CUE if cue in match.topic.cues else WITH_WEAK_CUE


def _best_cue(topic: Topic, mentioned: str, reading: Reading, library: Library) -> str:
    # German compounds, Chinese and Japanese hold a cue with no space around it.
    edges = " " if library.language in {"de", "ja", "zh"} else ""
    for cues in (topic.cues, topic.weak_cues):
        found = [cue for cue in cues if _key(cue).strip(edges) in mentioned]
        if topic.kinds[0] in {"buy", "fix"} or (reading.kind == "hire" and topic.area == "pets"):
            found = [cue for cue in found if _names_the_thing(cue, reading, library)]
        if found:
            return max(found, key=lambda cue: (_cue_bonus(cue, reading), len(cue)))
    return ""


def _names_the_thing(cue: str, reading: Reading, library: Library) -> bool:
    """For "laptop": true of "a gaming laptop", false of "a laptop bag" or "a desk for a laptop"."""
    if not reading.thing or _stands_in(cue, *reading.options):
        return True
    # Spanish and French put the head noun first, and what is mended may be a part of the thing.
    if library.language in {"es", "fr"} or reading.kind not in {None, *CHOOSING}:
        return _stands_in(cue, reading.thing)
    heads = (reading.thing, library.patterns["model_name"].sub("", reading.thing))
    return any(cue_key(head).rstrip().endswith(_key(cue).strip()) for head in heads)


def _bonus(match: Match, reading: Reading) -> float:
    usual = match.topic.kinds[0] == reading.kind
    breadth = FAMILY_PENALTY * match.topic.is_family
    return _cue_bonus(match.cue, reading) + USUAL_KIND_BONUS * usual - breadth


def _cue_bonus(cue: str, reading: Reading) -> float:
    """A longer cue is surer, as is one in the request, in its subject, or at the subject's end."""
    places = _stands_in(cue, reading.request) + _stands_in(cue, reading.subject)
    is_head = cue_key(reading.thing).endswith(_key(cue))
    return CUE_WORD_BONUS * min(len(words(cue)), 2) + REQUEST_BONUS * (places + is_head)


def _stands_in(cue: str, *texts: str) -> bool:
    return any(_key(cue).strip() in _keys(text) for text in texts)


def _keys(text: str) -> str:
    """With and without its determiners, so that "clean house" is found in "clean my house"."""
    key = cue_key(text)
    return f"{key}|{load_library('en').patterns['determiner'].sub('', key)}"


@cache
def _key(cue: str) -> str:
    return cue_key(cue)
