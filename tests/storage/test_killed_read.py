import re
import subprocess
import sys
import threading

from chat_server import DROPS, judged, says
from goalgraph.graph.batch import AT_ONCE
from support import CRITERIA, TEXT, cli, json_lines

NOTES, ANSWERED = 16, 10


def test_a_killed_read_resumes_and_pays_for_no_answer_twice(
    checkpoints, chat, chat_server, tmp_path
):
    """It dies with a wave of pages stored, two judged but not stored, and four being asked."""
    chat.start(criteria=CRITERIA)
    notes = [tmp_path / f"{number}.md" for number in range(NOTES)]
    for path in notes:
        path.write_text(f"# Note {path.stem}\n\n{TEXT}")
    held, killed, paid_for = threading.Semaphore(0), threading.Event(), []

    def answer(request):
        number = int(re.search(r"Note (\d+)", request.prompt)[1])
        if number >= ANSWERED and not killed.is_set():
            held.release()
            killed.wait(120)
            return DROPS
        paid_for.append(number)
        return says(judged())

    chat_server.play(answer)
    command = [sys.executable, "-m", "goalgraph", "read", *notes]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        all_held = all(held.acquire(timeout=120) for _ in range(AT_ONCE))
        process.kill()
    killed.set()
    assert all_held
    assert len(chat.json()["pages"]) < ANSWERED

    *replies, _ = json_lines(cli("resume", "--json"))
    assert all("relevance" in reply and "warnings" not in reply for reply in replies)
    assert [page["url"] for page in chat.json()["pages"]] == [path.as_uri() for path in notes]
    assert sorted(paid_for) == list(range(NOTES))
    assert checkpoints() == []
