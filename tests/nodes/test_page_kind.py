import pytest

from goalgraph.domain.page_kind import Route

OPERATION = "pw_page_kind_route"


def test_the_reply_has_five_keys_and_nothing_is_stored(client):
    reply = client.ask(OPERATION, url="https://example.org", page_probe={})
    assert list(reply) == list(Route.model_fields)
    assert reply["page_kind"] == "unknown"
    assert client.files() == {}


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"page_probe": {}}, "url"),
        ({"url": " ", "page_probe": {}}, "url"),
        ({"url": "u"}, "page_probe"),
        ({"url": "u", "page_probe": []}, "page_probe"),
        ({"url": "u", "page_probe": {}, "timeout_sec": "soon"}, "timeout_sec"),
    ],
)
def test_bad_input_is_named(client, fields, fault):
    error = client.ask(OPERATION, **fields)["error"]
    assert error["code"] == "invalid_input"
    assert fault in error["message"]


def test_the_judge_gets_the_options_and_the_reference(client, monkeypatch):
    asked, answer = [], client.judge.route_page
    monkeypatch.setattr(client.judge, "route_page", lambda *a: asked.append(a) or answer(*a))
    client.ask(OPERATION, url="u", page_probe={})
    client.ask(OPERATION, url="u", page_probe={}, temperature=1, timeout_sec=5, operator_hints="hi")
    options = [(one.temperature, one.timeout_sec, one.operator_hints) for one, _ in asked]
    assert options == [(0.05, None, None), (1, 5, "hi")]
    assert "login_or_blocked" in asked[0][1]
