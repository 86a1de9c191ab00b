import subprocess
import sys
import threading

from research_support import add_guides, chat_answer, guide_in

from chat_server import DROPS
from support import cli, json_lines


def test_killed_research_goes_on_and_repeats_no_search_or_call(
    checkpoints, chat_web, chat, chat_server
):
    add_guides(chat_web)
    held, killed, paid_for = threading.Semaphore(0), threading.Event(), []

    def until_killed(request):
        if len(paid_for) >= 3 and not killed.is_set():
            held.release()
            killed.wait(120)
            return DROPS
        paid_for.append(guide_in(request))
        return chat_answer(request)

    chat_server.play(until_killed)
    with subprocess.Popen([sys.executable, "-m", "goalgraph", "research"]) as process:
        all_held = all(held.acquire(timeout=120) for _ in range(4))
        process.kill()
    killed.set()
    assert all_held

    (reply,) = json_lines(cli("research", "--json"))
    assert (reply["stopped"], len(reply["pages"])) == ("settled", 6)
    assert sorted(number for number in paid_for if number is not None) == list(range(6))
    asked = [request.query["q"] for request in chat_web.asked("/search")]
    assert sorted(asked) == sorted(set(asked)) == sorted(reply["searches"])
    assert (checkpoints(), list(chat.root.glob(".goalgraph/research/*"))) == ([], [])
