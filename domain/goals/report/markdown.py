"""The report in Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report.citations import Citations
from goalgraph.domain.goals.session import Candidate, Session
from goalgraph.domain.goals.values import sourced_values
from goalgraph.domain.text import counted
from goalgraph.domain.text import markdown_text as text

NOTHING = "–"

_SECOND_PART = re.compile(r" / | \(|; ")


def markdown_report(session: Session, wrap_up: WrapUp) -> str:
    cite = Citations(session)

    def bullets(sentences: Iterable[str]) -> str:
        return "\n".join(f"- {cite.linked(sentence)}" for sentence in sentences)

    sections = {
        "Recommendation": _recommendation(wrap_up, cite),
        "Candidates": _attribute_table(wrap_up.candidates_compared, cite),
        "Constraints": _constraint_table(wrap_up.candidates_compared, cite),
        "Key learnings": bullets(wrap_up.key_learnings),
        "Trade-offs": bullets(wrap_up.trade_offs),
        "Unresolved conflicts": bullets(wrap_up.unresolved_conflicts),
        "Gaps": bullets(wrap_up.gaps),
        "What to do now": bullets(wrap_up.suggested_final_actions),
        "Sources": "\n".join(cite.sources()),
    }
    bodies = (f"## {heading}\n\n{body}" for heading, body in sections.items() if body)
    title = f"# {text(session.goal_text)}"
    return "\n\n".join((title, _facts(session, wrap_up), *bodies)) + "\n"


def _facts(session: Session, wrap_up: WrapUp) -> str:
    day = text(clock.display(session.finished_at or clock.now(), "%Y-%m-%d"))
    facts = (
        f"{'Finished' if session.finished else 'Draft of'} {day}, after "
        f"{counted(wrap_up.pages_evaluated, 'page')}, "
        f"with {wrap_up.progress:.0%} of the checklist covered."
    )
    constraints = text("; ".join(session.constraints))
    return f"{facts} Constraints: {constraints}." if constraints else facts


def _recommendation(wrap_up: WrapUp, cite: Citations) -> str:
    verdict = cite.linked(wrap_up.verdict)
    if not (choice := wrap_up.recommendation):
        return verdict
    head = f"**{text(choice.candidate)}** (confidence {choice.confidence:.2f})"
    return f"{head}\n\n{verdict}\n\n{cite.linked(choice.reasoning)}"


def _attribute_table(candidates: Sequence[Candidate], cite: Citations) -> str:
    keys = list(dict.fromkeys(key for candidate in candidates for key in candidate.attributes))
    if not keys:
        return ", ".join(text(candidate.name) for candidate in candidates)
    return _table(
        ["Candidate", *(text(key.replace("_", " ")) for key in keys)],
        ([f"**{text(c.name)}**", *(_values(c, key, cite) for key in keys)] for c in candidates),
    )


def _values(candidate: Candidate, key: str, cite: Citations) -> str:
    sources = sourced_values(candidate, key)
    cited = (
        f"{text(value)} {''.join(cite.link(url, _own_words(value)) for url in urls)}".strip()
        for value, urls in sources.items()
    )
    return "; ".join(cited) or NOTHING


def _constraint_table(candidates: Sequence[Candidate], cite: Citations) -> str:
    checks = [_checks(candidate) for candidate in candidates]
    constraints = list(dict.fromkeys(constraint for own in checks for constraint in own))
    if not constraints:
        return ""
    if not any(_says_something(check) for own in checks for check in own.values()):
        return f"Unknown for every candidate: {text('; '.join(constraints))}."
    return _table(
        ["Candidate", *map(text, constraints)],
        (
            [f"**{text(candidate.name)}**", *(_status(own.get(c, {}), cite) for c in constraints)]
            for candidate, own in zip(candidates, checks, strict=True)
        ),
    )


def _checks(candidate: Candidate) -> dict[str, dict[str, Any]]:
    """A stored wrap-up may be another client's, with anything or nothing under this key."""
    rows = (candidate.model_extra or {}).get("constraints")
    listed = rows if isinstance(rows, list) else []
    return {str(row.get("constraint")): row for row in listed if isinstance(row, dict)}


def _says_something(check: dict[str, Any]) -> bool:
    return check.get("status", "unknown") != "unknown" or bool(check.get("evidence"))


def _status(check: dict[str, Any], cite: Citations) -> str:
    status = text(str(check.get("status", "unknown")))
    evidence = str(check.get("evidence") or "")
    url = check.get("source_url")
    link = f" {cite.link(str(url), _own_words(evidence))}" if url else ""
    # A reader who finds a source beside "unknown" will ask why it does not settle the matter.
    reason = f": {cite.linked(evidence)}" if status == "unknown" and evidence else ""
    return f"{status}{link}{reason}"


def _own_words(value: str) -> str:
    """The part that stands on the page: less our label, our note and any second value."""
    return _SECOND_PART.split(value)[0].rpartition(": ")[2]


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
