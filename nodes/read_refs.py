"""read_refs: loads the operation's reference, and what it needs of the workspace."""

from goalgraph.nodes.operations import OPERATIONS
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import State
from goalgraph.prompts import load_reference


def read_refs(state: State, services: Services) -> State:
    name = state["operation_name"]
    operation = OPERATIONS[name]
    own_prompts = services.settings.prompt_dir
    return {
        "reference": load_reference(name, own_prompts) if operation.has_reference else "",
        "goal": operation.read(state, services).model_dump() if operation.read else {},
    }
