"""read_refs: loads the operation's reference, and what it needs of the workspace."""

from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels
from goalgraph.prompts import load_reference


def read_refs(state: Channels, services: Services) -> Channels:
    name = state["operation_name"]
    operation = OPERATIONS[name]
    own_prompts = services.settings.prompt_dir
    return {
        "reference": load_reference(name, own_prompts) if operation.has_reference else "",
        "goal": operation.known(state, services).model_dump(),
    }
