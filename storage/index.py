"""The full-text index of pages and findings: a cache, which each search brings up to date.

Storing a page leaves it alone, and so holds the workspace's lock for the record only.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from sqlite_utils import Database, Migrations

from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError
from goalgraph.domain.goals.session import PageRecord, Session
from goalgraph.domain.search_terms import UNSPACED, Phrase, indexed_terms, ways_to_write
from goalgraph.domain.text import one_line
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.sqlite_files import use_or_renew
from goalgraph.storage.workspace import Workspace

INDEX_FILE = "index.db"
SNIPPET_WORDS = 40
SNIPPET_WINDOW = 2_000
SHORTEST_BEGINNING = 4

_HEADING_MARK = re.compile(r"^#{1,6} ", re.MULTILINE)
_SNIPPET_WORD = re.compile(rf"[{UNSPACED}]{{1,3}}|[^\s{UNSPACED}]{{1,80}}")

Result = TypeVar("Result")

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


@migrations()
def index_our_own_terms_and_passages(db: Database) -> None:
    """SQLite's tokenizers know too few scripts. The rows come back with the next search."""
    for name, columns in (("pages", ["evaluated_at", "text"]), ("findings", ["text"])):
        db.table(name).disable_fts().drop()
        _create(db, name, dict.fromkeys(columns, str))
    _create(db, "passages", {"start": int, "end": int, "heading": str, "text": str})
    key = ("goal_slug", "url", "model")
    db.create_table(
        "vectors", dict.fromkeys((*key, "version"), str) | {"ids": bytes, "vectors": bytes}, pk=key
    )


def _create(db: Database, name: str, columns: dict[str, Any]) -> None:
    common = {"id": int, "goal_slug": str, "url": str}
    table = db.create_table(name, common | columns | {"terms": str}, pk="id")
    table.create_index(["goal_slug", "url"])
    table.enable_fts(["terms"], create_triggers=True, tokenize="ascii")


@dataclass(frozen=True)
class Hit:
    kind: Literal["finding", "page"]
    goal_slug: str
    url: str
    title: str
    text: str


def search(workspace: Workspace, sessions: Sequence[Session], query: str, limit: int) -> list[Hit]:
    """The findings and pages that hold every word of the query, which is text and never syntax."""
    if not query.strip():
        raise InvalidInputError("The search is empty. Give a word to look for.")
    words = list(filter(None, map(ways_to_write, one_line(query).split())))
    if not words or not sessions:
        return []

    def run(db: Database) -> list[Hit]:
        with db.atomic():
            for session in sessions:
                _sync_pages(db, workspace.folder(session.goal_slug), session)
                _sync_findings(db, session)
        whole = _hits(db, sessions, words, limit, beginnings=False)
        return whole or _hits(db, sessions, words, limit, beginnings=True)

    return with_index(workspace, run)


def with_index(workspace: Workspace, work: Callable[[Database], Result]) -> Result:
    def run(connection: sqlite3.Connection) -> Result:
        db = Database(connection, execute_plugins=False)
        migrations.apply(db)
        return work(db)

    with suppress(OSError, sqlite3.DatabaseError):
        return use_or_renew(workspace.cache_file(INDEX_FILE), run)
    # A workspace that cannot be written can still be searched.
    with closing(sqlite3.connect(":memory:")) as connection:
        return run(connection)


def any_of(phrases: Iterable[Phrase], *, beginnings: bool = False) -> str:
    """An FTS5 query. Only English is stemmed, so a word of other letters may always go on."""

    def written(phrase: Phrase) -> str:
        last = phrase[-1]
        goes_on = len(last) >= SHORTEST_BEGINNING and (beginnings or not last.isascii())
        return f'"{" ".join(phrase)}"' + ("*" if goes_on and not last.isdigit() else "")

    return f"({' OR '.join(map(written, phrases))})"


def terms_of(*texts: str) -> str:
    return " ".join(indexed_terms("\n".join(texts)))


def _sync_pages(db: Database, folder: GoalFolder, session: Session) -> None:
    """A page that was read again has another time, or another file, and may have another text."""
    times = {page.url: page_version(folder, page) for page in session.pages}
    stored = db.execute(
        "select url, evaluated_at, id from pages where goal_slug = ?", [session.goal_slug]
    )
    indexed = {(url, times.get(url) if at is None else at): row_id for url, at, row_id in stored}
    new = [p for p in session.pages if indexed.pop((p.url, times[p.url]), None) is None]
    _replace(db, "pages", list(indexed.values()), (_page_row(folder, page) for page in new))


