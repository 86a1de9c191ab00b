"""Erases a removed page from every file and index. It can be run again if it was cut off."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.erasing import Eraser, strings
from goalgraph.domain.goals.events import BaseEvent, PageRemoved, addresses, text_hash
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.urls import page_key
from goalgraph.storage import files, memos, sqlite_files
from goalgraph.storage.drafts import Drafts
from goalgraph.storage.goal_folder import GoalFolder
from goalgraph.storage.index import INDEX_FILE
from goalgraph.storage.workspace import Workspace

if TYPE_CHECKING:
    from goalgraph.storage.writer import Writer

Json = dict[str, Any]

MARK_CHARS = 40
LEAST_MARK_CHARS = 12
_INDEXES = (INDEX_FILE, "folder-search.db")
_WORK_UNDER_WAY = ("batches", "research")
_JUDGED = ("title", "reasoning", "findings", "claims", "candidates", "options")


def erase(writer: "Writer", slug: str, url: str) -> None:
    """The page's own event and text go last, since they say which words are to go."""
    if writer.open(slug) is None or not _is_forgotten(goal := writer.goal(slug), url):
        return
    folder = writer.workspace.folder(slug)
    urls = {u for event in goal.events for u in addresses(event) if page_key(u) == page_key(url)}
    page_files = [path for u in urls for path in _page_files(folder, u)]
    pages = [_read(path) for path in page_files]
    events = {path: _read(path) for path in folder.events_dir.glob("*.json")}
    said = [entry for event in events.values() for entry in _judgements(event, page_key(url))]
    eraser = Eraser(url, strings([pages, said]), strings(goal.evidence.model_dump()))

    _erase_from_views(writer, folder, eraser)
    writer.remove(Drafts(writer.workspace, slug).path)
    try:
        _erase_from_caches(writer.workspace, eraser, urls, pages)
    except (OSError, sqlite3.DatabaseError) as error:
        writer.warnings.append(f"A cache may still hold the page: {files.cause_of(error)}.")
    for path, event in sorted(
        events.items(), key=lambda entry: eraser.is_page(entry[1].get("url"))
    ):
        if not event:
            _erase_from_damaged(writer, path, urls)
        elif (left := _left_of(event, eraser)) is None:
            writer.remove(path)
        elif left != event:
            writer.write_json(path, left)
    for path in page_files:
        writer.remove(path)
    writer.close(slug)
    writer.open(slug)
    writer.settle(slug)


def _is_forgotten(goal: Goal, url: str) -> bool:
    removals = (event for event in goal.events if isinstance(event, PageRemoved) and event.forget)
    return not goal.page(url) and any(page_key(event.url) == page_key(url) for event in removals)


def _page_files(folder: GoalFolder, url: str) -> list[Path]:
    return [folder.page_file(url), *folder.later_texts_dir(url).glob("*")]


def _read(path: Path) -> Json:
    with suppress(CorruptWorkspaceError):
        return files.read_object(path) or {}
    return {}


def _judgements(event: Json, key: str) -> Iterator[Any]:
    for entry in (event, *event.get("added_pages", ()), *event.get("verdicts", ())):
        if page_key(str(entry.get("url"))) == key:
            judged = entry.get("evaluation") or entry
            for part in _JUDGED:
                yield _wordings(judged.get(part))


def _wordings(part: Any) -> Any:
    """A claim's type or stance is a label of ours, and none of the page's words."""
    labels = {"type", "stance", "status", "basis", "attribute", "criterion", "constraint"}
    if not isinstance(part, list):
        return part
    entries = (entry for entry in part if isinstance(entry, dict))
    return [
        {k: v for k, v in entry.items() if k not in labels | {"figure", "limit"}}
        for entry in entries
    ]


