import asyncio
import warnings
from dataclasses import replace

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from research_support import add_guides, chat_answer, guide_in
from search_server import small_web

from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import Settings
from goalgraph.graph import graph as bare_graph
from goalgraph.graph.research import build_research
from goalgraph.nodes.research import worth
from goalgraph.nodes.services import Services
from goalgraph.storage.research_runs import RunFolder
from support import CRITERIA, GOAL, SLUG

REQUEST = {"operation": "research", "input": {}}


def titles(client):
    return sorted(page["title"] for page in client.json()["pages"])


def reasons(reply):
    return {page["url"].rpartition("/")[2]: page["reason"] for page in reply["passed_over"]}


def test_it_reads_until_the_checklist_is_covered_and_is_undone_as_a_whole(started, web):
    add_guides(web)
    web.add("/loaf", "Loaf", "An e-bike for bread. Price: low.")
    reply = started.ask("research")
    assert (reply["stopped"], reply["progress"]) == ("settled", 1.0)
    assert titles(started) == [f"Guide {number}" for number in range(6)]
    assert sorted(reply["searches"]) == sorted(asked.query["q"] for asked in web.asked("/search"))
    assert reply["searches"][0] == GOAL
    assert {page["query"] for page in reply["pages"]} <= set(reply["searches"])
    assert reasons(reply) == {"loaf": "Off the subject."}
    assert len(web.judged) == 7
    assert not list(started.root.glob(".goalgraph/research/*"))

    assert started.ask("research")["searches"] == []
    assert started.ask("undo")["pages_evaluated"] == 0
    assert len(started.ask("research")["pages"]) == 6
    assert len(web.asked("/loaf")) == 1


def test_it_keeps_the_pages_that_tell_most_within_its_budget(started, web):
    started.judge.name = "local"
    add_guides(web, 2)
    web.add(
        "/all", "Deep", "An e-bike test. " + " ".join(f"{text}: fine." for text in CRITERIA[:3])
    )
    reply = started.ask("research", max_pages=1, max_searches=2)
    assert (reply["stopped"], len(reply["searches"]), titles(started)) == ("budget", 2, ["Deep"])


def test_it_fetches_three_times_its_pages_at_most(started, web):
    for number in range(10):
        web.add(f"/{number}", "Loaf", f"An e-bike for bread {number}.")
    reply = started.ask("research", max_pages=1)
    assert (reply["stopped"], reply["pages"], len(web.judged)) == ("budget", [], 3)


def test_it_checks_the_leader_before_it_calls_the_goal_settled(started, web):
    for number in range(2):
        covered = " ".join(f"{text}: fine." for text in CRITERIA[3 * number : 3 * number + 3])
        web.add(
            f"/{number}", f"Guide {number}", f"An e-bike. {covered} The Fjord is good {number}."
        )
    web.add("/shop", "Shop", "The Fjord costs 2400 euro.")
    reply = started.ask("research")
    assert any(search.startswith("Fjord") and "2000" in search for search in reply["searches"])
    assert "Shop" in titles(started)
    assert reply["stopped"] == "nothing_new"


def test_it_follows_an_articles_next_page(started, web):
    more = '<a rel="next" href="/second">Next page</a>'
    web.add("/first", "Guide", "An e-bike guide. Price: fine.", markup=more)
    web.add("/second", "Guide, part 2", "Brakes: fine.")
    del web.documents[f"{web.url}/second"]
    started.ask("research")
    assert titles(started) == ["Guide", "Guide, part 2"]


def test_a_page_that_the_person_removed_is_not_brought_back(started, web):
    (url,) = add_guides(web, 1)
    started.ask("research")
    started.ask("remove_page", url=url)
    assert started.ask("research")["pages"] == []


def test_failing_pages_stop_nothing_and_no_hit_leads_out_of_the_rules(started, web, tmp_path):
    add_guides(web, 3)
    web.answers["/1"] = 500, {}, b""
    web.answers["/robots.txt"] = 200, {}, b"User-agent: *\nDisallow: /2"
    (secret := tmp_path / "secret.md").write_text("An e-bike. Price: secret.")
    web.add("/x", "File", "An e-bike. Price:", url=secret.as_uri())
    with small_web() as private:
        web.add("/y", "Private", "An e-bike. Price:", url=private.add("/private", "P", "Price: x"))
        reply = started.ask("research")
        assert private.requests == []
    assert (titles(started), web.asked("/2")) == (["Guide 0"], [])
    why = reasons(reply)
    assert why["private"].count("was not fetched") == 1
    assert ("HTTP 500" in why["1"], "robots" in why["2"], "private net" in why["private"]) == (
        True,
    ) * 3


