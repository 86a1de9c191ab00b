"""Times `goalgraph evals`, start-up included, on generated repositories.

    python benchmarks/skill_evals.py

Exits 1 if a verdict is wrong, or if 500 skills with 50,000 output files take 5 s or more.
"""

import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

TARGET_SECONDS = 5
RUNS = 5
FILES_PER_SKILL = 100
# Of every ten skills, one fails, one is degraded and one had its output renamed.
STATUSES = ("FAIL", "QUALITY_DEGRADED", "NO COVERAGE", *["PASS"] * 7)


def build(root: Path, skills: int) -> dict[str, str]:
    """Every output goes in one folder, which is the hard case. Returns each skill's status."""
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(2_000)]
    expected = {
        "-".join(chance.sample(words, 2)): STATUSES[n % len(STATUSES)] for n in range(skills)
    }
    for folder in ("articles", "memory/skill-health", "skills/skill-evals"):
        (root / folder).mkdir(parents=True)
    for name, status in expected.items():
        text = f"# {name}\n\nIt cost $12.50.\n{' '.join(chance.choices(words, k=500))}\n"
        stem = f"daily-{name}" if status == "NO COVERAGE" else name
        for day in range(FILES_PER_SKILL):
            path = root / f"articles/{stem}-{date(2026, 1, 1) + timedelta(day)}.md"
            is_spoilt = status == "FAIL" and day == FILES_PER_SKILL - 1
            path.write_text(text + "[TODO]" * is_spoilt)
        health = {"avg_score": 2 if status == "QUALITY_DEGRADED" else 4}
        (root / f"memory/skill-health/{name}.json").write_text(json.dumps(health))
    manifest = {"skills": {name: entry(name) for name in expected}}
    (root / "skills/skill-evals/evals.json").write_text(json.dumps(manifest))
    runs = {name: {"total_runs": FILES_PER_SKILL, "success_rate": 1} for name in expected}
    (root / "memory/cron-state.json").write_text(json.dumps(runs))
    schedules = (f'  {name}: {{ enabled: true, schedule: "0 7 * * *" }}\n' for name in expected)
    (root / "aeon.yml").write_text("skills:\n" + "".join(schedules))
    return expected


def entry(name: str) -> dict[str, object]:
    return {
        "output_pattern": f"articles/{name}-*.md",
        "min_words": 100,
        "required_patterns": [f"# {name}|{name.upper()}", r"cost|\$"],
        "forbidden_patterns": [r"\$\{var\}", r"\[TODO\]", "PLACEHOLDER"],
        "numeric_checks": [{"label": "cost", "pattern": r"\$([\d.]+)", "min": 0, "max": 100}],
    }


def measure(skills: int) -> float:
    with tempfile.TemporaryDirectory() as root:
        expected = build(Path(root), skills)
        command = [sys.executable, "-m", "goalgraph", "evals", "--root", root]
        reply = json.loads(subprocess.run([*command, "--json"], capture_output=True).stdout)
        if {result["skill"]: result["status"] for result in reply["results"]} != expected:
            sys.exit("The verdicts are wrong.")
        seconds, before = [], os.times()
        for _ in range(RUNS):
            start = time.perf_counter()
            code = subprocess.run(command, capture_output=True).returncode
            seconds.append(time.perf_counter() - start)
            if code != 1:
                sys.exit(f"The command exited with {code}.")
        after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    median = statistics.median(seconds)
    size = f"{skills} skills, {skills * FILES_PER_SKILL:,} files"
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    print(f"{size}: {median:.2f} s (median of {RUNS}; {spread}), {cpu / RUNS:.2f} s of CPU")
    return median


if __name__ == "__main__":
    measure(10)
    sys.exit(measure(500) >= TARGET_SECONDS)
