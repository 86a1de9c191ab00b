"""history.md, which gains one line for each finished goal."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.session import Session
from goalgraph.storage.views import history_line
from goalgraph.storage.workspace import Workspace


def with_line(path: Path, session: Session, wrap_up: WrapUp) -> bytes:
    history = _read_as_utf8(path)
    gap = b"\n" if history and not history.endswith(b"\n") else b""
    return history + gap + history_line(session, wrap_up).encode() + b"\n"


def has_line(workspace: Workspace, session: Session, wrap_up: WrapUp) -> bool:
    """A goal that is done twice in a day may give the same line twice, so lines are counted."""
    line = history_line(session, wrap_up)
    try:
        written = _read_as_utf8(workspace.memory_file("history.md")).count(line.encode())
    except OSError:
        return False
    twins = (
        other
        for other in workspace.sessions_for(session.goal_text)
        if other.goal_slug != session.goal_slug and _line_of(workspace, other) == line
    )
    return written > 0 and written > len(list(twins))


def _line_of(workspace: Workspace, session: Session) -> str | None:
    with suppress(CorruptWorkspaceError, ValidationError):
        if session.finished:
            stored = workspace.folder(session.goal_slug).wrap_up()
            return history_line(session, WrapUp.model_validate(stored))
    return None


def _read_as_utf8(path: Path) -> bytes:
    data = path.read_bytes() if path.exists() else b""
    encoding = unicode_encoding(data)
    return data if encoding.startswith("utf-8") else data.decode(encoding, "replace").encode()
