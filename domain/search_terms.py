"""The terms under which a text is indexed, so that a word is found however it is written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from goalgraph.domain.text import CJK
from goalgraph.domain.words import STOP_WORDS, stem

Phrase = tuple[str, ...]

# Thai, Lao, Tibetan, Burmese and Khmer leave no spaces, and Korean none before its particles.
UNSPACED = f"{CJK}\u3005\U00020000-\U0003ffff\u0e00-\u109f\u1780-\u17ff\uac00-\ud7af"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_TERM = re.compile(rf"[0-9]+|[{UNSPACED}]|[^\x00-`{{-\x7f{UNSPACED}]+")
_BROKEN_AT_SOFT_HYPHEN = re.compile(r"\xad\s*\n\s*")
_UNACCENTED = dict(zip("øłđðħıæœþىیکة", [*"olddhi", "ae", "oe", "th", *"ييكه"], strict=True)) | {
    "\u0640": ""
}
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]")
_GROUPED = re.compile(r"(?<!\d)\d{1,3}(?:(?:,\d\d)+,\d{3}|(?:[,.'’ \u066c]\d{3})+)(?!\d)")
_HYPHENATED = re.compile(r"\b\w+(?:(?:[-\u2010]\n?|['’])\w+)+|\b(?:[^\W\d]\.){2,}")
_UMLAUTED = re.compile(r"\b(?=\w*[äöüå])\w+")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa"})
_PREFIXES = re.compile("^(?:[وف]?(?:[بك]?ال|لل|[بل])?|ו?[הבלמשכ]?ה?)(?=...)")


def spelling(text: str) -> list[str]:
    """Words and numbers, free of case, accents and width. Unspaced scripts give each character."""
    if text.isascii():
        return _TERM.findall(text.lower())
    return _TERM.findall("".join(map(_plain, _composed(text))))


def indexed_terms(text: str) -> list[str]:
    """The text's stems in order, and after them the other ways to write some of its words."""
    found = spelling(text)
    others = [term for other in _other_spellings(text) for term in spelling(other)]
    if not text.isascii():  # Arabic and Hebrew join "the", "and" and "in" to the word
        others += [bare for term in found if (bare := _PREFIXES.sub("", term)) != term]
    return [stem(term) for term in (*found, *others)]


def ways_to_write(word: str) -> list[Phrase]:
    """A text holds the word if its terms hold any of these."""
    phrases = (tuple(map(stem, spelling(each))) for each in (word, *_other_spellings(word)))
    return list(dict.fromkeys(filter(None, phrases)))


def telling_phrases(question: str) -> list[Phrase]:
    """Its words but the commonest. Of unspaced scripts, each pair of characters."""
    phrases: list[Phrase] = []
    for unspaced, group in groupby(spelling(question), is_unspaced):
        run = list(group)
        if unspaced:
            phrases += list(pairwise(run)) or [(run[0],)]
        else:
            phrases += [(stem(term),) for term in run if term not in STOP_WORDS]
    others = (tuple(map(stem, spelling(other))) for other in _other_spellings(question))
    return list(dict.fromkeys([*phrases, *filter(None, others)]))


def is_unspaced(term: str) -> bool:
    return _UNSPACED.match(term) is not None


def _composed(text: str) -> str:
    """™ is no part of a word, though Unicode would spell it out as one."""
    whole = _BROKEN_AT_SOFT_HYPHEN.sub("", text).replace("™", " ").replace("℠", " ")
    return unicodedata.normalize("NFKC", whole).casefold()


@cache
def _plain(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Cf":  # soft hyphens, joiners and direction marks
        return ""
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if kind[0] not in "LMN":
        return " "
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", character))
    return _UNACCENTED.get(bare, unicodedata.normalize("NFC", bare))


def _other_spellings(text: str) -> Iterator[str]:
    """1099 for 1,099, wifi for Wi-Fi, and waerme for Wärme."""
    text = text if text.isascii() else _composed(text)
    for pattern in (_GROUPED, _HYPHENATED):
        yield from ("".join(filter(str.isalnum, found)) for found in pattern.findall(text))
    if not text.isascii():
        yield from (word.translate(_SPELLED_OUT) for word in _UMLAUTED.findall(text))
