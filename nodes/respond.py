"""respond: makes the one reply, and clears the request out of the thread."""

from goalgraph.nodes.persist import outcome_of
from goalgraph.nodes.state import Channels, blank_request


def respond(state: Channels) -> Channels:
    outcome = outcome_of(state["writes"])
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
