"""Where a workspace keeps things, and reading them. Writing is `writer.py`'s job."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from goalgraph.domain.errors import (
    CorruptWorkspaceError,
    GoalGraphError,
    GoalNotFoundError,
    InvalidInputError,
)
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.requests import Slug
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.slugs import check_slug, same_goal_text
from goalgraph.domain.goals.standing import full_standing
from goalgraph.domain.settings import Settings
from goalgraph.storage.files import read_beginning, read_model
from goalgraph.storage.goal_folder import GoalFolder

HEAD_BYTES = 4_096
_POINTER_REMEDY = "run `goalgraph repair SLUG` with the goal that should be active"


class _ActiveGoal(BaseModel):
    goal_slug: Slug | None = None


@dataclass(frozen=True)
class Workspace:
    root: Path
    database_url: str | None = field(default=None, repr=False)
    """Where the lock and the checkpoints are, if several machines share this workspace."""
    local_dir: Path | None = None
    """Where this machine then keeps its caches, since SQLite cannot be shared that way."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        if not settings.database_url:
            return cls(settings.workspace)
        name = hashlib.sha256(os.fsencode(settings.workspace.absolute())).hexdigest()[:16]
        local_dir = settings.cache_dir / "workspaces" / name
        return cls(settings.workspace, settings.database_url, local_dir)

    @cached_property
    def goals_dir(self) -> Path:
        return self.root / "goal-mode"

    @cached_property
    def active_goal_file(self) -> Path:
        return self.goals_dir / "active-goal.json"

    @cached_property
    def bin_dir(self) -> Path:
        return self.goals_dir / ".bin"

    @cached_property
    def memory_dir(self) -> Path:
        return self.root / "memory" / "goal-mode"

    def memory_file(self, name: str) -> Path:
        return self.memory_dir / name

    def private_file(self, name: str) -> Path:
        """One of our own files. Deleting them loses no goal, page, score or finding."""
        return self.root.joinpath(".goalgraph", name)

    def cache_file(self, name: str) -> Path:
        return self.local_dir / name if self.local_dir else self.private_file(name)

    def folder(self, slug: str) -> GoalFolder:
        try:
            path = self.goals_dir / check_slug(slug)
        except ValueError as error:
            raise InvalidInputError(f"goal_slug: {error}.") from error
        if _leads_out(path):
            raise InvalidInputError(
                f"goal_slug: {path} is a link that leads out of the workspace's goals. "
                "Move the goal's folder there instead."
            )
        return GoalFolder(path)

    def session(self, slug: str) -> Session | None:
        return self.folder(slug).session()

    def goal(self, slug: str) -> Goal:
        """The session, the evidence and the log behind them, all of one moment."""
        if (stored := self.folder(slug).load()) is None:
            raise GoalNotFoundError(f"No goal {slug!r} is stored. `goalgraph goals` lists them.")
        return stored.goal

    def evidence(self, slug: str) -> Evidence:
        """The goal with its claims and corrections, as the wrap-up weighs it."""
        return self.goal(slug).evidence

    def standing(self, slug: str) -> dict[str, Any]:
        """The reply of `resume_goal`, for a finished goal too. It changes nothing."""
        warnings = self.folder(slug).conflict_warnings()
        return full_standing(self.goal(slug)) | ({"warnings": warnings} if warnings else {})

    def active_slug(self) -> str | None:
        """The goal that active-goal.json names, which may since have finished."""
        pointer = read_model(self.active_goal_file, _ActiveGoal, _POINTER_REMEDY)
        return pointer.goal_slug if pointer else None

    def is_active(self, slug: str) -> bool:
        with suppress(CorruptWorkspaceError):
            return self.active_slug() == slug
        return False

    def survey(self) -> Iterator[Session | GoalGraphError]:
        """Every goal, or why it cannot be read."""
        return self._sessions(self._goal_dirs())

    def goal_names(self) -> dict[str, str]:
        """Each goal's text by its slug, or "" if the first lines of its file do not give it."""
        heads = {
            path.name: read_beginning(GoalFolder(path).session_file, HEAD_BYTES)
            for path in self._goal_dirs()
        }
        return {slug: str(head.get("goal_text") or "") for slug, head in heads.items()}

    def sessions_for(self, goal_text: str) -> Iterator[Session]:
        """The readable goals with this text. Of the others, only the first lines are read."""

        def may_match(path: Path) -> bool:
            text = read_beginning(GoalFolder(path).session_file, HEAD_BYTES).get("goal_text")
            return not isinstance(text, str) or same_goal_text(text, goal_text)

        for found in self._sessions(filter(may_match, self._goal_dirs())):
            if isinstance(found, Session) and same_goal_text(found.goal_text, goal_text):
                yield found

    def active_session_for(self, goal_text: str) -> Session | None:
        return next((found for found in self.sessions_for(goal_text) if not found.finished), None)

    def _goal_dirs(self) -> list[Path]:
        return sorted(path for path in self.goals_dir.glob("[!.]*/") if path.is_dir())

    def _sessions(self, paths: Iterable[Path]) -> Iterator[Session | GoalGraphError]:
        for path in paths:
            try:
                if session := self.session(path.name):
                    yield session
            except GoalGraphError as error:
                yield error


def _leads_out(path: Path) -> bool:
    try:
        path.readlink()  # unlike is_symlink, it also knows a junction on Windows
    except (OSError, ValueError):
        return False
    return Path(os.path.realpath(path)).parent != Path(os.path.realpath(path.parent))
