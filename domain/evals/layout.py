"""Where a skill repository keeps things, relative to its root, and how its files are dated."""

import re
from contextlib import suppress
from datetime import date

MANIFEST = "skills/skill-evals/evals.json"
REGISTRY = "aeon.yml"
CRON_STATE = "memory/cron-state.json"
HEALTH = "memory/skill-health/"
LOGS = "memory/logs/*.md"
NOTIFY = "notify"
OWN_SKILL = "skill-evals"

DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_REPORT = re.compile(rf"articles/{OWN_SKILL}-{DATE}\.md")


def health_path(skill: str) -> str:
    return f"{HEALTH}{skill}.json"


def report_path(today: str) -> str:
    return f"articles/{OWN_SKILL}-{today}.md"


def log_path(today: str) -> str:
    return LOGS.replace("*", today)


def is_report(path: str) -> bool:
    return _REPORT.fullmatch(path) is not None


def date_in(path: str) -> date | None:
    for written in reversed(re.findall(DATE, path)):
        with suppress(ValueError):
            return date.fromisoformat(written)
    return None
