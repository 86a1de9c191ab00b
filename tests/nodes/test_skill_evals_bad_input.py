"""A fault is named, reaches no further than its own skill, and never counts as a pass."""

import json
import os

import pytest

from goalgraph.domain.evals import patterns
from skill_repository import LOG, MANIFEST, OUTPUT, REPORT, Repository, entry


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "repository")


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    folder.mkdir()
    (folder / "digest.md").write_text("A Digest that would pass.")
    (folder / "digest.json").write_text('{"avg_score": 4.25}')
    return folder


def refusal(reply):
    assert reply["error"]["code"] == "invalid_input"
    return reply["error"]["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"skill": "digset"}, "Did you mean 'digest'?"),
        ({"skill": ""}, "is not in"),
        ({"today": "20260310"}, "YYYY-MM-DD"),
        ({"today": "2026-02-30"}, "input.today"),
        ({"root": "no\0where"}, "is not a folder"),
        ({"dry_run": "no"}, "input.dry_run"),
    ],
)
def test_a_bad_request_writes_nothing(repository, fields, cause):
    before = repository.files()
    assert cause in refusal(repository.run(**fields))
    assert repository.files() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, f"has no {MANIFEST}"),
        ('{"skills": {\n  "a": {},\n  oops}}', "line 3, column 3"),
        (b'{\n"skills": "\xe9"}', "not UTF-8 text at line 2"),
        ('{"skills": []}', 'no "skills" object'),
        ('{"skills": {}, "skills": {}}', "twice"),
        ("[" * 100_000, "too deeply"),
    ],
    ids=range(6),
)
def test_a_broken_manifest_names_the_place(repository, content, cause):
    (repository.root / MANIFEST).unlink()
    if content:
        repository.write(MANIFEST, content)
    assert cause in refusal(repository.run())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_any_unicode_encoding_is_read(repository, encoding):
    repository.write(MANIFEST, repository.read(MANIFEST).encode(encoding))
    repository.write(OUTPUT, "Digest of today [TODO]".encode(encoding))
    assert repository.run()["results"][0]["failures"] == [r"forbidden_pattern:\[TODO\]"]


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"min_words": "1.000"}, "skills.digest.min_words"),
        ({"min_words": True}, "skills.digest.min_words"),
        ({"required_patterns": "Digest"}, "skills.digest.required_patterns"),
        ({"max_age_day": 1}, "misspelt 'max_age_days'"),
        ({"numeric_checks": [{"label": "n", "pattern": "(1)", "min": 2, "max": 1}]}, "above"),
        ({"numeric_checks": [{"label": "n", "pattern": "(1)", "min": 2}]}, "checks.0.max"),
        ({"output_pattern": ""}, "should be a glob"),
        ({"output_pattern": "../outside/*.md"}, "under the root"),
        ({"output_pattern": "/outside/*.md"}, "under the root"),
        ({"output_pattern": "C:\\outside\\*.md"}, "under the root"),
    ],
)
def test_a_bad_entry(repository, fields, place):
    result = repository.check(**fields)
    assert (result["status"], result["failures"]) == ("FAIL", ["invalid_entry"])
    assert place in result["details"]


def test_a_repeated_key_does_not_silently_replace_the_first(repository):
    good = json.dumps(entry())
    lax = good.replace("}", ', "min_words": 0}')
    skills = f'"a": {good}, "a": {good}, "b": {lax}, "c": null, "d": {good}'
    repository.write(MANIFEST, f'{{"skills": {{{skills}}}}}')
    assert [r["status"] for r in repository.run()["results"]] == ["FAIL", "FAIL", "FAIL", "PASS"]


def test_a_plain_number_may_be_written_as_text(repository):
    price = {"label": "price", "pattern": r"\$([\d.]+)", "min": "0", "max": "12.49"}
    result = repository.check(min_words="7", numeric_checks=[price])
    assert result["failures"] == ["word_count", "numeric_oob:price"]


def test_another_programs_key_is_only_a_warning(repository):
    result = repository.check(owner="me")
    assert (result["status"], result["warnings"]) == ("PASS", ["unknown_key:owner"])


