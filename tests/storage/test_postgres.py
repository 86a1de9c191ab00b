import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from goalgraph import GoalGraph
from goalgraph.domain.errors import NOT_SAVED
from support import ROOT, SLUG, Client, page

WORKER = """
import sys
from goalgraph import GoalGraph
from goalgraph.nodes.services import Services
from goalgraph.storage.writer import Writer
from support import ScriptedJudge, page

def stall(*arguments):
    print("holding the lock", flush=True)
    sys.stdin.read()

Services.judge, Writer.append = ScriptedJudge(), stall
GoalGraph().invoke({"operation": "evaluate_page", "input": {"page": page(1)}}, thread_id="shared")
"""


def test_one_worker_is_killed_and_another_finishes_its_thread(postgres, started, tmp_path):
    own = {"PYTHONPATH": str(ROOT / "tests"), "XDG_CACHE_HOME": str(tmp_path / "other")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen([sys.executable, "-c", WORKER], env=os.environ | own, **pipes) as worker,
    ):
        assert worker.stdout.readline().strip() == b"holding the lock"
        waiting = pool.submit(started.read, 2)
        assert wait([waiting], timeout=1).not_done
        worker.kill()
        assert "warnings" not in waiting.result(timeout=60)

    started.judge.briefs.clear()
    reply = started.graph.invoke(None, thread_id="shared")
    assert (reply["relevance"], "warnings" in reply, started.judge.briefs) == ("high", False, [])
    assert [event.get("url", "-")[-1] for event in started.events()] == ["-", "2", "1"]
    assert list(started.root.rglob("*.db")) + list(started.root.rglob("*.lock")) == []


def test_nul_and_half_an_emoji_reach_the_checkpoints(postgres, started):
    odd = page(text="The 500 Wh battery lasted 71 km. \0 \ud83d") | {"title": "\0"}
    assert "warnings" not in started.read(page=odd, thread_id="t")


def test_a_connection_lost_in_mid_request_costs_only_checkpoints(postgres, started):
    started.judge.meanwhile = lambda: postgres.execute(
        "select pg_terminate_backend(pid, 5000) from pg_stat_activity "
        "where datname = current_database() and pid != pg_backend_pid()"
    )
    (warning,) = started.read()["warnings"]
    assert "checkpoints" in warning
    assert len(started.json()["pages"]) == 1


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:{port}/db",
        "postgresql://me:%hunter2@127.0.0.1:{port}/db",
        "postgresql://me:x@127.0.0.1:{port}/db?hunter2=1",
        "postgres+psycopg://me:hunter2@127.0.0.1:{port}/db",
    ],
)
def test_without_its_database_a_worker_answers_but_writes_nothing(started, monkeypatch, url):
    before = started.files()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GOALGRAPH_DATABASE_URL", url.format(port=deaf.getsockname()[1]))
        reply = Client(started.root, started.judge, GoalGraph()).read(goal_slug=SLUG)
    assert reply["relevance"] == "high"
    assert reply["warnings"][0] == NOT_SAVED
    assert "cannot be locked" in reply["warnings"][1]
    assert "hunter2" not in str(reply)
    assert started.files() == before


def test_a_forgotten_page_leaves_no_checkpoint(postgres, started):
    def holders():
        query = "select 1 from checkpoint_blobs where position('battery lasted'::bytea in blob) > 0"
        return postgres.execute(query).fetchall()

    started.read(thread_id="bike")
    assert holders()
    assert "warnings" not in started.ask("remove_page", url="https://example.org/1", forget=True)
    assert not holders()
