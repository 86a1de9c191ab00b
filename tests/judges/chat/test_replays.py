"""A strong model's recorded answers on fictional decisions. Pages and answers are model-written."""

import json
from pathlib import Path

import pytest

from chat_server import says

REPLAYS = sorted(Path(__file__).with_name("replays").glob("*.json"))


def renumbered(conclusion):
    """The recording cites each claim by its line, since its number depends on the ranking."""

    def cited(entry, request):
        return entry | {"claims": [request.number_of(line) for line in entry["claims"]]}

    return lambda request: says(
        {
            key: [cited(entry, request) for entry in part] if isinstance(part, list) else part
            for key, part in conclusion.items()
        }
    )


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_none_of_a_strong_models_work_is_thrown_away(path, chat, chat_server, monkeypatch):
    monkeypatch.setenv("GOALGRAPH_MAX_INPUT_TOKENS", "16000")
    chat.graph = type(chat.graph)()
    case = json.loads(path.read_text("utf-8"))
    chat.start(**case["goal"])
    for read in case["pages"]:
        chat_server.play(says(read["answer"]))
        assert "warnings" not in chat.ask("evaluate_page", page=read["page"])
    chat_server.play(renumbered(case["conclusion"]))
    reply = chat.ask("create_wrap_up")
    assert "warnings" not in reply
    assert (reply["recommendation"] or {}).get("candidate") == case["pick"]
    assert reply["answer"].startswith(case["conclusion"]["answer"][0]["text"][:-1])
    assert case["rulings"] == {
        candidate["name"]: {row["constraint"]: row["status"] for row in candidate["constraints"]}
        for candidate in reply["candidates_compared"]
    }
