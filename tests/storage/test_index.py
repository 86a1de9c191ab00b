import json
import shutil

import pytest

from goalgraph.storage.index import search
from goalgraph.storage.workspace import Workspace
from support import TEXT, page


@pytest.fixture
def find(started):
    started.read(1)
    started.read(page=page(2, f"{TEXT} Wärmepumpe NOT near C++. 炒菜时要控制油温。"))
    workspace = Workspace(started.root)
    return lambda query: [
        (hit.kind, hit.url[-1]) for hit in search(workspace, list(workspace.survey()), query, 10)
    ]


def test_findings_come_before_pages_and_word_forms_match(find):
    assert find("batteries") == [("finding", "1"), ("page", "1"), ("page", "2")]


@pytest.mark.parametrize(
    "query", ["油温", "warmepumpe", "NOT near", '"c++', "near* (not", "not\0near"]
)
def test_a_query_is_text_in_any_script(find, query):
    assert find(query) == [("page", "2")]


@pytest.mark.parametrize(
    "query", ["温油", "battery OR zebra", "title:review", "*", "'; drop table --"]
)
def test_query_syntax_has_no_power(find, query):
    assert find(query) == []


def test_a_snippet_shows_no_heading_marks(started):
    started.read(page=page(1, f"{TEXT}\n\n## Brakes\n\nThey rank #1 in C# forums."))
    workspace = Workspace(started.root)
    (hit,) = search(workspace, list(workspace.survey()), "brakes", 10)
    assert hit.text.endswith("euro. Brakes They rank #1 in C# forums.")


def test_a_deleted_index_is_rebuilt(started, find):
    before = find("battery")
    shutil.rmtree(started.root / ".goalgraph")
    assert find("battery") == before
    shutil.rmtree(started.root / ".goalgraph")
    (started.root / ".goalgraph").write_text("in the way")
    assert find("battery") == before


def test_the_index_follows_an_edit_by_hand(started, find):
    started.path("session.json").write_text(started.text("session.json").replace("lasted", "ran"))
    assert find("ran") == [("finding", "1")]
    assert ("finding", "1") not in find("lasted")


def test_a_page_that_is_read_again_is_found_by_its_new_text(started, find):
    assert find("zebra") == []
    started.path("session.json").write_text(json.dumps(started.json() | {"pages": []}))
    started.read(page=page(1, f"{TEXT} A zebra."))
    edited = started.json()
    edited["pages"][0]["evaluated_at"] = "2099-01-01T00:00:00Z"  # not within the same second
    started.path("session.json").write_text(json.dumps(edited))
    assert find("zebra") == [("page", "1")]
