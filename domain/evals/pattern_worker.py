"""Runs searches for `patterns`, as a program of its own that needs only the standard library."""

import faulthandler
import pickle
import re
import sys


def serve() -> None:
    text = ""
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        pattern, new_text, seconds = pickle.load(sys.stdin.buffer)
        text = text if new_text is None else new_text
        compiled = re.compile(pattern)
        # This watchdog needs no GIL, and ends a runaway search even if our parent has died.
        faulthandler.dump_traceback_later(seconds, exit=True)
        match = compiled.search(text)
        faulthandler.cancel_dump_traceback_later()
        spans = match and [match.span(group) for group in range(compiled.groups + 1)]
        pickle.dump(spans, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
