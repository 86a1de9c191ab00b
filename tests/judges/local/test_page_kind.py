"""Probes as other programs write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.page_kind import RoutePage
from goalgraph.judges.local.page_kind import route_page


def found(*rows):
    keys = ("selector", "count", "sample_text")
    return {"selector_inventory": [dict(zip(keys, row, strict=False)) for row in rows]}


RADIOS = ("input[type='radio']", 40, "")
QUESTIONS = (".question", 10, "Which gas do plants take in?")
PROBES = {
    "unknown": [
        {},
        {"title": "Home"},
        {"content": "Export the report as a PDF, and send it on."},
        {"title": "Ask us", "network": [{"url": "/api/questions"}], "text_length": 30},
        found(("input[type=password]", 0), ("article", 1, "Rates rose")),
        found(("input[type=password]", 1), ("p", 40)) | {"text_density": {"words": 1500}},
        {"title": "CAPTCHAs explained", "text_density": {"visible_chars": 9000}, "captcha": True},
        {"hasPasswordField": False, "captcha_detected": False, "notes": "No login is required."},
        {"title": "Staff survey"} | found(RADIOS, QUESTIONS),
        {"title": "News", "network_events": [{"url": "/api/weather", "type": "xhr"}]},
        {"title": "Gears", "links": [{"text": "Sheet", "href": "/a.pdf"}], "word_count": 60},
    ],
    "login_or_blocked": [
        found(("input[type=password]", 1)) | {"text_density": {"chars": 180}},
        {"pageTitle": "Portal", "hasPasswordField": True, "wordCount": 25},
        {"forms": [{"action": "/s", "fields": [{"type": "email"}, {"type": "password"}]}]},
        {"counts": {"password_inputs": 1, "radio_inputs": 0}, "visible_text": "Welcome"},
        {"response": {"status": 403}, "body_excerpt": "Forbidden"},
        {"iframes": ["https://widgets.example/recaptcha/anchor"], "text_length": 40},
        {"title": "Quiz", "text_excerpt": "You must be logged in to view this quiz."},
        found((".paywall", 1, "Subscribe to continue reading")),
        {"login_required": True},
        {"title": "Sign\u00a0in"},
        {"password_inputs": "1"},
        {"snapshot": '- heading "Portal" [level=1]\n- textbox "Password"\n- button "Go"'},
        {"role": "WebArea", "name": "Shop", "children": [{"role": "heading", "name": "Forbidden"}]},
        {"finalUrl": "https://example.org/oauth2/start", "inputs": [{"type": "email"}]},
    ],
    "pdf_or_document": [
        {"content_type": "application/pdf"},
        {"headers": {"Content-Type": "application/msword"}},
        found(("embed[type='application/pdf']", 1)),
        {"embeds": [{"tag": "iframe", "src": "/a/report.pdf"}], "text_density": {"chars": 12}},
        {"title": "syllabus.pdf"},
    ],
    "static_mcq_page": [
        found(QUESTIONS, RADIOS, (".answer", 10, "Answer: B")),
        found(QUESTIONS, (".option", 40, "A. Oxygen"), (".correct-answer", 10, "B"), ("script", 0)),
        {"text": "1. Which gas is lightest? A) Helium B) Hydrogen C) Neon Answer: B"},
        {"content": "Q1. Which gas is lightest?\na) Helium\nb) Hydrogen\nCorrect answer: b"},
        found(("div.q", 9, "Why?"), ("div.q li", 36, "A. Heat"), ("div.ans", 9, "Answer: B")),
    ],
    "interactive_quiz": [
        {"title": "Quiz", "scripts": ["const qs = [{question: 'Why?', options: [], answer: 1}]"]},
        found(QUESTIONS, RADIOS, ("button.check-answer", 10, "Check answer"), ("script", 3)),
        {"title": "Quiz", "buttons": ["Start quiz"], "script_count": 4} | found(("#quiz", 1, "")),
    ],
    "paginated_static_quiz": [
        found(QUESTIONS, RADIOS, ("a[rel=next]", 1, "Next")),
        {"headings": ["Question 3 of 12"], "radio_count": 4, "excerpt": "What is a noun?"},
        found(QUESTIONS, RADIOS) | {"pagination": {"next_url": "/quiz?page=2"}},
    ],
    "api_backed_quiz": [
        {"title": "Practice test", "network_events": [{"url": "/api/questions", "status": 200}]},
        found(QUESTIONS, RADIOS) | {"xhr": ["GET https://example.org/v2/quiz/7/items"]},
        found(("#quiz-root", 1, "")) | {"requests": [{"url": "/graphql", "method": "POST"}]},
        {"title": "Assessment", "events": [{"type": "XHR", "response": {"url": "/9/questions"}}]},
        {"network": [{"url": "/graphql", "responseKeys": ["questions", "correctIndex"]}]},
    ],
}


@pytest.mark.parametrize(("kind", "probe"), [(k, probe) for k in PROBES for probe in PROBES[k]])
def test_kind(kind, probe):
    route = route_page(RoutePage(url="https://example.org/p", page_probe=probe))
    assert route.page_kind == kind, route.evidence
    assert route.evidence


def test_an_address_alone_is_too_little():
    route = route_page(RoutePage(url="https://example.org/quiz/login.pdf", page_probe={}))
    assert (route.page_kind, route.confidence) == ("unknown", 0.3)


KEYS = st.sampled_from(["selector", "count", "title", "status", "chars", "type", "text", "script"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES))
def test_any_probe_gets_an_answer(probe):
    assert 0 < route_page(RoutePage(url="u", page_probe=probe)).confidence < 1
