"""The manifest of assertions. Each entry is read alone, so that a bad one spoils no other."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import PureWindowsPath
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from goalgraph.domain.errors import InvalidInputError, describe_faults
from goalgraph.domain.evals.layout import MANIFEST

_MISSPELLING_LIKENESS = 0.75
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]{1,2})?")


def _number(value: Any) -> Any:
    """Takes "20" and 20.0 for 20, but not "1,000" or "1.000", which could mean two things."""
    if isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value):
        value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


Count = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(_number)]
Bound = Annotated[float, BeforeValidator(_number)]


class _Object(dict[str, Any]):
    """A JSON object that remembers its repeated keys, of which a dict keeps only the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeated = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]


class _Assertions(BaseModel):
    """Other programs' keys are let be, but not a slip that would switch a check off unseen."""

    model_config = ConfigDict(strict=True, extra="allow", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _has_no_slip(cls, given: Any) -> Any:
        if isinstance(given, _Object):
            if given.repeated:
                raise ValueError(f"has {given.repeated[0]!r} twice")
            for key in (key for key in given if key not in cls.model_fields):
                unused = [name for name in cls.model_fields if name not in given]
                if meant := get_close_matches(key.lower(), unused, 1, _MISSPELLING_LIKENESS):
                    raise ValueError(f"has {key!r}, which looks like a misspelt {meant[0]!r}")
        return given


class NumericCheck(_Assertions):
    label: str
    pattern: str
    min: Bound
    max: Bound
    skip_if_not_found: bool | None = None

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.min > self.max:
            raise ValueError("has a min above its max")
        return self


class Entry(_Assertions):
    output_pattern: str
    min_words: Count = 0
    required_patterns: list[str] = Field(default_factory=list)
    forbidden_patterns: list[str] = Field(default_factory=list)
    numeric_checks: list[NumericCheck] | None = None
    max_age_days: Count | None = None

    @field_validator("output_pattern")
    @classmethod
    def _stays_under_the_root(cls, pattern: str) -> str:
        path = PureWindowsPath(pattern)  # knows both separators, and drives
        if not pattern.strip() or not path.parts or "\0" in pattern:
            raise ValueError("should be a glob, such as articles/NAME-*.md")
        if path.anchor or ".." in path.parts:
            raise ValueError("should stay under the root: no leading / or drive, and no ..")
        return path.as_posix()

    def unknown_keys(self) -> Iterator[str]:
        for part in (self, *(self.numeric_checks or ())):
            yield from part.model_extra or ()


@dataclass(frozen=True)
class BrokenEntry:
    fault: str


Manifest = dict[str, Entry | BrokenEntry]


def parse_manifest(text: str) -> Manifest:
    try:
        document = json.loads(text, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _broken(f"is not JSON at {place}: {error.msg.removesuffix(' at')}") from error
    except (ValueError, RecursionError) as error:
        raise _broken("holds a number too long, or a value nested too deeply, to read") from error
    skills = document.get("skills") if isinstance(document, _Object) else None
    if not isinstance(skills, _Object):
        raise _broken('has no "skills" object at its top level')
    if "skills" in document.repeated:
        raise _broken('has "skills" twice at its top level')
    twice = {name: BrokenEntry(f"skills.{name}: is listed twice") for name in skills.repeated}
    return {name: _entry(name, given) for name, given in skills.items()} | twice


def is_skill_name(name: str) -> bool:
    """A name becomes part of a file's name, and so must not be a path."""
    return bool(name.strip(". ")) and name.isprintable() and not {"/", "\\"} & set(name)


def _entry(name: str, given: Any) -> Entry | BrokenEntry:
    if not is_skill_name(name):
        return BrokenEntry(f"skills: {name!r} should be a plain name, not a path")
    try:
        return Entry.model_validate(given)
    except ValidationError as error:
        return BrokenEntry(describe_faults(error, "skills", name))


def _broken(fault: str) -> InvalidInputError:
    return InvalidInputError(f"{MANIFEST} {fault}. Correct this and try again.")
