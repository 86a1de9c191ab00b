"""When two spellings are one name."""

import re
import unicodedata

from goalgraph.domain.text import fold

# Removed before Unicode folding, which would spell ™ out as the letters "tm".
_TRADEMARKS = re.compile(r"[™®©℠]|\((?:tm|r)\)", re.IGNORECASE)
_ARTICLE = re.compile(r"^the (?=\S)")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_NUMBER_BREAK = re.compile(r"(?<=\d)[\s.,/_\u2010-\u2015-]+(?=\d)")
_TELLING_SIGNS = "+#*·"


def name_key(name: str) -> str:
    """Equal for spellings of one name, and different for different things.

    Case, accents, spacing, punctuation, trademark signs and a leading "the" are spelling. The
    signs in C++, C# and DS220+ are not, nor is the break that tells version 1.5 from 15.
    """
    plain = _ARTICLE.sub("", fold(_TRADEMARKS.sub("", name)))
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", plain))
    plain = _NUMBER_BREAK.sub("·", plain).replace("&", "and").replace("♯", "#")
    key = "".join(c for c in plain if c in _TELLING_SIGNS or unicodedata.category(c)[0] in "LNM")
    return key or fold(name)


def is_short_form(short: str, full: str) -> bool:
    """Whether `short` is `full` less its maker: "DS220+" for "Synology DS220+".

    Only a model code can stand alone. "Mini" says too little, and "Fjord" may be a range.
    """
    parts = full.split()
    tails = {name_key(" ".join(parts[start:])) for start in range(1, len(parts))}
    first = next(iter(short.split()), "")
    is_code = any(map(str.isdigit, first)) and any(map(str.isalpha, first))
    return is_code and name_key(short) in tails
