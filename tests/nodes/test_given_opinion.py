import pytest

from support import CRITERIA, page

TABLES = "| Vela | Cost |\n| Base | $5 |\n\n| Dale | Cost |\n| Base | $5 |"
TEXT = f"The Fjord Mini\n  lasted 71 km.\n\n{TABLES}"


@pytest.fixture
def send(started):
    def send(*claims, **fields):
        said = {"relevance": "high", "scores": [0.8, 0, 0, 0, 0, 0], "claims": list(claims)}
        return started.ask("evaluate_page", page=page(text=TEXT), opinion=said | fields)

    return send


def test_no_judge_is_asked_and_the_books_are_kept(send, started):
    asked = len(started.judge.briefs)
    claim = {"quote": "Mini lasted 71 km.", "option": "the mini", "stance": "against"}
    reply = send(claim, options=[{"name": "Fjord Mini", "aliases": ["the Mini"]}])
    (found,) = reply["findings"]
    assert found["quote"] == TEXT[found["start"] : found["end"]] == "Mini\n  lasted 71 km."
    assert reply["candidates"][0]["cons"] == ["Mini lasted 71 km."]
    assert started.json()["criteria"][0]["covered"]
    assert (len(started.judge.briefs), started.events()[-1]["judge"]) == (asked, "caller")


def test_a_quote_that_the_page_lacks_is_dropped_with_a_warning(send):
    reply = send({"quote": "It lasted 90 km."}, {"quote": " "}, {"quote": "lasted 71 km"})
    assert [claim["quote"] for claim in reply["claims"]] == ["lasted 71 km"]
    assert reply["warnings"] == ["Dropped 2 claims that the page does not bear out."]


def test_a_row_is_sought_under_its_heading(send):
    (claim,) = send({"quote": "| Base | $5 |", "heading": "| Dale | Cost |"})["claims"]
    assert claim["start"] == TEXT.rindex("| Base")


def test_texts_that_are_not_the_goals_are_named(send):
    reply = send({"quote": "71 km", "criterion": "Colour", "constraint": "pink", "status": "met"})
    assert reply["claims"][0].keys() == {"quote", "start", "end"}
    assert [warning.split("'")[1] for warning in reply["warnings"]] == ["Colour", "pink"]


def test_a_figure_that_the_quote_lacks_is_not_kept(send):
    claims = send(*({"quote": "71 km", "figure": {"amount": n, "unit": "km"}} for n in (71, 90)))
    assert [claim.get("figure") for claim in claims["claims"]] == [
        {"amount": 71, "unit": "km"},
        None,
    ]


def test_scores_must_match_the_checklist(send, started):
    assert f"each of the {len(CRITERIA)} criteria" in send(scores=[0.5])["error"]["message"]
    assert started.json()["pages"] == []


def test_an_option_may_go_by_the_goals_words_but_is_not_made_up(client):
    client.start("Rent a flat or buy a house?")
    claims = [{"quote": "lasted 71 km", "option": name} for name in ("Buying a house", "Houseboat")]
    said = {"relevance": "high", "scores": [0] * 6, "claims": claims}
    reply = client.ask("evaluate_page", page=page(text=TEXT), opinion=said)
    assert [candidate["name"] for candidate in reply["candidates"]] == ["Buying a house"]
