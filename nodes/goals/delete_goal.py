"""delete_goal: moves a goal to the workspace's bin, from which `undo` brings it back."""

import os

from goalgraph.domain.goals.revising.requests import DeleteGoal
from goalgraph.nodes.goals.target import standing_outcome
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage import bin
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.workspace import Workspace
from goalgraph.storage.writer import Writer


def compute(state: State[DeleteGoal], services: Services) -> Channels:
    slug = state.request.goal_slug
    return {"writes": BinGoal(slug=slug, was_there=_exists(services.workspace, slug)).call()}


def _exists(workspace: Workspace, slug: str) -> bool:
    folder = workspace.folder(slug)
    return os.path.lexists(folder.session_file) or bool(folder.event_names())


class BinGoal(Write):
    """Move a goal's folder to the bin, whether or not its files can be read."""

    tool_name = "bin_goal"

    slug: str
    was_there: bool = False
    """If it has gone since, a try that was cut off has moved it."""

    def apply(self, writer: Writer) -> Outcome:
        if _exists(writer.workspace, self.slug):
            place = bin.move_to_bin(writer, self.slug)
        elif not (self.was_there and (place := bin.last_deleted(writer.workspace, self.slug))):
            require_goal(None, self.slug)
        reply = {"goal_slug": self.slug, "deleted": bool(place), "moved_to": place and str(place)}
        return Outcome(reply=reply)


class RestoreGoal(Write):
    """Bring a goal back from the bin. It is the active one if no other is."""

    tool_name = "restore_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        bin.restore(writer, self.slug)
        session = require_goal(writer.open(self.slug), self.slug)
        if not os.path.lexists(writer.workspace.active_goal_file):
            writer.activate(session)
        outcome = standing_outcome(writer, self.slug)
        undone = {"operation": "delete_goal", "description": "deleting the goal"}
        outcome.reply = (outcome.reply or {}) | {"undone": undone}
        return outcome
