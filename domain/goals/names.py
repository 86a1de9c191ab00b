"""When two spellings are one name."""

import re
import unicodedata
from functools import lru_cache

from goalgraph.domain.text import fold

# Removed before Unicode folding, which would spell ™ out as the letters "tm".
_TRADEMARKS = re.compile(r"[™®©℠]|\((?:tm|r)\)", re.IGNORECASE)
_ARTICLE = re.compile(r"^the (?=\S)")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_NUMBER_BREAK = re.compile(r"(?<=\d)[\s.,/_\u2010-\u2015-]+(?=\d)")
_TELLING_SIGNS = "+#*·"


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """Equal for spellings of one name, and different for different things.

    Case, accents, spacing, punctuation, trademark signs and a leading "the" are spelling. The
    signs in C++, C# and XR200+ are not, nor is the break that tells version 1.5 from 15.
    """
    plain = _ARTICLE.sub("", fold(_TRADEMARKS.sub("", name)))
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", plain))
    plain = _NUMBER_BREAK.sub("·", plain).replace("♯", "#")
    key = "".join(c for c in plain if c in _TELLING_SIGNS or unicodedata.category(c)[0] in "LNM")
    return key or fold(name)


def short_forms(name: str) -> list[str]:
    """The name less its maker, where a model code is left: "XR200+" for "Acme XR200+".

    Nothing else can stand alone: "Mini" says too little, and the maker may have other models.
    """
    parts = name.split()
    return [" ".join(parts[at:]) for at in range(1, len(parts)) if _is_model_code(parts[at:])]


def _is_model_code(parts: list[str]) -> bool:
    return len("".join(parts)) > 2 and parts[0][0].isalpha() and any(map(str.isdigit, parts[0]))
