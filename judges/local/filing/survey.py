"""Compares a document with a wiki: with all of it through its index, or else by scouting ahead."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from goalgraph.domain.filing import markdown, paths
from goalgraph.domain.filing.profile import Profile
from goalgraph.domain.filing.wiki import Index
from goalgraph.judges.filing import Case
from goalgraph.judges.local.filing.atlas import Atlas
from goalgraph.judges.local.filing.fit import Fit
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors
from goalgraph.judges.local.models.catalog import ENGLISH, MULTILINGUAL

EMBEDDED_NEIGHBOURS = 200
"""Embedding is the slow part, so in a large wiki words choose the pages that are worth it."""
MOST_LISTINGS = 250
"""A folder that is never listed cannot be found, and its name says little of what it holds."""
LEAST_A_ROUND = 16
PAGES_READ_AHEAD = 12

_atlas_of = lru_cache(maxsize=3)(Atlas)
_mapping = threading.Lock()  # or each thread of a batch would embed the wiki


class Survey:
    def __init__(self, case: Case, models: Models) -> None:
        self._case = case
        self._models = models
        self._vectors: dict[str, Vectors] = {}
        self._profiles: dict[tuple[str, str], Profile] = {}

    @cached_property
    def document(self) -> Profile:
        return Profile.of(self._case.body)

    @cached_property
    def fit(self) -> Fit | None:
        """None for a wiki with nothing in it."""
        with _mapping:
            index = self._case.wiki.source.index()
            atlas = index and _atlas_of(index)
        return self._fit(atlas) if atlas else self._scouted()

    def affinity(self, text: str) -> float:
        """The cosine of a few words with the document, or with its title."""
        english = self._in_english and is_english(text)
        embedder = self._models.embedder(english=english)
        words, *document = embedder.embed([text, self.document.title, self.document.lead])
        return max(float(words @ vector) for vector in document)

    @cached_property
    def _in_english(self) -> bool:
        return is_english(markdown.prose(self._case.body))

    def _fit(self, atlas: Atlas) -> Fit | None:
        if not atlas.pages:
            return None
        english = atlas.is_english and self._in_english
        model, embedder = (
            ENGLISH if english else MULTILINGUAL,
            self._models.embedder(english=english),
        )

        def embed(leads: Sequence[str]) -> Vectors:
            return self._case.cache.vectors(model, leads, embedder.embed)

        if model not in self._vectors:
            self._vectors[model] = embedder.embed([self.document.lead])[0]
        by_view = atlas.terms.likeness(self.document)
        nearest = np.argsort(-by_view.sum(axis=1), kind="stable")[:EMBEDDED_NEIGHBOURS]
        vectors = atlas.vectors(nearest, model, embed)
        return Fit(atlas, self.document, self._vectors[model], vectors, by_view)

    def _scouted(self) -> Fit | None:
        wiki = self._case.wiki
        wiki.reading(paths.ROOT)
        while (left := MOST_LISTINGS - len(wiki.listings)) > 0 and (unopened := self._unopened()):
            # Half is kept back for the levels below.
            width = min(left, max(left // 2, LEAST_A_ROUND))
            if len(unopened) > width and (fit := self._fit(self._seen())):
                unopened = self._likeliest_first(unopened, fit)
            for path in unopened[:width]:
                wiki.children(path)
        if fit := self._fit(self._seen()):
            for row in fit.likeness.argsort()[::-1][:PAGES_READ_AHEAD]:
                wiki.body(fit.atlas.paths[row])
        return self._fit(self._seen())

    def _unopened(self) -> list[str]:
        listings = self._case.wiki.listings
        entries = (entry for listing in listings.values() for entry in listing)
        return [entry.path for entry in entries if entry.descendants and entry.path not in listings]

    def _likeliest_first(self, folders: list[str], fit: Fit) -> list[str]:
        """But a box shows only its name until it is opened, so boxes lead."""
        return sorted(folders, key=lambda path: (not self._is_box(path), -fit.chance(path)))

    def _is_box(self, path: str) -> bool:
        entry = self._case.wiki.entry(path)
        return not (entry and entry.snippet)

    def _seen(self) -> Atlas:
        wiki = self._case.wiki
        entries = [entry for listing in wiki.listings.values() for entry in listing]
        folders = frozenset([paths.ROOT, *(entry.path for entry in entries if entry.descendants)])
        texts = {entry.path: wiki.bodies.get(entry.path) or entry.snippet for entry in entries}
        texts[paths.ROOT] = wiki.body(paths.ROOT)
        pages = {
            path: self._profile(path, text)
            for path, text in texts.items()
            if text or path not in folders
        }
        return Atlas(Index(pages, folders))

    def _profile(self, path: str, text: str) -> Profile:
        if (path, text) not in self._profiles:
            self._profiles[path, text] = Profile.of(text, paths.last_name(path))
        return self._profiles[path, text]
