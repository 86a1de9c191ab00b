"""Hands a message to a skill repository's own `notify` program."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from goalgraph.domain.evals.layout import NOTIFY
from goalgraph.domain.text import one_line

TIMEOUT_SECONDS = 15
MAX_MESSAGE_BYTES = 120_000
"""Linux refuses an argument of 128 KiB."""
_QUOTED_BYTES = 300


def notify(root: Path, message: str) -> list[str]:
    """Returns warnings: the checks stand whether or not anyone hears of them."""
    if not os.path.lexists(root / NOTIFY):
        return [f"Nobody was notified: there is no ./{NOTIFY}."]
    argument, warnings = message.encode(), []
    if len(argument) > MAX_MESSAGE_BYTES:
        whole_rows = argument[:MAX_MESSAGE_BYTES].rpartition(b"\n")[0]
        argument = whole_rows + b"\n\nThe rest of the table is in the report."
        warnings.append(f"The table was cut to {MAX_MESSAGE_BYTES:,} bytes for ./{NOTIFY}.")
    try:
        fault = _run(root, argument)
    except OSError as error:
        fault = f"could not be run: {error.strerror or error}"
    return [*warnings, f"./{NOTIFY} {fault}."] if fault else warnings


def _run(root: Path, argument: bytes) -> str | None:
    # A file and not a pipe, which a child left running in the background would hold open.
    with TemporaryFile() as errors:
        process = subprocess.Popen(
            [root / NOTIFY, argument],
            cwd=root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        )
        try:
            code = process.wait(TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            return f"was stopped after {TIMEOUT_SECONDS} s"
        finally:
            if process.poll() is None:
                _stop(process)
        errors.seek(max(errors.seek(0, os.SEEK_END) - _QUOTED_BYTES, 0))
        said = one_line(errors.read(_QUOTED_BYTES).decode(errors="replace")).rstrip(".")
    return f"exited with {code}" + (f": {said}" if said else "") if code else None


def _stop(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # a script, and whatever it is waiting for
    process.kill()
    process.wait()
