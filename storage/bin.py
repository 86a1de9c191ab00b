"""Deleted goals, which are moved to a folder inside the workspace."""

import os
from itertools import count
from pathlib import Path

from goalgraph.storage.drafts import Drafts
from goalgraph.storage.files import cause_of
from goalgraph.storage.workspace import Workspace
from goalgraph.storage.writer import Writer


def move_to_bin(writer: Writer, slug: str) -> Path | None:
    places = (writer.workspace.bin_dir / slug / str(number) for number in count(1))
    place = next(place for place in places if not os.path.lexists(place))
    if not _move(writer, slug, writer.workspace.folder(slug).path, place):
        return None
    writer.deactivate(slug)
    writer.remove(Drafts(writer.workspace, slug).path)
    return place


def last_deleted(workspace: Workspace, slug: str) -> Path | None:
    """A goal of this slug that could come back, since no other has taken its place."""
    if os.path.lexists(workspace.folder(slug).path):
        return None
    places = (path for path in (workspace.bin_dir / slug).glob("*/") if path.name.isdecimal())
    return max(places, key=lambda path: int(path.name), default=None)


def slug_deleted_last(workspace: Workspace) -> str | None:
    """Moving a goal into its folder in the bin is what dates that folder."""
    folders = [path for path in workspace.bin_dir.glob("[!.]*/") if any(path.glob("*/"))]
    last = max(folders, key=lambda path: path.stat().st_mtime_ns, default=None)
    return last.name if last else None


def restore(writer: Writer, slug: str) -> bool:
    place = last_deleted(writer.workspace, slug)
    return place is not None and _move(writer, slug, place, writer.workspace.folder(slug).path)


def _move(writer: Writer, slug: str, source: Path, target: Path) -> bool:
    writer.intend(slug)
    writer.close(slug)
    if writer.may_write:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
        except OSError as error:
            writer.warnings.append(f"Could not move {source} to {target}: {cause_of(error)}.")
        else:
            return True
    writer.not_saved()
    return False
