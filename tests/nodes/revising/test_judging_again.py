import pytest
from reviews import REVIEWS, ReviewJudge, review

from goalgraph.nodes.services import Services
from goalgraph.storage.overview import evaluations
from goalgraph.storage.workspace import Workspace
from support import CRITERIA, SLUG, opinion, pointed

URLS = [page["url"] for page in REVIEWS]


def best(reply):
    return {criterion["text"]: criterion["best_relevance"] for criterion in reply["criteria"]}


def replaced(*pairs):
    return [{"old": old, "new": new} for old, new in pairs]


def test_a_new_criterion_is_scored_and_one_undo_takes_it_all_back(reviewed):
    before = reviewed.ask("resume_goal")
    reply = reviewed.ask("update_criteria", add=["Colour"], rejudge=True)
    assert (best(reply)["Colour"], reply["pages_judged"], reply["changes"]["added"]) == (0.8, 2, 1)
    assert [criterion.text for criterion in reviewed.judge.briefs[-1].criteria] == ["Colour"]
    assert "Colour" in [cell["criterion"] for cell in reply["matrix"]]
    after = reviewed.ask("undo")
    assert after | {"revision": "", "undone": ""} == before | {"revision": "", "undone": ""}


def test_a_rewording_keeps_its_claims_and_the_persons_weight(reviewed):
    reviewed.ask("correct", criterion="Price", weight=2)
    reply = reviewed.ask("update_criteria", replace=replaced(("Price", "Price new")), rejudge=True)
    assert (reply["criteria"][4]["weight"], best(reply)["Price new"]) == (2, 0.8)
    claims = Workspace(reviewed.root).evidence(SLUG).claims
    assert [claim.criterion for claim in claims].count("Price new") == 1


def test_scores_that_pages_already_have_cost_no_call(reviewed):
    reviewed.ask("update_criteria", remove=["Price"])
    reviewed.ask("update_criteria", add=["Price"], rejudge=True)
    reply = reviewed.ask("update_criteria", replace=replaced(("Price", "PRICE")), rejudge=True)
    assert (best(reply)["PRICE"], reviewed.judge.judged) == (0.8, [])


def test_two_rows_swap_with_their_scores(reviewed):
    before = reviewed.ask("resume_goal")["criteria"]
    first, second = CRITERIA[:2]
    reply = reviewed.ask("update_criteria", replace=replaced((first, second), (second, first)))
    assert reply["criteria"] == [before[1], before[0], *before[2:]]


def test_without_judging_again_a_page_shows_no_score_either(reviewed):
    assert best(reviewed.ask("update_criteria", remove=["Price"], add=["Price"]))["Price"] == 0
    shown = evaluations(Workspace(reviewed.root).folder(SLUG), URLS)[URLS[0]]
    assert "Price" not in [score.criterion for score in shown.criteria_relevance]


def test_a_full_checklist_offers_a_swap(reviewed):
    reply = reviewed.ask("update_criteria", add=list("abcde"))
    assert "Swap one out instead, such as 'Brakes'" in reply["error"]["message"]


@pytest.mark.parametrize(
    ("operation", "fields"),
    [
        ("rejudge", {}),
        ("update_criteria", {"add": ["Colour"], "rejudge": True}),
        ("update_goal", {"constraints": ["under 9 kg"], "rejudge": True}),
    ],
)
def test_asking_again_goes_on_where_the_model_failed(reviewed, operation, fields):
    before = reviewed.ask("resume_goal")["undo"]
    reviewed.judge.calls_left = 1
    assert "leaves 1 page to judge" in str(reviewed.ask(operation, **fields))
    assert reviewed.ask("resume_goal")["pages_to_judge"] == 1
    reviewed.judge.calls_left = 9
    assert "pages_to_judge" not in reviewed.ask(operation, **fields)
    assert reviewed.judge.judged == URLS
    assert reviewed.ask("undo")["undo"] == before


def test_a_page_removed_while_it_is_judged_stays_removed(reviewed):
    reviewed.judge.meanwhile = lambda: reviewed.ask("remove_page", url=URLS[0])
    reply = reviewed.ask("rejudge")
    assert (reply["pages_evaluated"], reply["pages_judged"]) == (1, 1)


def test_a_page_without_a_stored_text_is_left_as_it_is(reviewed):
    Workspace(reviewed.root).folder(SLUG).page_file(URLS[0]).unlink()
    reply = reviewed.ask("rejudge")
    assert (reply["pages_judged"], reply["warnings"]) == (
        1,
        ["1 page had no stored text to judge."],
    )
    assert best(reply)["Price"] == 0.8


def test_a_dry_run_counts_a_chat_models_calls_and_makes_none(reviewed, chat):
    before = reviewed.files()
    reply = chat.ask("update_criteria", add=["Colour"], rejudge=True, dry_run=True)
    assert (reply["pages"], reply["model_calls"]) == (2, 2)
    assert (reviewed.files(), reviewed.judge.judged) == (before, [])
    assert chat.ask("rejudge")["pages_judged"] == len(reviewed.judge.judged) == 2


