"""The Markdown files under memory/goal-mode/, drawn from a session."""

from collections.abc import Iterable
from functools import lru_cache

from goalgraph.domain import clock
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.descriptions import correction_lines
from goalgraph.domain.goals.session import Candidate, Criterion, Finding, Session, count_covered
from goalgraph.domain.json_values import json_text
from goalgraph.domain.text import counted, markdown_text
from goalgraph.domain.urls import source_name

NO_ACTIVE_GOAL = "No active goal.\n"
RECENT_FINDINGS = 5
DATE = "%Y-%m-%d"

# Each page redraws the active goal, most of which is as it was.
text = lru_cache(maxsize=4_096)(markdown_text)


def active_session(session: Session) -> str:
    facts = {
        "Goal": text(session.goal_text),
        "Constraints": _constraints(session),
        "Status": text(session.status),
        "Progress": f"{count_covered(session.criteria)}/{len(session.criteria)} criteria covered",
        "Pages evaluated": str(len(session.pages)),
        "Started": text(clock.display(session.started_at, DATE)),
        "Updated": clock.display(clock.now(), f"{DATE} %H:%M UTC"),
    }
    return _document(
        "Active Goal",
        facts,
        {
            "Criteria": _bullets(map(_criterion, session.criteria)) or "None yet.",
            "Recent Findings": _bullets(map(_finding, session.findings[-RECENT_FINDINGS:]))
            or "None yet.",
            "Candidates": _bullets(map(_candidate, session.candidates)),
            "Your Corrections": _bullets(map(text, correction_lines(session.corrections))),
        },
    )


def latest_session(session: Session, wrap_up: WrapUp) -> str:
    facts = {
        "Goal": text(session.goal_text),
        "Constraints": _constraints(session),
        "Pages evaluated": str(wrap_up.pages_evaluated),
        "Finished": _finish_date(session),
    }
    choice = wrap_up.recommendation
    recommendation = (
        f"**{text(choice.candidate)}**: {text(choice.reasoning)}"
        if choice
        else "No recommendation."
    )
    open_questions = (*wrap_up.gaps, *wrap_up.unresolved_conflicts)
    return _document(
        "Latest Session",
        facts,
        {
            "Verdict": text(wrap_up.verdict),
            "Key Findings": _bullets(map(text, wrap_up.key_learnings)) or "None.",
            "Recommendation": recommendation,
            "Open Questions": _bullets(map(text, open_questions)) or "None.",
            "Next Steps": _bullets(map(text, wrap_up.suggested_final_actions)),
        },
    )


def history_line(session: Session, wrap_up: WrapUp) -> str:
    choice = wrap_up.recommendation
    cells = (
        _finish_date(session),
        text(session.goal_text),
        _constraints(session),
        text(session.status),
        f"{wrap_up.pages_evaluated} pages evaluated",
        text(choice.candidate) if choice else "no recommendation",
    )
    return " | ".join(cells)


def _document(title: str, facts: dict[str, str], sections: dict[str, str]) -> str:
    head = "\n".join(f"**{label}:** {value}" for label, value in facts.items())
    bodies = (f"## {heading}\n\n{body}" for heading, body in sections.items() if body)
    return "\n\n".join((f"# {title}", head, *bodies)) + "\n"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _constraints(session: Session) -> str:
    return text(", ".join(session.constraints)) or "none"


def _finish_date(session: Session) -> str:
    return text(clock.display(session.finished_at or clock.now(), DATE))


def _criterion(criterion: Criterion) -> str:
    box = "[x]" if criterion.covered else "[ ]"
    standing = f"best: {round(criterion.best_relevance, 2)}, {counted(criterion.sources, 'source')}"
    if criterion.weight != 1:
        standing += f", weight {criterion.weight:g}"
    if criterion.by_person:
        standing += f", {'ticked' if criterion.covered else 'unticked'} by you"
    return f"{box} {text(criterion.text)} ({standing})"


def _finding(finding: Finding) -> str:
    source = f" (from {text(source_name(finding.source_url))})" if finding.source_url else ""
    return f"[{text(finding.type)}] {text(finding.text)}{source}"


def _candidate(candidate: Candidate) -> str:
    values = (f"{key} {json_text(value)}" for key, value in candidate.attributes.items())
    details = text("; ".join(values))
    own = " (added by you)" if candidate.by_person else ""
    return f"**{text(candidate.name)}**{own}" + (f": {details}" if details else "")
