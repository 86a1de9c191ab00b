"""respond: makes the one reply, and clears the request out of the thread."""

from langchain_core.messages import ToolMessage

from goalgraph.nodes.persist import Outcome
from goalgraph.nodes.state import State, blank_request


def respond(state: State) -> State:
    result = next((m for m in state["writes"] if isinstance(m, ToolMessage)), None)
    outcome = Outcome.model_validate(result.artifact) if result else Outcome()
    update = blank_request()
    if error := state["error"] or outcome.error:
        update["response"] = error
        return update
    response = dict(outcome.reply or state["reply"] or {})
    if warnings := [*state["warnings"], *outcome.warnings]:
        response["warnings"] = list(dict.fromkeys(warnings))
    update["response"] = response
    if outcome.goal_slug:
        update["thread_goal"] = outcome.goal_slug
    return update
