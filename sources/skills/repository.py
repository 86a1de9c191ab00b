"""One run's view of a skill repository. It opens nothing outside the root."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.evals import layout
from goalgraph.domain.evals.evaluation import UnreadableFileError
from goalgraph.domain.evals.manifest import Manifest, parse_manifest
from goalgraph.domain.evals.nearest import NearestFiles
from goalgraph.domain.evals.output import Output
from goalgraph.domain.evals.records import Runs, parse_registry, parse_runs, parse_score
from goalgraph.sources.skills.tree import FileTree
from goalgraph.storage.confinement import confined

MAX_FILE_BYTES = 10_000_000
_OUTPUTS_KEPT = 8

Parsed = TypeVar("Parsed")


class SkillRepository:
    def __init__(self, root: str, today: str | None = None) -> None:
        self.root = _real_folder(root)
        self.today = date.fromisoformat(today) if today else datetime.now(UTC).date()
        self.warnings: list[str] = []
        self._tree = FileTree(self.root)
        # Many skills are judged on the same log.
        self._glob = lru_cache(_OUTPUTS_KEPT)(self._tree.glob)
        self._output = lru_cache(_OUTPUTS_KEPT)(self._read_output)

    def has_manifest(self) -> bool:
        return os.path.lexists(self.root / layout.MANIFEST)

    def manifest(self) -> Manifest:
        try:
            manifest = self._parsed(layout.MANIFEST, parse_manifest)
        except UnreadableFileError as error:
            raise InvalidInputError(f"{error}. Correct this and try again.") from error
        if manifest is None:
            raise InvalidInputError(
                f"root: {self.root} has no {layout.MANIFEST}. Give the root of a skill repository, "
                "or draft a manifest with `goalgraph evals init`."
            )
        if not manifest:
            self.warnings.append(f"{layout.MANIFEST} lists no skills.")
        return manifest

    def registry(self) -> dict[str, bool] | None:
        try:
            return self._parsed(layout.REGISTRY, parse_registry)
        except UnreadableFileError as error:
            self.warnings.append(f"{error}. The checks do not need it.")
            return None

    def runs(self) -> dict[str, Runs] | None:
        try:
            runs, faults = self._parsed(layout.CRON_STATE, parse_runs) or ({}, [])
        except UnreadableFileError as error:
            self.warnings.append(f"{error}. Coverage gaps are unknown.")
            return None
        self.warnings.extend(f"Ignored in {layout.CRON_STATE}: {fault}." for fault in faults)
        return runs

    def score(self, skill: str) -> float | None:
        return self._parsed(layout.health_path(skill), parse_score)

    def outputs(self, glob: str) -> Iterator[Output]:
        """Newest first, and without what we wrote, so that one run cannot sway the next.

        A glob that asks for our reports by name gets the earlier ones.
        """
        todays_report = layout.report_path(self.today.isoformat())
        for path in self._glob(glob):
            if layout.is_report(path) and (path == todays_report or layout.OWN_SKILL not in glob):
                continue
            if not (output := self._output(path)).only_ours:
                yield output

    def possible_outputs(self) -> Iterator[str]:
        """Every file but the skills' own definitions and the scheduler's records."""
        records = (layout.REGISTRY, layout.CRON_STATE, layout.NOTIFY)
        for path in self._tree.files():
            if path not in records and not path.startswith(("skills/", layout.HEALTH)):
                yield path

    def nearest_files(self, glob: str) -> list[str]:
        return self._nearest.to(glob)

    @cached_property
    def _nearest(self) -> NearestFiles:
        paths = {path for path in self.possible_outputs() if not layout.is_report(path)}
        log = layout.log_path(self.today.isoformat())
        with suppress(UnreadableFileError):
            if log in paths and self._output(log).only_ours:
                paths.remove(log)
        return NearestFiles(paths)

    def _read_output(self, path: str) -> Output:
        with _reading(path):
            file = confined(self.root, path)
            text = _read_text(file)
            # A checkout resets every file's time, so a date in the path is the better witness.
            day = layout.date_in(path) or datetime.fromtimestamp(file.stat().st_mtime, UTC).date()
        return Output.without_own_entries(path, text, day)

    def _parsed(self, path: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        """None if there is no such file."""
        if not os.path.lexists(self.root / path):
            return None
        with _reading(path):
            return parse(_read_text(confined(self.root, path)))


def _real_folder(root: str) -> Path:
    try:
        path = Path(root).expanduser().resolve(strict=True)
        if path.is_dir():
            return path
    except (OSError, ValueError, RuntimeError):
        pass
    raise InvalidInputError(f"root: {root[:200]!r} is not a folder. Give a skill repository's.")


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableFileError(path, error.strerror or str(error)) from error
    except ValueError as error:
        raise UnreadableFileError(path, str(error)) from error


def _read_text(path: Path) -> str:
    """No encoding is guessed at: a wrong guess could hide a forbidden pattern."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")
    data = path.read_bytes()
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"it is not {error.encoding.upper()} text at line {line}") from error
    if "\0" in text:
        raise ValueError("it holds NUL bytes, and so is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
