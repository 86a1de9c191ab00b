"""ask, with the real local models and with a chat model that says what it is told."""

import pytest
from typer.testing import CliRunner

from chat_server import says
from goalgraph import GoalGraph
from goalgraph.cli import access
from goalgraph.cli.entry import app
from support import CRITERIA, SLUG, Client, ScriptedJudge

PAGES = {
    "Fjord Mini": "The Fjord Mini is a folding bike from Bergen. It weighs 17.5 kg.\n\n"
    "## Battery\n\nThe battery can be removed with a key, so you can charge it indoors.",
    "Tarn Hopper": "The Tarn Hopper costs 1,850 euro and comes in green or grey.\n\n"
    "## Battery\n\nThe battery is sealed in the frame and cannot be removed.",
    "Velo Quill": "The Velo Quill has a leather saddle, which the maker sews in Ghent.",
}
WEIGHT = "How heavy is the Fjord Mini?"


def store(client, name, text, **fields):
    opinion = {
        "relevance": "high",
        "scores": [0] * len(CRITERIA),
        "options": [{"name": name}],
        "claims": [{"quote": text[:20], "option": name}],
    }
    page = {"url": url_of(name), "title": f"{name} review", "extracted_text": text}
    assert "error" not in client.ask("evaluate_page", page=page, opinion=opinion, **fields)


def url_of(name):
    return f"https://example.org/{name.split()[0].lower()}"


@pytest.fixture
def empty(workspace, models):
    client = Client(workspace, ScriptedJudge(), GoalGraph())
    client.start(criteria=CRITERIA)
    return client


@pytest.fixture
def bikes(empty):
    for name, text in PAGES.items():
        store(empty, name, text)
    return empty


def test_the_answer_is_the_pages_own_sentence_and_nothing_is_changed(bikes):
    before = bikes.files()
    reply = bikes.ask("ask", question=WEIGHT)
    assert "It weighs 17.5 kg” (source: https://example.org/fjord)." in reply["answer"]
    best = reply["citations"][0]
    assert "17.5 kg" in best["quote"] == PAGES["Fjord Mini"][best["start"] : best["end"]]
    assert bikes.files() == before


@pytest.mark.parametrize(
    "question", ["How long is the Fjord Mini's warranty?", "How much does the Velo Quill weigh?"]
)
def test_where_the_pages_do_not_say_the_nearest_passages_stand_apart(bikes, question):
    reply = bikes.ask("ask", question=question)
    assert (reply["answer"], reply["citations"]) == (None, [])
    assert reply["nearest"][0]["title"].removesuffix(" review") in question


def test_a_question_about_the_options_is_answered_for_each(bikes):
    reply = bikes.ask("ask", question="which of these has a removable battery?")
    said = {each["option"]: each["text"] for each in reply["sentences"]}
    assert "removed with a key" in said["Fjord Mini"]
    assert "cannot be removed" in said["Tarn Hopper"]
    assert said[None] == "The pages do not say for Velo Quill."


def test_a_tables_row_is_told_with_its_columns_names(empty):
    store(empty, "Folding bikes", "| | Fjord | Tarn |\n|---|---|---|\n| Weight | 17 kg | 21 kg |")
    answer = empty.ask("ask", question="What is the weight of the Tarn?")["answer"]
    assert answer.startswith("Weight – Fjord: 17 kg; Tarn: 21 kg")


def test_each_option_gets_its_own_cell_and_the_command_keeps_the_rows(bikes, monkeypatch):
    monkeypatch.setattr(access, "graph", lambda: bikes.graph)
    table = "| | Fjord Mini | Tarn Hopper |\n|---|---|---|\n| Gears | 7 | 3 |\n| Bell | Yes | No |"
    store(bikes, "Folding bikes", table)
    output = CliRunner().invoke(app, ["ask", "Does the Fjord Mini or the Tarn Hopper have a bell?"])
    lines = [line.strip() for line in output.output.splitlines()]
    assert lines[:2] == ["Bell – Fjord Mini: Yes. [1]", "Bell – Tarn Hopper: No. [1]"]
    assert "| Gears | 7 | 3 |" in lines


def test_a_bare_answer_comes_with_the_question_above_it(empty):
    store(empty, "Fjord Mini", "# FAQ\n\n## Can I return the bike?\n\nYes, within 30 days.")
    answer = empty.ask("ask", question="Can I send it back?")["answer"]
    assert answer.startswith("Can I return the bike? Yes, within 30 days")


