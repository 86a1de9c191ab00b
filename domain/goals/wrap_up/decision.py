"""The guard on the recommendation: a candidate wins only if the evidence carries it."""

from dataclasses import dataclass, field

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.session import count_covered, progress
from goalgraph.domain.goals.wrap_up.standing import Standing
from goalgraph.domain.text import counted

LEAST_PAGES = 2
LEAST_PROGRESS = 1 / 3
PARTLY_COVERED = 0.5
"""The rubric's score for a useful paragraph."""
CLEAR_LEAD = 0.2
DISLIKED = -0.4
CONTENDERS = 12
"""Only so many of the best-placed candidates are compared figure by figure."""
CONFIDENCE_RANGE = (0.25, 0.85)


@dataclass(frozen=True)
class Decision:
    is_choice: bool
    contenders: list[Standing]
    """Those that break no constraint, best first."""
    ruled_out: list[Standing]
    obstacles: list[str] = field(default_factory=list)
    """Why nothing is recommended."""

    @property
    def winner(self) -> Standing | None:
        return None if self.obstacles else self.contenders[0]


def decide(evidence: Evidence, standings: list[Standing], *, is_choice: bool) -> Decision:
    ruled_out = [standing for standing in standings if standing.constraints("broken")]
    contenders = _ranked([standing for standing in standings if not standing.constraints("broken")])
    obstacles = thin_spots(evidence)
    if not is_choice:
        obstacles = ["the goal is not a choice between options", *obstacles]
    elif not standings:
        obstacles.append("the pages present no option to choose")
    elif not contenders:
        obstacles.append("every option found breaks a constraint")
    elif not obstacles:
        obstacles = _doubts(contenders, has_rivals=len(standings) > 1)
    return Decision(is_choice, contenders, ruled_out, obstacles)


def useful_pages(evidence: Evidence) -> int:
    return len({page.url for page in evidence.pages if page.relevance != "low"})


def thin_spots(evidence: Evidence) -> list[str]:
    """What makes the evidence too thin to act on, whatever it says."""
    pages, criteria = useful_pages(evidence), evidence.criteria
    spots = []
    if pages < LEAST_PAGES:
        spots.append(f"{'only one' if pages else 'no'} relevant page has been read")
    elif not evidence.findings:
        spots.append("the pages gave no findings")
    if not criteria:
        spots.append("there is no checklist to measure the reading by")
    elif pages and _ground_covered(evidence) < LEAST_PROGRESS:
        spots.append(f"too little of the checklist is covered ({coverage(evidence)})")
    return spots


def coverage(evidence: Evidence) -> str:
    total = len(evidence.criteria)
    noun = "criterion" if total == 1 else "criteria"
    partly = _partly_covered(evidence)
    in_part = f", and {partly} more in part" if partly else ""
    return f"{count_covered(evidence.criteria)} of {total} {noun}{in_part}"


def confidence(evidence: Evidence, decision: Decision, conflicts: int) -> float:
    """A rule of thumb, not a probability. It never reaches certainty."""
    winner, *rivals = decision.contenders
    lead = min((winner.lead_over(rival) for rival in rivals[:CONTENDERS]), default=CLEAR_LEAD)
    value = (
        0.35
        + 0.3 * progress(evidence.criteria)
        + 0.15 * min(lead, 1.0)
        + 0.05 * min(len(winner.dossier.sources) - 1, 3)
        - 0.1 * len(winner.constraints("unknown"))
        - 0.05 * conflicts
        + 0.3 * min(winner.merit, 0.0)
        - 0.1 * (not rivals and not decision.ruled_out)
    )
    return round(min(max(value, CONFIDENCE_RANGE[0]), CONFIDENCE_RANGE[1]), 2)


def _partly_covered(evidence: Evidence) -> int:
    return sum(not c.covered and c.best_relevance >= PARTLY_COVERED for c in evidence.criteria)


def _ground_covered(evidence: Evidence) -> float:
    """A partly covered criterion counts half, unless the reading is both short and shallow."""
    covered = count_covered(evidence.criteria)
    is_grounded = covered and useful_pages(evidence) > LEAST_PAGES
    halves = _partly_covered(evidence) if is_grounded else 0
    return (covered + halves / 2) / len(evidence.criteria)


def _ranked(standings: list[Standing]) -> list[Standing]:
    ordered = sorted(standings, key=lambda s: (-s.score, -len(s.figures)))
    best, rest = ordered[:CONTENDERS], ordered[CONTENDERS:]

    def narrowest_lead(standing: Standing) -> float:
        return min((standing.lead_over(r) for r in best if r is not standing), default=0.0)

    return sorted(best, key=narrowest_lead, reverse=True) + rest


def _doubts(contenders: list[Standing], *, has_rivals: bool) -> list[str]:
    best, *rivals = contenders
    commending = {claim.source_url for claim in best.strengths}
    is_unchecked = best.checks and not any(standing.constraints("met") for standing in contenders)
    if is_unchecked and len(commending) < LEAST_PAGES:
        return ["no option is known to meet any of the constraints"]
    if close := [rival for rival in rivals[:CONTENDERS] if best.lead_over(rival) < CLEAR_LEAD]:
        return [f"nothing read clearly sets {best.name} apart from {close[0].name}"]
    if best.merit <= DISLIKED:
        return [f"the sources mostly speak against {best.name}, the best placed option"]
    met, unknown = best.constraints("met"), best.constraints("unknown")
    has_edge = any(best.edges_over(rival) for rival in rivals[:CONTENDERS])
    if not (met or commending or has_edge):
        return [f"nothing read speaks for {best.name}"]
    if not best.dossier.sources:
        return [f"nothing said of {best.name} can be traced to a source"]
    if unknown and not met and len(commending) < LEAST_PAGES:
        return [f"{best.name} looks best, but is not known to meet any constraint"]
    if not has_rivals and (unknown or len(best.dossier.sources) < LEAST_PAGES or not commending):
        return [f"{best.name} is the only option found, with nothing to compare it against"]
    # Reading mostly about one of the user's own options is not comparing them.
    unread = [r.name for r in rivals if r.dossier.is_named_by_goal and not _is_examined(r)]
    if unread:
        options = counted(len(unread), "option")
        return [f"too little is known of {options} that the goal names ({', '.join(unread)})"]
    return []


def _is_examined(standing: Standing) -> bool:
    settled = len(standing.constraints("unknown")) < len(standing.checks)
    return (
        settled
        or bool(standing.figures or standing.weaknesses)
        or len(standing.dossier.sources) > 1
    )
