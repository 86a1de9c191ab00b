"""Picks the findings worth keeping: the best for each criterion in turn, with no repeats."""

import heapq
import re
from collections import Counter
from functools import partial

import numpy as np

from goalgraph.domain.goals.session import Finding
from goalgraph.domain.goals.wrap_up import Dossier, Evidence, gather_dossiers
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import COUNT, Aspect, aspect_named, read_quantities
from goalgraph.domain.words import numbers, terms
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models, Vectors
from goalgraph.judges.local.page.cues import count_quantities
from goalgraph.judges.local.page.statements import concludes, is_personal, tells_method
from goalgraph.judges.local.stance import stance_cues
from goalgraph.judges.local.wrap_up.fitness import teaches_alone

MOST_LEARNINGS = 10
FEW_LEARNINGS = 5
SHORTLIST = 60
"""Only so many findings are embedded, however many there are."""
LONGLIST = 400
SAME_MEANING = 0.85
SAME_WORDS = 0.97
OFF_THE_POINT = 0.3
"""Where there are findings to spare, one with a lower cosine to its criterion is left out."""
USEFUL_DEPTH = 0.5
"""The rubric's score for a paragraph. Under it, findings are seldom to the point."""
UNTAGGED_PENALTY = 0.1
SAME_SOURCE_PENALTY = 0.04
ON_A_CANDIDATE = 0.18
"""It also makes up for a lower cosine: such a finding has a name where others have the subject."""
SETS_APART = 0.15
FIRST_ON_ITS_PAGE = 0.15
SHORTEST_STATEMENT = 40
OPENING_CHARS = 16

Queues = dict[int, dict[int, float]]
"""For each criterion, the worth of each finding on it."""

_DIGIT = re.compile(r"\d")
_NAME = re.compile(r" [A-Z]")


def pick_learnings(evidence: Evidence, models: Models, *, is_choice: bool) -> list[int]:
    topics = [criterion.text for criterion in evidence.criteria] or [evidence.goal_text]
    useful = {page.url for page in evidence.pages if page.relevance == "high"}
    precedence = _precedence(evidence.findings)
    quality = {
        place: _quality(finding) + 0.1 * (finding.source_url in useful) + precedence[place]
        for place, finding in enumerate(evidence.findings)
        if finding.source_url and finding.text.strip()
    }
    if len(quality) > FEW_LEARNINGS:
        quality = _fit_to_keep(evidence, _longlist(evidence.findings, quality))
    places = _shortlist(evidence.findings, topics, quality)
    if not places:
        return []
    findings = [evidence.findings[place] for place in places]
    texts = [finding.text for finding in findings]
    embedder = models.embedder(
        english=is_english(evidence.goal_text) and is_english(" ".join(texts))
    )
    vectors = embedder.embed(texts)
    cosines = vectors @ embedder.embed([*topics[:SHORTLIST], evidence.goal_text]).T
    covered = {place for place, criterion in enumerate(evidence.criteria) if criterion.covered}
    untouched = _barely_read(evidence)
    bearing = _bearing_on_choice(evidence, findings) if is_choice else {}
    has_tags = any(finding.criterion in topics for finding in findings)
    queues: Queues = {}
    on_point: Queues = {}
    for row, finding in enumerate(findings):
        is_tagged = finding.criterion in topics[:SHORTLIST]
        topic = (
            topics.index(finding.criterion or "") if is_tagged else int(cosines[row, :-1].argmax())
        )
        worth = cosines[row, topic] + cosines[row, -1] / 3 + quality[places[row]]
        worth += _telling(finding.text) + bearing.get(places[row], 0)
        worth -= UNTAGGED_PENALTY * (not is_tagged)
        queues.setdefault(topic, {})[row] = float(worth)
        is_placed = is_tagged or not has_tags
        if is_placed and cosines[row, topic] >= OFF_THE_POINT and topic not in untouched:
            on_point.setdefault(topic, {})[row] = float(worth)
    is_on_point = sum(map(len, on_point.values())) >= FEW_LEARNINGS
    to_spare = len(findings) > MOST_LEARNINGS
    if to_spare and is_on_point:
        queues = on_point
    order = sorted(queues, key=lambda topic: (topic not in covered, topic))
    rows = _take_in_turn({topic: queues[topic] for topic in order}, findings, vectors)
    # Where little was found on the checklist, a full list would be padding.
    most = FEW_LEARNINGS if to_spare and not is_on_point else MOST_LEARNINGS
    return [places[row] for row in rows[:most]]


def _longlist(findings: list[Finding], quality: dict[int, float]) -> dict[int, float]:
    """The most promising under each tag, in their stored order. It bounds the slower tests."""
    by_tag: dict[str | None, list[int]] = {}
    for place in quality:
        by_tag.setdefault(findings[place].criterion, []).append(place)
    kept = (
        place
        for tag, places in by_tag.items()
        for place in heapq.nlargest(
            SHORTLIST * 2 if tag else LONGLIST, places, key=quality.__getitem__
        )
    )
    return {place: quality[place] for place in sorted(kept)}


def _fit_to_keep(evidence: Evidence, quality: dict[int, float]) -> dict[int, float]:
    """Without those that need their page or only chat, unless that leaves too few."""
    asked = " ".join([evidence.goal_text, *(criterion.text for criterion in evidence.criteria)])
    known = set(terms(asked))
    fit = {
        place: worth
        for place, worth in quality.items()
        if teaches_alone(evidence.findings[place].text, known)
    }
    return fit if len(fit) >= FEW_LEARNINGS else quality


