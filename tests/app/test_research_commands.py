import re
import subprocess
import sys
import threading

import pytest

from chat_server import DROPS, judged, says
from research_support import add_guides
from search_server import small_web
from support import CRITERIA, GOAL, cli, json_lines


@pytest.fixture
def site(chat, monkeypatch):
    with small_web() as web:
        monkeypatch.setenv("GOALGRAPH_SEARCH", "searxng")
        monkeypatch.setenv("GOALGRAPH_SEARCH_URL", web.url)
        chat.start(criteria=CRITERIA)
        yield web


def guide_in(request):
    found = re.search(r"guide, number (\d)", request.prompt)
    return found and int(found[1])


def answer(request):
    if (number := guide_in(request)) is None:
        return says({str(place): f"e-bike {text}" for place, text in enumerate(CRITERIA, 1)})
    return says(judged([0.9 * (place == number) for place in range(6)]))


def test_killed_research_goes_on_and_repeats_no_search_or_call(
    checkpoints, site, chat, chat_server
):
    add_guides(site)
    held, killed, paid_for = threading.Semaphore(0), threading.Event(), []

    def until_killed(request):
        if len(paid_for) >= 3 and not killed.is_set():
            held.release()
            killed.wait(120)
            return DROPS
        paid_for.append(guide_in(request))
        return answer(request)

    chat_server.play(until_killed)
    with subprocess.Popen([sys.executable, "-m", "goalgraph", "research"]) as process:
        all_held = all(held.acquire(timeout=120) for _ in range(4))
        process.kill()
    killed.set()
    assert all_held

    (reply,) = json_lines(cli("research", "--json"))
    assert (reply["stopped"], len(reply["pages"])) == ("settled", 6)
    assert sorted(number for number in paid_for if number is not None) == list(range(6))
    asked = [request.query["q"] for request in site.asked("/search")]
    assert sorted(asked) == sorted(set(asked)) == sorted(reply["searches"])
    assert (checkpoints(), list(chat.root.glob(".goalgraph/research/*"))) == ([], [])


def test_a_review_is_answered_at_the_terminal_after_the_notice(site, chat_server):
    add_guides(site)
    chat_server.play(answer)
    result = cli("research", GOAL, "--review", "--max-pages", 2, "--json", stdin=b"x\n1 2\n")
    assert len(json_lines(result)[0]["pages"]) == 2
    notice, _, rounds = result.stderr.decode().partition("Round 1")
    assert site.url.removeprefix("http://") in notice
    assert "the model" in notice
    assert rounds.count("added") == 2


def test_refresh_is_quiet_until_the_answer_changes(site, chat, chat_server):
    quote = "The Fjord is the best of them."
    claims = [{"quote": quote, "option": "Fjord", "stance": "for"}]
    opinion = {"relevance": "high", "confidence": 1, "reasoning": "A test.", "scores": [0] * 6}
    opinion |= {"options": [{"name": "Fjord"}], "claims": claims}
    page = {"url": site.add("/a", "A", f"{quote}\nSent today."), "extracted_text": quote}
    chat.ask("evaluate_page", page=page, opinion=opinion)
    quiet = cli("refresh")
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, b"", b"")
    del site.answers["/a"]
    dead = cli("refresh", "--all")
    assert (dead.returncode, b"no option leads, where Fjord did" in dead.stdout) == (3, True)
