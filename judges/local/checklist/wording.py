"""Small operations on a user's words: cleaning them, finding a cue in them, inflecting them."""

import html
import re
import unicodedata

from goalgraph.domain.text import CJK, fold, one_line
from goalgraph.domain.words import words

_MARKUP = re.compile(
    r"<(script|style)\b[^<]{0,500}</\1>|</?[a-z][^<>]{0,200}>|(?<=\])\([^()]{0,500}\)"
    r"|https?://\S+|\x1b\[[\d;]{0,20}m",
    re.IGNORECASE,
)
_SIGNS = re.compile(r"[*`\[\]{}|\\\"“”„«»「」]|(?<!\w)[#_]+|_(?!\w)|^[-•>]+ ")
_HAS_CJK = re.compile(f"[{CJK}]")
_DOUBLES_ITS_END = re.compile(r"[^aeiou]*(?:qu)?[aeiou][bdglmnprt]|begin|submit|transfer|control")
_KEPT_SYMBOLS = "°"


def plain(text: str) -> str:
    """One line with no markup, links or emoji."""
    text = _MARKUP.sub(" ", html.unescape(text)).replace("’", "'")
    text = unicodedata.normalize("NFKC", one_line(text).replace("²", "\0")).replace("\0", "²")
    kept = "".join(character for character in text if not _is_decoration(character))
    return one_line(_SIGNS.sub("", kept))


def _is_decoration(character: str) -> bool:
    symbol = unicodedata.category(character) in {"So", "Sk", "Cf", "Me"}
    return (symbol and character not in _KEPT_SYMBOLS) or character == "\ufe0f"


def cue_key(text: str) -> str:
    """A form in which a cue is found by `in`. Not stems, which make "universe" of "university"."""
    if _HAS_CJK.search(text):
        return fold(text)
    return f" {' '.join(singular(word) for word in words(text))} "


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes", "toes")) else word[:-1]


def gerund(verb: str) -> str:
    """The -ing form of an English verb."""
    verb = verb.lower()
    if verb.endswith("ing") and re.search("[aeiouy]", verb[:-3]):
        return verb
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if verb.endswith("e") and verb != "be" and not verb.endswith(("ee", "ye", "oe")):
        return verb[:-1] + "ing"
    return verb + verb[-1] + "ing" if _DOUBLES_ITS_END.fullmatch(verb) else verb + "ing"


def capitalised(text: str) -> str:
    """With a capital first, unless the first word is spelled like "iPhone"."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
