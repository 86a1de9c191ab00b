"""suggest_path and evaluate_paths: what each does before the drilldown, and after it."""

from uuid import uuid4

from langgraph.types import Command
from pydantic import BaseModel, Field

from goalgraph.domain.filing import gate, paths
from goalgraph.domain.filing.descent import Cost
from goalgraph.domain.filing.evaluation import DELETED, marked, summary
from goalgraph.domain.filing.opinions import Mark
from goalgraph.domain.filing.reader import Site
from goalgraph.domain.filing.requests import (
    MAX_PROPOSALS,
    EvaluatePaths,
    Proposal,
    SuggestPath,
    is_url,
)
from goalgraph.domain.text import one_line
from goalgraph.nodes.filing.visits import Visit, end_visit, visit
from goalgraph.nodes.services import Services
from goalgraph.nodes.state import Asked, Channels, State


class Known(BaseModel):
    visit_id: str = Field(default_factory=lambda: uuid4().hex)
    proposals: list[Proposal] = Field(default_factory=list)
    proposals_cut: int = 0
    warnings: list[str] = Field(default_factory=list)
    first_try: Cost | None = None
    """What a try that failed the digest gate cost."""


def open_wiki(state: Asked[SuggestPath], services: Services) -> Known:
    known = Known()
    known.warnings += _visit(state, known, services).warnings
    return known


def gather_proposals(state: Asked[EvaluatePaths], services: Services) -> Known:
    request = state.request
    known = open_wiki(state, services)
    proposals = request.proposals
    if proposals is None:
        from goalgraph.sources.wiki.proposals import ask_growi

        url = request.growi_url or (request.wiki if is_url(request.wiki) else None)
        services.check_wiki("growi_url", url)
        proposals, warnings = ask_growi(
            request.body, url, services.settings, is_named=bool(request.growi_url)
        )
        known.warnings += warnings
    known.proposals = proposals[:MAX_PROPOSALS]
    known.proposals_cut = len(proposals) - len(known.proposals)
    return known


def suggest(state: State[SuggestPath, Known], services: Services) -> Channels:
    known = state.goal
    assert state.descent
    end_visit(known.visit_id)
    return {"reply": state.descent.reply(), "warnings": known.warnings}


def evaluate(state: State[EvaluatePaths, Known], services: Services) -> Channels | Command[str]:
    """A digest that fails the gate sends the document through the drilldown once more."""
    request, known, descent = state.request, state.goal, state.descent
    assert descent
    here = _visit(state, known, services)
    sites = [_site(proposal, here) for proposal in known.proposals]
    judged = {site.path: site for site in sites if site.zone != "deleted"}
    grading = here.judge.grade([*judged.values()], descent.home, state.reference)
    cost = descent.cost + here.spent() + (known.first_try or Cost())
    end_visit(known.visit_id)

    digest = gate.check(grading.digest.key_terms, request.body)
    if not digest.passes() and known.first_try is None:
        again = known.model_copy(update={"visit_id": uuid4().hex, "first_try": cost})
        return Command(update={"goal": again.model_dump(), "descent": None}, goto="drilldown")

    marks: dict[str, Mark] = dict.fromkeys((site.path for site in sites), DELETED)
    marks.update(zip(judged, grading.marks, strict=True))
    reply = {
        "label": request.label,
        "domain": request.domain,
        "digest": grading.digest.model_dump(),
        "organization": one_line(grading.organization),
        **marked([site.path for site in sites], marks, descent.home),
    }
    reply |= {
        "note": one_line(f"{summary(reply)} {grading.note}"),
        "depth_cap_hit": descent.depth_cap_hit,
        "cost": cost.model_dump(),
    }
    if known.proposals_cut:
        reply["proposals_cut"] = known.proposals_cut
        known.warnings.append(f"Only the first {MAX_PROPOSALS} proposals were graded.")
    if not digest.passes():
        reply["quarantined"] = True
        known.warnings.append(_gate_warning(digest))
    return {"reply": reply, "warnings": known.warnings}


def _site(proposal: Proposal, here: Visit) -> Site:
    path = here.wiki.source.spell(paths.tidy(proposal.path))
    site = here.wiki.site(path)
    return Site(path, "personal", site.levels) if proposal.is_memo else site


def _gate_warning(digest: gate.Check) -> str:
    fault = f"not in the body: {', '.join(digest.missing)}" if digest.missing else "none is usable"
    return (
        f"The digest's key terms failed the check twice ({one_line(fault)}). Another document may "
        "have been judged, so this one counts in no totals."
    )


def _visit(state: Asked[SuggestPath], known: Known, services: Services) -> Visit:
    return visit(known.visit_id, state.request.body, state.request.wiki, services)
