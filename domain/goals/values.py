"""The values that pages gave for a candidate's attribute."""

from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.json_values import json_text


def sourced_values(candidate: Candidate, key: str) -> dict[str, list[str]]:
    """Each value as text, with the addresses that gave it."""
    sources: dict[str, dict[str, None]] = {}
    if key in candidate.attributes:
        sources[json_text(candidate.attributes[key])] = {}
    for mention in candidate.mentions:
        if key in mention.attributes:
            sources.setdefault(json_text(mention.attributes[key]), {})[mention.source_url] = None
    return {value: list(urls) for value, urls in sources.items()}