def _left_of(event: Json, eraser: Eraser) -> Json | None:
    """None for another client's evaluation, which has no place in the order to keep."""
    said = event.get("correction") or {}
    if eraser.is_page(event.get("url")) and "seq" not in event:
        return None
    is_its_own = event.get("operation") == "evaluate_page" and eraser.is_page(event["url"])
    if is_its_own or eraser.is_page((said.get("claim") or said).get("source_url")):
        return {k: event[k] for k in BaseEvent.model_fields if k in event} | {"operation": "erased"}
    if eraser.is_page(said.get("ruling", {}).get("source_url")):
        ruling = said["ruling"] | {"quote": None, "source_url": None}
        return event | {"correction": said | {"ruling": ruling}}
    if event.get("operation") == "evaluate_page" or "seq" not in event:
        return event
    left: Json = eraser.without_entries(event)
    if amended := left.get("amended_pages"):
        left["amended_pages"] = {u: v for u, v in amended.items() if not eraser.is_page(u)}
    for part in left.keys() & {"wrap_up", "candidates", "amended_candidates"}:
        left[part] = eraser.without_words(left[part])
    return left


def _erase_from_views(writer: "Writer", folder: GoalFolder, eraser: Eraser) -> None:
    for path in (*folder.path.glob("wrap-up*.json"), *folder.wrap_ups_dir.glob("*.json")):
        wrap_up = _read(path)
        if (left := eraser.without_words(eraser.without_entries(wrap_up))) != wrap_up:
            writer.write_json(path, left)
    # Damaged files and conflict copies cannot be rewritten as JSON, so their lines are.
    copies = (p for p in folder.path.glob("*") if p.is_file() and not _is_drawn(p, folder))
    for path in (*copies, writer.workspace.memory_file("latest-session.md")):
        with suppress(FileNotFoundError):
            lines = path.read_text("utf-8", "replace").split("\n")
            if (redacted := list(map(eraser.redacted, lines))) != lines:
                writer.write(path, "\n".join(redacted).encode)


def _is_drawn(path: Path, folder: GoalFolder) -> bool:
    return path in (folder.session_file, folder.criteria_file, folder.wrap_up_file)


def _erase_from_damaged(writer: "Writer", path: Path, urls: set[str]) -> None:
    with suppress(OSError):
        if any(url.encode() in path.read_bytes() for url in urls):
            writer.remove(path)


def _erase_from_caches(
    workspace: Workspace, eraser: Eraser, urls: set[str], pages: list[Json]
) -> None:
    for name in _INDEXES:  # the next search builds them again
        sqlite_files.discard(workspace.cache_file(name))
    texts = (page.get("extracted_text") for page in pages)
    memos.erase(workspace, {text_hash(text) for text in texts if isinstance(text, str)})
    phrases = (phrase[:MARK_CHARS] for phrase in eraser.phrases if len(phrase) >= LEAST_MARK_CHARS)
    marks = [mark.encode(errors="replace") for mark in (*urls, *phrases)]
    for path in (p for name in _WORK_UNDER_WAY for p in workspace.private_file(name).rglob("*")):
        if path.is_file() and any(mark in path.read_bytes() for mark in marks[len(urls) :]):
            path.unlink()
    if workspace.database_url:
        from goalgraph.storage.postgres import erase_checkpoints

        erase_checkpoints(workspace.database_url, marks)
    if (path := workspace.private_file("checkpoints.db")).exists():
        _erase_checkpoints(path, marks)


def _erase_checkpoints(path: Path, marks: list[bytes]) -> None:
    """A thread whose last reply quoted the page begins afresh."""
    with closing(sqlite3.connect(path, timeout=sqlite_files.BUSY_SECONDS)) as db:
        db.create_function("is_marked", 1, lambda blob: any(m in (blob or b"") for m in marks))
        with db:
            db.execute("delete from checkpoints where is_marked(checkpoint)")
            db.execute("delete from writes where is_marked(value)")
        # Deleted rows linger in free pages and in the write-ahead log.
        db.execute("vacuum")
        db.execute("pragma wal_checkpoint(truncate)")
