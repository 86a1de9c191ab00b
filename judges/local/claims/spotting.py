"""Finds what is written like a name, and finds given names again however they are spelled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.names import name_key
from goalgraph.domain.quantities.notation import notation
from goalgraph.domain.text import CJK
from goalgraph.judges.local.claims.cues import HAS_CJK, LETTER, cue

MOST_WORDS = 5
MOST_PIECES = 16

WORD = re.compile(rf"/{LETTER}/{LETTER}+|{LETTER}+(?:[.-]{LETTER}+)*[+#]{{0,2}}")
_PIECE = re.compile(rf"[{CJK}]|{LETTER}+[+#]{{0,2}}")
_ASCII_PIECE = re.compile(r"[a-z0-9]+[+#]{0,2}")
_WITHIN_A_NAME = re.compile(r"[\s.&'’/\u2010-\u2015-]{0,3}")
_UNSPACED_NAME = re.compile(
    r"(?:^|(?<=[\s、，。「]))[\u4e00-\u9fff]{2,4}(?:[A-Za-z][A-Za-z0-9+]*|\d{1,3}(?![\d.,]*[\d元円年月个分天块次小]))"
    r"|(?:^|(?<=[\s、，。：「《【是说在去了和与的]))(?:(?:(?![是说在去了和与的])[\u4e00-\u9fff]){2,7}?"
    r"(?:中心|学校|公司|教室|会所|[馆館店院园園社堂屋])"
    r"|[\u3041-\u3096]{3,6}[\u4e00-\u9fff]{1,4}(?=[はの、：（]|$))"
    r"|[\u30a1-\u30fa][\u30a1-\u30fcー]{2,}[A-Za-z0-9]*"
)
_PARTICLE = re.compile(r"(?:(?<=s)['’]|['’]s| (?:of|de|du|des|del|de la)) (?=[A-ZÀ-Þ])")
"""Between the words of one name: "Parson's Piece", "Bank of Dunmore"."""
SIBLING = re.compile(r" (?:Pro|Plus|Max|Mini|Lite|Ultra|Air|XL|SE|II|III)\b(?! (?:plan|tier))")


@dataclass(frozen=True, slots=True)
class Mention:
    place: int
    """That of the option."""
    start: int
    end: int


class NameIndex:
    def __init__(self, options: Sequence[Option]) -> None:
        self._spellings: dict[str, tuple[int, str]] = {}
        names = [(place, option.name) for place, option in enumerate(options)]
        names += [(place, a) for place, option in enumerate(options) for a in option.aliases]
        for place, name in names:
            self._spellings.setdefault(_flat(name), (place, name))
        self._openings = {key[:size] for key in self._spellings for size in range(len(key) + 1)}

    def find(self, text: str) -> list[Mention]:
        """In order. Of "X" and "X Pro", the longer is the one meant."""
        if text.isascii() and self._openings.isdisjoint(_ASCII_PIECE.findall(text.lower())):
            return []
        pieces = list(_PIECE.finditer(text))
        found: list[Mention] = []
        for first, piece in enumerate(pieces):
            if _flat(piece[0]) in self._openings and (not found or piece.start() >= found[-1].end):
                found += self._longest(text, pieces[first : first + MOST_PIECES])
        return found

    def _longest(self, text: str, pieces: list[re.Match[str]]) -> list[Mention]:
        start = end = pieces[0].start()
        joined, longest = "", []
        for piece in pieces:
            if not _WITHIN_A_NAME.fullmatch(text, end, piece.start()):
                break
            joined, end = joined + _flat(piece[0]), piece.end()
            known = self._spellings.get(joined)
            plural = self._spellings.get(joined.removesuffix("s"))
            if meant := known or (plural if plural and len(plural[1]) > 3 else None):
                place, name = meant
                is_sibling = " " in name and SIBLING.match(text, end)
                if not is_sibling and not _is_common_word(text[start:end], name):
                    longest = [Mention(place, start, end)]
            if joined not in self._openings:
                break
        return longest


def capitalised_runs(text: str) -> Iterator[tuple[int, int]]:
    """Where each run of capitalised words and model numbers starts and ends."""
    run: list[re.Match[str]] = []
    for word in WORD.finditer(text):
        particle = _PARTICLE.match(text, run[-1].end()) if run else None
        if particle and word.start() < particle.end():
            continue
        goes_on = bool(particle or (run and text[run[-1].end() : word.start()] in (" ", " & ")))
        is_capitalised = not word[0].islower() and any(map(str.isupper, word[0]))
        is_capitalised = is_capitalised and not _is_no_name(word[0])
        is_number = goes_on and word[0][0].isdigit() and _is_model_number(text, word)
        if run and not (goes_on and (is_capitalised or is_number)):
            yield from _trimmed(run)
            run = []
        if is_capitalised or is_number:
            run.append(word)
    yield from _trimmed(run)


def unspaced_names(text: str) -> list[str]:
    """Katakana words, brands with a model code, and what is named like a firm or a school."""
    return _UNSPACED_NAME.findall(text) if HAS_CJK.search(text) else []


def _trimmed(run: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    grammar = cue("function_words", "negators", "turns", "foils", "using", "reviewing")
    while run and (grammar.is_all_of(run[0][0]) or run[0][0].isdigit()):
        run = run[1:]
    while run and (run[-1][0] == "I" or cue("reviewing", "page_kinds").is_all_of(run[-1][0])):
        run = run[:-1]
    if 0 < len(run) <= MOST_WORDS and run[-1].end() - run[0].start() > 1:
        yield run[0].start(), run[-1].end()


def _is_no_name(word: str) -> bool:
    """ "Rust-based" is an adjective, and "Nm" a unit."""
    return (
        word in notation().sizes
        or (len(word) <= 3 and word.lower() in notation().sizes)
        or bool(re.search(r"-[a-z]{3,}ed$|-(?:only|free|like|friendly)$|^\d[DGK]$", word))
    )


def _is_model_number(text: str, word: re.Match[str]) -> bool:
    is_amount = re.match(
        r"[,:%]\d|\s?[€%]| (?:kg|km|GB|TB|Mbps|days|years|months)\b", text[word.end() :]
    )
    return not is_amount and not re.fullmatch(r"(?:19|20)\d\d|\d+\.\d.*", word[0])


def _is_common_word(written: str, name: str) -> bool:
    return (
        written.islower()
        and written.replace(" ", "").isalpha()
        and name.istitle()
        and len(written) < 7
    )


@lru_cache(maxsize=20_000)
def _flat(name: str) -> str:
    return name.lower() if name.isascii() and name.isalnum() else name_key(name).replace("·", "")
