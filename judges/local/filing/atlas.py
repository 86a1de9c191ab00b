"""A wiki's index as arrays: which pages stand in which folder, and what each is like."""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.profile import Profile
from goalgraph.domain.filing.wiki import Index
from goalgraph.judges.local.filing.kinds import kind_of
from goalgraph.judges.local.filing.terms import Rows, TermMatrix
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Vectors
from goalgraph.judges.local.page.weights import Floats

LANGUAGE_SAMPLE = 50
ENGLISH_SHARE = 0.8
MOST_EMBEDDED_WHOLE = 600
SAMPLE = 200


class Atlas:
    """Pages are rows, and folders are places; both are in the order of their paths."""

    def __init__(self, index: Index) -> None:
        self.folders = sorted(index.folders)
        self.place = {path: place for place, path in enumerate(self.folders)}
        pages = dict(index.pages)
        # A folder's name is evidence only where there is nothing else to go by.
        occupied = {paths.parent(path) for path in (*pages, *self.folders)}
        for path in index.folders - occupied - pages.keys():
            pages[path] = Profile.of("", paths.last_name(path))
        self.paths = sorted(pages)
        self.row = {path: row for row, path in enumerate(self.paths)}
        self.pages = [pages[path] for path in self.paths]
        self.is_folder_page = np.array([path in self.place for path in self.paths], bool)
        self.homes = self._places([p if p in self.place else paths.parent(p) for p in self.paths])
        self.parents = self._places([paths.parent(path) for path in self.folders])
        self.branches = self._places([paths.levels(path)[:2][-1] for path in self.folders])
        self._vectors: dict[str, dict[int, Vectors]] = {}
        self._embedding = threading.Lock()

    @cached_property
    def terms(self) -> TermMatrix:
        return TermMatrix(self.pages)

    @cached_property
    def kinds(self) -> Sequence[str]:
        return [kind_of(page) for page in self.pages]

    @cached_property
    def is_english(self) -> bool:
        sample = self.pages[:: max(1, len(self.pages) // LANGUAGE_SAMPLE)]
        return sum(is_english(page.lead) for page in sample) >= ENGLISH_SHARE * len(sample)

    @cached_property
    def sample(self) -> Rows:
        """The pages that stand for the whole wiki. In a small one, they all do."""
        step = 1 if len(self.pages) <= MOST_EMBEDDED_WHOLE else len(self.pages) // SAMPLE
        return np.arange(0, len(self.pages), step)

    def vectors(self, rows: Rows, model: str, embed: Callable[[Sequence[str]], Vectors]) -> Vectors:
        """Those of the sample and of `rows`. The other pages get zeros."""
        wanted = np.union1d(rows, self.sample).tolist()
        with self._embedding:
            known = self._vectors.setdefault(model, {})
            if new := [row for row in wanted if row not in known]:
                known.update(zip(new, embed([self.pages[row].lead for row in new]), strict=True))
        vectors = np.zeros((len(self.pages), len(known[0])), np.float32)
        vectors[wanted] = [known[row] for row in wanted]
        return vectors

    def rows_in(self, folder: str) -> Rows:
        """The pages that stand directly in a folder, less its own."""
        return np.flatnonzero((self.homes == self.place.get(folder)) & ~self.is_folder_page)

    def rows_under(self, path: str) -> Rows:
        past = path[:-1] + chr(ord("/") + 1)
        return np.arange(bisect_left(self.paths, path), bisect_left(self.paths, past))

    def kinds_of(self, rows: Rows) -> Counter[str]:
        return Counter(self.kinds[row] for row in rows)

    def sum_in(self, by_page: Floats) -> Floats:
        return np.asarray(np.bincount(self.homes, by_page, minlength=len(self.folders)), float)

    def rolled_up(self, by_folder: Floats, combine: Callable[[float, float], float]) -> Floats:
        """Each folder's value, combined with those of all the folders below it."""
        values = by_folder.tolist()
        for place in range(len(values) - 1, 0, -1):  # a parent sorts before its children
            parent = self.parents[place]
            values[parent] = combine(values[parent], values[place])
        return np.array(values)

    def _places(self, folders: Sequence[str]) -> Rows:
        return np.array([self.place[folder] for folder in folders], int)
