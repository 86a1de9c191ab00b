"""resume_goal: makes a goal the active one, and says where it stands."""

from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.text import counted
from goalgraph.nodes.goals.target import Target, standing_outcome
from goalgraph.nodes.persist import Outcome, Write
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage.lookup import require_open_goal
from goalgraph.storage.session_file import remedy
from goalgraph.storage.writer import Writer


def compute(state: State[GoalReference, Target], services: Services) -> Channels:
    return {"writes": ActivateGoal(slug=state.goal.slug).call()}


class ActivateGoal(Write):
    """Make a stored goal the active one."""

    tool_name = "activate_goal"

    slug: str

    def apply(self, writer: Writer) -> Outcome:
        session = require_open_goal(writer.open(self.slug), self.slug)
        was_active = writer.workspace.is_active(self.slug)
        writer.take_in_edit(self.slug)
        if not (writer.activate(session) or was_active):
            writer.not_saved()
        folder = writer.workspace.folder(self.slug)
        if lost := folder.unjudged_page_files(folder.events(), session):
            writer.warnings.append(
                f"{folder.pages_dir} has {counted(len(lost), 'page')} whose judgement was lost, "
                f"to a crash or in a merge of copies: {remedy(folder.session_file)}."
            )
        return standing_outcome(writer, self.slug, in_brief=False)
