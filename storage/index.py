"""The full-text index of pages and findings: a cache, which each search brings up to date.

Storing a page leaves it alone, and so holds the workspace's lock for the record only.
"""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, Literal

from sqlite_utils import Database, Migrations

from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.domain.text import CJK, one_line
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.sqlite_files import use_or_renew
from goalgraph.storage.workspace import Workspace

INDEX_FILE = "index.db"
SNIPPET_WORDS = 40

# SQLite finds words by what separates them, and Chinese and Japanese have nothing there.
_GAP = "\u200b"
_CJK_CHARACTER = re.compile(f"[{CJK}]")
_HEADING_MARK = re.compile(r"^#{1,6} ", re.MULTILINE)

migrations = Migrations("goalgraph")


@migrations()
def create_pages_and_findings(db: Database) -> None:
    for name, columns in (("pages", ["title", "text"]), ("findings", ["text"])):
        table = db.create_table(
            name, {"id": int, "goal_slug": str, "url": str} | dict.fromkeys(columns, str), pk="id"
        )
        table.create_index(["goal_slug", "url"])
        table.enable_fts(columns, create_triggers=True, tokenize="porter")


@migrations()
def note_when_pages_were_evaluated(db: Database) -> None:
    db.table("pages").add_column("evaluated_at", str)


@dataclass(frozen=True)
class Hit:
    kind: Literal["finding", "page"]
    goal_slug: str
    url: str
    title: str
    text: str


def search(workspace: Workspace, sessions: Sequence[Session], query: str, limit: int) -> list[Hit]:
    """The findings and pages that hold every word of the query, which is text and never syntax."""
    phrases = [word for word in one_line(query).split() if any(map(str.isalnum, word))]
    if not query.strip():
        raise InvalidInputError("The search is empty. Give a word to look for.")
    if not phrases or not sessions:
        return []
    match = " ".join('"{}"'.format(_indexed(word).replace('"', '""')) for word in phrases)

    def run(connection: sqlite3.Connection) -> list[Hit]:
        return _hits(_synced(connection, workspace, sessions), sessions, match, limit)

    with suppress(OSError, sqlite3.DatabaseError):
        return use_or_renew(workspace.cache_file(INDEX_FILE), run)
    # A workspace that cannot be written can still be searched.
    with closing(sqlite3.connect(":memory:")) as connection:
        return run(connection)


def _synced(
    connection: sqlite3.Connection, workspace: Workspace, sessions: Sequence[Session]
) -> Database:
    db = Database(connection, execute_plugins=False)
    migrations.apply(db)
    with db.atomic():
        for session in sessions:
            _sync_pages(db, workspace.folder(session.goal_slug), session)
            _sync_findings(db, session)
    return db


def _sync_pages(db: Database, folder: GoalFolder, session: Session) -> None:
    """A page that was read again has another time, or another file, and may have another text."""
    times = {page.url: _version(folder, page) for page in session.pages}
    stored = db.execute(
        "select url, evaluated_at, id from pages where goal_slug = ?", [session.goal_slug]
    )
    indexed = {(url, times.get(url) if at is None else at): row_id for url, at, row_id in stored}
    new = [p for p in session.pages if indexed.pop((p.url, times[p.url]), None) is None]
    _replace(db, "pages", list(indexed.values()), (_page_row(folder, page) for page in new))


def _version(folder: GoalFolder, page: PageRecord) -> str:
    path = folder.text_file(page.url)
    return page.evaluated_at + ("" if path.parent == folder.pages_dir else path.stem)


def _sync_findings(db: Database, session: Session) -> None:
    slug = session.goal_slug
    stored = db.execute("select url, text, id from findings where goal_slug = ?", [slug])
    indexed = {(url, text): row_id for url, text, row_id in stored}
    wanted = dict.fromkeys((f.source_url, _indexed(f.text)) for f in session.findings)
    new = [key for key in wanted if indexed.pop(key, None) is None]
    rows = ({"goal_slug": slug, "url": url, "text": text} for url, text in new)
    _replace(db, "findings", list(indexed.values()), rows)


def _replace(db: Database, name: str, stale: list[int], rows: Iterator[dict[str, Any]]) -> None:
    table = db.table(name)
    for row_id in stale:
        table.delete(row_id)
    table.insert_all(rows)


def _page_row(folder: GoalFolder, page: PageRecord) -> dict[str, Any]:
    return {
        "goal_slug": folder.path.name,
        "url": page.url,
        "evaluated_at": _version(folder, page),
        "title": _indexed(page.title or ""),
        "text": _indexed(_page_text(folder, page)),
    }


def _page_text(folder: GoalFolder, record: PageRecord) -> str:
    """Other clients keep no copy of a page; what they noted of it is then all there is."""
    with suppress(CorruptWorkspaceError):
        if page := folder.page(record.url):
            return page.extracted_text
    return record.reasoning


def _indexed(text: str) -> str:
    if not text.isascii():
        text = _CJK_CHARACTER.sub(rf"{_GAP}\g<0>{_GAP}", unicodedata.normalize("NFC", text))
    return text.replace("\0", " ")


def _shown(text: str) -> str:
    return one_line(_HEADING_MARK.sub("", text.replace(_GAP, "")))


def _hits(db: Database, sessions: Sequence[Session], match: str, limit: int) -> list[Hit]:
    titles = {(s.goal_slug, page.url): page.title or "" for s in sessions for page in s.pages}
    slugs = [session.goal_slug for session in sessions]

    def best(kind: Literal["finding", "page"], shown: str) -> list[Hit]:
        rows = db.execute(
            f"select goal_slug, url, {shown} from {kind}s_fts "
            f"join {kind}s on {kind}s.id = {kind}s_fts.rowid "
            f"where {kind}s_fts match ? and goal_slug in ({', '.join('?' * len(slugs))}) "
            "order by rank limit ?",
            [match, *slugs, limit],
        )
        return [
            Hit(kind, slug, url, titles.get((slug, url), ""), _shown(text))
            for slug, url, text in rows
        ]

    findings = best("finding", "findings.text")
    pages = best("page", f"snippet(pages_fts, 1, '', '', '…', {SNIPPET_WORDS})")
    # Findings come first, but leave up to half the places to pages.
    return [*findings[: limit - min(len(pages), limit // 2)], *pages][:limit]
