"""A small web about e-bikes, and a judge whose verdicts follow from a page's words."""

import re

import pytest
from search_server import small_web

from chat_server import judged, says
from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.opinions import PageOpinion
from goalgraph.sources import fetching
from support import CRITERIA, pointed

LIMIT = "under 2000 euro"
_REMARK = re.compile(r"The (\w+) (?:is (good|bad)|costs (\d+) euro)[^.]*\.")


def verdict(brief, page, reference):
    text = page.extracted_text
    scores = [0.9 if f"{criterion.text}:" in text else 0.0 for criterion in brief.criteria]
    claims = []
    for remark in _REMARK.finditer(text):
        name, view, price = remark.groups()
        meaning = {"stance": "for" if view == "good" else "against"}
        if price:
            meaning = {"constraint": LIMIT, "status": "met" if int(price) < 2000 else "broken"}
        claims.append(pointed("other", *remark.span(), option=name, **meaning))
    claims = claims or [pointed("spec", 0, min(20, len(text)))]
    options = [Option(name=name) for name in dict.fromkeys(c.option for c in claims if c.option)]
    relevance = "low" if "bread" in text else "high"
    return PageOpinion(relevance, 0.8, "It has figures.", scores, claims, options=options)


@pytest.fixture
def web(started, monkeypatch):
    """It is the search back end. Its pages judged so far are in `judged`."""

    def judge_page(brief, page, reference):
        web.judged.append(page.title)
        return verdict(brief, page, reference)

    with small_web() as web:
        web.judged = []
        monkeypatch.setenv("GOALGRAPH_SEARCH", "searxng")
        monkeypatch.setenv("GOALGRAPH_SEARCH_URL", web.url)
        monkeypatch.setattr(fetching, "HOST_GAP_SECONDS", 0)
        monkeypatch.setattr(started.judge, "judge_page", judge_page)
        started.graph = type(started.graph)()  # with these settings
        yield web


def add_guides(web, count=6):
    """One page for each criterion."""
    return [
        web.add(f"/{number}", f"Guide {number}", f"An e-bike guide, number {number}. {text}: fine.")
        for number, text in enumerate(CRITERIA[:count])
    ]


@pytest.fixture
def chat_web(chat, monkeypatch):
    """The search back end, where the judge is the chat server."""
    with small_web() as web:
        monkeypatch.setenv("GOALGRAPH_SEARCH", "searxng")
        monkeypatch.setenv("GOALGRAPH_SEARCH_URL", web.url)
        chat.start(criteria=CRITERIA)
        yield web


def guide_in(request):
    found = re.search(r"guide, number (\d)", request.prompt)
    return found and int(found[1])


def chat_answer(request):
    if (number := guide_in(request)) is None:
        return says({str(place): f"e-bike {text}" for place, text in enumerate(CRITERIA, 1)})
    return says(judged([0.9 * (place == number) for place in range(6)]))
