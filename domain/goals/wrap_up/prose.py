"""The wrap-up's own sentences. Everything that they assert comes from a claim or a count."""

from collections.abc import Iterable, Iterator, Sequence

from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.session import Criterion
from goalgraph.domain.goals.wrap_up.claims import Claim
from goalgraph.domain.goals.wrap_up.decision import Decision, coverage, thin_spots, useful_pages
from goalgraph.domain.goals.wrap_up.standing import Standing
from goalgraph.domain.text import counted, one_line

MOST_LISTED = 3
MOST_REASONS = 2
NAMED, TOUCHED, IN_DEPTH = 0.1, 0.3, 0.7


def gap(criterion: Criterion) -> str:
    best = criterion.best_relevance
    if best >= IN_DEPTH:
        reason = "a page treats it in depth, but one page covers at most three criteria"
    elif best >= TOUCHED:
        pages = counted(max(criterion.sources, 1), "page")
        reason = f"touched on by {pages}, but never in depth (best score {best:.2g})"
    elif best >= NAMED:
        reason = "only mentioned in passing"
    else:
        reason = "no page read deals with it"
    return f"{criterion.text}: {reason}."


class _Told:
    """Keeps a paragraph from giving the same evidence twice."""

    def __init__(self) -> None:
        self._said: list[str] = []

    def first_time(self, claims: Iterable[Claim], most: int | None = None) -> str:
        new: list[str] = []
        for claim in claims:
            words = (claim.quotation or claim.wording).lower()
            # Two candidates may each have "price: $900".
            is_new = claim.origin == "attribute" or not any(words in said for said in self._said)
            if is_new and len(new) != most:
                self._said.append(words)
                new.append(claim.cited)
        return "; ".join(new)

    def grounds(self, claims: Iterable[Claim]) -> str:
        new = self.first_time(claims)
        return f": {new}" if new else ", on the evidence above"


def verdict(evidence: Evidence, decision: Decision, conflicts: int) -> str:
    winner = decision.winner
    sentences = list(_choice(winner, decision) if winner else _no_choice(evidence, decision))
    if winner:
        sentences.append(f"The {useful_pages(evidence)} relevant pages cover {coverage(evidence)}.")
    elif decision.is_choice:
        sentences += _known_to_fit(decision.contenders)
    if decision.is_choice and decision.ruled_out:
        broken = [f"{s.name} breaks {quoted(s.constraints('broken'))}" for s in decision.ruled_out]
        sentences.append(f"Ruled out: {listed(broken, '; ')}.")
    if conflicts:
        sentences.append(f"The sources disagree on {counted(conflicts, 'point')}.")
    if missing := [criterion.text for criterion in evidence.criteria if not criterion.covered]:
        sentences.append(f"Still missing: {listed(missing, '; ')}.")
    return one_line(" ".join(sentences))


def reasoning(decision: Decision) -> str:
    winner, *rivals = decision.contenders
    told = _Told()
    sentences = list(_constraints_met(winner, told))
    if praise := told.first_time(winner.strengths, MOST_REASONS):
        sentences.append(f"In its favour: {praise}.")
    if blame := told.first_time(winner.weaknesses, 1):
        sentences.append(f"Against it: {blame}.")
    for rival in rivals[:MOST_REASONS]:
        if edges := winner.edges_over(rival):
            sentences.append(f"It beats {rival.name} on {'; on '.join(map(str, edges))}.")
        elif blame := told.first_time(rival.weaknesses, 1):
            sentences.append(f"Against {rival.name}: {blame}.")
    for rival in decision.ruled_out[:MOST_LISTED]:
        text, check = next(iter(rival.constraints("broken").items()))
        sentences.append(f'{rival.name} breaks "{text}"{told.grounds(check.claims)}.')
    if not any(url in sentence for url in winner.dossier.sources for sentence in sentences):
        sourced = next(claim for claim in winner.dossier.claims if claim.source_url)
        sentences.append(f"Of {winner.name}: {sourced.cited}.")
    if unknown := winner.constraints("unknown"):
        sentences.append(f"Still unknown: whether it meets {quoted(unknown)}.")
    return one_line(" ".join(sentences))


def listed(items: Sequence[str], separator: str = ", ") -> str:
    if separator == ", " and 1 < len(items) <= MOST_LISTED + 1:
        return f"{', '.join(items[:-1])} and {items[-1]}"
    if len(items) <= MOST_LISTED + 1:
        return separator.join(items)
    return f"{separator.join(items[:MOST_LISTED])}{separator}and {len(items) - MOST_LISTED} more"


def quoted(constraints: Iterable[str]) -> str:
    return " and ".join(f'"{text}"' for text in constraints)


def _constraints_met(winner: Standing, told: _Told) -> Iterator[str]:
    met_by: dict[tuple[tuple[Claim, ...], str], list[str]] = {}
    for text, check in winner.constraints("met").items():
        met_by.setdefault((check.claims, check.note), []).append(text)
    for (claims, note), texts in met_by.items():
        yield f"It meets {quoted(texts)}{told.grounds(claims)}{f', where {note}' if note else ''}."


def _known_to_fit(contenders: list[Standing]) -> list[str]:
    if fitting := [s.name for s in contenders if s.checks and not s.constraints("unknown")]:
        return [f"Known to meet every constraint: {listed(fitting)}."]
    meeting: dict[str, list[str]] = {}
    for standing in contenders:
        for text in standing.constraints("met"):
            meeting.setdefault(text, []).append(standing.name)
    return [f'Known to meet "{text}": {listed(names)}.' for text, names in meeting.items()]


def _choice(winner: Standing, decision: Decision) -> Iterator[str]:
    rivals = [rival.name for rival in decision.contenders[1:]]
    if rivals:
        yield f"{winner.name} is the best supported choice, ahead of {listed(rivals)}."
    elif decision.ruled_out:
        yield f"{winner.name} is the only option found that breaks no constraint."
    else:
        yield f"{winner.name} suits the goal, though no other option was compared with it."
    if met := winner.constraints("met"):
        yield f"It meets {quoted(met)}."
    if unknown := winner.constraints("unknown"):
        yield f"Whether it meets {quoted(unknown)} is not yet known."


def _no_choice(evidence: Evidence, decision: Decision) -> Iterator[str]:
    if decision.is_choice:
        yield f"No recommendation: {', and '.join(decision.obstacles)}."
    elif spots := thin_spots(evidence):
        yield f"The evidence is too thin to act on: {', and '.join(spots)}."
    else:
        yield f"The {useful_pages(evidence)} relevant pages cover {coverage(evidence)}."
        covered = [criterion.text for criterion in evidence.criteria if criterion.covered]
        yield f"Covered in depth: {listed(covered, '; ')}."
        yield "The goal is not a choice between options, so none is recommended."
