"""Which named thing each part of a sentence is about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from goalgraph.domain.goals.names import name_key, short_forms
from goalgraph.domain.phrases import Phrases, load_phrases, tokens
from goalgraph.domain.text import CJK

MAX_NAME_TOKENS = 24
MAX_NAME_CHARS = 120
LEAD_CHARS = 40
STAND_IN = "it"
"""Takes a name's place in a statement, so that the 3 of "Model 3" is not read as an amount."""

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]+[+#]*")
_WITHIN_A_NAME = re.compile(r"[\s™®.&'’/()_\u2010-\u2015-]{0,3}")
_LONGER_NAME = re.compile(r" (?:Pro|Plus|Max|Mini|Lite|Ultra|Air|XL|SE|II|III)\b(?! (?:plan|tier))")
_CLAUSE_BREAK = re.compile(r"[,;，；。]\s?|\s(?:and|but|while|whereas|though|although|und|aber)\s")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, slots=True)
class Naming:
    place: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Statement:
    place: int
    """That of the name it is about."""
    text: str
    """The part of the sentence that is about it, with `STAND_IN` for the name."""


class NameIndex:
    """Finds any of many names in a text, however it is spaced, in one pass."""

    def __init__(self, names: Sequence[str], aliases: Mapping[str, int] | None = None) -> None:
        self._names = names
        self._places = {name_key(name): place for place, name in reversed(list(enumerate(names)))}
        owners: dict[str, set[int]] = {}
        for place, name in enumerate(names):
            for short in short_forms(name):
                owners.setdefault(name_key(short), set()).add(place)
        for key, places in owners.items():
            if len(places) == 1:
                self._places.setdefault(key, min(places))
        for alias, place in (aliases or {}).items():
            self._places.setdefault(name_key(alias), place)
        flat = {key.replace("·", ""): key for key in self._places}
        sizes = range(1, MAX_NAME_CHARS + 1)
        self._openings = {key[:size] for key in flat for size in sizes[: len(key)]}
        self._whole = set(flat)

    def find(self, text: str) -> list[Naming]:
        """The names in order. Of "X" and "X Pro", the longer is the one meant."""
        if text.isascii() and self._openings.isdisjoint(_TOKEN.findall(text.lower())):
            return []
        pieces = list(_TOKEN.finditer(text))
        keys = [_piece_key(piece[0]) for piece in pieces]
        found: list[Naming] = []
        for first, key in enumerate(keys):
            if key in self._openings and (not found or pieces[first].start() >= found[-1].end):
                window = slice(first, first + MAX_NAME_TOKENS)
                found.extend(self._longest(text, pieces[window], keys[window]))
        return found

    def _longest(self, text: str, pieces: list[re.Match[str]], keys: list[str]) -> list[Naming]:
        start, joined = pieces[0].start(), ""
        longest: list[Naming] = []
        end = start
        for piece, key in zip(pieces, keys, strict=True):
            joined += key
            if joined not in self._openings or not _WITHIN_A_NAME.fullmatch(
                text, end, piece.start()
            ):
                break
            end = piece.end()
            if joined in self._whole:
                place = self._places.get(name_key(text[start:end]))
                if place is not None and self._is_meant(place, text, start, end):
                    longest = [Naming(place, start, end)]
        return longest

    def _is_meant(self, place: int, text: str, start: int, end: int) -> bool:
        name, written = self._names[place], text[start:end]
        is_common_word = written.isalpha() and written.islower() and not name.islower()
        return not is_common_word and not (" " in name and _LONGER_NAME.match(text, end))


def statements(text: str, namings: Sequence[Naming]) -> list[Statement]:
    """What the sentence says of each name. A name that it only compares with gets nothing."""
    found: list[Statement] = []
    group: list[Naming] = []
    start = 0
    for naming, following in zip(namings, [*namings[1:], None], strict=False):
        group.append(naming)
        between = text[naming.end : following.start] if following else ""
        if following and _only_joins(between):
            continue
        end = _boundary(text, naming, following) if following else len(text)
        lead = text[start : group[0].start]
        said = f"{lead}{STAND_IN}{text[naming.end : end]}"
        # In "A and B cost $5 and $6" there is no telling which is whose.
        is_shared = len({member.place for member in group}) > 1
        if not _is_foil(lead) and not (is_shared and _DIGIT.search(said)):
            places = dict.fromkeys(member.place for member in group)
            found.extend(Statement(place, said.strip(" ,;")) for place in places)
        elif found and _is_foil(lead) and (rest := _CLAUSE_BREAK.search(text, naming.end, end)):
            # "A, unlike B, weighs 17 kg" goes on about A.
            found[-1] = Statement(found[-1].place, found[-1].text + text[rest.start() : end])
        group, start = [], end
    return found


def goes_on(text: str) -> bool:
    """Whether the sentence opens with a pronoun, and so is about the thing last named."""
    return _cues()["pronouns"].open(tokens(text[:LEAD_CHARS]))


def _boundary(text: str, naming: Naming, following: Naming) -> int:
    """Where the words about one name end and those about the next begin."""
    between = text[naming.end : following.start]
    breaks = [match.start() for match in _CLAUSE_BREAK.finditer(between) if _is_break(match)]
    pieces = list(_TOKEN.finditer(between))
    foils = _cues()["foils"].spans([piece[0].lower() for piece in pieces])
    cuts = breaks + [pieces[first].start() for first, _ in foils]
    return naming.end + max(cuts) if cuts else following.start


def _is_break(match: re.Match[str]) -> bool:
    return match[0] != "," or not match.string[match.end() : match.end() + 1].isdigit()


def _only_joins(between: str) -> bool:
    cues = _cues()
    return len(between) < LEAD_CHARS and all(
        word in cues["joiners"] or word in cues["articles"] for word in tokens(between)
    )


def _is_foil(lead: str) -> bool:
    if not lead:
        return False
    cues = _cues()
    said = [w for w in tokens(lead[-LEAD_CHARS:]) if w not in cues["articles"] and not w.isdigit()]
    if cues["foils"].close(said):
        return said[-2:] not in (["we", "like"], ["i", "like"])
    is_object = len(said) > 1 and cues["prepositions"].close(said)
    return is_object and not _DIGIT.search(lead) and not cues["leads"].occur(said)


def _piece_key(piece: str) -> str:
    return piece.lower() if piece.isascii() else name_key(piece)


def _cues() -> dict[str, Phrases]:
    return load_phrases("goalgraph.domain.goals", "attribution")
