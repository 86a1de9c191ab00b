"""Loads data/: a folder for each language, with its grammar, kinds, constraints and topics."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Self

from goalgraph.judges.local.language import LANGUAGES

_SLOT = re.compile(r"\{\w+\}")
_DOING = {"buy": "choosing ", "learn": "learning "}
_MACRO = re.compile(r"<([A-Z_]+)>")


class Role(Enum):
    SPECIALIST = "S"
    ACTION = "A"
    PLAIN = "-"


@dataclass(frozen=True)
class Facet:
    """One thing worth finding out. Its text may hold slots, such as `{noun}`."""

    text: str
    role: Role
    only_with: tuple[str, ...] = ()
    """Cues, of which the goal must mention one."""

    @classmethod
    def parse(cls, line: str) -> Self:
        text, _, cues = line[2:].partition(" | ")
        return cls(text, Role(line[0]), _listed(cues))


@dataclass(frozen=True)
class Kind:
    """What the person wants to do, whatever the subject: buy, learn, fix."""

    examples: tuple[str, ...]
    """Phrases by whose meaning the kind is found, when a goal's wording does not tell."""
    stand_in: str
    """Takes the place of a subject that could not be read from the goal."""
    facets: tuple[Facet, ...]
    own: str = ""
    """A criterion that names the goal's subject, for when its topic's facets do not."""
    opening: str = ""
    """Wordings of a criterion that holds the whole request, for a goal with no topic."""


@dataclass(frozen=True)
class Field:
    """Things of one sort, such as food, and the kinds whose facets suit them."""

    kinds: tuple[str, ...]
    things: tuple[str, ...]


@dataclass(frozen=True)
class Topic:
    name: str
    area: str
    """The walk of life, such as "pets", which is its file's name."""
    about: str
    kinds: tuple[str, ...]
    """The kinds of goal that its facets suit, the usual one first."""
    language: str
    any_sort: bool
    """Whether a word before its cue only names a sort: a folding e-bike, but not a power bank."""
    noun: str | None
    """What criteria call the subject. With None, they call it by the cue found."""
    cues: tuple[str, ...]
    weak_cues: tuple[str, ...]
    """Words with other senses, which count only if the goal's meaning agrees."""
    facets: tuple[Facet, ...]


@dataclass(frozen=True)
class Concept:
    """What a constraint is about, such as noise or a deadline, and how to ask about that."""

    name: str
    patterns: tuple[str, ...]
    """Left uncompiled, since most goals need few of them."""
    examples: tuple[str, ...]
    is_loose: bool
    """A loose concept knows only a constraint's form, so meaning is tried before it."""
    is_roomy: bool
    """Its criteria may run a word longer, rather than lose the subject's noun."""
    templates: tuple[tuple[frozenset[str], str], ...]
    """Each with the topics, areas and kinds that it is for, the preferred one first."""


@dataclass(frozen=True)
class Shape:
    """A way to word a request, and the kind of goal that it shows."""

    pattern: re.Pattern[str]
    kind: str


@dataclass(frozen=True)
class Library:
    language: str
    phrases: Mapping[str, str]
    patterns: Mapping[str, re.Pattern[str]]
    shapes: tuple[Shape, ...]
    concepts: Mapping[str, Concept]
    kinds: Mapping[str, Kind]
    topics: Mapping[str, Topic]


@cache
def load_library(language: str) -> Library:
    folder = files(__package__).joinpath("data").joinpath(language)
    grammar = _read(folder.joinpath("grammar.toml"))

    def expanded(pattern: str) -> str:
        with_macros = _MACRO.sub(
            lambda name: f"(?:{expanded(grammar['macros'][name[1]])})", pattern
        )
        return with_macros.replace("\n", "")

    return Library(
        language=language,
        phrases=grammar["phrases"],
        patterns={name: compiled(expanded(text)) for name, text in grammar["patterns"].items()},
        shapes=tuple(Shape(compiled(expanded(text)), kind) for kind, text in grammar["shapes"]),
        concepts={
            name: _concept(name, tuple(map(expanded, entry.get("cues", []))), entry)
            for name, entry in _entries(folder.joinpath("constraints"))
        },
        kinds={name: _kind(entry) for name, entry in _entries(folder.joinpath("kinds"))},
        topics={
            name: _topic(name, file.name.removesuffix(".toml"), entry, language)
            for file in _in_order(folder.joinpath("topics"))
            for name, entry in _read(file).items()
        },
    )


@cache
def load_fields() -> list[Field]:
    entries = _read(files(__package__).joinpath("data/en/fields.toml")).values()
    return [Field(_listed(entry["kinds"]), _listed(entry["things"])) for entry in entries]


def is_generic(criterion: str) -> bool:
    """Whether a kind's facet gave it, so that any goal of that kind could have it."""
    text = criterion.lower()
    return any(all(part in text for part in parts) for parts in _generic_wordings())


@cache
def _generic_wordings() -> list[list[str]]:
    """The fixed parts of each such facet. A comparison of the goal's own options is not one."""
    return [
        [part.strip().lower() for part in _SLOT.split(facet.text)]
        for language in LANGUAGES
        for name, entry in _entries(files(__package__).joinpath(f"data/{language}/kinds"))
        if name != "options"
        for facet in _facets(entry)
    ]


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))


def _in_order(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda file: file.name)


def _entries(folder: Traversable) -> list[tuple[str, Any]]:
    return [entry for file in _in_order(folder) for entry in _read(file).items()]


def _kind(entry: Mapping[str, Any]) -> Kind:
    examples = _listed(entry.get("examples", ""))
    return Kind(
        examples, entry["stand_in"], _facets(entry), entry.get("own", ""), entry.get("opening", "")
    )


def _concept(name: str, patterns: tuple[str, ...], entry: Mapping[str, Any]) -> Concept:
    lines = (line.partition(": ") for line in entry["criteria"].splitlines())
    templates = tuple((frozenset(tags.split()), template) for tags, _, template in lines)
    examples = _listed(entry.get("examples", ""))
    is_loose, is_roomy = entry.get("loose", False), entry.get("roomy", False)
    return Concept(name, patterns, examples, is_loose, is_roomy, templates)


def _topic(name: str, area: str, entry: Mapping[str, Any], language: str) -> Topic:
    """A translation gives its own words, and takes the rest from the English topic."""
    noun, facets = entry.get("noun"), _facets(entry)
    cues, weak_cues = _listed(entry["cues"]), _listed(entry.get("weak", ""))
    if language != "en":
        original = load_library("en").topics[name]
        return replace(
            original, language=language, noun=noun, cues=cues, weak_cues=weak_cues, facets=facets
        )
    kinds, any_sort = _listed(entry["kinds"]), entry.get("any_sort", False)
    about = entry.get("about") or _DOING.get(kinds[0], "") + ", ".join(cues[:3])
    return Topic(name, area, about, kinds, language, any_sort, noun, cues, weak_cues, facets)


def _facets(entry: Mapping[str, Any]) -> tuple[Facet, ...]:
    return tuple(Facet.parse(line) for line in entry["facets"].splitlines())


def _listed(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())
