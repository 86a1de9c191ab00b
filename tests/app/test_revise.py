import json

import pytest
from reviews import reviewed  # noqa: F401 (a fixture)
from typer.testing import CliRunner

from goalgraph.cli import access
from goalgraph.cli.entry import app
from goalgraph.cli.revise import asking
from goalgraph.domain.plain_words import plain_words
from support import SLUG, page


@pytest.fixture
def run(reviewed):  # noqa: F811
    access.graph.cache_clear()

    def command(*arguments, typed=None):
        result = CliRunner().invoke(app, arguments, input=typed)
        if result.exception and not isinstance(result.exception, SystemExit):
            return str(result.exception)
        return json.loads(result.stdout.splitlines()[0]) if "--json" in arguments else result.output

    yield command
    access.graph.cache_clear()


def test_every_replacement_is_made_and_scored(run):
    reply = run("criteria", "--replace", "1", "Range", "--replace", "fold", "Colour", "--json")
    assert [(c["text"], c["sources"]) for c in reply["criteria"][:2]] == [
        ("Range", 2),
        ("Colour", 1),
    ]


def test_ticks_weights_and_places(run):
    reply = run("criteria", "--tick", "6", "--weight", "6", "2", "--move", "6", "1", "--json")
    assert reply["criteria"][0].items() >= {"text": "Brakes", "covered": True, "weight": 2}.items()
    assert "'x' is not a number" in run("criteria", "--weight", "1", "x")


def test_a_full_checklist_asks_what_to_swap(run, monkeypatch):
    monkeypatch.setattr(asking, "can_ask", lambda output: True)
    run("criteria", *(word for letter in "abcd" for word in ("--add", letter)))
    assert "Swap out which" in run("criteria", "--add", "Colour", typed="folded\n")
    texts = [criterion["text"] for criterion in run("criteria", "--json")["criteria"]]
    assert (texts[-1], "Folded size" in texts) == ("Colour", False)


def test_a_goal_is_named_by_any_unique_part(run):
    run("start", "Choose a tent")
    assert run("status", "--goal", "E-Bike", "--json")["goal_slug"] == SLUG
    assert "fits several goals" in run("status", "--goal", "choose")
    assert "brings it back" in run("delete", "bike")
    assert "Took back deleting the goal" in run("undo", "--goal", SLUG)


def test_each_command_reaches_its_operation(run):
    claim = run("claims", "--candidate", "tarn", "--json")["claim_id"]
    assert "2. Review 2" in run("pages")
    for arguments, undo in [
        (("claims", "--stance", claim, "against"), "changing the stance of “its price is good”"),
        (("claims", "--strike", claim), "striking “its price is good”"),
        (("candidate", "fjord", "--breaks", "kg"), "ruling on “under 20 kg” for “Fjord Mini”"),
        (("candidate", "Vale", "--add", "--alias", "V1"), "adding “Vale”"),
        (("candidate", "v1", "--merge-into", "tarn"), "merging “Vale”"),
        (("candidate", "tarn", "--choose", "--note", "Cheap."), "choosing “Tarn”"),
        (("pin", "2", "number 2", "--candidate", "tarn", "--criterion", "1"), "pinning “number 2”"),
        (("note", "Ask a dealer."), "adding a note"),
        (("note", "dealer", "--strike"), "striking a note"),
        (("edit", "--drop", "1", "-c", "under 2000"), "changing the constraints"),
        (("edit", "--drop", "2000", "-c", "red"), "changing the constraints"),
        (("rejudge", "review 1"), "judging 1 page again"),
        (("remove", "org/2"), "removing “Review 2”"),
    ]:
        assert f"takes back {undo}." in " ".join(run(*arguments).split())
    run("wrap-up")
    assert run("reopen", "--json")["constraints"] == ["red"]


def test_undo_is_neither_offered_nor_claimed_for_an_erased_page(run):
    erased = run("remove", "2", "--forget", "--yes")
    assert ("erased for good" in erased, "takes back" in erased) == (True, False)
    undone = run("undo")
    assert ("Nothing came back" in undone, "Took back" in undone) == (True, False)


def test_words_that_fill_several_cells_are_listed_once(run, reviewed):  # noqa: F811
    said = {"option": "Vale", "quote": "The Vale folds flat at 19 kg."}
    claims = [
        said | {"criterion": "Folded size", "stance": "for"},
        said | {"constraint": "under 20 kg", "status": "met"},
    ]
    opinion = {"relevance": "high", "scores": [0.5] * 6, "claims": claims}
    reviewed.ask("evaluate_page", page=page(3, said["quote"]), opinion=opinion)
    listed = " ".join(run("claims", "--candidate", "vale").split())
    assert listed.count("folds flat") == 1
    assert "Vale · Folded size: for · under 20 kg: met" in listed


def test_the_number_of_calls_is_said_first_and_can_be_refused(run, chat_server, monkeypatch):
    monkeypatch.setattr(asking, "can_ask", lambda output: True)
    assert "takes 2 calls" in run("criteria", "--add", "Colour", typed="n\n")
    assert len(run("criteria", "--json")["criteria"]) == 6


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "input.criteria.3: String should have at most 119 characters.",
            "Criterion 4 can have at most 119 characters.",
        ),
        (
            "input.goal_text: should not be empty; input.page.url: is required.",
            "The goal should not be empty; the address is required.",
        ),
        ("input.remove: 'x' is not on the checklist.", "'x' is not on the checklist."),
        ("Use update_criteria (`goalgraph criteria`).", "Use `goalgraph criteria`."),
        ("my_input: a file's name stays.", "my_input: a file's name stays."),
    ],
)
def test_messages_are_in_a_persons_words(message, shown):
    assert plain_words(message) == shown
