"""The graphs that `langgraph.json` serves. Their callers are not the owner.

A caller can edit a thread's state and start at any node, so no earlier step can be relied on:
the services check a folder or wiki where it is opened. To serve another graph, build it here
with `served_services` and name it in `langgraph.json`.
"""

from goalgraph.domain.settings import Settings
from goalgraph.graph.drilldown import build_drilldown
from goalgraph.graph.main import build_graph
from goalgraph.graph.research import build_research
from goalgraph.nodes.services import Services


def served_services() -> Services:
    return Services.for_callers(Settings.from_environment())


goalgraph = build_graph(served_services)
drilldown = build_drilldown(served_services)
research = build_research(served_services)