def _precedence(findings: list[Finding]) -> list[float]:
    """The page judge, which saw their context, put a page's best finding on a criterion first."""
    seen: Counter[tuple[str, str | None]] = Counter()
    bonuses = []
    for finding in findings:
        seen[finding.source_url, finding.criterion] += 1
        rank = seen[finding.source_url, finding.criterion]
        bonuses.append(FIRST_ON_ITS_PAGE / rank if finding.criterion else 0.0)
    return bonuses


def _quality(finding: Finding) -> float:
    """A learning is read far from its page, so it needs its own subject and specifics."""
    text = finding.text
    opening = tokens(text[:OPENING_CHARS])
    return (
        0.12 * bool(count_quantities(text))
        + 0.04 * bool(_NAME.search(text))
        - 0.15 * stance_cues()["leaning_openers"].open(opening)
        - 0.15 * stance_cues()["steps"].open(opening)
        - 0.1 * (len(text.encode()) < SHORTEST_STATEMENT)
        - 0.1 * text[-1].isalnum()  # an item from a list, and no sentence
        - 0.2 * text.endswith(("?", ":", "："))
    )


def _barely_read(evidence: Evidence) -> set[int]:
    """The criteria that no page says much about. A client may give no scores at all."""
    bar = min(USEFUL_DEPTH, max((c.best_relevance for c in evidence.criteria), default=0) / 2)
    return {
        place
        for place, criterion in enumerate(evidence.criteria)
        if criterion.best_relevance < bar and not criterion.covered
    }


def _telling(text: str) -> float:
    """A conclusion or an amount teaches more than the writer's own story does."""
    amounts = min(sum(amount.dimension != COUNT for amount in read_quantities(text)), 2)
    story = 0.05 if _DIGIT.search(text) else 0.2
    gain = 0.05 * concludes(text) + 0.06 * amounts
    return gain - story * is_personal(text) - 0.2 * tells_method(text)


def _bearing_on_choice(evidence: Evidence, findings: list[Finding]) -> dict[int, float]:
    """More for a finding on a candidate, and most for a figure of a kind that a rival has too."""
    texts = {finding.text for finding in findings}
    dossiers = gather_dossiers(evidence, only=lambda finding: finding.text in texts)
    holders = Counter(aspect for dossier in dossiers for aspect in _aspects_known_of(dossier))
    return {
        claim.finding: ON_A_CANDIDATE
        + SETS_APART * any(m.aspect and holders[m.aspect] > 1 for m in claim.measures)
        for dossier in dossiers
        for claim in dossier.claims
        if claim.finding is not None
    }


def _aspects_known_of(dossier: Dossier) -> set[Aspect | None]:
    said = (
        m.aspect for claim in dossier.claims if claim.origin == "finding" for m in claim.measures
    )
    return {*said, *map(aspect_named, dossier.candidate.attributes)}


def _shortlist(findings: list[Finding], topics: list[str], quality: dict[int, float]) -> list[int]:
    """An equal share for each criterion: by a finding's tag, or else by the words they share."""
    if len(quality) <= SHORTLIST:
        return list(quality)
    topic_terms = {topic: set(terms(topic)) for topic in topics[:SHORTLIST]}
    groups: dict[str | None, list[int]] = {}
    for place in quality:
        tag = findings[place].criterion
        groups.setdefault(tag if tag in topic_terms else None, []).append(place)
    for place in heapq.nlargest(LONGLIST, groups.pop(None, []), key=quality.__getitem__):
        own = set(terms(findings[place].text))
        nearest = max(topic_terms, key=lambda topic: len(own & topic_terms[topic]))
        groups.setdefault(nearest, []).append(place)

    def promise(topic: str | None, place: int) -> float:
        shared = topic_terms[topic or topics[0]].intersection(terms(findings[place].text))
        return quality[place] + 0.08 * len(shared)

    share = SHORTLIST // len(groups)
    chosen: list[int] = []
    for topic, group in groups.items():
        best = heapq.nlargest(LONGLIST // len(groups), group, key=quality.__getitem__)
        chosen += heapq.nlargest(share, best, key=partial(promise, topic))
    return chosen


def _take_in_turn(queues: Queues, findings: list[Finding], vectors: Vectors) -> list[int]:
    """One for each criterion, then a second for each, and so on."""
    taken: list[int] = []
    sources: Counter[str] = Counter()

    def is_repeat(row: int, earlier: int) -> bool:
        cosine = np.dot(vectors[row], vectors[earlier])
        ours, theirs = (set(numbers(findings[each].text)) for each in (row, earlier))
        is_same_figures = ours <= theirs or theirs <= ours
        return bool(cosine >= SAME_WORDS or (cosine >= SAME_MEANING and is_same_figures))

    def worth(topic: int, row: int) -> float:
        return queues[topic][row] - SAME_SOURCE_PENALTY * sources[findings[row].source_url]

    while any(queues.values()) and len(taken) < MOST_LEARNINGS:
        for topic, queue in queues.items():
            while queue and len(taken) < MOST_LEARNINGS:
                row = max(queue, key=partial(worth, topic))
                del queue[row]
                if not any(is_repeat(row, earlier) for earlier in taken):
                    taken.append(row)
                    sources[findings[row].source_url] += 1
                    break
    return taken
