"""Users' regular expressions, with a time limit.

`re` cannot be interrupted off the main thread, so it searches in a process that can be ended.
"""

import atexit
import pickle
import re
import sys
import threading
import warnings
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE, Popen

from goalgraph.domain.evals import pattern_worker

SEARCH_SECONDS = 1.0
EXTRA_SECONDS_PER_MILLION_CHARS = 1
MAX_PATTERN_CHARS = 10_000

_POSIX_CLASS = re.compile(
    r"(?<!\\)\[[^\[\]]{0,80}(\[:(?:alnum|alpha|blank|x?digit|lower|upper|punct|space):\])"
)

Span = tuple[int, int]


class PatternError(Exception):
    """A pattern that cannot give an answer. The message completes "it ..."."""


@dataclass(frozen=True)
class Match:
    text: str
    spans: list[Span]
    """The whole match's, then each group's. One that took no part has (-1, -1)."""

    def __getitem__(self, group: int) -> str:
        return self.text[slice(*self.spans[group])]

    def span(self, group: int = 0) -> Span:
        return self.spans[group]

    def start(self, group: int = 0) -> int:
        return self.spans[group][0]


def search(pattern: str, text: str) -> Match | None:
    _compile(pattern)
    seconds = SEARCH_SECONDS + len(text) // 1_000_000 * EXTRA_SECONDS_PER_MILLION_CHARS
    spans = _worker.search(pattern, text, seconds)
    return Match(text, spans) if spans else None


def count_groups(pattern: str) -> int:
    return _compile(pattern).groups


def _compile(pattern: str) -> re.Pattern[str]:
    if len(pattern) > MAX_PATTERN_CHARS:
        raise PatternError(f"is longer than {MAX_PATTERN_CHARS:,} characters")
    if "\b" in pattern:
        raise PatternError(r"holds a backspace: in JSON, a word boundary is written \\b")
    if posix := _POSIX_CLASS.search(pattern):
        # `re` takes it for a set of letters, so a forbidden pattern would quietly match nothing.
        raise PatternError(rf"holds {posix[1]}, which only grep knows: write \d, \s or [a-z]")
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return re.compile(pattern)
    except (re.error, OverflowError, ValueError) as error:
        raise PatternError(f"is not a regular expression: {error}") from error
    except RecursionError as error:
        raise PatternError("is nested too deeply") from error


class _Worker:
    """Started at need, and again after a search has ended it. Threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Popen[bytes] | None = None
        self._text_sent: str | None = None

    def search(self, pattern: str, text: str, seconds: float) -> list[Span] | None:
        with self._lock:
            process = self._running()
            assert process.stdin
            assert process.stdout
            try:
                request = pattern, None if text is self._text_sent else text, seconds
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                spans: list[Span] | None = pickle.load(process.stdout)
            except (EOFError, OSError) as error:
                self.stop()
                raise PatternError(f"ran for more than {seconds:g} s") from error
            except KeyboardInterrupt:
                self.stop()  # or its late answer would pass for the next search's
                raise
            self._text_sent = text
            return spans

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
        self._process = self._text_sent = None

    def _running(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            command = [sys.executable, "-I", "-S", pattern_worker.__file__]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        return self._process


_worker = _Worker()
atexit.register(_worker.stop)
