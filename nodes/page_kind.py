"""pw_page_kind_route: says what kind of page a probe describes. It fetches and stores nothing."""

from goalgraph.domain.page_kind import RoutePage, fit_to_give, fit_to_judge
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State


def compute(state: State[RoutePage], services: Services) -> Channels:
    request = state.request
    route = services.judge.route_page(fit_to_judge(request), state.reference)
    return {"reply": fit_to_give(route, request).model_dump()}
