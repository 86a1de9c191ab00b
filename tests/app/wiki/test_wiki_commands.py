"""Most run in this process, where the judge can be scripted."""

import io
import json
import sys

import pytest

from filing_support import Walker
from goalgraph.cli import access, entry
from goalgraph.domain.filing.opinions import Mark
from goalgraph.nodes.filing import visits
from support import cli
from wikis import DUNNING, PARENTAL_LEAVE, TWO_FACTOR, write_pages


@pytest.fixture
def run(monkeypatch, capfd):
    def run_(*arguments, stdin=""):
        access.graph.cache_clear()
        monkeypatch.setattr(entry, "_prepare_streams", lambda: None)
        monkeypatch.setattr(sys, "argv", ["goalgraph", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as stopped:
            entry.run_command()
        return stopped.value.code or 0, *capfd.readouterr()

    yield run_
    access.graph.cache_clear()


@pytest.fixture
def documents(tmp_path):
    pages = {"dev/2fa": TWO_FACTOR, "dev/dunning": DUNNING, "hr/leave": PARENTAL_LEAVE}
    return write_pages(tmp_path / "documents", pages)


def row(report, domain):
    return next(line.split() for line in report.splitlines() if line.split()[:1] == [domain])


def test_suggest_draws_the_descent(run, walker, wiki, documents):
    code, out, _ = run("wiki", "suggest", documents / "dev/2fa.md", "--wiki", wiki, "--beam", 1)
    assert (code, out.splitlines()[0]) == (0, "Home: /engineering/login/")
    assert "└── engineering\n    └── login  ← home\n" in out


def test_evaluate_reports_in_markdown(run, walker, wiki, documents):
    walker.marks = {"/a|b/": Mark("△", "Shallow.")}
    document = documents / "dev/2fa.md"
    code, out, _ = run("wiki", "evaluate", document, "--wiki", wiki, "--proposal", "a|b")
    assert code == 0
    assert "| /a&#124;b/ | △ | Shallow. |  | /engineering/login/ |" in out
    assert out.index("Key terms") < out.index("| proposal") < out.index("Recommended home")


def test_a_batch_totals_by_domain_what_it_could_judge(run, walker, wiki, documents, tmp_path):
    write_pages(documents, {"hr/empty": "", "hr/swapped": "?"})
    walker.marks = {"/stuff/": Mark("×", "A bucket.", "vague-catch-all")}
    listed = {
        "dev/2fa": ["/engineering/login"],
        "dev/dunning.md": {"suggestions": [{"path": "/stuff/"}]},
        "hr/leave": {"suggestions": ["/people/"], "domain": "people"},
    }
    (proposals := tmp_path / "proposals.json").write_text(json.dumps(listed))
    code, out, _ = run("wiki", "evaluate", documents, "--wiki", wiki, "--proposals", proposals)
    assert code == 1
    assert row(out, "dev") == ["dev", "2", "50%", "2", "50%", "0%", "50%", "50%"]
    assert (row(out, "people")[1], row(out, "ALL")[1]) == ("1", "3")
    assert "Not judged, and left out:** hr/empty" in out
    assert "digest gate twice, and left out:** hr/swapped" in out


@pytest.mark.parametrize("by_resume", [False, True])
def test_an_interrupted_batch_repeats_no_work(run, walker, wiki, documents, workspace, by_resume):
    write_pages(documents, {f"more/{n}": f"Document number {n}" for n in range(7)})
    command = ("wiki", "evaluate", documents, "--wiki", wiki, "--proposal", "/people/")
    walker.crash_at = lambda body, path: body.endswith("6") and path == "/engineering/"
    with pytest.raises(SystemError):
        run(*command)
    walker.crash_at = None
    visits._visits.clear()  # as in a new process
    code, out, _ = run("resume") if by_resume else run(*command)
    assert (code, row(out, "ALL")[1]) == (0, "10")
    assert len(walker.asked) == len(set(walker.asked)) == 30
    assert list(workspace.glob(".goalgraph/wiki-batches/*")) == []


def test_after_a_failure_only_the_failed_are_tried_again(run, walker, growi, wiki, documents):
    command = ("wiki", "evaluate", documents, "--wiki", wiki, "--growi-url", growi.url, "--json")
    growi.mishaps = [(500, "Oops")]
    assert run(*command)[0] == 1
    code, out, _ = run(*command)
    assert (code, json.loads(out.splitlines()[-1])["totals"]["rows"][-1]["documents"]) == (0, 3)
    assert len(growi.asked("/ai-tools/suggest-path")) == 4


def test_a_batch_gives_up_on_a_bad_token(run, walker, growi, documents, monkeypatch):
    write_pages(documents, {f"more/{n}": "Some text" for n in range(30)})
    monkeypatch.setenv("GROWI_ACCESS_TOKEN", "wrong")
    code, _, err = run("wiki", "evaluate", documents, "--wiki", growi.url)
    assert (code, "refused the token" in err) == (1, True)
    assert len(growi.requests) < 10


def test_the_scripts_exit_as_growis_do(run, documents, tmp_path):
    def code(*arguments, given):
        (file := tmp_path / "input.json").write_text(given)
        return run("wiki", *arguments, file)[0]

    reconcile = ("reconcile", f"--bodies-dir={documents / 'dev'}")
    swapped = json.dumps([{"id": "dunning", "key_terms": ["invoice", "password"]}])
    assert code(*reconcile, given=swapped) == 1
    assert code(*reconcile, "--threshold", "0.5", given=swapped) == 0
    assert [code(*reconcile, given=text) for text in ("[]", "{", '[{"id": 7}]')] == [0, 1, 1]
    assert code("reconcile", given="[]") == code(*reconcile, "--threshold=nan", given="[]") == 2
    assert [code("aggregate", given=text) for text in ("[]", "{}", "[{}]")] == [0, 1, 1]
    assert b"ALL" in cli("wiki", "aggregate", stdin=b"[]").stdout


def test_a_wrap_up_is_filed_on_request_and_overwrites_nothing(run, started, wiki, tmp_path):
    started.read()
    started.judge.filing = Walker().filing
    assert run("wrap-up", "--file-to", tmp_path / "absent")[0] == 1
    assert started.json()["status"] == "active"

    folder = write_pages(wiki / "engineering/login", {"Choose-an-e-bike": "Theirs"})
    page = folder / "choose-an-e-bike-2.md"
    command = ("wrap-up", "--goal", "choose-an-e-bike", "--file-to", wiki)
    assert "Not filed" in run(*command, stdin="n\n")[1]
    assert not page.exists()
    assert "Filed as" in run(*command, stdin="y\n")[1]
    assert page.read_text("utf-8").startswith("# choose an e-bike\n")
    assert "already filed" in run(*command, "--yes")[1]
    assert (folder / "Choose-an-e-bike.md").read_text() == "Theirs"
    assert len(list(folder.glob("?hoose*"))) == 2


def test_namesakes_get_their_own_labels_and_proposals(run, walker, wiki, tmp_path):
    write_pages(tmp_path, {"dev/notes": DUNNING, "hr/notes": PARENTAL_LEAVE})
    (tmp_path / "hr/notes.mdx").write_text(TWO_FACTOR)
    listed = {"dev/notes": ["/a/"], "hr/notes.md": ["/b/"], "hr/notes.mdx": ["/c/"]}
    (proposals := tmp_path / "proposals.json").write_text(json.dumps(listed))
    given = (tmp_path / "dev/notes.md", tmp_path / "hr", "--proposals", proposals)
    out = run("wiki", "evaluate", *given, "--wiki", wiki, "--json")[1]
    replies = map(json.loads, out.splitlines()[:-1])
    assert {r["label"]: [c["path"] for c in r["candidates"]] for r in replies} == listed


def test_a_batch_refuses_a_missing_wiki_once(run, walker, documents, tmp_path):
    code, out, err = run("wiki", "evaluate", documents, "--wiki", tmp_path / "absent")
    assert (code, out, err.count("Error")) == (1, "", 1)


def test_an_empty_bodies_dir_is_a_bad_argument(run):
    assert run("wiki", "reconcile", "--bodies-dir=", "digests.json")[0] == 2