def test_a_refusing_back_end_is_asked_no_more_and_the_others_go_on(started, web, monkeypatch):
    from goalgraph.sources.search.paid import Tavily

    add_guides(web)
    monkeypatch.setattr(Tavily, "url", f"{web.url}/tavily")
    monkeypatch.setenv("GOALGRAPH_SEARCH", "tavily,searxng")
    monkeypatch.setenv("TAVILY_API_KEY", "wrong")
    reply = type(started.graph)().invoke(REQUEST)
    assert (reply["stopped"], len(reply["warnings"])) == ("settled", 1)
    assert len(web.asked("/tavily")) == 1


def test_a_judge_that_always_fails_ends_the_run(started, web, monkeypatch):
    def fail(*_):
        raise ModelError("The key is wrong.")

    add_guides(web)
    monkeypatch.setattr(started.judge, "judge_page", fail)
    assert started.ask("research")["error"] == {
        "code": "model_error",
        "message": "The key is wrong.",
    }


def test_the_notice_comes_first_and_a_cancelled_run_says_so(started, web):
    add_guides(web)
    search = web.answers["/search"]

    def cancel(request):
        RunFolder.all(Services(Settings.from_environment()).workspace)[0].cancel()
        return search(request)

    web.answers["/search"] = cancel
    steps = list(started.graph.stream(REQUEST))
    first = next(step["research"] for step in steps if "research" in step)
    assert web.url.removeprefix("http://") in first["text"]
    assert (steps[-1]["response"]["stopped"], web.judged) == ("cancelled", [])


def test_time_is_a_budget_too(started, web):
    add_guides(web)
    assert started.ask("research", max_seconds=1e-9)["stopped"] == "budget"
    assert web.requests == []


def test_a_review_pauses_before_reading_and_steers(started, web):
    urls = add_guides(web)
    web.add("/tip", "Tip", "A zebra says: Brakes: fine.")
    paused = started.ask("research", review=True)

    def answer(value):
        return started.graph.invoke(Command(resume=value), thread_id=paused["thread_id"])

    assert (len(paused["interrupt"]["pages"]), web.judged) == (6, [])
    assert "problem" in answer([f"{web.url}/unoffered"])["interrupt"]
    offered = paused["interrupt"]["pages"][0]["url"]
    assert offered in urls
    again = answer({"pages": [offered], "search": ["zebra"]})
    assert again["interrupt"]["pages"][0]["query"] == "zebra"
    reply = answer(False)
    assert (reply["stopped"], len(reply["pages"]), len(web.judged)) == ("cancelled", 1, 1)


def test_a_review_is_answered_by_a_request_too(started, web):
    def research(**fields):
        return started.graph.invoke({"operation": "research", "input": fields})

    add_guides(web)
    paused = research(review=True)
    thread, offered = paused["thread_id"], paused["interrupt"]["pages"][0]["url"]
    started.graph.invoke({"operation": "research", "input": {"review": True}}, thread_id="mine")
    for bad in (
        {"thread_id": thread},
        {"answer": True},
        {"thread_id": thread, "answer": "yes"},
        {"thread_id": "mine", "answer": True},
        {"thread_id": "long-run-1", "answer": True},
    ):
        assert research(**bad)["error"]["code"] == "invalid_input"
    assert research(thread_id=thread, answer=["https://example.org/"])["interrupt"]["problem"]
    reply = research(thread_id=thread, answer={"pages": [offered]})
    assert [page["url"] for page in reply["pages"]] == [offered]
    assert "not paused" in research(thread_id=thread, answer=True)["error"]["message"]


def test_discarded_pages_count_among_the_tokens_but_are_no_change_to_undo(
    chat, chat_web, chat_server
):
    add_guides(chat_web)
    chat_server.play(chat_answer)
    graph = type(chat.graph)()
    reply = graph.invoke({"operation": "research", "input": {"max_pages": 1}})
    judged = sum(guide_in(request) is not None for request in chat_server.requests)
    assert reply["token_use"]["calls"] == judged > len(reply["pages"]) == 1
    undone = chat.ask("undo")
    assert (undone["pages_evaluated"], [*undone["token_use"].values()]) == (0, [reply["token_use"]])
    assert "nothing to undo" in chat.ask("undo")["error"]["message"]


