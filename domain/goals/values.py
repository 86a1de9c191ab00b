"""The values that pages gave for a candidate's attribute."""

from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.json_values import json_text

MOST_VALUES = 5
MOST_SOURCES = 3


def sourced_values(candidate: Candidate, key: str) -> dict[str, list[str]]:
    """Each value as text, with the addresses that gave it, as far as a table's cell has room."""
    sources: dict[str, dict[str, None]] = {}
    if (first := candidate.attributes.get(key)) is not None:
        sources[json_text(first)] = {}
    for mention in candidate.mentions:
        if (value := mention.attributes.get(key)) is not None:
            sources.setdefault(json_text(value), {})[mention.source_url] = None
    commonest = sorted(sources, key=lambda value: -len(sources[value]))[:MOST_VALUES]
    shown = {v: list(urls)[:MOST_SOURCES] for v, urls in sources.items() if v in commonest}
    if left_out := len(sources) - len(shown):
        shown[f"and {left_out} more"] = []
    return shown
