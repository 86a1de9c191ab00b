import json

from research_support import add_guides, chat_answer

from support import GOAL, cli, json_lines


def test_a_review_is_answered_at_the_terminal_after_the_notice(chat_web, chat_server):
    add_guides(chat_web)
    chat_server.play(chat_answer)
    result = cli("research", GOAL, "--review", "--max-pages", 2, "--json", stdin=b"x\n1 2\n")
    assert len(json_lines(result)[0]["pages"]) == 2
    notice, _, rounds = result.stderr.decode().partition("Round 1")
    assert chat_web.url.removeprefix("http://") in notice
    assert "the model" in notice
    assert rounds.count("added") == 2


def test_a_review_is_answered_by_another_process(chat_web, chat_server):
    def run(**fields):
        request = json.dumps({"operation": "research", "input": fields}).encode()
        return json_lines(cli("run", stdin=request))[0]

    add_guides(chat_web)
    chat_server.play(chat_answer)
    paused = run(review=True)
    assert run(thread_id=paused["thread_id"], answer=False)["stopped"] == "cancelled"


def test_refresh_is_quiet_until_the_answer_changes(chat_web, chat, chat_server):
    quote = "The Fjord is the best of them."
    claims = [{"quote": quote, "option": "Fjord", "stance": "for"}]
    opinion = {"relevance": "high", "confidence": 1, "reasoning": "A test.", "scores": [0] * 6}
    opinion |= {"options": [{"name": "Fjord"}], "claims": claims}
    page = {"url": chat_web.add("/a", "A", f"{quote}\nSent today."), "extracted_text": quote}
    chat.ask("evaluate_page", page=page, opinion=opinion)
    quiet = cli("refresh")
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, b"", b"")
    del chat_web.answers["/a"]
    dead = cli("refresh", "--all")
    assert (dead.returncode, b"no option leads, where Fjord did" in dead.stdout) == (3, True)


def test_a_run_whose_searches_all_fail_is_a_failure(chat_web, chat_server):
    chat_server.play(chat_answer)
    chat_web.answers["/search"] = 403, {}, b""
    result = cli("research")
    assert (result.returncode, b"Every search failed." in result.stdout) == (1, True)
    assert (b"search.formats" in result.stderr, result.stderr.count(b"Round")) == (True, 1)


def test_no_goal_is_started_without_a_back_end(chat_web, chat_server, monkeypatch):
    monkeypatch.setenv("GOALGRAPH_SEARCH", "folder")
    result = cli("research", "Choose a kettle")
    assert (result.returncode, b"folder's path" in result.stderr) == (1, True)
    assert b"kettle" not in cli("goals").stdout


def test_an_unanswered_review_says_how_to_go_on(chat_web, chat_server):
    add_guides(chat_web)
    chat_server.play(chat_answer)
    said = cli("research", "--review", stdin=b"99\n").stderr
    assert (b"The numbers go from 1 to" in said, b"It will ask this again." in said) == (True, True)
    assert json_lines(cli("research", "--json", stdin=b"q\n"))[0]["stopped"] == "cancelled"
