"""From a goal's evidence to its wrap-up: the judge reads what has no claims, and concludes."""

from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from operator import add

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.given_opinion import CALLER
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.opinions import Conclusion, WrapUpOpinion
from goalgraph.domain.goals.wrap_up import compose_wrap_up, unread
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.services import Services
from goalgraph.prompts import load_reference
from goalgraph.storage.drafts import Draft

MOST_SHEETS = 20


@dataclass
class _Costs:
    token_uses: list[TokenUse | None] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def write_draft(
    evidence: Evidence, given: Conclusion | None, reference: str, services: Services
) -> Draft:
    """With the caller's own conclusion, no judge is asked."""
    from goalgraph.judges.local.language import goal_language  # at need: it brings the judge

    costs = _Costs()
    entries = unread.unread_entries(evidence)
    read = [] if given else _read(evidence, entries, services, costs)
    evidence = unread.with_claims(evidence, [*read, *entries])
    opinion = WrapUpOpinion(given) if given else services.judge.conclude(evidence, reference)
    wrap_up, warnings = compose_wrap_up(evidence, opinion, goal_language(evidence.goal_text))
    uses = [use for use in (*costs.token_uses, opinion.token_use) if use]
    return Draft(
        wrap_up=wrap_up,
        warnings=[*costs.warnings, *warnings],
        judge=CALLER if given else services.judge.name,
        token_use=reduce(add, uses) if uses else None,
    )


def _read(
    evidence: Evidence, entries: list[Claim], services: Services, costs: _Costs
) -> list[Claim]:
    """Without candidates, a judge could add nothing to the findings."""
    if not (entries and evidence.candidates):
        return []
    brief = unread.brief_of(evidence)
    reference = load_reference("evaluate_page", services.settings.prompt_dir)
    sheets = unread.sheets(evidence, entries)
    claims: list[Claim] = []
    for sheet in islice(sheets, MOST_SHEETS):
        opinion = services.judge.read_claims(brief, sheet.page, reference)
        claims += map(sheet.traced, ground(opinion, brief, sheet.page)[0].claims)
        costs.token_uses.append(opinion.token_use)
    if next(sheets, None):
        costs.warnings.append(
            "Only part of the findings that have no claims were read. "
            "Judge the pages again (`goalgraph rejudge`) to take them all in."
        )
    return claims
