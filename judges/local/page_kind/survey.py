"""Sorts what a probe says into the few things that matter, whatever its keys are called."""

import re
from dataclasses import dataclass, field
from typing import Any

from goalgraph.domain.page_kind import PageKind
from goalgraph.judges.local.page_kind.shapes import is_data_request, restated_node, snapshot_nodes
from goalgraph.judges.local.page_kind.signs import as_words, shows, sign

CHARS_PER_WORD = 6
MOST_DIGITS = 9
PROSE_SHARE = {"prose": 1.0, "main": 0.8, "all": 0.6}
"""How much of each measure of a page's text is likely to be running prose."""

_ADDRESS = re.compile(r"(?:https?:)?/\S*|[\w./-]+\.(?:html?|php|js|json|pdf)\S*")
_OBJECT_KEY = re.compile(r"[{,]\s{0,80}[\"']?(\w{1,30})[\"']?\s?:")
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,40}(?:/[\w.+-]{1,100})?(?: ?;.{0,100})?")
_ODD_SPACE = re.compile(r"[^\S\n]+")
_DENIAL = re.compile(r"\b(?:no|not|without|never)\b[^.;\n]*", re.IGNORECASE)


@dataclass(frozen=True)
class Mark:
    """Something that the page has: a selector that matched, a flag that is set, a count."""

    name: str
    """As lower-case words."""
    shown: str
    """As the probe gave it."""
    count: int = 1
    sample: str | None = None
    """Its text. Empty if it has none, and None if the probe does not say."""


@dataclass
class Survey:
    title: str = ""
    media_type: str = ""
    status: int = 0
    final_url: str = ""
    """Where redirects ended."""
    marks: list[Mark] = field(default_factory=list)
    lengths: dict[str, float] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    """And whatever else may be pressed, if the probe does not call it a link."""
    targets: list[str] = field(default_factory=list)
    """Where its forms lead."""
    requests: list[str] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    script_keys: list[str] = field(default_factory=list)
    """The keys of the objects that its scripts spell out."""
    embeds: list[str] = field(default_factory=list)
    fallbacks: list[str] = field(default_factory=list)
    banners: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([*self.headings, *self.texts]).replace("’", "'")

    @property
    def controls(self) -> list[str]:
        return [*self.buttons, *self.links]

    @property
    def prose_chars(self) -> int:
        for measure, share in PROSE_SHARE.items():
            if measure in self.lengths:
                return round(self.lengths[measure] * share)
        return sum(len(line) for line in set(self.text.split("\n")) if len(line) >= 60)

    @property
    def main_chars(self) -> int:
        return round(self.lengths.get("main", self.lengths.get("all", self.prose_chars)))

    @property
    def has_scripts(self) -> bool:
        return bool(self.scripts or self.script_keys or self.marked("script"))

    def marked(self, *names: str) -> list[Mark]:
        patterns = (sign(f"names.{name}") for name in names)
        return [mark for pattern in patterns for mark in self.marks if pattern.search(mark.name)]


@dataclass(frozen=True)
class Verdict:
    kind: PageKind
    confidence: float
    evidence: list[str]


def survey(probe: dict[str, Any]) -> Survey:
    found = Survey()
    _visit(found, probe, "")
    found.script_keys += _OBJECT_KEY.findall("\n".join(found.scripts))
    return found


def _visit(found: Survey, value: Any, path: str) -> None:
    """`path` is the keys that lead to the value, as words."""
    if shows("keys.ignored", path):
        return
    if isinstance(value, dict):
        _visit_object(found, {as_words(key): _typed(entry) for key, entry in value.items()}, path)
    elif isinstance(value, list):
        if value and all(isinstance(entry, dict | list) for entry in value):
            found.marks.append(Mark(path, path, len(value)))
        for entry in value:
            _visit(found, entry, path)
    elif isinstance(value, str) and value.strip():
        for node in snapshot_nodes(value):
            _visit(found, node, path)
        _add_text(found, _ODD_SPACE.sub(" ", value).strip(), path)
    elif isinstance(value, int | float):
        _add_number(found, value, path)


