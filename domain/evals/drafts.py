"""Drafts manifest entries for the skills that have none, from what they lately wrote."""

import glob
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from goalgraph.domain.evals.checks import Failure, check_output
from goalgraph.domain.evals.evaluation import Repository, UnreadableFileError
from goalgraph.domain.evals.layout import DATE, LOGS
from goalgraph.domain.evals.manifest import Entry, is_skill_name
from goalgraph.domain.evals.output import Output
from goalgraph.domain.evals.patterns import PatternError, search

RECENT_OUTPUTS = 5
MOST_HEADINGS = 3
LEAST_OUTPUTS_FOR_A_RHYTHM = 3
PLACEHOLDERS = (r"\$\{var\}", r"\[TODO\]", "PLACEHOLDER")

_DATED_NAME = re.compile(rf"(?P<skill>.+?)(?P<joint>[-_]){DATE}.*")
# A heading as far as its first digit or dash: what follows those changes from run to run.
_HEADING = re.compile(r"^#{1,3} [^\W\d_]{2,30}(?:[ -][^\W\d_]{1,30}){0,5}", re.MULTILINE)


@dataclass
class Drafts:
    skills: dict[str, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def draft_entries(skills: Iterable[str], files: Iterable[str], repository: Repository) -> Drafts:
    drafts, without_output, failing = Drafts(), [], []
    globs = _globs_by_skill(files)
    for skill in filter(is_skill_name, skills):
        try:
            drafted = _from_own_files(globs[skill], repository) or _from_logs(skill, repository)
        except (UnreadableFileError, PatternError) as error:
            drafts.warnings.append(f"{skill} has no draft: {error}.")
            continue
        if drafted is None:
            without_output.append(skill)
            continue
        entry, newest = drafted
        drafts.skills[skill] = entry.model_dump(exclude_none=True)
        findings = check_output(entry, newest, repository.today)
        kinds = {found.code.partition(":")[0] for found in findings if isinstance(found, Failure)}
        if kinds:
            failing.append(f"{skill} ({', '.join(sorted(kinds))})")
    if failing:
        drafts.warnings.append(f"These fail on their newest output: {', '.join(failing)}.")
    if without_output:
        names = ", ".join(without_output)
        drafts.warnings.append(f"No file or recent log heading is named after: {names}.")
    return drafts


def _globs_by_skill(files: Iterable[str]) -> dict[str, list[str]]:
    """For each name, the globs of the files named after it. Dated series come first."""
    dated: dict[str, list[str]] = defaultdict(list)
    single: dict[str, list[str]] = defaultdict(list)
    for path in sorted(files, key=posixpath.basename, reverse=True):
        folder, name = posixpath.split(path)
        stem, extension = posixpath.splitext(name)
        if extension not in (".md", ".txt"):
            continue
        if named := _DATED_NAME.fullmatch(stem):
            # With a digit, `digest-` does not take in the files of `digest-weekly`.
            start = glob.escape(posixpath.join(folder, named["skill"] + named["joint"]))
            dated[named["skill"]].append(f"{start}[0-9]*{extension}")
        elif re.fullmatch(DATE, stem):
            dated[posixpath.basename(folder)].append(f"{glob.escape(folder)}/[0-9]*{extension}")
        else:
            single[stem].append(glob.escape(path))
    return defaultdict(list, single | dated)


def _from_own_files(globs: list[str], repository: Repository) -> tuple[Entry, Output] | None:
    recent = list(islice(repository.outputs(globs[0]), RECENT_OUTPUTS)) if globs else []
    if not recent:
        return None
    entry = Entry(
        output_pattern=globs[0],
        min_words=max(min(output.words for output in recent) // 20 * 10, 1),
        required_patterns=list(islice(_shared_headings(recent), MOST_HEADINGS)),
        forbidden_patterns=list(PLACEHOLDERS),
        max_age_days=_age_limit(recent),
    )
    return entry, recent[0]


def _from_logs(skill: str, repository: Repository) -> tuple[Entry, Output] | None:
    spelt_either_way = "[- ]".join(map(re.escape, skill.split("-")))
    heading = rf"(?im)^#+ {spelt_either_way}(?![\w-])"
    recent = list(islice(repository.outputs(LOGS), RECENT_OUTPUTS))
    if not any(search(heading, log.text) for log in recent):
        return None
    # A log is shared, so its length says nothing of this skill.
    entry = Entry(
        output_pattern=LOGS,
        min_words=1,
        required_patterns=[heading],
        forbidden_patterns=list(PLACEHOLDERS),
    )
    return entry, recent[0]


def _shared_headings(outputs: Sequence[Output]) -> Iterator[str]:
    """One output cannot show which of its headings recur, so it gives only its first."""
    newest, *others = (dict.fromkeys(_HEADING.findall(output.text)) for output in outputs)
    for heading in newest if others else islice(newest, 1):
        if all(heading in headings for headings in others):
            yield heading


def _age_limit(outputs: Sequence[Output]) -> int | None:
    """Twice the longest pause, so that one missed run is forgiven."""
    days = sorted({output.written_on for output in outputs})
    if len(days) < LEAST_OUTPUTS_FOR_A_RHYTHM:
        return None
    return 2 * max((later - earlier).days for earlier, later in pairwise(days))
