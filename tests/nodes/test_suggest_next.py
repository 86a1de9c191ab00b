from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Session
from goalgraph.judges import next_steps
from support import SLUG, ScriptedJudge, opinion, page

THEFT = """# E-bike notes

The e-bike has a good battery life.

## Theft insurance

Most owners need some theft insurance, as the battery life is long.
"""


def suggest(client):
    return client.ask("suggest_next")


def test_a_query_for_each_open_criterion_names_the_subject(started):
    started.read(said=opinion([0.9, 0.9, 0.9]))
    before = started.files()
    assert suggest(started) == {
        "goal_slug": SLUG,
        "queries": [
            {"criterion": text, "query": f"e-bike {text}"}
            for text in ("Warranty terms", "Price", "Brakes")
        ],
        "links": [],
        "new_criteria": [],
    }
    assert started.files() == before


def test_links_are_unread_web_pages_on_open_criteria(started):
    links = [
        {"url": "/guides/warranty-terms", "text": "More"},
        {"url": "/guides/warranty-terms?utm_source=x", "text": "Warranty terms"},
        {"url": "/tag/brakes", "text": "E-bike brakes"},
        {"url": "/legal", "text": "Terms of use"},
        {"url": "/range", "text": "Range on hills"},
        {"url": "/1#brakes", "text": "E-bike brakes"},
        {"url": "javascript:brakes()", "text": "E-bike brakes"},
        {"url": "http://[broken", "text": "E-bike brakes"},
    ]
    started.read(said=opinion([0.9]), page=page(1) | {"links": links})
    off_subject = [{"url": "/shop", "text": "Folded size"}]
    started.read(said=opinion(relevance="low"), page=page(2) | {"links": off_subject})
    assert suggest(started)["links"] == [
        {
            "url": "https://example.org/guides/warranty-terms",
            "text": "More",
            "criterion": "Warranty terms",
            "found_on": "https://example.org/1",
        }
    ]


def test_a_theme_is_raised_by_several_pages_and_missing_from_the_checklist(started):
    started.read(page=page(1, THEFT))
    assert suggest(started)["new_criteria"] == []
    started.read(page=page(2, f"{THEFT}\nSo say the owners."))
    assert suggest(started)["new_criteria"] == [
        {"text": "Specific guidance on theft insurance", "pages": 2, "replaces": None}
    ]
    started.ask("update_criteria", add=["Insurance against theft"])
    assert suggest(started)["new_criteria"] == []


def test_a_finished_goal_has_no_next(started):
    started.ask("create_wrap_up")
    assert started.ask("suggest_next", goal_slug=SLUG)["error"]["code"] == "goal_finished"


def advice(goal_text, text, **stored):
    session = Session(goal_slug="g", goal_text=goal_text, criteria=["Warranty"], **stored)
    pages = [Page(**page(n, text)) for n in (1, 2)]
    return next_steps.suggest(session, Evidence(**dict(session)), pages, ScriptedJudge(), "")[0]


def test_a_query_favours_none_of_the_goals_own_options():
    rivals = [{"name": "Alto"}, {"name": "Brisa"}]
    *_, query = advice("Pick a tent: Alto or Brisa?", "Alto is a tent.", candidates=rivals).queries
    assert query.query == "tent Warranty"


def test_a_theme_does_not_part_a_word_from_its_number():
    text = "## Buying grade 5 poles\n\nThe buying grade 5 poles.\n\n## Wind load\n\nThe wind load."
    (theme,) = advice("Pick a tent", text).new_criteria
    assert theme.text == "Specific guidance on wind load"
