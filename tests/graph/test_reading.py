import io
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from goalgraph import GoalGraph
from goalgraph.domain.results import Result
from goalgraph.domain.settings import Settings
from goalgraph.graph import graph
from goalgraph.nodes.reading import steps
from goalgraph.nodes.reading.batch import Batch, Plan
from goalgraph.nodes.reading.cut_off import cut_off_batches
from goalgraph.nodes.services import Services
from goalgraph.runner import Runner
from goalgraph.sources.listing import list_sources
from goalgraph.storage.batches import BatchFolder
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
        path.write_text(f"# Note {path.stem}\n\n{TEXT} Rider {path.stem} says so.")
    return paths


def read(*given, **fields):
    request = {"operation": "read_sources", "input": {"sources": list(map(str, given)), **fields}}
    return [row["reply"] for row in GoalGraph().invoke(request)["results"]]


def follow(runner, batch):
    return [Result(**step["result"]) for step in runner.read(batch) if "result" in step]


def crash_at(number, *given, stdin=b""):
    """Reads as the command does, and dies just before that page would be stored."""
    recheck, runner = steps.recheck, Runner(Services(Settings.from_environment()))

    def die(batch, at, services):
        if at == number:
            raise CrashError
        recheck(batch, at, services)

    plan = Plan(slug=SLUG, sources=list_sources(map(str, given), lambda: io.BytesIO(stdin)))
    folder = BatchFolder.new(runner.services.workspace)
    with pytest.MonkeyPatch.context() as patch, Batch.begun(folder, plan) as batch:
        patch.setattr(steps, "recheck", die)
        with pytest.raises(CrashError):
            follow(runner, batch)
    Batch._live.clear()


def resume():
    runner = Runner(Services(Settings.from_environment()))
    batches = cut_off_batches(runner.services.workspace, SLUG)
    return [result for batch in batches for result in follow(runner, batch)]


def saved(path, title, text, canonical="https://example.org/guide"):
    path.write_text(f'<title>{title}</title><link rel=canonical href="{canonical}"><p>{text}</p>')
    return path


def stored(client, key="url"):
    return [record[key] for record in client.json()["pages"]]


def leftovers(workspace):
    with closing(sqlite3.connect(workspace / ".goalgraph/checkpoints.db")) as db:
        rows = db.execute("SELECT thread_id FROM checkpoints UNION SELECT thread_id FROM writes")
        return [*rows, *workspace.glob(".goalgraph/batches/*")]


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
    crash_at(2, *notes, "-", stdin=f"Piped\n{TEXT}".encode())
    results = resume()
    assert [result.number for result in results] == list(range(2, 11))
    assert all(result.reply["relevance"] == "high" for result in results)
    assert stored(started, "title") == [*(f"Note {n}" for n in range(10)), "Piped"]
    assert len(started.judge.briefs) == 1 + 11
    assert (resume(), leftovers(started.root)) == ([], [])


def test_a_read_goes_on_even_without_its_checkpoints(started, notes):
    crash_at(1, *notes[:3])
    (started.root / ".goalgraph/checkpoints.db").unlink()
    assert [result.reply["relevance"] for result in resume()] == ["high", "high"]
    assert len(started.judge.briefs) == 1 + 3


def test_a_batch_left_by_the_first_release_goes_on(started):
    """Of its four notes, one was reported and three were judged but not stored."""
    left = Path(__file__).parent / "batch-0.1"
    shutil.rmtree(started.root / ".goalgraph")
    shutil.copytree(left, started.root / ".goalgraph")
    assert [result.number for result in resume()] == [1, 2, 3]
    assert stored(started, "title") == ["Note 1", "Note 2", "Note 3"]
    assert (len(started.judge.briefs), leftovers(started.root)) == (1, [])


def test_a_thread_that_was_cut_off_finishes_its_batch(started, notes):
    request = {"operation": "read_sources", "input": {"sources": list(map(str, notes))}}
    run = started.graph.stream(request, thread_id="t")
    next(step for step in run if "result" in step)
    run.close()
    assert len(stored(started)) < 10
    results = started.graph.invoke(None, thread_id="t")["results"]
    assert [row["reply"]["relevance"] for row in results] == ["high"] * 10
    assert len(started.judge.briefs) == 1 + 10


def test_a_read_that_is_under_way_is_left_alone(started, notes):
    taken_up = []
    started.judge.meanwhile = lambda: taken_up.append(resume())
    read(notes[0])
    assert taken_up == [[]]


