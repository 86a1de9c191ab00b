"""The checks, and what a run writes and sends."""

import os

import pytest
from filelock import FileLock

from goalgraph.graph import graph
from goalgraph.nodes import skill_evals
from goalgraph.storage import notify
from skill_repository import LOG, OUTPUT, REPORT, TODAY, Repository, entry


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "skill [repository]")


def price(pattern=r"\$([\d.]+)", **fields):
    return [{"label": "price", "pattern": pattern, "min": 1, "max": 100} | fields]


def test_the_reply_the_report_and_the_log(repository):
    repository.manifest(
        digest=entry(),
        recap=entry(required_patterns=["Recap|RECAP"]),
        pulse=entry(output_pattern="articles/pulse-*.md"),
    )
    repository.write("aeon.yml", "skills:\n  digest: {enabled: false}\n  recap: {enabled: true}")
    runs = {"zeta": {"total_runs": 8, "success_rate": 0.75}, "alpha": {"total_runs": 1}}
    others = {"digest": {"total_runs": 3}, "idle": {"total_runs": 0}, "chain:daily": {}}
    repository.write("memory/cron-state.json", runs | others)
    reply = repository.run()

    assert reply["results"][0] == {
        "skill": "digest",
        "status": "PASS",
        "file": OUTPUT,
        "words": 6,
        "failures": [],
        "warnings": [],
        "details": f"{OUTPUT}, 6 words; disabled in aeon.yml",
    }
    assert [(r["status"], r["file"], r["words"], r["failures"]) for r in reply["results"][1:]] == [
        ("FAIL", OUTPUT, 6, ["missing_pattern:Recap|RECAP"]),
        ("NO COVERAGE", None, None, []),
    ]
    counts = {"evaluated": 3, "passing": 1, "failing": 1, "quality_degraded": 0, "no_coverage": 1}
    assert reply["summary"] == counts
    assert reply["coverage_gaps"] == [
        {"skill": "alpha", "total_runs": 1, "success_rate": None},
        {"skill": "zeta", "total_runs": 8, "success_rate": 0.75},
    ]
    report = repository.read(reply["report_path"])
    assert [line for line in report.splitlines() if line.startswith("#")] == [
        f"# Skill Evals — {TODAY}",
        *(f"## {name}" for name in ("Results", "Summary", "Coverage Gaps", "Recommendations")),
    ]
    assert rf"| recap | FAIL | {OUTPUT}, 6 words; missing_pattern:Recap\|RECAP |" in report
    assert "- zeta: 8 runs, success rate 75%" in report
    assert f"- recap: nothing in {OUTPUT} matches" in report
    assert "most run first: zeta, alpha" in report
    assert repository.read(LOG) == (
        f"## Skill Evals — {TODAY}\n- Evaluated 3 skills from evals.json\n"
        "- PASS: 1, FAIL: 1, NO_COVERAGE: 1\n- Coverage gaps: alpha, zeta\n"
    )
    one = repository.run(skill="pulse")
    assert [result["skill"] for result in one["results"]] == ["pulse"]
    assert one["coverage_gaps"] == reply["coverage_gaps"]


def test_every_failure_is_named_with_its_place(repository):
    repository.write(OUTPUT, "# digest\r\n\r\n[TODO]\r\nIt cost $250.\r\n")
    result = repository.check(min_words=7, numeric_checks=price(), max_age_days=0)
    assert result["failures"] == [
        "word_count",
        "missing_pattern:Digest|Summary",
        r"forbidden_pattern:\[TODO\]",
        "numeric_oob:price",
        "stale",
    ]
    for place in (OUTPUT, '"[TODO]" at line 3', '"250." at line 4 is outside 1 to 100'):
        assert place in result["details"]
    assert repository.check(min_words=6)["failures"][0] != "word_count"


