"""The passages of a goal's pages, by their words and by their vectors. Part of the search index."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from goalgraph.domain.goals.asking import Passage
from goalgraph.domain.search_terms import Phrase
from goalgraph.storage.index import any_of, terms_of

ENGLISH, MULTILINGUAL, NO_MODEL = "english", "multilingual", "none"


@dataclass(frozen=True)
class PassageIndex:
    """A page has a row in `vectors` for each model that read it, which also says it is indexed."""

    db: Database
    slug: str

    def keep_only(self, versions: Mapping[str, str]) -> dict[str, set[str]]:
        """Drops the pages that are gone or have changed. Gives the models that read each other."""
        rows = self.db.execute(
            "select url, version, model from vectors where goal_slug = ?", [self.slug]
        ).fetchall()
        stale = {url for url, version, _ in rows if versions.get(url) != version}
        with self.db.atomic():
            for url in stale:
                for name in ("passages", "vectors"):
                    self.db.execute(
                        f"delete from {name} where goal_slug = ? and url = ?", [self.slug, url]
                    )
        models: dict[str, set[str]] = {}
        for url, _, model in rows:
            if url not in stale:
                models.setdefault(url, set()).add(model)
        return models

    def add(
        self,
        url: str,
        version: str,
        passages: Sequence[Passage],
        model: str,
        vectors: Mapping[int, NDArray[np.float32]],
    ) -> None:
        """`vectors` are by a passage's place. A very long page has them for some only."""
        page = {"goal_slug": self.slug, "url": url}
        rounded = np.rint(np.array(list(vectors.values())) * 127).astype(np.int8)
        with self.db.atomic():
            if not self._ids(url):
                self.db.conn.executemany(
                    'insert into passages (goal_slug, url, start, "end", heading, text, terms) '
                    "values (?, ?, ?, ?, ?, ?, ?)",
                    (
                        (self.slug, url, p.start, p.end, p.heading, p.text, _terms(p))
                        for p in passages
                    ),
                )
            ids = np.array(self._ids(url), np.int64)[list(vectors)]
            row = {"model": model, "version": version, "ids": ids.tobytes()}
            self.db.table("vectors").insert(
                page | row | {"vectors": rounded.tobytes()}, replace=True
            )

    def by_words(self, phrases: Sequence[Phrase], limit: int) -> list[int]:
        if not phrases:
            return []
        rows = self.db.execute(
            "select passages.id from passages_fts cross join passages "
            "on passages.id = passages_fts.rowid "
            "where passages_fts match ? and goal_slug = ? order by rank limit ?",
            [any_of(phrases), self.slug, limit],
        )
        return [row_id for (row_id,) in rows]

    def vectors(self, model: str, urls: Container[str]) -> tuple[list[int], NDArray[np.int8]]:
        """The passages' ids, and their unit vectors times 127, one after the other."""
        query = "select ids, vectors, url from vectors where goal_slug = ? and model = ?"
        rows = [row for row in self.db.execute(query, [self.slug, model]) if row[2] in urls]
        ids = np.frombuffer(b"".join(row[0] for row in rows), np.int64)
        return ids.tolist(), np.frombuffer(b"".join(row[1] for row in rows), np.int8)

    def passages(self, ids: Iterable[int], titles: Mapping[str, str]) -> list[Passage]:
        query = 'select url, start, "end", heading, text from passages where id = ?'
        rows = (self.db.execute(query, [row_id]).fetchone() for row_id in ids)
        return [Passage(row[0], titles[row[0]], *row[1:]) for row in rows]

    def _ids(self, url: str) -> list[int]:
        query = "select id from passages where goal_slug = ? and url = ? order by id"
        return [row_id for (row_id,) in self.db.execute(query, [self.slug, url])]


def _terms(passage: Passage) -> str:
    return terms_of(passage.title, passage.heading, passage.text)
