"""Trade-offs and next steps. Each names a figure, a quote, a constraint or a criterion."""

from collections.abc import Iterator, Sequence
from itertools import islice

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.wrap_up.claims import cite
from goalgraph.domain.goals.wrap_up.conflicts import Conflict
from goalgraph.domain.goals.wrap_up.decision import LEAST_PAGES, Decision, useful_pages
from goalgraph.domain.goals.wrap_up.prose import IN_DEPTH, listed, quoted
from goalgraph.domain.goals.wrap_up.standing import Edge, Standing
from goalgraph.domain.quantities import aspects

MOST_TRADE_OFFS = 5
MOST_ACTIONS = 7
SHORTLIST = 3


def trade_offs(decision: Decision) -> list[str]:
    return list(islice(_trade_offs(decision), MOST_TRADE_OFFS))


def final_actions(
    evidence: Evidence, decision: Decision, conflicts: Sequence[Conflict]
) -> list[str]:
    steps = [
        *(_about_options(evidence, decision) if decision.is_choice else ()),
        *map(_settling, conflicts[: SHORTLIST - 1]),
        *_reading(evidence),
    ]
    return steps[:MOST_ACTIONS]


def _trade_offs(decision: Decision) -> Iterator[str]:
    shortlist = decision.contenders[:SHORTLIST]
    if decision.is_choice and shortlist:
        best = shortlist[0]
        for rival in shortlist[1:]:
            theirs, ours = rival.edges_over(best), best.edges_over(rival)
            if theirs and ours:
                yield f"{rival.name} wins on {_edges(theirs)}; {best.name} wins on {_edges(ours)}."
            elif theirs and decision.winner:
                yield f"Choosing {best.name} over {rival.name} gives up on {_edges(theirs)}."
        for rival in decision.ruled_out[:SHORTLIST]:
            if theirs := rival.edges_over(best):
                broken = quoted(rival.constraints("broken"))
                yield f"{rival.name} beats {best.name} on {_edges(theirs)}, but breaks {broken}."
    for standing in shortlist if decision.is_choice else ():
        yield from _two_sides(standing, is_winner=standing is decision.winner)


def _edges(edges: list[Edge]) -> str:
    return ", and on ".join(map(str, edges[:SHORTLIST]))


def _two_sides(standing: Standing, *, is_winner: bool) -> Iterator[str]:
    if standing.weaknesses and standing.strengths:
        pro, con = standing.strengths[0], standing.weaknesses[0]
        yield f"For {standing.name}: {pro.cited}. Against it: {con.cited}."
    elif standing.weaknesses and is_winner:
        yield f"With {standing.name} you accept: {standing.weaknesses[0].cited}."


def _about_options(evidence: Evidence, decision: Decision) -> Iterator[str]:
    winner = decision.winner
    if not decision.contenders:
        broken = dict.fromkeys(t for s in decision.ruled_out for t in s.constraints("broken"))
        if broken:
            yield f"Look for an option that meets {quoted(broken)}, or relax that."
        else:
            yield f'Read a comparison that names options for "{evidence.goal_text}".'
        return
    named = [s for s in decision.contenders if s.dossier.is_named_by_goal]
    shortlist = [winner] if winner else named or decision.contenders[:SHORTLIST]
    yield from islice(_open_constraints(shortlist), SHORTLIST)
    if winner:
        yield from _before_committing(winner)
    elif len(shortlist) > 1:
        yield f"Read a direct comparison of {listed([standing.name for standing in shortlist])}."
    elif len(decision.contenders) > 1:
        rival = next(s for s in decision.contenders if s is not shortlist[0])
        yield f"Read a direct comparison of {shortlist[0].name} and {rival.name}."
    elif decision.ruled_out:
        yield f"Read an in-depth review of {shortlist[0].name}, the only option not ruled out."
    else:
        yield f"Read about an alternative to {shortlist[0].name}, and another review of it."


def _open_constraints(shortlist: list[Standing]) -> Iterator[str]:
    unsure: dict[str, list[Standing]] = {}
    for standing in shortlist:
        for text in standing.constraints("unknown"):
            unsure.setdefault(text, []).append(standing)
    for text, standings in unsure.items():
        names = listed([standing.name for standing in standings])
        note, *others = {standing.checks[text].note for standing in standings}
        reason = f"something was found, but {note}" if note and not others else ""
        yield f'Check "{text}" for {names}: {reason or "nothing read settles it"}.'


def _before_committing(winner: Standing) -> Iterator[str]:
    if len(winner.dossier.sources) < LEAST_PAGES:
        yield f"Read a second source on {winner.name}: all that is known of it comes from one."
    for measure, claim in winner.figures.get(aspects()["price"], [])[:1]:
        price = cite(measure.quantity.written, claim.source_url)
        yield f"Before you commit to {winner.name}, confirm that its price is still {price}."


def _settling(conflict: Conflict) -> str:
    first, second = conflict.first, conflict.second
    if not conflict.topic:
        return f"Check this disputed point against a primary source: {first.cited}."
    reason = cite("two pages disagree", first.source_url, second.source_url)
    return f"Check {conflict.topic} against a primary source: {reason}."


def _reading(evidence: Evidence) -> Iterator[str]:
    missing = [criterion for criterion in evidence.criteria if not criterion.covered]
    for criterion in missing[:SHORTLIST]:
        if criterion.best_relevance >= IN_DEPTH:
            yield f'Confirm "{criterion.text}" with a second source.'
        else:
            yield f'Find a page that treats "{criterion.text}" in depth.'
    lone = [c.text for c in evidence.criteria if c.covered and c.sources == 1]
    if not missing and lone:
        yield f'Confirm "{lone[0]}" with a second source: it rests on one page.'
    if not evidence.criteria and useful_pages(evidence) < LEAST_PAGES:
        yield f'Read at least two sources on "{evidence.goal_text}".'
