"""Whether the English models will do for a text."""

from goalgraph.domain.words import words

SAMPLE_CHARS = 4_000
MOST_FOREIGN_LETTERS = 0.1

_ENGLISH = frozenset(
    """the and of to for with is are it this that my our how what which you your from or at on
    should can be not""".split()  # noqa: SIM905
)
# Common in German, French, Spanish, Italian, Portuguese, Dutch or Swedish, and rare in English.
_FOREIGN = frozenset(
    """der das und ein eine einen einem für mit ich ist nicht wie welche welches welcher zu zum
    nach im auf von oder unter kaufen lernen planen finden le les un une des du et pour avec est je
    dans ou à au el una para con que y en del por como cómo il di che gli della um uma não com em
    het een voor van ik och att för är jag""".split()  # noqa: SIM905
)


def is_english(text: str) -> bool:
    """True also for a few words that give no sign of any language."""
    sample = text[:SAMPLE_CHARS]
    letters = [character for character in sample if character.isalpha()]
    if sum(letter > "\u024f" for letter in letters) > MOST_FOREIGN_LETTERS * len(letters):
        return False
    found = words(sample)
    english = sum(word in _ENGLISH for word in found)
    foreign = sum(word in _FOREIGN or (not word.isascii() and word.isalpha()) for word in found)
    return english >= foreign
