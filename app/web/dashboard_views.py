"""A goal, its pages and its wrap-up as the dashboard draws them: plain data, and never markup."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from goalgraph.domain.goals.claims import FAINT_WEIGHT, Claim
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.fold.judgement import Judgement
from goalgraph.domain.goals.matrix import conflicts, weigh
from goalgraph.domain.goals.matrix.cells import Cell
from goalgraph.domain.goals.matrix.ranking import Standing
from goalgraph.domain.goals.matrix.rows import value_rows
from goalgraph.domain.goals.quotes import is_table_row, visible_words
from goalgraph.domain.goals.report.citations import Line, Link
from goalgraph.domain.goals.report.comparison import Entry, mark_name, weight_of
from goalgraph.domain.goals.report.outline import Outline, Section, outline
from goalgraph.domain.goals.session import Session, spare_criterion
from goalgraph.domain.goals.standing import full_standing
from goalgraph.nodes.state import Json
from goalgraph.web.tables import labelled_cells, passage_words


def goal_view(goal: Goal) -> Json:
    """The goal's standing less its long lists, and what else the matrix shows."""
    standing, matrix, criteria = full_standing(goal), weigh(goal.evidence), goal.session.criteria
    del standing["pages"], standing["candidates"]
    return standing | {
        "matrix": [
            with_shown_words(cell) | {"is_faint": weight_of(cell) < FAINT_WEIGHT}
            for cell in standing["matrix"]
        ],
        "rulings": list(map(with_shown_words, standing["rulings"])),
        "options": [
            option.candidate.model_dump(include={"name", "aliases", "by_person"})
            | {
                "sources": len(option.sources),
                "is_ruled_out": option in matrix.ruled_out,
                "other": _other_remarks(option),
                "values": {
                    key: value_rows(option).get(key) or [{"value": str(stored)}]
                    for key, stored in option.candidate.attributes.items()
                },
            }
            for option in matrix.standings
        ],
        "conflicts": [
            {
                "candidate": c.candidate,
                "topic": c.topic,
                "claims": claim_rows(goal, [c.first, c.second]),
            }
            for c in conflicts(matrix)
        ],
        "obstacle": matrix.obstacle,
        "spare_criterion": spare_criterion(criteria) if criteria else None,
        "last_group": goal.last_change[0].group if goal.last_change else None,
        "standing_groups": list({event.group for event in goal.standing_events}),
    }


def _is_other(claim: Claim) -> bool:
    """It sways the ranking, though no criterion has it."""
    return bool(claim.stance) and not claim.criterion


def _other_remarks(option: Standing) -> Json | None:
    cell = Cell(list(filter(_is_other, option.claims)))
    if not cell.claims:
        return None
    summed = {"stance": cell.stance, "sources": cell.sources}
    return with_shown_words(cell.best.model_dump()) | summed


def page_view(goal: Goal, page: Judgement) -> Json:
    scores = goal.evaluation(page).criteria_relevance
    return page.record.model_dump() | {
        "criteria_relevance": [score.model_dump() for score in scores],
        "claims": claim_rows(goal, _said(goal, page)),
    }


def _said(goal: Goal, page: Judgement) -> Iterator[Claim]:
    """A page that was stored without claims has only its findings."""
    evaluation = goal.evaluation(page)
    yield from evaluation.claims
    claimed = {claim.quote for claim in evaluation.claims}
    for finding in evaluation.findings:
        if not (finding.quote and finding.quote in claimed):
            said = finding.model_dump(include={"text", "type", "criterion"})
            yield Claim(**said, quote=finding.quote or "", source_url=page.record.url)


def claims_on(goal: Goal, option: str) -> list[Json]:
    """First come its `edges`: figures that take their stance from the other options' figures."""
    standing = weigh(goal.evidence).named(option)
    edges = claim_rows(goal, standing.edges if standing else ())
    said = (claim for claim in goal.evidence.claims if claim.option == option)
    return [row | {"is_edge": True} for row in edges] + claim_rows(goal, said)


def claim_rows(goal: Goal, claims: Iterable[Claim]) -> list[Json]:
    return [
        with_shown_words(claim.model_dump())
        | {"claim_id": claim.id, "title": page.record.title if page else None}
        | ({"is_other": True} if _is_other(claim) else {})
        for claim in claims
        for page in [goal.page(claim.source_url)]
    ]


def with_shown_words(row: Json) -> Json:
    """Adds `shown`, its quote as a person should read it, and for a table's row its `gist`."""
    quote, heading = row.get("quote") or "", row.get("heading") or ""
    if "also" in row:
        row = row | {"also": list(map(with_shown_words, row["also"]))}
    if not is_table_row(quote):
        return row | {"shown": visible_words(quote)}
    # A quote that runs from a table's head to a row is of that row.
    head = heading if is_table_row(heading) else quote.rpartition("\n")[0].partition("\n")[0]
    cells = labelled_cells(quote.rpartition("\n")[2], head)
    value = row.get("value")
    meant = [words for cell, words in cells if cell == value]
    gist = meant[0] if len(meant) == 1 else value or row.get("text")
    return row | {"shown": " · ".join(words for _, words in cells), "gist": gist}


def passage_view(passage: Json, text: str | None) -> Json:
    """One that an answer cites, of the page with this text. It may hold several rows of a table."""
    quote = passage["quote"]
    if not any(map(is_table_row, quote.splitlines())):
        return passage | {"shown": visible_words(quote)}
    return passage | {"shown": passage_words(quote, (text or "")[: passage["start"]])}


def report_view(session: Session, wrap_up: WrapUp) -> Json:
    report = outline(session, wrap_up)
    return {
        "facts": report.facts,
        "sections": [_section(section, report) for section in report.sections],
        "sources_heading": report.heading("sources"),
        "sources": list(map(asdict, report.sources)),
    }


def _section(section: Section, report: Outline) -> Json:
    def cell(entry: Entry | None) -> Json | None:
        if entry is None:
            return None
        label = mark_name(entry.mark, report.frame) if entry.mark else None
        return {"mark": entry.mark, "label": label, "words": _line(entry.words)}

    return {
        "key": section.key,
        "heading": report.heading(section.key),
        "paragraphs": list(map(_line, section.paragraphs)),
        "bullets": list(map(_line, section.bullets)),
        "columns": [column.name for column in section.columns],
        "rows": [
            {"label": key[1], "cells": [cell(c.entries.get(key)) for c in section.columns]}
            for key in report.rows(section.columns)
        ],
    }


def _line(line: Line) -> list[str | Json]:
    return [asdict(piece) if isinstance(piece, Link) else piece for piece in line]