@pytest.mark.parametrize(
    ("text", "checks", "failures", "warnings"),
    [
        ("$1 or $500", price(), [], []),
        ("$100.", price(), [], []),
        ("$100.01", price(), ["numeric_oob:price"], []),
        ("$0.99", price(), ["numeric_oob:price"], []),
        ("$1.2.3", price(), ["numeric_oob:price"], []),
        ("$nan", price(r"\$(\w+)"), ["numeric_oob:price"], []),
        ("$1,5", price(r"\$(\S+)"), ["numeric_oob:price"], []),
        ("$1,500", price(r"\$(\S+)", min=1500, max=1500), [], []),
        ("$43,933.92", price(), [], ["numeric_cut:price"]),
        ("$40k", price(), [], ["numeric_cut:price"]),
        ("$40k", price(r"\$(\d+)k"), [], []),
        ("1,050 stars", price(r"(\d+) star"), [], ["numeric_cut:price"]),
        ("-5 stars", price(r"(\d+) star"), [], ["numeric_cut:price"]),
        ("3-5 stars", price(r"(\d+) star"), [], []),
        ("free", price(), [], ["numeric_missing:price"]),
        ("free", price(skip_if_not_found=True), [], []),
        ("$5", price(r"\$\d+"), [r"invalid_pattern:\$\d+"], []),
    ],
)
def test_numbers(repository, text, checks, failures, warnings):
    repository.write(OUTPUT, f"Digest of {text}")
    result = repository.check(numeric_checks=checks)
    assert (result["failures"], result["warnings"]) == (failures, warnings)
    assert result["status"] == ("FAIL" if failures else "PASS")


@pytest.mark.parametrize(
    ("score", "fields", "status"),
    [
        (2.5, {}, "PASS"),
        (2.49, {}, "QUALITY_DEGRADED"),
        (1, {"min_words": 99}, "FAIL"),
        (1, {"output_pattern": "none/*"}, "NO COVERAGE"),
    ],
)
def test_quality_and_precedence(repository, score, fields, status):
    repository.write("memory/skill-health/digest.json", {"avg_score": score})
    result = repository.check(**fields)
    assert result["status"] == status
    assert f"quality {score}/5" in result["details"]


def test_age_comes_from_the_path_or_else_from_the_file(repository):
    assert repository.check(max_age_days=1)["status"] == "PASS"
    assert repository.check(max_age_days=0)["failures"] == ["stale"]
    undated = repository.write("latest.md", "Digest of today")
    os.utime(undated, (0, 1_600_000_000))
    assert repository.check(output_pattern="latest.md", max_age_days=365)["failures"] == ["stale"]


@pytest.mark.parametrize(
    ("glob", "file"),
    [
        ("out/*/*.md", "out/a/2.md"),
        ("./out/**/?.md", "out/b/deep/3.md"),
        ("out/**", "out/b/deep/3.md"),
        ("out\\[b]\\*1*", "out/b/1.md"),
        ("out/*", None),
        ("out/.*", "out/.9.md"),
    ],
)
def test_the_last_match_by_file_name_is_checked(repository, glob, file):
    for name in ("b/deep/3.md", "a/2.md", "b/1.md", ".9.md", ".old/9.md"):
        repository.write(f"out/{name}", "text")
    assert repository.check(output_pattern=glob)["file"] == file


def test_a_renamed_output_is_named_first(repository):
    for name in ("repo-stats-2026-03-09", "pulse-of-repo-2026-03-01", "pulse-of-repo-2026-03-08"):
        repository.write(f"articles/{name}.md", "text")
    repository.write("reports/repo-pulse-2026-03-09.md", "text")
    repository.write("articles/weekly-digests-2026-03-09.md", "text")
    repository.manifest(
        moved=entry(output_pattern="articles/repo-pulse-*.md"),
        renamed=entry(output_pattern="articles/pulse-of-the-repo-*.md"),
    )
    moved, renamed = repository.run()["recommendations"]
    assert "Nearest files: reports/repo-pulse-2026-03-09.md" in moved
    assert "Nearest files: articles/pulse-of-repo-2026-03-08.md" in renamed


