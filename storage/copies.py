"""The JSON files that copy parts of a session. Keys that others added to them are kept."""

from typing import Any

from goalgraph.domain import clock
from goalgraph.domain.goals.session import SCHEMA_VERSION, Criterion, Session

Json = dict[str, Any]

_POINTER_KEYS = {"goal_slug", "goal_text", "constraints", "status", "started_at", "finished_at"}


def active_goal(session: Session, earlier: Json) -> Json:
    added = {key: value for key, value in earlier.items() if key not in _POINTER_KEYS}
    return session.model_dump(include=_POINTER_KEYS) | added | {"updated_at": clock.now()}


def criteria(session: Session, earlier: Json) -> Json:
    entries = earlier.get("criteria")
    added_keys = {
        str(entry.get("text")): {k: v for k, v in entry.items() if k not in Criterion.model_fields}
        for entry in (entries if isinstance(entries, list) else ())
        if isinstance(entry, dict)
    }
    return earlier | {
        "schema_version": SCHEMA_VERSION,
        "criteria": [added_keys.get(c.text, {}) | c.model_dump() for c in session.criteria],
        "created_at": earlier.get("created_at") or session.started_at or session.updated_at,
        "updated_at": session.updated_at,
    }
