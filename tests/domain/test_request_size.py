import pytest
import typer

from goalgraph.cli import run
from goalgraph.domain import request_size
from goalgraph.domain.limits import MAX_REQUEST_CHARS, MAX_REQUEST_VALUES
from goalgraph.graph import graph


@pytest.mark.parametrize(
    ("item", "times", "named"),
    [
        ("x" * 100_000, MAX_REQUEST_CHARS // 100_000, "characters"),
        (0, MAX_REQUEST_VALUES, "values"),
    ],
    ids=["characters", "values"],
)
def test_a_request_past_a_limit_is_refused_by_name(client, item, times, named):
    request = {"operation": "resume_goal", "input": {"unknown": [item] * times}}
    for reply in (client.graph.invoke(request), graph.invoke(request)["response"]):
        assert reply["error"]["code"] == "invalid_input"
        assert f",000 {named}" in reply["error"]["message"].replace("JSON ", "")


def test_a_line_past_the_limit_fails_alone(tmp_path, monkeypatch, capsys):
    for module in (run, request_size):
        monkeypatch.setattr(module, "MAX_REQUEST_CHARS", 20)
    (tmp_path / "requests").write_text("x" * 70 + "\nnot JSON\n")
    with pytest.raises(typer.Exit):
        run.run(str(tmp_path / "requests"), jsonl=True)
    first, second = capsys.readouterr().out.splitlines()
    assert ("20 characters" in first, "not JSON" in second) == (True, True)
