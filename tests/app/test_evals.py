"""`goalgraph evals`, as a real process."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from goalgraph import GoalGraph
from skill_repository import MANIFEST, OUTPUT, Repository, entry
from support import ROOT, cli, json_lines


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "repository")


def test_a_healthy_run_prints_the_table_and_notifies(repository, workspace):
    repository.notifier('echo chatter; printf %s "$1" > sent')
    repository.manifest(digest=entry(), **{"[red]absent": entry(output_pattern="none/*")})
    result = cli("evals", cwd=repository.root)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (
        result.stdout.split()[:6] == f"Skill Status Details digest PASS {OUTPUT},".encode().split()
    )
    assert b"[red]absent" in result.stdout
    assert "1/2 skills healthy" in repository.read("sent")
    assert not workspace.exists()


def test_an_unhealthy_run_exits_1_and_writes_junit(repository, tmp_path):
    repository.write("memory/skill-health/weak.json", {"avg_score": 2})
    repository.manifest(
        digest=entry(),
        bad=entry(required_patterns=["<\x01&>"]),
        weak=entry(),
        absent=entry(output_pattern="none/*"),
    )
    before, junit = repository.files(), tmp_path / "ci" / "evals.xml"
    result = cli("evals", "--root", repository.root, "--dry-run", "--json", "--junit", junit)
    assert (result.returncode, json_lines(result)[0]["summary"]["evaluated"]) == (1, 4)
    assert repository.files() == before
    suite = ElementTree.parse(junit).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "2", "1"]
    assert [case[0].tag for case in suite] == ["system-out", "failure", "failure", "skipped"]
    assert cli("evals", "weak", cwd=repository.root).returncode == 1


@pytest.mark.parametrize(
    "arguments",
    [["nobody"], ["--wrong"], ["init", "--root", "nowhere"], ["init", "--junit", "out.xml"]],
)
def test_it_exits_2_when_it_could_not_run(repository, arguments):
    for_people = cli("evals", *arguments, cwd=repository.root)
    assert (for_people.returncode, for_people.stdout) == (2, b"")
    for_programs = cli("evals", *arguments, "--json", cwd=repository.root)
    assert for_programs.returncode == 2
    assert json_lines(for_programs)[0]["error"]["code"] == "invalid_input"


def test_a_junit_file_that_cannot_be_written_fails_the_job(repository):
    result = cli("evals", "--junit", f"{OUTPUT}/out.xml", cwd=repository.root)
    assert result.returncode == 2
    assert b"Could not write" in result.stderr


def test_init_drafts_entries_that_pass_and_that_catch_a_bad_output(repository):
    names = ("digest", "recap", "recap-weekly", "fleet-check", "silent", "sloppy")
    repository.write("memory/cron-state.json", {name: {"total_runs": 3} for name in names})
    for day in (7, 8, 9):
        text = f"# Recap 2026-03-0{day}\n## Topic {'xyz'[day - 7]}\n## Sources\n{'word ' * 100}"
        repository.write(f"articles/recap-2026-03-0{day}.md", text)
    repository.write("articles/recap-weekly-2026-03-08.md", "# The week\nIt went well.")
    repository.write(".outputs/sloppy.md", "[TODO]")
    repository.write("memory/logs/2026-03-09.md", "## Fleet Check\n- all up")
    before = repository.files()
    result = cli("evals", "init", cwd=repository.root)
    assert (result.returncode, repository.files()) == (0, before)
    assert b"named after: silent" in result.stderr
    assert b"sloppy (forbidden_pattern)" in result.stderr
    recap = json.loads(result.stdout)["skills"]["recap"]
    assert recap["required_patterns"] == ["# Recap", "## Sources"]
    assert (recap["min_words"], recap["max_age_days"]) == (50, 2)

    repository.write(MANIFEST, result.stdout)
    assert {r["skill"]: (r["status"], r["file"]) for r in repository.run()["results"]} == {
        "fleet-check": ("PASS", "memory/logs/2026-03-09.md"),
        "recap": ("PASS", "articles/recap-2026-03-09.md"),
        "recap-weekly": ("PASS", "articles/recap-weekly-2026-03-08.md"),
        "sloppy": ("FAIL", ".outputs/sloppy.md"),
    }
    repository.write("articles/recap-2026-03-10.md", "# Recap\nRate limited.")
    failures = repository.run(skill="recap")["results"][0]["failures"]
    assert failures == ["word_count", "missing_pattern:## Sources"]


def test_init_needs_no_manifest(repository):
    (repository.root / MANIFEST).unlink()
    repository.write("memory/cron-state.json", {"digest": {"total_runs": 1}})
    (reply,) = json_lines(cli("evals", "init", "--json", cwd=repository.root))
    assert reply["skills"]["digest"]["output_pattern"] == "articles/digest-[0-9]*.md"


def test_the_demos_files_pass_the_example_manifest(models, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TMPDIR": str(tmp_path)}
    demo = subprocess.check_output(["sh", ROOT / "examples/demo.sh"], env=environment, text=True)
    root = Path(demo.rpartition(" are in ")[2].strip())
    (root / MANIFEST).parent.mkdir(parents=True)
    shutil.copy(ROOT / "examples/skill-evals/evals.json", root / MANIFEST)
    request = {"operation": "skill_evals", "input": {"root": str(root)}}
    results = GoalGraph().invoke(request)["results"]
    assert [(r["status"], r["warnings"]) for r in results] == [("PASS", [])] * 3, results
