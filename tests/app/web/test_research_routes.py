import threading
import time

from research_support import add_guides

from support import SLUG
from web_support import running_server

RESEARCH = f"/api/goals/{SLUG}/research"


def when(served, state):
    deadline = time.monotonic() + 60
    while (run := served.http.get(RESEARCH).json())["state"] != state:
        assert time.monotonic() < deadline, run
        assert run["state"] != "done", run
        time.sleep(0.05)
    return run


def hold_searches(web):
    asked, released, search = threading.Event(), threading.Event(), web.answers["/search"]
    web.answers["/search"] = lambda request: (asked.set(), released.wait(60), search(request))[-1]
    return asked, released


def test_a_run_is_started_reviewed_watched_and_stopped(started, web):
    add_guides(web)
    with running_server() as served:
        assert "127.0.0.1" in served.http.get(f"{RESEARCH}/notice").json()["notice"]
        assert served.http.post(RESEARCH, json={"max_pages": 0}).status_code == 400
        assert served.http.post(f"{RESEARCH}/review").status_code == 400
        served.http.post(RESEARCH, json={"review": True})
        offered = when(served, "review")["review"]["pages"]
        assert served.http.post(RESEARCH).status_code == 400
        served.http.post(f"{RESEARCH}/review", json={"pages": [offered[0]["url"]]})
        run = when(served, "done")
        kinds = {event["event"] for event in run["events"]}
        assert kinds == {"notice", "round", "search", "choice", "page", "standing"}
        assert len(run["reply"]["pages"]) == 1
        assert served.http.get(f"{RESEARCH}?after=1").json()["events"] == run["events"][1:]

        served.http.post(RESEARCH, json={"review": True})
        when(served, "review")
        served.http.post(f"{RESEARCH}/stop")
        assert when(served, "done")["reply"]["stopped"] == "cancelled"

        asked, released = hold_searches(web)
        served.http.post(RESEARCH)
        assert asked.wait(60)
        assert served.http.post(f"{RESEARCH}/stop").json()["state"] == "stopping"
        released.set()
        assert when(served, "done")["reply"]["stopped"] == "cancelled"
    assert len(web.judged) == 1


def test_a_restarted_server_goes_on_with_its_research(started, web):
    add_guides(web)
    asked, released = hold_searches(web)
    with running_server() as served:
        served.http.post(RESEARCH)
        assert asked.wait(60)
        threading.Timer(1, released.set).start()
    assert web.judged == []
    with running_server() as served:
        reply = when(served, "done")["reply"]
    assert (reply["stopped"], len(web.asked("/search"))) == ("settled", len(reply["searches"]))
