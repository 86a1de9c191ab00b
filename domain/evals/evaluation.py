"""Gives each skill its status, and says what to do about those that are not healthy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from typing import Protocol

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.evals.checks import Failure, Finding, Notice, check_output
from goalgraph.domain.evals.contract import Evaluation, Gap, Result, Status
from goalgraph.domain.evals.layout import MANIFEST, REGISTRY, health_path
from goalgraph.domain.evals.manifest import BrokenEntry, Entry, Manifest
from goalgraph.domain.evals.output import Output
from goalgraph.domain.evals.records import Runs
from goalgraph.domain.text import counted

LEAST_HEALTHY_SCORE = 2.5


class Repository(Protocol):
    """`outputs` and `score` raise UnreadableFileError."""

    today: date

    def manifest(self) -> Manifest: ...
    def registry(self) -> dict[str, bool] | None: ...
    def runs(self) -> dict[str, Runs] | None: ...
    def score(self, skill: str) -> float | None: ...
    def outputs(self, glob: str) -> Iterator[Output]: ...
    def nearest_files(self, glob: str) -> list[str]: ...


class UnreadableFileError(SourceError):
    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path} cannot be read: {cause}")
        self.path = path


@dataclass
class _Case:
    """What is known of one skill."""

    skill: str
    schedule: str
    """Why it may not be running, if the registry says."""
    file: str | None = None
    words: int | None = None
    unmatched_glob: str | None = None
    score: float | None = None
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> list[Failure]:
        return [finding for finding in self.findings if isinstance(finding, Failure)]

    @property
    def degraded(self) -> bool:
        return self.score is not None and self.score < LEAST_HEALTHY_SCORE

    @property
    def status(self) -> Status:
        if self.unmatched_glob:
            return "NO COVERAGE"
        if self.failures:
            return "FAIL"
        return "QUALITY_DEGRADED" if self.degraded else "PASS"


def evaluate(repository: Repository, only: str | None = None) -> Evaluation:
    manifest = repository.manifest()
    if only is not None and only not in manifest:
        close = get_close_matches(only[:100], manifest, 1)
        remedy = f"Did you mean {close[0]!r}?" if close else "Name one that is, or add an entry."
        raise InvalidInputError(f"skill: {only[:100]!r} is not in {MANIFEST}. {remedy}")
    registry, runs = repository.registry(), repository.runs()
    cases = [
        _examine(_Case(name, _schedule(name, registry)), entry, repository)
        for name, entry in manifest.items()
        if only in (None, name)
    ]
    gaps = None if runs is None else coverage_gaps(runs, manifest)
    most_pressing_first = sorted(cases, key=lambda case: case.status == "NO COVERAGE")
    advice = [line for case in most_pressing_first for line in _advice(case, repository)]
    if gaps:
        names = ", ".join(gap.skill for gap in sorted(gaps, key=lambda gap: -gap.total_runs))
        advice.append(f'Add to {MANIFEST}, most run first: {names}. Try "goalgraph evals init".')
    return Evaluation(
        today=repository.today.isoformat(),
        results=[_result(case) for case in cases],
        coverage_gaps=gaps,
        recommendations=advice,
    )


def coverage_gaps(runs: Mapping[str, Runs], manifest: Manifest) -> list[Gap]:
    return [
        Gap(skill=name, total_runs=record.total_runs, success_rate=record.success_rate)
        for name, record in sorted(runs.items())
        if record.total_runs and name not in manifest
    ]


def _schedule(skill: str, registry: Mapping[str, bool] | None) -> str:
    if registry is None or registry.get(skill):
        return ""
    return f"disabled in {REGISTRY}" if skill in registry else f"not registered in {REGISTRY}"


def _examine(case: _Case, entry: Entry | BrokenEntry, repository: Repository) -> _Case:
    if isinstance(entry, BrokenEntry):
        fix = f"correct its entry in {MANIFEST} ({entry.fault})"
        case.findings.append(Failure("invalid_entry", entry.fault, fix))
        return case
    try:
        if output := next(repository.outputs(entry.output_pattern), None):
            case.file, case.words = output.path, output.words
            case.findings.extend(check_output(entry, output, repository.today))
        else:
            case.unmatched_glob = entry.output_pattern
    except UnreadableFileError as error:
        case.file = error.path
        case.findings.append(Failure("unreadable_output", str(error), f"{error}; replace it"))
    try:
        case.score = repository.score(case.skill)
    except UnreadableFileError as error:
        failure = Failure("invalid_health", str(error), f"{error}; mend it, or delete it")
        case.findings.append(
            Notice(failure.code, failure.detail) if case.unmatched_glob else failure
        )
    case.findings.extend(Notice(f"unknown_key:{key}") for key in entry.unknown_keys())
    return case


def _result(case: _Case) -> Result:
    details = [
        f"no file matches {case.unmatched_glob}" if case.unmatched_glob else "",
        "" if case.words is None else f"{case.file}, {counted(case.words, 'word')}",
        *map(_described, case.findings),
        "" if case.score is None else f"quality {case.score:g}/5",
        case.schedule,
    ]
    return Result(
        skill=case.skill,
        status=case.status,
        file=case.file,
        words=case.words,
        failures=[failure.code for failure in case.failures],
        warnings=[finding.code for finding in case.findings if isinstance(finding, Notice)],
        details="; ".join(filter(None, details)),
    )


def _described(finding: Finding) -> str:
    code = f"warning {finding.code}" if isinstance(finding, Notice) else finding.code
    return f"{code} ({finding.detail})" if finding.detail else code


def _advice(case: _Case, repository: Repository) -> Iterator[str]:
    aside = f" The skill is {case.schedule}." if case.schedule else ""
    for failure in case.failures:
        yield f"{case.skill}: {failure.fix}.{aside}"
    if case.degraded:
        yield (
            f"{case.skill}: its average quality is {case.score:g}/5, under {LEAST_HEALTHY_SCORE}: "
            f"read the assessment in {health_path(case.skill)}, and revise the skill's prompt."
        )
    if glob := case.unmatched_glob:
        nearest = ", ".join(repository.nearest_files(glob))
        hint = f" Nearest files: {nearest}." if nearest else ""
        fix = "run the skill, or update output_pattern"
        yield f"{case.skill}: no file matches {glob}: {fix}.{aside}{hint}"
