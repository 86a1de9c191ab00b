"""Turns a judge's opinion of the evidence into the wrap-up, dropping what the evidence lacks."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from goalgraph.domain.goals.conclusion import Evidence, Recommendation, WrapUp
from goalgraph.domain.goals.session import Finding, progress
from goalgraph.domain.goals.wrap_up import advice, prose
from goalgraph.domain.goals.wrap_up.claims import Claim, cite
from goalgraph.domain.goals.wrap_up.conflicts import Conflict, figure_conflicts, finding_conflicts
from goalgraph.domain.goals.wrap_up.constraints import read_constraints
from goalgraph.domain.goals.wrap_up.decision import Decision, confidence, decide
from goalgraph.domain.goals.wrap_up.dossiers import Dossier, gather_dossiers
from goalgraph.domain.goals.wrap_up.opinion import Appraisal, WrapUpOpinion
from goalgraph.domain.goals.wrap_up.standing import Standing
from goalgraph.domain.text import fold, one_line

MOST_LEARNINGS = 10
MOST_CONFLICTS = 10


def compose_wrap_up(evidence: Evidence, opinion: WrapUpOpinion) -> tuple[WrapUp, list[str]]:
    """The wrap-up, and a warning for each of the judge's claims that was dropped."""
    warnings = list(opinion.warnings)
    dossiers = gather_dossiers(evidence)
    subjects = _unnamed_subjects(dossiers)
    learnings = _learnings(evidence.findings, opinion.learnings, subjects, warnings)
    standings = _standings(evidence, dossiers, opinion.appraisals, warnings)
    decision = decide(evidence, standings, is_choice=opinion.is_choice)
    conflicts = _conflicts(evidence, decision)
    wrap_up = WrapUp(
        progress=progress(evidence.criteria),
        pages_evaluated=len(evidence.pages),
        key_learnings=learnings,
        gaps=[prose.gap(criterion) for criterion in evidence.criteria if not criterion.covered],
        verdict=prose.verdict(evidence, decision, len(conflicts)),
        recommendation=_recommendation(evidence, decision, conflicts),
        candidates_compared=[s.compared() for s in decision.contenders + decision.ruled_out],
        trade_offs=advice.trade_offs(decision),
        unresolved_conflicts=list(map(str, conflicts)),
        suggested_final_actions=advice.final_actions(evidence, decision, conflicts),
    )
    return wrap_up, warnings


def _unnamed_subjects(dossiers: list[Dossier]) -> dict[int | None, str]:
    """For each finding that is about a candidate and names none, that candidate's name."""
    named = {c.finding for dossier in dossiers for c in dossier.claims if not c.is_implied}
    return {c.finding: d.name for d in dossiers for c in d.claims if c.finding not in named}


def _learnings(
    findings: Sequence[Finding],
    places: list[int],
    subjects: dict[int | None, str],
    warnings: list[str],
) -> list[str]:
    learned: dict[str, str] = {}
    for place in places:
        if place not in range(len(findings)):
            warnings.append(f"Dropped a learning: there is no finding {place}.")
        elif not (finding := findings[place]).source_url:
            warnings.append(f"Dropped a learning: finding {place} has no source.")
        else:
            text = f"On {subjects[place]}: {finding.text}" if place in subjects else finding.text
            learned.setdefault(fold(text), cite(one_line(text), finding.source_url))
    return list(learned.values())[:MOST_LEARNINGS]


def _standings(
    evidence: Evidence, dossiers: list[Dossier], appraisals: list[Appraisal], warnings: list[str]
) -> list[Standing]:
    constraints = read_constraints(evidence.goal_text, evidence.constraints)
    standings = [
        Standing(
            dossier, {constraint.text: constraint.check(dossier) for constraint in constraints}
        )
        for dossier in dossiers
    ]
    by_place = {place: standing for standing in standings for place in standing.dossier.places}
    for appraisal in appraisals:
        if standing := by_place.get(appraisal.candidate):
            standing.strengths += _supported(standing, appraisal.strengths, warnings)
            standing.weaknesses += _supported(standing, appraisal.weaknesses, warnings)
            standing.merit = (
                0.0 if math.isnan(appraisal.merit) else max(-1, min(appraisal.merit, 1))
            )
        else:
            warnings.append(f"Dropped an appraisal: there is no candidate {appraisal.candidate}.")
    for standing in standings:
        standing.strengths += [c for c in standing.dossier.claims if c.origin == "pro"]
        standing.weaknesses += [c for c in standing.dossier.claims if c.origin == "con"]
        grounds = standing.strengths if standing.merit > 0 else standing.weaknesses
        if standing.merit and not grounds:
            warnings.append(f"Dropped the appraisal of {standing.name}: no evidence backs it.")
            standing.merit = 0.0
    return standings


def _supported(standing: Standing, places: list[int], warnings: list[str]) -> list[Claim]:
    about_it = {claim.finding: claim for claim in standing.dossier.claims}
    warnings.extend(
        f"Dropped a reason: finding {place} is not about {standing.name}."
        for place in places
        if place not in about_it
    )
    return [about_it[place] for place in places if place in about_it]


def _conflicts(evidence: Evidence, decision: Decision) -> list[Conflict]:
    """Those of the best-placed candidates first, and each pair of quotes once."""
    found = chain(
        *map(_disputes, decision.contenders + decision.ruled_out),
        finding_conflicts(evidence.findings, is_choice=decision.is_choice),
    )
    kept: list[Conflict] = []
    for conflict in found:
        if not any(conflict.repeats(earlier) for earlier in kept):
            kept.append(conflict)
        if len(kept) == MOST_CONFLICTS:
            break
    return kept


def _disputes(standing: Standing) -> Iterator[Conflict]:
    yield from figure_conflicts(standing.dossier)
    for text, check in standing.checks.items():
        urls = {claim.source_url for claim in check.claims}
        if check.is_contradicted and len(urls - {""}) > 1:
            first, second = check.claims
            yield Conflict(
                f'whether {standing.name} meets "{text}"', first, second, standing.dossier
            )


def _recommendation(
    evidence: Evidence, decision: Decision, conflicts: list[Conflict]
) -> Recommendation | None:
    if not (winner := decision.winner):
        return None
    doubts = sum(conflict.dossier is winner.dossier for conflict in conflicts)
    return Recommendation(
        candidate=winner.name,
        reasoning=prose.reasoning(decision),
        confidence=confidence(evidence, decision, doubts),
    )
