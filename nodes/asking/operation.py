"""ask: answers a question from the pages of a goal, finished or not. It changes nothing."""

from goalgraph.domain.goals.asking import AnswerOpinion, Ask, compose_answer
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.text import one_line
from goalgraph.nodes.goals.target import Target, meant_goal, named_slug
from goalgraph.nodes.operation import Operation
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, State
from goalgraph.storage.lookup import require_goal


def read(state: Asked[Ask], services: Services) -> Target:
    return Target(slug=require_goal(meant_goal(state, services), named_slug(state)).goal_slug)


def compute(state: State[Ask, Target], services: Services) -> Channels:
    from goalgraph.judges.local.language import goal_language  # at need: they bring the judge
    from goalgraph.nodes.asking.retrieval import Retrieval

    slug, question = state.goal.slug, one_line(state.request.question)
    retrieval = Retrieval(services.workspace.goal(slug), question, services)
    inquiry, opinion = retrieval.inquiry(), AnswerOpinion([])
    if inquiry.passages:
        opinion = services.judge.answer(inquiry, state.reference)
    reply, warnings = compose_answer(inquiry, opinion, goal_language(question))
    if opinion.token_use:
        reply["token_use"] = opinion.token_use.model_dump()
    warnings = [*retrieval.warnings, *warnings]
    return {"reply": plain_json(reply), "warnings": warnings, "thread_goal": slug}


ASK = Operation(
    summary="Answer a question from a goal's pages, with quotes. Null if they do not say.",
    request=Ask,
    read=read,
    compute=compute,
    has_reference=True,
    read_only=True,
)