@pytest.mark.parametrize(
    "todays_log",
    [None, b"", b"ran well", b"ran\r\nwell\r\n", "ran well".encode("utf-16"), b"\xef\xbb\xbfran"],
)
def test_a_run_does_not_sway_the_next(repository, todays_log):
    repository.write("memory/logs/2026-03-09.md", "it ran the day before")
    if todays_log is not None:
        repository.write(LOG, todays_log)
    repository.manifest(
        log=entry(output_pattern="memory/logs/*.md", forbidden_patterns=["FAIL", r"\n\Z"]),
        any_article=entry(output_pattern="articles/*.md"),
        own_report=entry(output_pattern="articles/skill-evals-*.md"),
        moved_log=entry(output_pattern="memory/log/*.md"),
    )
    first = repository.run()
    assert repository.run() == repository.run() == first
    assert first["results"][0]["file"].endswith("09.md" if todays_log is None else "10.md")
    assert (repository.root / LOG).read_bytes().startswith(todays_log or b"")
    _, any_article, own_report, _ = repository.run(today="2026-03-11")["results"]
    assert (any_article["file"], own_report["file"]) == (OUTPUT, REPORT)


def test_a_dry_run_writes_and_sends_nothing(repository):
    repository.notifier()
    before = repository.files()
    assert repository.run(dry_run=True)["report_path"] is None
    assert repository.files() == before


def test_a_healthy_run_sends_one_line(repository):
    repository.notifier()
    repository.manifest(digest=entry(), absent=entry(output_pattern="none/*"))
    assert "warnings" not in repository.run()
    assert repository.read("sent") == "1:Skill Evals PASS — 1/2 skills healthy."


@pytest.mark.parametrize("status", ["FAIL", "QUALITY_DEGRADED"])
def test_an_unhealthy_run_sends_the_whole_table_as_one_argument(repository, status):
    repository.notifier()
    repository.write("memory/skill-health/$(id).json", {"avg_score": 2})
    repository.manifest(digest=entry(), **{"$(id)": entry(min_words=99 * (status == "FAIL"))})
    repository.run()
    sent = repository.read("sent")
    assert sent.startswith("1:")
    assert "| digest | PASS |" in sent
    assert f"| $(id) | {status} |" in sent


def test_a_table_too_long_for_an_argument_is_cut_between_rows(repository):
    repository.notifier()
    repository.manifest(**{f"s{n}": entry(required_patterns=["x" * 2000]) for n in range(70)})
    assert "was cut" in repository.run()["warnings"][0]
    assert repository.read("sent").endswith("|\n\nThe rest of the table is in the report.")


@pytest.mark.parametrize(
    ("script", "warning"),
    [(None, "there is no"), ("echo no token >&2; exit 3", "3: no token"), ("sleep 60", "stopped")],
)
def test_a_missing_or_failing_notify_is_a_warning(repository, monkeypatch, script, warning):
    if script:
        repository.notifier(script)
    if warning == "stopped":
        monkeypatch.setattr(notify, "TIMEOUT_SECONDS", 0.2)
    reply = repository.run()
    assert warning in reply["warnings"][0]
    assert reply["report_path"] == REPORT


def test_a_notify_that_is_not_executable_is_a_warning(repository):
    repository.write("notify", "#!/bin/sh")
    assert "could not be run" in repository.run()["warnings"][0]


def test_the_bare_graph_writes_but_runs_no_program(repository):
    repository.notifier()
    asked = {"may_run_programs": True}
    reply = graph.invoke(repository.request(**asked), context=asked)["response"]
    assert "only the CLI and the Python API" in reply["warnings"][0]
    assert (repository.root / REPORT).exists()
    assert not (repository.root / "sent").exists()


def test_goals_are_not_locked_while_notify_runs(repository, workspace, monkeypatch):
    def take_the_lock(root, message):
        with FileLock(workspace / ".goalgraph" / "workspace.lock", timeout=0):
            return ["The lock was free."]

    monkeypatch.setattr(skill_evals, "notify", take_the_lock)
    assert repository.run()["warnings"] == ["The lock was free."]
