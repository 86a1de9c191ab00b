"""Loads data/: a folder for each language, with its grammar, its kinds of goal and its topics."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import Any, Self

LANGUAGES = ("en", "de", "es", "fr", "ja", "zh")

_MACRO = re.compile(r"<([A-Z_]+)>")


class Role(Enum):
    SPECIALIST = "S"
    ACTION = "A"
    PLAIN = "-"


@dataclass(frozen=True)
class Facet:
    """One thing worth finding out. Its text may hold slots, such as `{subject}`."""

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


@dataclass(frozen=True)
class Topic:
    name: str
    about: str
    kinds: tuple[str, ...]
    """The kinds of goal that its facets suit, the usual one first."""
    cues: tuple[str, ...]
    weak_cues: tuple[str, ...]
    """Words with other senses, which count only if the goal's meaning agrees."""
    facets: tuple[Facet, ...]


@dataclass(frozen=True)
class Rule:
    """A pattern, and what a match means: a kind of goal, or the template of a criterion."""

    pattern: re.Pattern[str]
    result: str


@dataclass(frozen=True)
class Library:
    language: str
    phrases: Mapping[str, str]
    patterns: Mapping[str, re.Pattern[str]]
    shapes: tuple[Rule, ...]
    constraints: tuple[Rule, ...]
    kinds: Mapping[str, Kind]
    topics: Mapping[str, Topic]


@cache
def load_library(language: str) -> Library:
    folder = files(__package__).joinpath("data").joinpath(language)
    tables = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
    }
    grammar, kinds = tables.pop("grammar"), tables.pop("kinds")

    def compiled(pattern: str) -> re.Pattern[str]:
        expanded = _MACRO.sub(lambda name: f"(?:{grammar['macros'][name[1]]})", pattern)
        return re.compile(expanded.replace("\n", ""), re.IGNORECASE)

    def rules(name: str) -> tuple[Rule, ...]:
        return tuple(Rule(compiled(pattern), result) for result, pattern in grammar[name])

    return Library(
        language=language,
        phrases=grammar["phrases"],
        patterns={name: compiled(pattern) for name, pattern in grammar["patterns"].items()},
        shapes=rules("shapes"),
        constraints=rules("constraints"),
        kinds={
            name: Kind(_listed(entry.get("examples", "")), entry["stand_in"], _facets(entry))
            for name, entry in kinds.items()
        },
        topics={
            name: _topic(name, entry, language)
            for table in tables.values()
            for name, entry in table.items()
        },
    )


def _topic(name: str, entry: Mapping[str, Any], language: str) -> Topic:
    """A translation gives cues and facets, and takes the rest from the English topic."""
    if language == "en":
        about, kinds = entry["about"], _listed(entry["kinds"])
    else:
        original = load_library("en").topics[name]
        about, kinds = original.about, original.kinds
    cues, weak_cues = _listed(entry.get("cues", "")), _listed(entry.get("weak", ""))
    return Topic(name, about, kinds, cues, weak_cues, _facets(entry))


def _facets(entry: Mapping[str, Any]) -> tuple[Facet, ...]:
    return tuple(Facet.parse(line) for line in entry["facets"].splitlines())


def _listed(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())
