from evidence_support import evidence, url
from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.opinions import Conclusion, WrapUpOpinion
from goalgraph.domain.goals.report import markdown_report
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.wrap_up import compose_wrap_up, unread


def wrapped_up(alder, **meaning):
    """The judge gives `meaning` to the first entry."""
    known = evidence(candidates=[{"name": "Alder", **alder}], pages=[{"url": url(1)}])
    entries = unread.unread_entries(known)
    (sheet,) = unread.sheets(known, entries)
    read = sheet.traced(Claim(quote=entries[0].text, start=sheet.starts[0], **meaning))
    known = unread.with_claims(known, [read, *entries])
    return known, compose_wrap_up(known, WrapUpOpinion(Conclusion()))[0]


def mentioned(**parts):
    return {"mentions": [{"source_url": url(1), **parts}]}


def test_a_con_stays_a_con_under_its_criterion_and_counts_once():
    known, wrap_up = wrapped_up(mentioned(cons=["It dies early."]), stance="for", criterion="Range")
    assert [(cell["criterion"], cell["stance"]) for cell in wrap_up.matrix] == [
        ("Range", "against")
    ]
    assert len(known.claims) == 1


def test_the_answer_prefers_words_that_it_can_cite():
    alder = {"pros": ["quiet"], **mentioned(pros=["It goes far."])}
    _, wrap_up = wrapped_up(alder, stance="for", criterion="Range")
    assert f"It goes far (source: {url(1)})" in wrap_up.answer


def test_learnings_repeat_neither_a_value_nor_a_reason():
    alder = mentioned(attributes={"price": "£36"}, pros=["It goes far."])
    known, wrap_up = wrapped_up(alder, attribute="price", value="£36")
    session = Session(goal_slug="bike", **known.model_dump(exclude={"claims"}))
    assert "Key learnings" not in markdown_report(session, wrap_up)
