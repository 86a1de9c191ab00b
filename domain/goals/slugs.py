"""The names of goals' folders."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from itertools import count

MAX_SLUG_CHARS = 60
MAX_FOLDER_NAME_BYTES = 255

_PATH_SIGNS = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")


def slugify(goal_text: str) -> str:
    slug = ""
    for character in unicodedata.normalize("NFC", goal_text.lower()):
        in_word = bool(slug) and slug[-1] != "-"
        if character.isalnum() or (in_word and _is_part_of_a_letter(character)):
            slug += character if _can_name_a_file(character) else _without_accent(character)
        elif in_word:
            slug += "-"
    slug = slug[:MAX_SLUG_CHARS].rstrip("-") or "goal"
    # On every system, since a workspace may be copied to Windows.
    return f"{slug}-goal" if _WINDOWS_DEVICE.fullmatch(slug) else slug


def _can_name_a_file(text: str) -> bool:
    """Where the locale is not UTF-8, most letters cannot."""
    try:
        text.encode(sys.getfilesystemencoding(), "surrogateescape")
    except UnicodeEncodeError:
        return False
    return True


def _without_accent(letter: str) -> str:
    return unicodedata.normalize("NFD", letter).encode("ascii", "ignore").decode()


def _is_part_of_a_letter(character: str) -> bool:
    """The vowel signs of Hindi or Thai are marks; so is the selector after an emoji."""
    is_mark = unicodedata.category(character) in ("Mn", "Mc")
    return is_mark and not "\ufe00" <= character <= "\ufe0f"


def numbered(slug: str) -> Iterator[str]:
    """The slug, then slug-2, slug-3 and so on."""
    yield slug
    yield from (f"{slug}-{number}" for number in count(2))


def check_slug(slug: str) -> str:
    """Other clients spell slugs their own way, so any one plain folder name will do."""
    too_long = len(slug.encode(errors="replace")) > MAX_FOLDER_NAME_BYTES
    if not slug or too_long or _PATH_SIGNS.search(slug) or slug.lower() == "active-goal.json":
        raise ValueError("should be the name of one goal's folder, such as choose-an-e-bike")
    if not _can_name_a_file(slug):
        raise ValueError("cannot name a folder in this locale: set PYTHONUTF8=1")
    return slug


def same_goal_text(one: str, other: str) -> bool:
    one, other = (unicodedata.normalize("NFC", text) for text in (one, other))
    return one.split() == other.split()
