"""Turns a judge's marks into the reply of evaluate_paths, holding them to the contract."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from goalgraph.domain.filing.opinions import Home, Mark
from goalgraph.domain.text import one_line

DELETED = Mark("×", "It is in the trash, where nothing is filed.", "clear-misplacement")
_IS_THE_HOME = Mark("○", "It is the home that the descent found.")


def marked(proposed: Sequence[str], marks: Mapping[str, Mark], home: Home) -> dict[str, Any]:
    """The parts of the reply that follow from the marks."""
    candidates = [_candidate(path, marks[path], home) for path in proposed]
    tally = Counter(candidate["verdict"] for candidate in candidates)
    return {
        "candidates": candidates,
        "recommended_home": home.model_dump(),
        "recommended_home_in_candidates": home.path in proposed,
        "counts": {
            "usable": tally["○"] + tally["△"],
            "total": len(candidates),
            "o": tally["○"],
            "tri": tally["△"],
            "x": tally["×"],
        },
    }


def _candidate(path: str, mark: Mark, home: Home) -> dict[str, str]:
    if path == home.path and mark.verdict != "○":
        mark = _IS_THE_HOME
    candidate = {"path": path, "verdict": mark.verdict, "why": one_line(mark.why)}
    if mark.verdict == "△":
        candidate["better_path"] = home.path
    elif mark.verdict == "×":
        candidate["reason"] = mark.reason or "clear-misplacement"
    return candidate


def summary(reply: Mapping[str, Any]) -> str:
    """Where the proposals went wrong, as far as the marks show."""
    candidates, home = reply["candidates"], reply["recommended_home"]["path"]
    if not candidates:
        return "There were no proposals to grade."
    reasons = Counter(c["reason"] for c in candidates if c["verdict"] == "×")
    faults = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
    found = "is among the proposals" if reply["recommended_home_in_candidates"] else "was missed"
    return f"The home, {home}, {found}." + (f" Not usable: {faults}." if faults else "")