@pytest.mark.parametrize("pattern", ["(open", "(a|aa)+$"])
@pytest.mark.parametrize("key", ["required_patterns", "forbidden_patterns"])
def test_an_invalid_or_runaway_pattern(repository, monkeypatch, key, pattern):
    monkeypatch.setattr(patterns, "SEARCH_SECONDS", 0.1)
    repository.write(OUTPUT, f"Digest of {'a' * 200}!")
    assert repository.check(**{key: [pattern]})["failures"] == [f"invalid_pattern:{pattern}"]


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"avg_score": "low"}', '{"avg_score": NaN}', '{"avg_score": 9}']
)
def test_a_bad_health_file(repository, content):
    repository.write("memory/skill-health/digest.json", content)
    result = repository.check()
    assert result["failures"] == ["invalid_health"]
    assert "memory/skill-health/digest.json" in result["details"]


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_bytes(b"A Digest caf\xe9"),
        lambda path: path.write_bytes(b"A Digest of today\0"),
        lambda path: path.write_bytes(b"A Digest " * 1_200_000),
        lambda path: path.symlink_to("gone.md"),
        lambda path: path.symlink_to(path),
        os.mkfifo,
    ],
)
def test_an_unreadable_output_is_not_passed_over_for_an_older_one(repository, make):
    make(repository.root / "articles/digest-2026-03-10.md")
    result = repository.check()
    assert result["failures"] == ["unreadable_output"]
    assert result["file"] == "articles/digest-2026-03-10.md"


def test_names_that_are_not_unicode_do_not_stop_the_run(repository):
    repository.write(os.fsdecode(b"articles/digest-\xff.md"), "A Digest too")
    repository.manifest(digest=entry(required_patterns=["\ud83d"]), **{"\ud83d": entry()})
    assert repository.run()["summary"]["failing"] == 2
    assert "digest-\ufffd.md" in repository.read(REPORT)


@pytest.mark.parametrize("glob", ["folder/*.md", "file.md"])
def test_a_link_out_of_the_root_is_not_read(repository, outside, glob):
    (repository.root / "folder").symlink_to(outside)
    (repository.root / "file.md").symlink_to(outside / "digest.md")
    result = repository.check(output_pattern=glob)
    assert (result["failures"], result["words"]) == (["unreadable_output"], None)
    assert repository.check(output_pattern="**/digest.md")["status"] == "NO COVERAGE"


def test_a_skills_name_is_not_a_path(repository, outside):
    repository.write("memory/skill-health/other.json", {})
    repository.manifest(**{"../../../outside/digest": entry()})
    (result,) = repository.run()["results"]
    assert result["failures"] == ["invalid_entry"]
    assert "4.25" not in result["details"]


def test_nothing_is_written_outside_the_root(repository, outside):
    (repository.root / "memory").symlink_to(outside)
    (repository.root / REPORT).symlink_to(outside / "report.md")
    reply = repository.run()
    assert reply["report_path"] is None
    for path in (REPORT, LOG):
        assert f"Could not write {path}: a link leads out of the root." in reply["warnings"]
    assert {path.name for path in outside.iterdir()} == {"digest.md", "digest.json"}


def test_a_broken_registry_or_record_of_runs_is_a_warning(repository):
    repository.write("aeon.yml", "skills:\n  a: {enabled: true\n  b: [")
    repository.write("memory/cron-state.json", "{")
    reply = repository.run()
    assert reply["summary"]["passing"] == 1
    assert "aeon.yml cannot be read: it is not YAML at line 3" in reply["warnings"][0]
    assert "Coverage gaps are unknown" in reply["warnings"][1]
    assert "- Coverage gaps: unknown" in repository.read(LOG)


def test_a_bad_record_of_runs_hides_no_other(repository):
    runs = {"a": 5, "b": {"total_runs": 2, "success_rate": "high"}, "c": {"total_runs": 1}}
    repository.write("memory/cron-state.json", runs)
    reply = repository.run(dry_run=True)
    assert [gap["skill"] for gap in reply["coverage_gaps"]] == ["b", "c"]
    assert len(reply["warnings"]) == 2
