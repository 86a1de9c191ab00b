"""Holds one output to one entry's assertions. Every fault says where it is, and how to mend it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial

from goalgraph.domain.evals.layout import MANIFEST
from goalgraph.domain.evals.manifest import Entry, NumericCheck
from goalgraph.domain.evals.numbers import read_number, uncut_number
from goalgraph.domain.evals.output import Output
from goalgraph.domain.evals.patterns import PatternError, count_groups, search
from goalgraph.domain.text import counted, one_line, shorten

MAX_QUOTE_CHARS = 60


@dataclass(frozen=True)
class Failure:
    code: str
    detail: str
    fix: str


@dataclass(frozen=True)
class Notice:
    """A warning, which leaves the status alone."""

    code: str
    detail: str = ""


Finding = Failure | Notice


def check_output(entry: Entry, output: Output, today: date) -> Iterator[Finding]:
    yield from _length(entry.min_words, output)
    checks: list[tuple[str, Callable[[Output], Iterator[Finding]]]] = [
        *((pattern, partial(_required, pattern)) for pattern in entry.required_patterns),
        *((pattern, partial(_forbidden, pattern)) for pattern in entry.forbidden_patterns),
        *((check.pattern, partial(_numeric, check)) for check in entry.numeric_checks or ()),
    ]
    for pattern, check in checks:
        try:
            yield from check(output)
        except PatternError as error:
            fix = f'rewrite the pattern "{pattern}" in {MANIFEST}: it {error}'
            yield Failure(f"invalid_pattern:{pattern}", f"it {error}", fix)
    yield from _age(entry.max_age_days, output, today)


def _length(least: int, output: Output) -> Iterator[Finding]:
    if output.words < least:
        short = f"{output.path} is {counted(least - output.words, 'word')} short of {least}"
        fix = f"{short}: see whether the run was cut off, or lower min_words"
        yield Failure("word_count", f"needs {least}", fix)


def _required(pattern: str, output: Output) -> Iterator[Finding]:
    if search(pattern, output.text) is None:
        fix = (
            f'nothing in {output.path} matches "{pattern}": see whether the skill ran and wrote '
            "there, or update required_patterns"
        )
        yield Failure(f"missing_pattern:{pattern}", "", fix)


def _forbidden(pattern: str, output: Output) -> Iterator[Finding]:
    if match := search(pattern, output.text):
        line, found = output.line_at(match.start()), _quoted(match[0])
        fix = f"stop the skill from writing {found}, as it did at {output.path}:{line}"
        yield Failure(f"forbidden_pattern:{pattern}", f"{found} at line {line}", fix)


def _numeric(check: NumericCheck, output: Output) -> Iterator[Finding]:
    if not count_groups(check.pattern):
        raise PatternError("has no group in parentheses to capture the number")
    match = search(check.pattern, output.text)
    if match is None or match.start(1) < 0:
        if not check.skip_if_not_found:
            yield Notice(f"numeric_missing:{check.label}")
        return
    line, found, number = output.line_at(match.start(1)), _quoted(match[1]), read_number(match[1])
    if number is None or not check.min <= number <= check.max:
        fault = (
            "not a number" if number is None else f"outside {check.min:.15g} to {check.max:.15g}"
        )
        fix = (
            f"the {check.label} {found} at {output.path}:{line} is {fault}: "
            "correct the skill's figure, or this numeric check"
        )
        yield Failure(f"numeric_oob:{check.label}", f"{found} at line {line} is {fault}", fix)
    if number is not None and (whole := uncut_number(output.text, match.span(1), match.span())):
        detail = f"read {found} of {_quoted(whole)} at line {line}"
        yield Notice(f"numeric_cut:{check.label}", detail)


def _age(most_days: int | None, output: Output, today: date) -> Iterator[Finding]:
    days = (today - output.written_on).days
    if most_days is not None and days > most_days:
        age = f"{counted(days, 'day')} old"
        fix = f"its newest output, {output.path}, is {age}: run it again, or raise max_age_days"
        yield Failure("stale", f"{age}, and the limit is {most_days}", fix)


def _quoted(text: str) -> str:
    return f'"{one_line(shorten(text, MAX_QUOTE_CHARS))}"'