def _typed(value: Any) -> Any:
    """Some programs write their counts and flags as text."""
    if not isinstance(value, str) or len(value) > MOST_DIGITS:
        return value
    return int(value) if value.isdecimal() else {"true": 1, "false": 0}.get(value.lower(), value)


def _visit_object(found: Survey, entries: dict[str, Any], path: str) -> None:
    if node := restated_node(entries):
        _visit(found, node, "")
        _visit(found, entries.get("children"), path)
        return
    if is_data_request(entries):
        path = f"network {path}"
    naming = [
        text
        for key, text in entries.items()
        if isinstance(text, str) and shows("keys.naming", key) and not shows("keys.media_type", key)
        if path
    ]
    counts = [n for key, n in entries.items() if shows("keys.count", key) and isinstance(n, int)]
    if naming and 0 in counts:
        return  # looked for, and not found
    if naming and not any(shows(f"keys.{kind}", path) for kind in ("network", "embed", "script")):
        shown = " ".join(naming)
        said = (text for key, text in entries.items() if shows("keys.sample", key))
        sample = next((text for text in said if isinstance(text, str)), None)
        place = " ".join(str(entries.get(key, "")) for key in ("location", "region", "landmark"))
        # A selector says all of what it is. A field's type needs what it stands under.
        name = as_words(shown if "selector" in entries else f"{place} {path} {shown}")
        count = int(max(counts, default=1))
        found.marks.append(Mark(name, shown, count, sample))
        if count > 1 and shows("phrases.first_option", sample or ""):
            found.marks.append(Mark("lettered", shown, count, sample))
        if "selector" in entries:
            _add_sample(found, name, sample or "")
            return
        entries = {key: entry for key, entry in entries.items() if entry not in naming}
    for key, entry in entries.items():
        _visit(found, entry, f"{path} {key}".strip())


def _add_sample(found: Survey, selector: str, sample: str) -> None:
    if not sample or shows("names.aside", selector):
        return
    if re.match(r"h[12]\b", selector):
        found.headings.append(sample)
    elif re.match(r"script\b", selector):
        found.scripts.append(sample)
    elif re.match(r"(?:iframe|embed|object)\b", selector):
        found.embeds.append(sample)
    elif re.match(r"(?:a|button)\b", selector):
        found.buttons.append(sample)
    else:
        found.texts.append(sample)


def _add_text(found: Survey, text: str, path: str) -> None:
    if shows("keys.title", path):
        found.title = text
    elif shows("keys.media_type", path) and _MEDIA_TYPE.fullmatch(text):
        found.media_type = text
    elif shows("keys.final_url", path):
        found.final_url = text.partition("?")[0]
    elif shows("keys.status", path) and text[:3].isdecimal():
        found.status = int(text[:3])
    elif shows("names.next", path):
        found.marks.append(Mark(path, path))
    elif (sorted_into := _list_for(found, path)) is not None:
        sorted_into.append(text)
    elif _ADDRESS.fullmatch(text):
        found.marks.append(Mark(path, path))
    elif path.startswith("note"):
        # An observer's remark, which may as well say what the page lacks.
        found.texts.append(_DENIAL.sub("", text))
    else:
        found.texts.append(text)
        if len(text) < 60 and " " not in text:
            found.marks.append(Mark(as_words(text), text))


def _list_for(found: Survey, path: str) -> list[str] | None:
    lists = {
        "fallback": found.fallbacks,
        "consent": found.banners,
        "target": found.targets,
        "network": found.requests,
        "script_key": found.script_keys,
        "script": found.scripts,
        "embed": found.embeds,
        "heading": found.headings,
        "link": found.links,
        "control": found.buttons,
    }
    return next((texts for kind, texts in lists.items() if shows(f"keys.{kind}", path)), None)


def _add_number(found: Survey, number: float, path: str) -> None:
    if shows("keys.status", path):
        found.status = int(number)
    elif shows("keys.length", path) and not shows("keys.not_length", path):
        measure = next((kind for kind in ("prose", "main") if shows(f"keys.{kind}", path)), "all")
        chars = min(number, 1e9) * (CHARS_PER_WORD if "word" in path else 1)
        found.lengths[measure] = max(chars, found.lengths.get(measure, 0))
    elif number >= 1:
        found.marks.append(Mark(path, path, int(min(number, 1e9))))
