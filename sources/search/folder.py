"""Searches a folder of your own documents, offline, through an index of their words."""

import io
import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.text import counted
from goalgraph.domain.words import terms
from goalgraph.sources.listing import Source, list_sources
from goalgraph.sources.reader import Reader
from goalgraph.sources.search.backend import MAX_SNIPPET_CHARS, MOST_HITS, Found, Hit
from goalgraph.storage.sqlite_files import use_or_renew

INDEXED_CHARS = 200_000
MOST_TERMS = 40
_TABLE = """create virtual table if not exists files using fts5(
    url unindexed, stamp unindexed, title unindexed, text unindexed, title_terms, text_terms)"""
_KNOWN = "select rowid, url, stamp from files"
_BEST = """select url, title, text from files where files match ?
    order by bm25(files, 0, 0, 0, 0, 3, 1) limit ?"""


class Folder:
    name = "folder"
    recipient = None

    def __init__(self, folder: str | None, index: Path) -> None:
        named = url2pathname(urlsplit(folder).path) if folder and "file:" in folder[:5] else folder
        if not named or not os.path.isdir(os.path.expanduser(named)):  # noqa: PTH111, PTH112
            raise InvalidInputError("folder needs GOALGRAPH_SEARCH_URL to be a folder's path.")
        self._root, self._index = Path(named).expanduser().resolve(), index
        self._is_synced = False

    def file(self, url: str) -> Source:
        """The source behind one of this folder's hits. Any other address is refused."""
        path = Path(os.path.realpath(url2pathname(urlsplit(url).path).replace("\0", "")))
        if not path.is_relative_to(self._root):
            raise SourceError(f"{url} is not in the folder that is searched.")
        return Source("file", str(path.relative_to(self._root)), str(path))

    def search(self, query: str) -> Found:
        wanted = list(dict.fromkeys(terms(query)))[:MOST_TERMS]
        if not wanted:
            return Found([])

        def run(db: sqlite3.Connection) -> Found:
            is_new = not db.execute("select 1 from sqlite_master").fetchall()
            warnings = self._sync(db) if is_new or not self._is_synced else []
            rows = db.execute(_BEST, (" OR ".join(map(json.dumps, map(_token, wanted))), MOST_HITS))
            hits = [
                Hit(url=url, title=title, snippet=_snippet(text, set(wanted)))
                for url, title, text in rows
            ]
            return Found(hits, warnings)

        with suppress(OSError, sqlite3.DatabaseError):
            return use_or_renew(self._index, run)
        with closing(sqlite3.connect(":memory:")) as db:  # the workspace cannot be written
            return run(db)

    def _sync(self, db: sqlite3.Connection) -> list[str]:
        db.execute(_TABLE)
        known = {(url, stamp): row for row, url, stamp in db.execute(_KNOWN)}
        unread = []
        for source in list_sources([str(self._root)], io.BytesIO, "page"):
            if source.kind == "fault":
                unread.append(plain_json(Path(source.name).name))
            if source.kind != "file" or not Path(source.value).is_relative_to(self._root):
                continue
            try:
                status = Path(source.value).stat()
                key = (Path(source.value).as_uri(), f"{status.st_mtime_ns}/{status.st_size}")
                if known.pop(key, None) is None:
                    with db:
                        db.execute("insert into files values (?,?,?,?,?,?)", (*key, *_row(source)))
            except (OSError, SourceError):
                unread.append(plain_json(Path(source.value).name))
        with db:
            db.executemany("delete from files where rowid = ?", [(row,) for row in known.values()])
        self._is_synced = True
        some = f"{counted(len(unread), 'file')} of the folder cannot be read"
        return [f"{some}, such as {unread[0]}."] if unread else []


def _row(source: Source) -> tuple[str, ...]:
    document = Reader().read(source)
    if document.failure or not document.text.strip():
        raise SourceError(f"{source.name} has no text in it.")
    title, text = plain_json(document.title), plain_json(document.text[:INDEXED_CHARS])
    return title, text, *(" ".join(map(_token, terms(part))) for part in (title, text))


def _token(term: str) -> str:
    """In ASCII, so that SQLite's own idea of a word plays no part."""
    return term if term.isascii() else f"x{term.encode().hex()}"


def _snippet(text: str, wanted: set[str]) -> str:
    starts = range(0, len(text), MAX_SNIPPET_CHARS // 2)
    windows = (text[start : start + MAX_SNIPPET_CHARS] for start in starts)
    return max(windows, key=lambda window: len(wanted.intersection(terms(window))), default="")