def test_a_copy_counts_once_and_a_near_copy_twice(reviewed):
    text = REVIEWS[0]["extracted_text"]
    copy = {"url": "file:///review (1).pdf", "extracted_text": f" {text.replace(' ', '  ')}\r\n"}
    reply = reviewed.ask("evaluate_page", page=copy)
    assert (reply["reason"], reply["copy_of"]) == ("duplicate", URLS[0])
    other = copy | {"extracted_text": text.replace("1", "7")}
    assert reviewed.ask("evaluate_page", page=other)["relevance"] == "high"


def test_a_changed_page_replaces_its_judgement_in_its_place(reviewed):
    pin = {"source_url": URLS[0], "candidate": "Tarn", "stance": "for"}
    for quote in ("its price is good", "Review number"):
        reviewed.ask("correct", quote=quote, **pin)
    changed = review(1, "Tarn: its warranty is good")
    assert reviewed.ask("evaluate_page", page=changed)["skipped"]
    assert reviewed.ask("evaluate_page", page=changed, replace=True)["replaced"]
    assert reviewed.ask("evaluate_page", page=changed, replace=True)["skipped"]
    reply, workspace = reviewed.ask("resume_goal"), Workspace(reviewed.root)
    assert [page["url"] for page in reply["pages"]] == URLS
    assert (best(reply)["Price"], best(reply)["Warranty terms"]) == (0, 0.8)
    assert [c.quote for c in workspace.evidence(SLUG).claims if c.by_person] == ["Review number"]
    assert reviewed.ask("search_evidence", query="superb")["hits"] == []
    reviewed.ask("undo")
    assert "page" in [
        hit["kind"] for hit in reviewed.ask("search_evidence", query="superb")["hits"]
    ]


def test_a_judge_that_keeps_passages_scores_from_them(reviewed, monkeypatch):
    class Keeper(ReviewJudge):
        def judge_page(self, brief, page, reference, memo):
            memo["vectors"] = page.url.encode()
            return super().judge_page(brief, page, reference)

        def score_criteria(self, brief, page, memo):
            assert memo == {"vectors": page.url.encode()}
            line = pointed("fact", 0, page.extracted_text.index("\n"), criterion="Colour")
            return opinion([0.5], findings=[line])

    monkeypatch.setattr(Services, "judge", Keeper())
    reviewed.ask("rejudge")
    reply = reviewed.ask("update_criteria", add=["Colour"], rejudge=True)
    (cell,) = [cell for cell in reply["matrix"] if cell["criterion"] == "Colour"]
    assert (best(reply)["Colour"], cell["candidate"], cell["stance"]) == (0.5, "Fjord Mini", "for")


@pytest.mark.parametrize("mark", ["\ufeff", "\u00ad", "\u200b"])
def test_marks_that_nobody_sees_make_no_new_page(reviewed, mark):
    text = mark + REVIEWS[0]["extracted_text"].replace("superb", f"su{mark}perb")
    reply = reviewed.ask("evaluate_page", page={"url": "file:///copy.txt", "extracted_text": text})
    assert reply["copy_of"] == URLS[0]


@pytest.mark.parametrize(
    "correction",
    [
        {"constraint": "under 20 kg", "status": "broken"},
        {"choose": True},
        {"note": "A friend has one."},
        {"rename": "Tarn 2"},
    ],
)
def test_a_correction_survives_a_judge_that_now_misses_its_candidate(reviewed, correction):
    before = reviewed.ask("correct", candidate="Tarn", **correction)
    reviewed.judge.judge_page = lambda *_: opinion([0] * len(CRITERIA), "low", findings=[])
    after = reviewed.ask("rejudge")
    assert [c["name"] for c in after["candidates"]] == [correction.get("rename", "Tarn")]
    assert after.get("corrections") == before.get("corrections")
    reviewed.ask("remove_page", url=URLS[0])
    assert reviewed.ask("remove_page", url=URLS[1])["candidates"] == []


def test_scoring_again_leaves_a_quotes_context_under_its_own_criterion(reviewed, monkeypatch):
    class Keeper(ReviewJudge):
        def judge_page(self, brief, page, reference, memo):
            return super().judge_page(brief, page, reference)

        def score_criteria(self, brief, page, memo):
            both = pointed("fact", 0, page.extracted_text.rindex("\n"), criterion="Colour")
            return opinion([0.5], findings=[both] if "Vale" in page.extracted_text else [])

    monkeypatch.setattr(Services, "judge", Keeper())
    reviewed.ask("evaluate_page", page=review(3, "Vale: its range is good", "Vale: a poor colour"))
    reply = reviewed.ask("update_criteria", add=["Colour"], rejudge=True)
    (cell,) = [cell for cell in reply["matrix"] if cell["criterion"] == "Colour"]
    assert (cell["quote"], cell["stance"]) == ("a poor colour", "against")
    claims = Workspace(reviewed.root).evidence(SLUG).claims
    assert [c.criterion for c in claims if c.quote == "its range is good"] == [CRITERIA[0]]
