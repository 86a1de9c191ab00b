"""Where a workspace keeps things, and reading them. Writing is `writer.py`'s job."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError, InvalidInputError
from goalgraph.domain.goals.requests import Slug
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.slugs import check_slug
from goalgraph.storage.files import read_model
from goalgraph.storage.goal_folder import GoalFolder


class _ActiveGoal(BaseModel):
    goal_slug: Slug | None = None


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def goals_dir(self) -> Path:
        return self.root / "goal-mode"

    @property
    def active_goal_file(self) -> Path:
        return self.goals_dir / "active-goal.json"

    def memory_file(self, name: str) -> Path:
        return self.root / "memory" / "goal-mode" / name

    def private_file(self, name: str) -> Path:
        """One of our own files. Deleting them loses no goal, page, score or finding."""
        return self.root / ".goalgraph" / name

    def folder(self, slug: str) -> GoalFolder:
        try:
            path = self.goals_dir / check_slug(slug)
        except ValueError as error:
            raise InvalidInputError(f"goal_slug: {error}.") from error
        if Path(os.path.realpath(path)).parent != Path(os.path.realpath(self.goals_dir)):
            raise InvalidInputError(
                f"goal_slug: {path} is a link that leads out of the workspace's goals. "
                "Move the goal's folder there instead."
            )
        return GoalFolder(path)

    def session(self, slug: str) -> Session | None:
        goal = self.folder(slug).load()
        return goal.session if goal else None

    def active_slug(self) -> str | None:
        """The goal that active-goal.json names, which may since have finished."""
        pointer = read_model(self.active_goal_file, _ActiveGoal)
        return pointer.goal_slug if pointer else None

    def survey(self) -> Iterator[Session | GoalGraphError]:
        """Every goal, or why it cannot be read."""
        for path in sorted(self.goals_dir.glob("[!.]*/")):
            try:
                if path.is_dir() and (session := self.session(path.name)):
                    yield session
            except (CorruptWorkspaceError, InvalidInputError) as error:
                yield error

    def active_session_for(self, goal_text: str) -> Session | None:
        sessions = (found for found in self.survey() if isinstance(found, Session))
        return next((session for session in sessions if session.is_active_for(goal_text)), None)
