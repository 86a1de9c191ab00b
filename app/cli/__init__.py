"""The command line. Whatever is slow to import is imported by the command that needs it."""

import signal
import sys

from goalgraph.cli.loading import importing

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    try:
        with importing():
            from goalgraph.cli.entry import run_command
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    run_command()