def test_one_page_is_one_run_that_studio_can_draw(started, notes):
    request = {"operation": "read_sources", "input": {"sources": [str(notes[0])]}}
    ran = [step["step"] for step in started.graph.stream(request) if step["step"] != "progress"]
    pages = [f"reading.page.{name}" for name in ("fetch", "route", "judge", "persist")]
    assert [name for name in ran if name.startswith("reading.page.")] == pages
    assert {name.replace(".", ":") for name in pages} <= set(graph.get_graph(xray=True).nodes)


def test_the_batch_checkpoints_only_numbers_and_statuses(started, notes):
    saver = InMemorySaver()
    request = {"operation": "read_sources", "input": {"sources": list(map(str, notes))}}
    GoalGraph(checkpointer=saver).invoke(request, thread_id="t")
    within = [kept for kept in saver.list(None) if kept.config["configurable"]["checkpoint_ns"]]
    assert any(kept.checkpoint["channel_values"].get("wave") for kept in within)
    assert "battery" not in repr(within)


def test_the_local_judge_is_asked_in_turn(started, notes, monkeypatch):
    started.judge.name, seen, judge_page = "local", [], started.judge.judge_page

    def count_stored(*arguments):
        seen.append(len(stored(started)))
        return judge_page(*arguments)

    monkeypatch.setattr(started.judge, "judge_page", count_stored)
    read(*notes)
    assert seen == list(range(10))


@pytest.mark.parametrize("together", [True, False])
def test_different_pages_that_share_a_canonical_link_are_both_read(started, tmp_path, together):
    first = saved(tmp_path / "a.html", "Guide", TEXT)
    other = saved(tmp_path / "b.html", "Guide", "Brakes on the Dune Cargo faded after two hills.")
    copy = saved(tmp_path / "c.html", "Guide", TEXT)
    files = [first, other, copy, other]
    replies = read(*files) if together else [read(file)[0] for file in files]
    assert [reply.get("reason") for reply in replies] == [None, None, "duplicate", "duplicate"]
    assert stored(started) == ["https://example.org/guide", other.as_uri()]


def test_a_changed_file_is_pointed_out(started, notes):
    read(notes[0])
    assert "warnings" not in read(notes[0])[0]
    notes[0].write_text(f"# Note 0\n\n{TEXT} It now costs less.")
    assert "--again" in read(notes[0])[0]["warnings"][0]


def test_a_saved_file_can_be_given_its_address(started, notes):
    read(notes[0], take_as="https://ann:secret@example.org/note")
    assert stored(started) == ["https://example.org/note"]
    for sources, take_as in (([notes[1], notes[2]], "https://example.org/b"), ([notes[1]], "x")):
        reply = started.ask("read_sources", sources=list(map(str, sources)), take_as=take_as)
        assert reply["error"]["code"] == "invalid_input"


def test_a_server_reads_paths_only_inside_its_folders(started, notes, tmp_path):
    (inside := tmp_path / "inside").mkdir()
    shutil.copy(notes[0], inside)
    runner = Runner(Services.for_callers(Settings.from_environment(), [str(inside)]))

    def ask(source):
        return runner.answer({"operation": "read_sources", "input": {"sources": [str(source)]}})

    assert ask(inside)["results"][0]["reply"]["relevance"] == "high"
    (inside / "link.md").symlink_to(notes[1])
    for outside in (notes[1], notes[1].as_uri(), inside / "../1.md", inside / "link.md", inside):
        assert ask(outside)["error"]["code"] == "forbidden"
    assert len(stored(started)) == 1


def test_goals_and_evidence_can_be_looked_up(started):
    started.read()
    assert [row["goal_slug"] for row in started.ask("list_goals")["goals"]] == [SLUG]
    assert started.ask("search_evidence", query="battery")["hits"][0]["url"] == page()["url"]
    assert started.ask("search_evidence", query="zebra") == {"hits": []}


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
    crash_at(1, f"{site.url}/a".replace("//", "//ann:opensesame@"), "missing.md")
    assert site.requests[0].headers["Authorization"].startswith("Basic ")
    assert stored(started) == [f"{site.url}/a"]
    files = [path for path in started.root.rglob("*") if path.is_file()]
    assert not [path for path in files if b"opensesame" in path.read_bytes()]
    started.read(page=page(2) | {"url": "https://ann:opensesame@example.org/1"})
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
