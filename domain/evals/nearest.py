"""The files whose names come nearest to a glob that matched none."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

MOST_NAMED = 3
_SHORTLIST = 8
_MOST_VOTES = 2_000
_FOLDER_WEIGHT = 0.3
"""Also the least likeness worth naming: that of any file in the same folder."""
# Not words: wildcards, dates, counters and the separators between them.
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NO_DIGITS = str.maketrans("", "", "0123456789")

_Series = tuple[str, str]
"""A folder and a name, less all but their letters. A skill's dated outputs are one series."""


class NearestFiles:
    """Indexed by runs of three letters, so that a look-up does not compare every file."""

    def __init__(self, paths: Iterable[str]) -> None:
        undated = {path.translate(_NO_DIGITS): path for path in sorted(paths)}
        self._newest = {_series(path): path for path in sorted(undated.values())}
        self._having: dict[str, list[_Series]] = defaultdict(list)
        for series in self._newest:
            for feature in _features(series):
                self._having[feature].append(series)

    def to(self, glob: str) -> list[str]:
        wanted = _series(glob)
        votes: Counter[_Series] = Counter()
        left = _MOST_VOTES
        for holders in sorted((self._having.get(f, []) for f in _features(wanted)), key=len):
            votes.update(holders[:left])
            left = max(left - len(holders), 0)
        likeness = {
            series: _likeness(wanted, series) for series, _ in votes.most_common(_SHORTLIST)
        }
        best = sorted(likeness, key=lambda series: -likeness[series])[:MOST_NAMED]
        return [self._newest[series] for series in best if likeness[series] >= _FOLDER_WEIGHT]


def _series(path: str) -> _Series:
    folder, name = posixpath.split(posixpath.splitext(path)[0].casefold())
    return _NOT_LETTERS.sub(" ", folder).strip(), _NOT_LETTERS.sub(" ", name).strip()


def _features(series: _Series) -> list[str]:
    folder, name = series
    padded = f"  {name} "
    trigrams = (padded[i : i + 3] for i in range(len(padded) - 2))
    return [f"{folder}/", *dict.fromkeys(trigrams)]


def _likeness(one: _Series, other: _Series) -> float:
    folder, name = (SequenceMatcher(None, a, b).ratio() for a, b in zip(one, other, strict=True))
    return _FOLDER_WEIGHT * folder + (1 - _FOLDER_WEIGHT) * name
