"""What the scheduler records of its skills. Each parser raises ValueError, naming the fault."""

import json
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from goalgraph.domain.errors import describe_faults
from goalgraph.domain.evals.manifest import Count


class Runs(BaseModel):
    total_runs: Count | None = None
    success_rate: float | None = Field(default=None, ge=0, le=1)


class _Health(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    avg_score: float | None = Field(default=None, ge=0, le=5)


def parse_runs(text: str) -> tuple[dict[str, Runs], list[str]]:
    """The runs of each name, and the faults of the records that are left out in whole or part."""
    runs, faults = {}, []
    for name, record in _json_object(text).items():
        try:
            runs[name] = Runs.model_validate(record)
        except ValidationError as error:
            faults.append(describe_faults(error, name))
            if all(fault["loc"] == ("success_rate",) for fault in error.errors()):
                runs[name] = Runs(total_runs=record.get("total_runs"))
    return runs, faults


def parse_score(text: str) -> float | None:
    try:
        return _Health.model_validate(_json_object(text)).avg_score
    except ValidationError as error:
        raise ValueError(describe_faults(error)) from error


def parse_registry(text: str) -> dict[str, bool]:
    """Whether each registered skill is enabled."""
    try:
        # The base loader builds only text, lists and mappings: a skill named `on` stays "on".
        document = yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        place = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"it is not YAML{place}: {error.problem}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError("it is not YAML") from error
    skills = document.get("skills") if isinstance(document, dict) else None
    if not isinstance(skills, dict):
        raise ValueError("it has no mapping of skills")
    return {name: not _is_disabled(settings) for name, settings in skills.items()}


def _is_disabled(settings: Any) -> bool:
    enabled = settings.get("enabled") if isinstance(settings, dict) else None
    return isinstance(enabled, str) and enabled.lower() in ("false", "no", "off")


def _json_object(text: str) -> dict[str, Any]:
    try:
        # Not parse_json, which would turn a score of NaN into no score, and so into a pass.
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON at line {error.lineno}, column {error.colno}") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    return document
