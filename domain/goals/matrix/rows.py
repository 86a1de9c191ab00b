"""The matrix as replies give it."""

from itertools import islice
from typing import Any

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.matrix.cells import Cell
from goalgraph.domain.goals.matrix.precedence import best_founded
from goalgraph.domain.goals.matrix.ranking import Matrix, Standing, weigh
from goalgraph.domain.goals.matrix.rulings import Ruling
from goalgraph.domain.text import fold

Row = dict[str, Any]

MOST_CONDITIONS = 5
MOST_VALUES = 3


def overview(evidence: Evidence) -> Row:
    """What `status` shows of the decision."""
    matrix = weigh(evidence)
    leading: Row | None = None
    if leader := matrix.leader:
        leading = {"candidate": leader.name, "conditions": conditions(matrix, leader, Frame("en"))}
        leading |= {"by_person": True} if matrix.chosen else {}
    return {
        "leading": leading,
        "ranking": [standing.name for standing in matrix.standings],
        "matrix": cell_rows(matrix),
        "rulings": [
            {"candidate": standing.name, **ruling_row(text, ruling)}
            for standing in matrix.standings
            for text, ruling in standing.rulings.items()
        ],
    }


def cell_rows(matrix: Matrix) -> list[Row]:
    return [
        {"candidate": standing.name, "criterion": text} | _cell_row(cell)
        for standing in matrix.standings
        for text, cell in standing.cells.items()
    ]


def _cell_row(cell: Cell) -> Row:
    first, *others = cell.sides or (cell.best,)
    extras = {
        "by_person": first.by_person,
        "remark": "disputed" if others else None,
        "also": list(map(_words, others)),
    }
    return (
        {"stance": cell.stance}
        | _words(first)
        | {"sources": cell.sources}
        | ({"weight": cell.firmness} if cell.firmness < 1 else {})
        | {key: value for key, value in extras.items() if value}
    )


def ruling_row(constraint: str, ruling: Ruling) -> Row:
    """For an unknown one, the words are those that came nearest."""
    first, *others = ruling.claims or (None,)
    extras = {
        "remark": ruling.remark,
        "also": [_words(claim) for claim in others if claim],
        "by_person": ruling.by_person,
    }
    return (
        {"constraint": constraint, "status": ruling.status}
        | (_words(first) if first else {"quote": None, "source_url": None})
        | {key: value for key, value in extras.items() if value}
    )


def value_rows(standing: Standing) -> dict[str, list[Row]]:
    """For each attribute, the different values that its best-founded claims give."""
    said: dict[str, list[Claim]] = {key: [] for key in standing.candidate.attributes}
    for claim in standing.claims:
        if claim.attribute in said and claim.value and not (claim.figure and claim.figure.is_fee):
            said[claim.attribute].append(claim)
    distinct = {
        key: {fold(c.value or ""): c for c in best_founded(claims)} for key, claims in said.items()
    }
    return {
        key: [_words(claim) for claim in islice(claims.values(), MOST_VALUES)]
        for key, claims in distinct.items()
        if claims
    }


def conditions(matrix: Matrix, leader: Standing, frame: Frame) -> list[str]:
    """What must still be checked, or would change the pick."""
    name, rivals = leader.name, matrix.rivals(leader)
    found = [
        *(frame.say("accept_broken", name=name, topic=t) for t in leader.constraints("broken")),
        *(frame.say("check_unknown", name=name, topic=t) for t in leader.constraints("unknown")),
    ]
    if len(leader.sources) < 2:
        found.append(frame.say("second_source", name=name))
    for rival in rivals[:2]:
        better = [
            text
            for text, cell in rival.cells.items()
            if cell.stance == "for" and (text not in leader.cells or leader.cells[text].value <= 0)
        ]
        if better:
            found.append(frame.say("rival_if", name=rival.name, topic=better[0]))
        elif not rival.sources:
            found.append(frame.say("rival_unread", name=rival.name))
        elif matrix.obstacle == "no_lead" and rival is rivals[0]:
            found.append(frame.say("rival_close", name=rival.name))
    found += [
        frame.say("rival_if_relaxed", name=rival.name, topic=next(iter(broken)))
        for rival in matrix.ruled_out[:1]
        if rival.merit > max(leader.merit, 0) and len(broken := rival.constraints("broken")) == 1
    ]
    if not rivals and not matrix.ruled_out:
        found.append(frame.say("no_rival", name=name))
    return found[:MOST_CONDITIONS]


def _words(claim: Claim) -> Row:
    extras = claim.model_dump(include={"text", "value", "heading", "start", "end"})
    words = {"quote": claim.quote or None, "source_url": claim.source_url or None}
    return words | {"claim_id": claim.id} | extras
