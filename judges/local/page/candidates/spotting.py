"""Finds what is written like a name, and tells names from capitalised common words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from goalgraph.domain.phrases import Phrases, load_phrases, tokens
from goalgraph.domain.quantities import COUNT, aspect_named, read_quantities, unit_words
from goalgraph.domain.text import CJK
from goalgraph.domain.words import STOP_WORDS, stem

PACKAGE = "goalgraph.judges.local.page.candidates"
MAX_NAME_WORDS = 6
MAX_NAME_CHARS = 60
MAX_ACRONYM_LETTERS = 3

_LETTER = rf"[^\W_{CJK}]"
_WORD = re.compile(rf"{_LETTER}{{1,40}}(?:[.\-&]{_LETTER}{{1,40}}){{0,5}}[+#]{{0,2}}")
_WITHIN_A_NAME = re.compile(r"[™®]?(?: | & | of | de )")
_MARKUP = re.compile(r"\*\*|__|`|\]\([^()\s]{0,500}\)|!?\[(?=[^\[\]]{0,200}\]\()")
_FIGURE = re.compile(r"[\d.\-]+(?:[a-z]{2,}|[WVK]|[KMGT]B|Wh)|(?:19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    start: int
    end: int


def cues(name: str) -> Phrases:
    return load_phrases(PACKAGE, "names")[name]


def plain(text: str) -> str:
    """The text without Markdown's emphasis and link targets."""
    return " ".join(_MARKUP.sub("", text).split())


def spot_names(text: str) -> Iterator[Spot]:
    """Each run of capitalised words and model numbers, less words such as "The" before it."""
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        if run and _WITHIN_A_NAME.fullmatch(text, run[-1].end(), word.start()):
            if _goes_on(text, word):
                run.append(word)
                continue
            if word[0] in ("of", "de"):
                continue
        yield from _spot(text, run)
        run = [word] if _starts(word[0]) and not _is_unit(text, word) else []
    yield from _spot(text, run)


def _starts(word: str) -> bool:
    lower = word.lower()
    if lower == word or lower in STOP_WORDS or lower in cues("openers"):
        return False
    return word.partition("-")[0] != lower.partition("-")[0] and not _FIGURE.fullmatch(word)


def _is_unit(text: str, word: re.Match[str]) -> bool:
    follows_number = text[max(0, word.start() - 2) : word.start()].strip().isdecimal()
    return follows_number and word[0].lower() in unit_words()


def _goes_on(text: str, word: re.Match[str]) -> bool:
    if not word[0][0].isdigit():
        is_code = any(map(str.isdigit, word[0]))
        return is_code or (word[0] != word[0].lower() and word[0] != "I")
    amounts = read_quantities(text[word.start() : word.end() + 20])
    is_amount = amounts and amounts[0].start == 0 and amounts[0].dimension != COUNT
    return not is_amount and not _FIGURE.fullmatch(word[0])


def _spot(text: str, run: list[re.Match[str]]) -> Iterator[Spot]:
    if run and len(run) <= MAX_NAME_WORDS and run[-1].end() - run[0].start() <= MAX_NAME_CHARS:
        yield Spot(text[run[0].start() : run[-1].end()], run[0].start(), run[-1].end())


class Usage:
    """How one page writes its words."""

    def __init__(self, text: str, subject: frozenset[str], is_word: Callable[[str], bool]) -> None:
        self._written = Counter(re.findall(rf"(?<![./@-]){_LETTER}+", text))
        self._subject = subject
        self._is_word = is_word

    def is_name(self, name: str) -> bool:
        """Whether any word of it is more than a common word with a capital."""
        said = tokens(name)
        is_platform = cues("platforms").spans(said) == [(0, len(said))]
        return not is_platform and any(map(self._is_proper, re.findall(rf"{_LETTER}+", name)))

    def is_label(self, text: str) -> bool:
        """Whether it could be a job's title, which is made of common words."""
        said = tokens(text)
        is_plain = STOP_WORDS.isdisjoint(said) and not any(map(aspect_named, said))
        return 0 < len(said) <= 4 and is_plain and bool(cues("generic").without(said))

    def is_distinctive(self, name: str) -> bool:
        """Whether it is a name even at the start of a sentence, where any word has a capital."""
        if " " in name or not name.isalpha():
            return True
        is_acronym = name.isupper() and len(name) <= MAX_ACRONYM_LETTERS
        is_common = name[1:].islower() and (name.endswith("ing") or self._is_word(name.lower()))
        return not is_acronym and not is_common

    def _is_proper(self, word: str) -> bool:
        lower = word.lower()
        if lower in cues("generic") or lower in STOP_WORDS or stem(lower) in self._subject:
            return False
        return word != lower and self._written[lower] < max(self._written[word], 1)
