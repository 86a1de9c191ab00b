"""list_goals and search_evidence: look at what is stored, and ask no judge."""

from dataclasses import asdict

from pydantic import BaseModel, Field

from goalgraph.domain.goals.page import Text
from goalgraph.domain.goals.requests import Slug
from goalgraph.domain.json_values import plain_json
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Channels, State
from goalgraph.storage import overview
from goalgraph.storage.lookup import require_goal


class ListGoals(BaseModel):
    pass


class SearchEvidence(BaseModel):
    query: Text = Field(description="Words, each of which must occur.")
    goal_slug: Slug | None = Field(default=None, description="By default, all goals.")
    limit: int = Field(default=10, ge=1, le=1_000)


def list_goals(state: State[ListGoals], services: Services) -> Channels:
    rows, warnings = overview.goal_rows(services.workspace)
    return {"reply": plain_json({"goals": rows}), "warnings": plain_json(warnings)}


def search_evidence(state: State[SearchEvidence], services: Services) -> Channels:
    from goalgraph.storage import index

    request, workspace = state.request, services.workspace
    if request.goal_slug:
        session = require_goal(workspace.session(request.goal_slug), request.goal_slug)
        sessions, warnings = [session], list[str]()
    else:
        sessions, warnings = overview.readable_goals(workspace)
    hits = index.search(workspace, sessions, request.query, request.limit)
    return {"reply": plain_json({"hits": list(map(asdict, hits))}), "warnings": warnings}
