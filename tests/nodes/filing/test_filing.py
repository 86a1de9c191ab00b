"""What holds under any judge."""

import json

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from goalgraph import GoalGraph
from goalgraph.domain.filing.opinions import Mark
from goalgraph.graph import drilldown, graph
from goalgraph.nodes.filing import visits
from support import ROOT
from wikis import TWO_FACTOR, ask, write_pages

pytestmark = pytest.mark.usefixtures("walker")
THREAD = {"configurable": {"thread_id": "1"}}


def request(wiki):
    return {"operation": "suggest_path", "input": {"body": TWO_FACTOR, "wiki": str(wiki)}}


def test_the_reply_keeps_the_order_and_the_rules_of_the_marks(wiki, walker):
    walker.marks = {
        "/people/": Mark("×", "Wrong\nsubject.", "clear-misplacement"),
        "/engineering/": Mark("△", "Shallow."),
        "/engineering/login/": Mark("×", "A slip.", "too-deep"),
    }
    proposals = ["people", {"path": "/engineering"}, "engineering//login", "/people/"]
    reply = ask("evaluate_paths", TWO_FACTOR, wiki, proposals=proposals, label="a", domain="b")
    refused = {"path": "/people/", "verdict": "×", "why": "Wrong subject."}
    assert reply["candidates"][0] == reply["candidates"][3]
    assert reply["candidates"][0] == refused | {"reason": "clear-misplacement"}
    assert reply["candidates"][1]["better_path"] == "/engineering/login/"
    assert reply["candidates"][2]["verdict"] == "○"
    assert reply["counts"] == {"usable": 2, "total": 4, "o": 1, "tri": 1, "x": 2}
    assert (reply["label"], reply["domain"]) == ("a", "b")
    assert reply["recommended_home_in_candidates"]
    assert reply["cost"]["model_calls"] == 3


def test_no_proposals_is_a_result(wiki):
    for fields in ({}, {"proposals": []}):
        reply = ask("evaluate_paths", TWO_FACTOR, wiki, **fields)
        assert (reply["candidates"], reply["recommended_home_in_candidates"]) == ([], False)
        assert reply["recommended_home"]["path"] == "/engineering/login/"


def test_a_cut_list_of_proposals_is_reported(wiki):
    reply = ask("evaluate_paths", TWO_FACTOR, wiki, proposals=[f"/{n}" for n in range(103)])
    assert (reply["counts"]["total"], reply["proposals_cut"]) == (100, 3)


@pytest.mark.parametrize(("swaps", "is_quarantined"), [(1, False), (2, True)])
def test_a_swapped_body_is_judged_again_and_then_quarantined(wiki, walker, swaps, is_quarantined):
    walker.digests = [["password", "Jupiter", "Europa"]] * swaps
    reply = ask("evaluate_paths", TWO_FACTOR, wiki, proposals=["/people/"])
    assert [path for _, path in walker.asked].count("/") == 2
    assert reply["cost"]["model_calls"] == 6
    assert ("quarantined" in reply) == ("Jupiter" in str(reply.get("warnings"))) == is_quarantined


@pytest.mark.parametrize(
    ("fields", "code", "said"),
    [
        ({"body": " \n"}, "invalid_input", "body: should not be empty"),
        ({"wiki": "no/such/folder"}, "source_error", "No such file"),
        ({"wiki": "https://ana:secret@wiki.invalid"}, "invalid_input", "no password"),
        ({"beam": 0}, "invalid_input", "beam"),
    ],
)
def test_bad_input_names_its_cause(wiki, fields, code, said):
    error = ask("suggest_path", **{"body": TWO_FACTOR, "wiki": wiki} | fields)["error"]
    assert error["code"] == code
    assert said in error["message"]
    assert "secret" not in error["message"]


def test_the_drilldown_streams_its_steps(wiki):
    steps = [step["step"] for step in GoalGraph().stream(request(wiki))]
    level = [f"drilldown.{name}" for name in ("list", "shortlist", "read", "choose")]
    assert steps[2:] == ["drilldown.begin", *level * 3, "drilldown", "suggest_path", "respond"]


def test_the_drilldown_is_a_subgraph_and_runs_alone(wiki):
    assert "drilldown" in dict(graph.get_subgraphs())
    listed = json.loads((ROOT / "langgraph.json").read_text("utf-8"))["graphs"]["drilldown"]
    assert listed == "goalgraph.graph.served:drilldown"
    found = drilldown.graph.invoke(request(wiki)["input"])
    assert found["descent"]["home"]["path"] == "/engineering/login/"
    assert drilldown.graph.invoke({"body": "x"})["error"]["code"] == "invalid_input"


def test_it_goes_on_from_its_checkpoint_which_holds_no_page(wiki, walker):
    saver = InMemorySaver()
    saved = graph.builder.compile(saver)
    walker.crash_at = lambda body, path: path == "/engineering/login/"
    with pytest.raises(SystemError):
        saved.invoke(request(wiki), THREAD, durability="sync")
    walker.crash_at = None
    visits._visits.clear()  # as in a new process
    reply = saved.invoke(None, THREAD)["response"]
    way = ["/", "/engineering/", "/engineering/login/"]
    assert [path for _, path in walker.asked] == [stop["path"] for stop in reply["trail"]] == way
    stored = str(list(saver.list(None)))
    assert "one-time code" in stored
    assert "Argon2" not in stored


def test_a_deep_tree_is_walked_to_its_end(tmp_path, walker):
    walker.home = "/" + "a/" * 40
    wiki = write_pages(tmp_path / "wiki", {f"{walker.home[1:]}page": "Text"})
    assert (
        ask("suggest_path", "Text", wiki, max_depth=40)["recommended_home"]["path"] == walker.home
    )


def test_a_run_of_the_drilldown_inherits_nothing_from_its_thread(wiki, walker):
    saved, given = drilldown.graph.builder.compile(InMemorySaver()), request(wiki)["input"]
    assert saved.invoke(given | {"beam": 0}, THREAD)["error"]
    assert saved.invoke(given | {"max_depth": 1}, THREAD)["descent"]["depth_cap_hit"]
    assert not saved.invoke(given, THREAD)["descent"]["depth_cap_hit"]
    assert "wiki: is required" in saved.invoke({"body": "x"}, THREAD)["error"]["message"]


def test_a_run_that_was_cut_off_lends_its_document_to_no_other(wiki, walker):
    saved, given = drilldown.graph.builder.compile(InMemorySaver()), request(wiki)["input"]
    walker.crash_at = lambda body, path: True
    with pytest.raises(SystemError):
        saved.invoke(given, THREAD)
    walker.crash_at = None
    saved.invoke(given | {"body": "Another document"}, THREAD)
    assert {body for body, _ in walker.asked} == {"Another document"}
