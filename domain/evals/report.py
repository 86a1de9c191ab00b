"""An evaluation as its report, its log entry and its notification."""

from collections.abc import Iterable

from goalgraph.domain.evals.contract import UNHEALTHY, Evaluation, Gap
from goalgraph.domain.evals.layout import CRON_STATE
from goalgraph.domain.text import counted, markdown_text, one_line

_UNKNOWN_GAPS = f"unknown, as {CRON_STATE} cannot be read"


def report(evaluation: Evaluation) -> str:
    counts = evaluation.summary.items()
    sections = {
        "Results": _results_table(evaluation),
        "Summary": _bullets(f"{key.replace('_', ' ').capitalize()}: {n}" for key, n in counts),
        "Coverage Gaps": _gaps(evaluation.coverage_gaps),
        "Recommendations": _bullets(map(markdown_text, evaluation.recommendations)) or "None.",
    }
    bodies = (f"## {heading}\n\n{body}" for heading, body in sections.items())
    return "\n\n".join((f"# {_title(evaluation)}", *bodies)) + "\n"


def log_entry(evaluation: Evaluation) -> str:
    """`Output` must know this shape, to leave it out."""
    summary, gaps = evaluation.summary, evaluation.coverage_gaps
    names = _UNKNOWN_GAPS if gaps is None else ", ".join(one_line(gap.skill) for gap in gaps)
    bullets = (
        f"Evaluated {summary['evaluated']} skills from evals.json",
        "PASS: {passing}, FAIL: {failing}, NO_COVERAGE: {no_coverage}".format_map(summary),
        f"Coverage gaps: {names or 'none'}",
    )
    return f"## {_title(evaluation)}\n{_bullets(bullets)}\n"


def notification(evaluation: Evaluation) -> str:
    if any(result.status in UNHEALTHY for result in evaluation.results):
        return f"{_title(evaluation)}\n\n{_results_table(evaluation)}"
    return "Skill Evals PASS — {passing}/{evaluated} skills healthy.".format_map(evaluation.summary)


def _title(evaluation: Evaluation) -> str:
    return f"Skill Evals — {evaluation.today}"


def _results_table(evaluation: Evaluation) -> str:
    rows = (
        f"| {_cell(result.skill)} | {result.status} | {_cell(result.details)} |"
        for result in evaluation.results
    )
    return "\n".join(("| Skill | Status | Details |", "|---|---|---|", *rows))


def _cell(text: str) -> str:
    # A chat shows the table as it is written, where a backslash reads better than an entity.
    return markdown_text(text).replace("&#124;", r"\|")


def _gaps(gaps: list[Gap] | None) -> str:
    if gaps is None:
        return f"These are {_UNKNOWN_GAPS}."
    return _bullets(map(_gap, gaps)) or "None."


def _gap(gap: Gap) -> str:
    rate = "unknown" if gap.success_rate is None else f"{gap.success_rate:.0%}"
    return f"{markdown_text(gap.skill)}: {counted(gap.total_runs, 'run')}, success rate {rate}"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
