"""Whether text in one CSS colour can be read on another."""

from functools import lru_cache

from PIL.ImageColor import getrgb

MOST_UNSEEN_DIFFERENCE = 8
"""Of 255, in each of red, green and blue."""


@lru_cache(maxsize=2_048)
def look_alike(one: str, other: str) -> bool:
    try:
        first, second = (getrgb(colour.replace(" ", "")) for colour in (one, other))
    except ValueError:  # such as `inherit`, or a gradient
        return False
    return len(first) == len(second) and all(
        abs(a - b) <= MOST_UNSEEN_DIFFERENCE for a, b in zip(first, second, strict=True)
    )
