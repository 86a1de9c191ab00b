import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from goalgraph.storage import index
from goalgraph.storage.index import search
from goalgraph.storage.workspace import Workspace
from support import SLUG, TEXT, page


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


WRITTEN = [
    ("자전거", "접이식 자전거를 샀습니다."),
    ("จักรยาน", "ฉันซื้อจักรยานไฟฟ้า"),
    ("ລົດຖີບ", "ຂ້ອຍຊື້ລົດຖີບໃໝ່"),
    ("साइकिल", "नई साइकिल अच्छी है"),
    ("دراجة", "اشتريت الدَّرَّاجة أمس"),
    ("אופניים", "קניתי את הָאופניים"),
    ("велосипед", "Купил два велосипеда"),
    ("ποδηλατο", "Το ΠΟΔΉΛΑΤΟ"),
    ("USB", "ＵＳＢ端子つき"),
    ("ガイド", "ｶﾞｲﾄﾞ付き"),
    ("Strasse", "Auf der Straße"),
    ("Gepaeck", "Viel Gepäck"),
    ("lodz", "Made in Łódź"),
    ("office", "At the oﬃce"),
    ("1099", "It is $1,099.00 now"),
    ("2.499", "Nur 2499 €"),
    ("3599", "Soit 3\u202f599 €"),
    ("125000", "₹1,25,000"),
    ("750", "٧٥٠"),
    ("Versicherung", "Die Ver\xadsiche\xad\nrung zahlt"),
    ("handlebar", "A handle\u200bbar"),
    ("wifi", "It has Wi-Fi"),
    ("e-mail", "Send an email"),
    ("625Wh", "With 625 Wh"),
    ("Torq", "The Torq™ motor"),
    ("Fahrrad", "Ein Fahrradschloss"),
]


def test_a_word_is_found_however_it_is_written_and_shown_as_the_page_has_it(started):
    filler = "Nothing to see. " * 300
    for number, (_, text) in enumerate(WRITTEN):
        started.read(page=page(number, f"{filler}{text} {filler}"))
    workspace = Workspace(started.root)
    sessions = list(workspace.survey())
    for number, (query, text) in enumerate(WRITTEN):
        (hit,) = search(workspace, sessions, query, 10)
        assert hit.url == page(number)["url"]
        assert " ".join(text.split()) in hit.text
    for query in ("109", "거전자", "सिकल", "カイト"):
        assert search(workspace, sessions, query, 10) == []


def test_an_index_of_the_first_release_is_migrated(started):
    started.read(page=page(1, f"{TEXT} 자전거를"))
    workspace = Workspace(started.root)
    path = workspace.cache_file(index.INDEX_FILE)
    with closing(sqlite3.connect(path)) as connection:
        db = Database(connection)
        index.migrations.apply(db, stop_before="index_our_own_terms_and_passages")
        db["pages"].insert({"goal_slug": SLUG, "url": page(1)["url"], "text": "자전거를"})
    assert len(search(workspace, list(workspace.survey()), "자전거", 10)) == 1