def test_a_question_in_another_language_than_the_page(bikes):
    reply = bikes.ask("ask", question="Wie viel kostet das Tarn Hopper?")
    assert reply["answer"].startswith("„The Tarn Hopper costs 1,850 euro")


def test_only_the_current_text_of_the_goals_pages_counts(bikes):
    bikes.ask("ask", question=WEIGHT)
    store(bikes, "Fjord Mini", PAGES["Fjord Mini"].replace("17.5", "16.2"), replace=True)
    assert "16.2 kg" in bikes.ask("ask", question=WEIGHT)["answer"]
    bikes.ask("remove_page", url=url_of("Fjord"))
    assert "kg" not in str(bikes.ask("ask", question=WEIGHT))
    bikes.ask("undo")
    bikes.start("choose a kettle", criteria=CRITERIA)
    assert bikes.ask("ask", question=WEIGHT)["nearest"] == []
    assert "16.2 kg" in bikes.ask("ask", question=WEIGHT, goal_slug=SLUG)["answer"]


def test_a_forgotten_page_leaves_no_passage_behind(bikes):
    def holders():
        files = (path for path in bikes.root.rglob("*") if path.is_file())
        return [path.name for path in files if b"charge it indoors" in path.read_bytes()]

    bikes.ask("ask", question="Can the battery be removed?", thread_id="kept")
    assert "index.db" in holders()
    bikes.ask("remove_page", url=url_of("Fjord"), forget=True)
    assert holders() == []


def test_a_finished_goal_can_be_asked(bikes):
    assert "error" not in bikes.ask("create_wrap_up", conclusion={})
    assert "17.5 kg" in bikes.ask("ask", question=WEIGHT)["answer"]


@pytest.mark.parametrize("question", [" ", "x" * 1_001, None])
def test_a_bad_question_is_refused(empty, question):
    assert "question" in empty.ask("ask", question=question)["error"]["message"]


def test_a_chat_models_sentences_are_held_to_their_passages(chat_server, empty):
    store(empty, "Fjord Mini", PAGES["Fjord Mini"])
    sentences = [
        {"text": "It weighs 17.5 kg, which is under 20 [1].", "passages": [1]},
        {"text": "It goes 90 km.", "passages": [2]},
        {"text": "It is blue.", "passages": [1, 7]},
    ]
    chat_server.play(says({"bearing": [1], "is_answered": True, "sentences": sentences}))
    reply = empty.ask("ask", question="Is it under 20 kg?")
    assert chat_server.requests[0].number_of("17.5 kg") == 1
    assert reply["answer"] == f"It weighs 17.5 kg, which is under 20 (source: {url_of('Fjord')})."
    assert len(reply["warnings"]) == 2

    chat_server.play(says({"bearing": [2], "is_answered": False, "sentences": sentences}))
    reply = empty.ask("ask", question="Who makes the battery?")
    assert (reply["answer"], reply["citations"]) == (None, [])
    assert "with a key" in reply["nearest"][0]["quote"]


def test_a_chat_model_needs_no_local_one(chat_server, workspace, monkeypatch, tmp_path):
    monkeypatch.setenv("GOALGRAPH_MODEL_DIR", str(tmp_path))
    client = Client(workspace, ScriptedJudge(), GoalGraph())
    client.start(criteria=CRITERIA)
    store(client, "Velo Quill", PAGES["Velo Quill"])
    sentence = {"text": "In Ghent.", "passages": [1]}
    chat_server.play(says({"is_answered": True, "sentences": [sentence]}))
    reply = client.ask("ask", question="Where is the saddle made?")
    assert reply["answer"].startswith("In Ghent")
    assert "by their words alone" in reply["warnings"][0]


def test_the_command_pins_a_quote_or_offers_research(bikes, monkeypatch):
    monkeypatch.setattr(access, "graph", lambda: bikes.graph)
    pin = ["--pin", "1", "--criterion", "Folded size", "--stance", "for"]
    result = CliRunner().invoke(app, ["ask", WEIGHT, *pin])
    assert (result.exit_code, "[1]" in result.output) == (0, True)
    (row,) = bikes.ask("create_wrap_up", draft=True, conclusion={})["matrix"]
    assert (row["candidate"], row["criterion"]) == ("Fjord Mini", "Folded size")
    assert row["quote"] == "It weighs 17.5 kg."
    output = CliRunner().invoke(app, ["ask", "Who", "insures", "it?"]).output
    assert "goalgraph research --search 'Who insures it?'" in output