def test_the_subgraph_runs_alone_and_each_run_on_a_thread_starts_afresh(started, web):
    add_guides(web)
    built = build_research(lambda: Services.for_callers(Settings.from_environment()))
    graph, thread = (
        built.copy({"checkpointer": InMemorySaver()}),
        {"configurable": {"thread_id": "t"}},
    )
    assert graph.invoke({"max_pages": 0}, thread)["response"]["error"]["code"] == "invalid_input"
    other = graph.invoke({"goal_text": "Choose a tent"}, thread)["response"]
    assert other["error"]["code"] == "goal_not_found"
    assert len(graph.invoke({"goal_slug": SLUG, "max_pages": 2}, thread)["response"]["pages"]) == 2
    assert len(graph.invoke({}, thread)["response"]["pages"]) == 4
    assert "fine" not in repr(list(graph.get_state_history(thread)))
    assert {"read:fetch", "read:judge", "review"} <= set(built.get_graph(xray=True).nodes)


@pytest.mark.parametrize("fields", [{"max_pages": "3"}, {"max_seconds": 0}, {"review": 1}])
def test_bad_limits_are_refused(started, web, fields):
    assert started.ask("research", **fields)["error"]["code"] == "invalid_input"


def test_a_folder_is_researched_offline_by_the_bare_graph(started, web, tmp_path, monkeypatch):
    (folder := tmp_path / "saved").mkdir()
    head = '<title>Guide</title><link rel=canonical href="https://example.org/guide">'
    link = f'<a rel="next" href="{web.url}/more">Next page</a>'
    (folder / "a.html").write_text(f"{head}<p>An e-bike guide. Price: fine.</p>{link}")
    monkeypatch.setenv("GOALGRAPH_SEARCH", "folder")
    monkeypatch.setenv("GOALGRAPH_SEARCH_URL", str(folder))
    with warnings.catch_warnings(action="error", category=UserWarning):
        reply = asyncio.run(bare_graph.ainvoke(REQUEST))["response"]
    assert [page["url"] for page in reply["pages"]] == ["https://example.org/guide"]
    assert web.requests == []


def test_a_next_page_is_called_unread_only_if_it_stays_so(started, web):
    more = '<a rel="next" href="/second">Next page</a>'
    web.add("/first", "Guide", "An e-bike guide. Price: fine.", markup=more)
    web.add("/second", "Guide, part 2", "Brakes: fine.")
    del web.documents[f"{web.url}/second"]
    assert "was not read" in started.ask("research", max_pages=1)["warnings"][0]
    started.ask("undo")
    assert "warnings" not in started.ask("research")


def test_failed_searches_are_told_from_those_that_find_nothing(started, web):
    assert "every_search_failed" not in started.ask("research")
    search = web.answers["/search"]
    web.answers["/search"] = 500, {}, b""
    assert started.ask("research")["every_search_failed"] is True
    web.answers["/search"] = lambda r: search(r) if r.query["q"] == GOAL else (500, {}, b"")
    assert "every_search_failed" not in started.ask("research")


def test_hits_that_cannot_be_kept_are_not_taken_for_none(started, web):
    web.add("/guide", "Guide", "An e-bike guide. Price: fine.")
    (started.root / ".goalgraph" / "research").touch()
    reply = started.ask("research")
    assert reply["every_search_failed"] is True
    assert "Could not write" in reply["warnings"][0]


def test_a_ruling_on_a_rival_far_behind_is_kept(started, web, monkeypatch):
    praise = "The Fjord is good. The Dune is good. The Moor is bad. An e-bike."
    started.ask("read_sources", sources=[web.add("/a", "Review", praise)])
    web.add("/shop", "Shop", "An e-bike. The Moor costs 1500 euro.")
    judge_page = started.judge.judge_page
    monkeypatch.setattr(
        started.judge, "judge_page", lambda *given: replace(judge_page(*given), relevance="medium")
    )
    monkeypatch.setattr(worth, "needs", lambda *_: [])  # as if the leaders' had filled the list
    started.ask("research")
    assert "Shop" in titles(started)
