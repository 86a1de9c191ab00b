import pytest
from reviews import LIGHT, REVIEWS, review

from goalgraph.storage.workspace import Workspace
from support import SLUG

FIRST = REVIEWS[0]["url"]


def evidence(goal):
    return Workspace(goal.root).evidence(SLUG)


def names(reply):
    return [candidate["name"] for candidate in reply["candidates"]]


def read(goal, number, *lines):
    goal.ask("evaluate_page", page=review(number, *lines))
    return goal.ask("resume_goal")


def test_a_tick_outranks_later_pages_and_judging_again(reviewed):
    reviewed.ask("correct", criterion="range on hills", covered=False)
    read(reviewed, 3, "Vale: its range is good")
    criterion = reviewed.ask("rejudge")["criteria"][0]
    assert (criterion["covered"], criterion["by_person"], criterion["sources"]) == (False, True, 3)
    assert "unticked by you" in reviewed.text("active-session.md")


def test_weights_move_the_lead_and_a_criterion_moves_with_its_scores(reviewed):
    assert reviewed.ask("resume_goal")["leading"]["candidate"] == "Fjord Mini"
    reply = reviewed.ask("correct", criterion="Price", weight=10, place=1)
    assert (reply["criteria"][0]["text"], reply["criteria"][0]["sources"]) == ("Price", 1)
    assert reply["leading"]["candidate"] == "Tarn"


def test_a_ruling_is_overruled_and_follows_a_rename(reviewed):
    assert read(reviewed, 3, "Fjord Mini: a poor 25 kg")["leading"]["candidate"] == "Tarn"
    reviewed.ask("correct", candidate="fjord mini", constraint=LIGHT, status="met")
    reviewed.ask("correct", candidate="Fjord Mini", rename="Fjord 2")
    reply = reviewed.ask("rejudge")
    (ruling,) = [row for row in reply["rulings"] if row["candidate"] == "Fjord 2"]
    assert (ruling["status"], ruling["by_person"]) == ("met", True)
    assert reply["leading"]["candidate"] == "Fjord 2"


def test_a_dismissed_option_stays_out_until_it_is_added(reviewed):
    reviewed.ask("correct", candidate="Tarn", dismiss=True)
    assert names(read(reviewed, 3, "TARN: its brakes are good")) == ["Fjord Mini"]
    assert {claim.option for claim in evidence(reviewed).claims} == {"Fjord Mini"}
    reply = reviewed.ask("correct", candidate="Tarn", add=True)
    assert len(reply["candidates"][1]["mentions"]) == 3


def test_merged_candidates_share_their_claims(reviewed):
    (merged,) = reviewed.ask("correct", candidate="Fjord Mini", merge_into="Tarn")["candidates"]
    assert (merged["name"], merged["aliases"], len(merged["pros"])) == ("Tarn", ["Fjord Mini"], 3)
    assert {claim.option for claim in evidence(reviewed).claims} == {"Tarn"}


def test_aliases_merge_unless_two_options_share_one(reviewed):
    read(reviewed, 3, "Mini: its brakes are good")
    assert names(read(reviewed, 4, "Fjord Mini (Mini): good")) == ["Fjord Mini", "Tarn"]
    assert names(read(reviewed, 5, "Tarn (Mini): good")) == ["Fjord Mini", "Tarn", "Mini"]


def test_a_doubtful_option_is_listed_once_its_pages_add_up(reviewed):
    assert "Vale" not in names(read(reviewed, 3, "Vale?: its price is good"))
    assert "Vale" not in {claim.option for claim in evidence(reviewed).claims}
    assert "Vale" in names(read(reviewed, 4, "Vale?: its range is good"))
    assert sum(claim.option == "Vale" for claim in evidence(reviewed).claims) == 2


def test_an_added_candidate_is_looked_for_in_the_pages_that_name_it(reviewed):
    reply = reviewed.ask("correct", candidate="Bright Colour", add=True, rejudge=True)
    assert (reviewed.judge.judged, reply["candidates"][-1]["by_person"]) == (
        [REVIEWS[1]["url"]],
        True,
    )
    assert [option.name for option in reviewed.judge.briefs[-1].own_options] == ["Bright Colour"]


def test_a_struck_claim_stays_out_of_everything(reviewed):
    claim = evidence(reviewed).claims[0]
    reviewed.ask("correct", claim=claim.id, strike=True)
    reviewed.ask("correct", candidate="Fjord Mini", rename="Fjord 2")
    reviewed.ask("rejudge")
    assert claim.quote not in evidence(reviewed).model_dump_json() + reviewed.text("session.json")


