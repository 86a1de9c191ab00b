"""A small share of the benchmarks that kill and race real processes."""

import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks fork")


@pytest.mark.parametrize("arguments", ["crashes.py --kills 6", "writers.py --writers 4 --pages 8"])
def test_nothing_is_lost_or_doubled(arguments):
    command = [sys.executable, *arguments.split()]
    result = subprocess.run(command, cwd=ROOT / "benchmarks", capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert ": 0 faults" in result.stdout
