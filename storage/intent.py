"""A note of the goal that a writer is changing. One that outlives its writer marks a crash.

It only says where to look, so it is not synced: if it is lost, the goal's own events still show
the cut-off write when that goal is next opened.
"""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.storage.files import read_model
from goalgraph.storage.workspace import Workspace


class Intent(BaseModel):
    slug: str
    activate: bool = False
    forget: str | None = None
    """The address of a page that is being erased."""


def note_intent(workspace: Workspace, intent: Intent) -> None:
    with suppress(OSError):
        _path(workspace).parent.mkdir(parents=True, exist_ok=True)
        _path(workspace).write_text(intent.model_dump_json(), encoding="utf-8")


def noted_intent(workspace: Workspace) -> Intent | None:
    try:
        return read_model(_path(workspace), Intent)
    except CorruptWorkspaceError:
        return None  # cut off itself, so nothing was written after it


def clear_intent(workspace: Workspace) -> None:
    with suppress(OSError):
        _path(workspace).unlink()


def _path(workspace: Workspace) -> Path:
    return workspace.private_file("intent.json")
