"""delete_goal: moves a goal to the workspace's bin, from which `undo` brings it back."""

import os

from goalgraph.domain.goals.revising.requests import DeleteGoal
from goalgraph.nodes.goals.target import standing_outcome
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage import bin
from goalgraph.storage.lookup import require_goal
from goalgraph.storage.writer import Writer


def compute(state: State[DeleteGoal], services: Services) -> Channels:
    return {"writes": BinGoal(slug=state.request.goal_slug).call()}


class BinGoal(Write):
    """Move a goal's folder to the bin, whether or not its files can be read."""

    tool_name = "bin_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        folder = writer.workspace.folder(self.slug)
        if not (os.path.lexists(folder.session_file) or folder.event_names()):
            require_goal(None, self.slug)
        place = bin.move_to_bin(writer, self.slug)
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