def page_version(folder: GoalFolder, page: PageRecord) -> str:
    path = folder.text_file(page.url)
    return page.evaluated_at + ("" if path.parent == folder.pages_dir else path.stem)


def _sync_findings(db: Database, session: Session) -> None:
    slug = session.goal_slug
    stored = db.execute("select url, text, id from findings where goal_slug = ?", [slug])
    indexed = {(url, text): row_id for url, text, row_id in stored}
    wanted = dict.fromkeys((f.source_url, f.text) for f in session.findings)
    new = [key for key in wanted if indexed.pop(key, None) is None]
    rows = (
        {"goal_slug": slug, "url": url, "text": text, "terms": terms_of(text)} for url, text in new
    )
    _replace(db, "findings", list(indexed.values()), rows)


def _replace(db: Database, name: str, stale: list[int], rows: Iterator[dict[str, Any]]) -> None:
    table = db.table(name)
    for row_id in stale:
        table.delete(row_id)
    table.insert_all(rows)


def _page_row(folder: GoalFolder, page: PageRecord) -> dict[str, Any]:
    text = _page_text(folder, page)
    return {
        "goal_slug": folder.path.name,
        "url": page.url,
        "evaluated_at": page_version(folder, page),
        "text": text,
        "terms": terms_of(page.title or "", text),
    }


def _page_text(folder: GoalFolder, record: PageRecord) -> str:
    """Other clients keep no copy of a page; what they noted of it is then all there is."""
    with suppress(CorruptWorkspaceError):
        if page := folder.page(record.url):
            return page.extracted_text
    return record.reasoning


def _hits(
    db: Database,
    sessions: Sequence[Session],
    words: list[list[Phrase]],
    limit: int,
    *,
    beginnings: bool,
) -> list[Hit]:
    titles = {(s.goal_slug, page.url): page.title or "" for s in sessions for page in s.pages}
    slugs = [session.goal_slug for session in sessions]
    match = " AND ".join(any_of(ways, beginnings=beginnings) for ways in words)

    def best(kind: Literal["finding", "page"], shown: Callable[[str], str]) -> list[Hit]:
        rows = db.execute(
            f"select goal_slug, url, text from {kind}s_fts "
            f"join {kind}s on {kind}s.id = {kind}s_fts.rowid "
            f"where {kind}s_fts match ? and goal_slug in ({', '.join('?' * len(slugs))}) "
            "order by rank limit ?",
            [match, *slugs, limit],
        )
        return [
            Hit(kind, slug, url, titles.get((slug, url), ""), one_line(shown(text)))
            for slug, url, text in rows
        ]

    findings = best("finding", str)
    pages = best("page", lambda text: _snippet(_HEADING_MARK.sub("", text), words))
    # Findings come first, but leave up to half the places to pages.
    return [*findings[: limit - min(len(pages), limit // 2)], *pages][:limit]


def _snippet(text: str, words: list[list[Phrase]]) -> str:
    """The page's own words round the first place that has the most of those sought."""
    sought = [[f" {' '.join(phrase)}" for phrase in ways] for ways in words]

    def fullest(spans: Iterable[tuple[int, int]]) -> tuple[int, int]:
        best, most = (0, 0), -1
        for start, end in spans:
            terms = f" {terms_of(text[start:end])} "
            # A whole word counts twice, and a word's beginning once.
            held = sum(max((w in terms) + (f"{w} " in terms) for w in ways) for ways in sought)
            if held > most:
                best, most = (start, end), held
            if most == 2 * len(sought):
                break
        return best

    starts = range(0, len(text), SNIPPET_WINDOW * 3 // 4)
    start, end = fullest((at, at + SNIPPET_WINDOW) for at in starts)
    found = [word.span() for word in _SNIPPET_WORD.finditer(text, start, end + SNIPPET_WINDOW // 4)]
    # The last quarter is only shown, so that some words follow what was found.
    firsts = range(0, len(found), SNIPPET_WORDS // 4)
    shown = {found[at][0]: found[at : at + SNIPPET_WORDS] for at in firsts}
    start, _ = fullest((at, spans[: SNIPPET_WORDS * 3 // 4][-1][1]) for at, spans in shown.items())
    end = shown[start][-1][1] if shown else 0
    before, after = ("…" if rest.strip() else "" for rest in (text[:start], text[end:]))
    return f"{before}{text[start:end]}{after}"
