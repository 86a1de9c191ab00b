import io
import os
import re
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from goalgraph.domain.settings import Settings
from goalgraph.nodes.services import Services
from goalgraph.reading import read_sources, resume_reads
from goalgraph.sources.listing import list_sources
from site_server import serving
from support import SLUG, TEXT, cli, json_lines, page

ARTICLE = (200, {}, f"<title>A review</title><p>{TEXT}</p>".encode())
LOGIN = (200, {}, b"<title>Sign in</title><form><input type=password></form>")


class CrashError(Exception):
    pass


@pytest.fixture
def site():
    with serving() as server:
        yield server


@pytest.fixture
def notes(tmp_path):
    paths = [tmp_path / f"{number}.md" for number in range(10)]
    for path in paths:
        path.write_text(f"# Note {path.stem}\n\n{TEXT}")
    return paths


def read(*given, stdin=b"", report=None):
    results = []
    sources = list_sources(map(str, given), lambda: io.BytesIO(stdin))
    read_sources(Services(Settings.from_environment()), SLUG, sources, report or results.append)
    return [result.reply for result in results]


def resume():
    results = []
    resume_reads(Services(Settings.from_environment()), SLUG, results.append)
    return results


def stored(client, key="url"):
    return [record[key] for record in client.json()["pages"]]


def leftovers(workspace):
    with closing(sqlite3.connect(workspace / ".goalgraph/checkpoints.db")) as db:
        rows = db.execute("SELECT thread_id FROM checkpoints UNION SELECT thread_id FROM writes")
        return [*rows, *workspace.glob(".goalgraph/batches/*")]


def crash_at(number):
    def report(result):
        if result.number == number:
            raise CrashError

    return report


def test_pages_are_judged_at_once_and_stored_in_order(started, notes, monkeypatch):
    second_is_judged, judge_page = threading.Event(), started.judge.judge_page

    def second_first(brief, page, reference):
        if page.title == "Note 0":
            assert second_is_judged.wait(20)
        said = judge_page(brief, page, reference)
        second_is_judged.set()
        return said

    monkeypatch.setattr(started.judge, "judge_page", second_first)
    replies = read(*notes, notes[0])
    assert stored(started) == [path.as_uri() for path in notes]
    assert [reply.get("reason") for reply in replies] == [None] * 10 + ["duplicate"]
    assert leftovers(started.root) == []


def test_a_cut_off_read_goes_on_and_judges_nothing_twice(started, notes):
    with pytest.raises(CrashError):
        read(*notes, "-", stdin=f"Piped\n{TEXT}".encode(), report=crash_at(2))
    results = resume()
    assert [result.number for result in results] == list(range(2, 11))
    assert all(result.reply["relevance"] == "high" for result in results)
    assert stored(started, "title") == [*(f"Note {n}" for n in range(10)), "Piped"]
    assert len(started.judge.briefs) == 1 + 11
    assert (resume(), leftovers(started.root)) == ([], [])


def test_a_read_goes_on_even_without_its_checkpoints(started, notes):
    with pytest.raises(CrashError):
        read(*notes[:3], report=crash_at(0))
    (started.root / ".goalgraph/checkpoints.db").unlink()
    assert [result.reply.get("reason") for result in resume()] == ["duplicate", None, None]


def test_a_read_that_is_under_way_is_left_alone(started, notes):
    taken_up = []
    read(*notes[:2], report=lambda _: taken_up.append(resume()))
    assert taken_up == [[], []]


def test_walls_are_skipped_and_can_be_read_later(started, site):
    shell = (200, {}, b"<div id=app></div><script src=a.js></script>")
    site.pages = {"/a": LOGIN, "/b": shell, "/c": (403, {}, b""), "/d": (503, {}, b"Back soon")}
    replies = read(*(f"{site.url}/{name}" for name in "abcde"))
    assert [reply.get("reason") or reply["error"]["code"] for reply in replies] == [
        *("login_or_blocked", "needs_javascript", "login_or_blocked"),
        *("source_error", "source_error"),
    ]
    assert list(replies[0]) == ["skipped", "reason", "url", "message"]
    assert stored(started) == []
    site.pages["/a"] = ARTICLE
    assert read(f"{site.url}/a")[0]["relevance"] == "high"


def test_one_page_under_several_urls_counts_once(started, site):
    site.pages = {"/a/": ARTICLE, "/short": (301, {"Location": "/a/"}, b"")}
    read(first := f"{site.url}/a/?utm_source=x#top")
    again = read(f"{site.url}/a", f"{site.url}/short")
    assert [reply["reason"] for reply in again] == ["duplicate", "duplicate"]
    assert stored(started) == [first]


def test_a_redirect_to_a_page_of_its_own_wave_counts_once(started, site):
    site.pages = {"/a": ARTICLE, "/short": (301, {"Location": "/a"}, b"")}
    replies = read(f"{site.url}/a", f"{site.url}/short")
    assert [reply.get("reason") for reply in replies] == [None, "duplicate"]
    assert stored(started) == [f"{site.url}/a"]
    assert leftovers(started.root) == []


def test_credentials_are_sent_and_never_stored(started, site):
    site.pages["/a"] = ARTICLE
    with pytest.raises(CrashError):
        read(f"{site.url}/a".replace("//", "//ann:opensesame@"), report=crash_at(0))
    assert site.requests[0].headers["Authorization"].startswith("Basic ")
    assert stored(started) == [f"{site.url}/a"]
    files = [path for path in started.root.rglob("*") if path.is_file()]
    assert not [path for path in files if b"opensesame" in path.read_bytes()]
    started.read(page=page() | {"url": "https://ann:opensesame@example.org/1"})
    assert stored(started)[1] == "https://example.org/1"


def test_ctrl_c_says_how_to_go_on_and_resume_does(started, site):
    asked, released = threading.Event(), threading.Event()
    site.pages["/slow"] = lambda: (asked.set(), released.wait(60), LOGIN)[-1]
    command = [sys.executable, "-m", "goalgraph", "read", f"{site.url}/slow", "missing.md"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert f"goalgraph resume {SLUG}" in process.communicate()[1].decode()
    assert process.returncode == 130
    released.set()
    wall, missing, standing = json_lines(cli("resume", "--json"))
    assert (wall["reason"], missing["error"]["code"]) == ("login_or_blocked", "source_error")
    assert standing["goal_slug"] == SLUG
    assert leftovers(started.root) == []


def test_kind_gives_the_reply_and_the_source(workspace, notes):
    result = cli("kind", "-", "missing.md", notes[0], "--json", stdin=LOGIN[2])
    wall, missing, note = json_lines(result)
    assert (wall["page_kind"], wall["source"], len(wall)) == ("login_or_blocked", "-", 6)
    assert (missing["source"], note["page_kind"]) == ("missing.md", "unknown")
    assert result.returncode == 1
    assert not workspace.exists()


def test_reading_text_imports_no_other_reader(started, notes, models):
    result = cli("read", notes[0], env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +([\w.]+)$", result.stderr.decode(), re.MULTILINE))
    assert result.returncode == 0
    assert "langgraph" in imported
    # LangGraph itself imports httpx.
    assert not imported & {"trafilatura", "lxml", "pypdfium2", "goalgraph.sources.fetching"}