def test_a_changed_stance_and_a_pinned_quote_are_the_persons(reviewed):
    reviewed.ask("correct", claim=evidence(reviewed).claims[0].id, stance="against")
    pin = {"candidate": "Tarn", "criterion": "Brakes", "stance": "for", "source_url": FIRST}
    reviewed.ask("correct", quote="Review  number", **pin)
    reply = reviewed.ask("rejudge")
    own = {(c["criterion"], c["stance"], c["quote"]) for c in reply["matrix"] if "by_person" in c}
    assert own == {
        ("Range on hills", "against", "its range is superb in any weather"),
        ("Brakes", "for", "Review number"),
    }
    assert "its range is superb in any weather" in reply["candidates"][0]["cons"]


def test_one_cell_of_a_tables_row_is_corrected_alone(reviewed):
    row = {"option": "Vale", "quote": "| Vale | discs | 900 euro | 19 kg | 5 years |"}
    claims = [
        row | {"criterion": "Brakes", "stance": "for"},
        row | {"criterion": "Price", "stance": "for"},
        row | {"constraint": LIGHT, "status": "met"},
        row | {"attribute": "warranty", "value": "5 years"},
    ]
    opinion = {"relevance": "high", "scores": [0.5] * 6, "claims": claims}
    reviewed.ask("evaluate_page", page=review(3, row["quote"]), opinion=opinion)
    claim = evidence(reviewed).claims[-1].id

    def left():
        return [(c.criterion, c.stance) for c in evidence(reviewed).claims if c.id == claim]

    reviewed.ask("update_criteria", replace=[{"old": "Price", "new": "Price new"}])
    reviewed.ask("correct", claim=claim, criterion="Price new", stance="against")
    assert left() == [("Brakes", "for"), ("Price new", "against"), (None, None), (None, None)]
    reviewed.ask("correct", claim=claim, attribute="warranty", strike=True)
    reviewed.ask("correct", claim=claim, constraint=LIGHT, strike=True)
    reviewed.ask("update_goal", constraints=["under 20 kilograms"])
    reviewed.ask("update_criteria", replace=[{"old": "Price new", "new": "Price"}])
    assert left() == [("Brakes", "for"), ("Price", "against")]
    refused = reviewed.ask("correct", claim=claim, attribute="colour", strike=True)
    assert "not about 'colour'" in refused["error"]["message"]
    reviewed.ask("correct", claim=claim, strike=True)
    assert left() == []


def test_a_choice_and_notes(reviewed):
    reviewed.ask("correct", note="Too heavy for me.", candidate="Fjord Mini")
    reply = reviewed.ask("correct", candidate="Tarn", choose=True, note="On sale.")
    assert (reply["leading"]["candidate"], reply["leading"]["by_person"]) == ("Tarn", True)
    assert "Note on Fjord Mini: Too heavy" in reviewed.text("active-session.md")
    reviewed.ask("correct", note="Too heavy for me.", strike=True)
    assert "corrections" not in reviewed.ask("correct", candidate="Tarn", choose=False)


def test_what_cannot_be_corrected_is_named_and_changes_nothing(reviewed):
    before = reviewed.files()
    for fields, cause in [
        ({}, "nothing to correct"),
        ({"candidate": "Tarn"}, "nothing to correct"),
        ({"covered": True}, "needs criterion"),
        ({"criterion": "Colour", "covered": True}, "'Colour' is not on the checklist"),
        ({"criterion": "Price", "place": 7}, "from 1 to 6"),
        ({"candidate": "Dale", "dismiss": True}, "'Dale' is not a candidate"),
        ({"candidate": "Tarn", "dismiss": True, "choose": True}, "does not go with"),
        ({"candidate": "Tarn", "merge_into": "tarn"}, "already that candidate"),
        ({"candidate": "Tarn", "rename": "fjord mini"}, "merge them"),
        ({"candidate": "Tarn", "constraint": "red", "status": "met"}, "not a constraint"),
        ({"claim": "0123", "strike": True}, "no claim"),
        ({"quote": "made up", "source_url": FIRST}, "does not have these words"),
    ]:
        error = reviewed.ask("correct", **fields)["error"]
        assert (error["code"], cause in error["message"]) == ("invalid_input", True), error
    assert reviewed.files() == before


@pytest.mark.parametrize(("new", "kept"), [("Under 20 kilograms", True), ("under 15 kg", False)])
def test_a_ruling_outlives_only_a_rewording_that_means_the_same(reviewed, new, kept):
    read(reviewed, 3, "Tarn: a good 19 kg")
    reviewed.ask("update_goal", constraints=[new])
    claim = evidence(reviewed).claims[-1]
    assert (claim.constraint, claim.status) == ((new, "met") if kept else (None, None))
