import io
import json
import plistlib
from pathlib import Path

import pytest

from goalgraph.sources.listing import list_sources

A, B = "https://example.org/a?x=1&copy=2", "http://example.org/b"


def listed(*given, stdin=b"", take_as=None):
    return list_sources(map(str, given), lambda: io.BytesIO(stdin), take_as)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("urls.txt", f"{A}\r\n\r\n# later\r\n  {B}  "),
        ("urls", f"My reading list\n{A} | A title\n<{B}>\n"),
        ("urls.md", f"# Bikes\n- [A review]({A})\n2. {B}\n"),
        ("urls.csv", f'title;url\n"A; a";{A}\nB;{B}\n;\n'),
        (
            "a.md",
            f"- [A [2026]]({A}) - good, but it costs a lot more than the others.\n- [B]({B}): ok",
        ),
        ("a.txt", f"Review: {A}\nThe shop, with prices - {B}"),
        ("a.txt", f"{A} the long review that Ann sent me last week, worth a look\n{B} (shop)"),
        ("a.txt", f"Bikes\n\nWhich is the best?\n{A}\n\nFjord review | Lab\n{B}\n"),
        ("a.md", f"# Bikes\n\n| Name | Link |\n|---|---|\n| A | [here]({A}) |\n| B | {B} |"),
        ("a.txt", f"{A}, {B}"),
        ("a.txt", f"* Bikes\n- [[{A}][A review]]\n- [[{B}]]"),
        ("a.json", json.dumps({"A review": A, "The shop": B})),
        ("a.html", f'<table><tr><td>A long review<td><a href="{A}">{A}</a><td><a href={B}>{B}</a>'),
        ("a.txt", f"{A.removeprefix('https://')}\n{B}"),
        ("a.csv", f'id,note,url,cover\n1,"see\n{B}/c",{A},{A}.png\n2,,{B},{B}.png'),
        (
            "a.json",
            json.dumps({"children": [{"uri": A, "iconUri": B}, {"children": [{"uri": B}]}]}),
        ),
        ("a.json", json.dumps({"bookmarks": [{"content": {"url": url}} for url in (A, B)]})),
        ("a.jsonl", "\n".join(json.dumps({"url": u, "image": {"url": A}}) for u in (A, B))),
        ("a.html", f'<title>Pocket Export</title><ul><li><a href="{A}">A</a><a href="{B}">B</a>'),
        (
            "bookmarks.html",
            f'<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="{A}" ADD_DATE="1">A</A>'
            f'<DT><A HREF="javascript:x()">X</A><DL><DT><A HREF="{B}">B</A></DL></DL>',
        ),
    ],
)
def test_lists_of_urls(tmp_path, name, text, encoding):
    (tmp_path / name).write_text(text, encoding=encoding)
    assert [(one.kind, one.value) for one in listed(tmp_path / name)] == [("url", A), ("url", B)]


def test_a_list_names_no_local_file():
    sources = listed("-", stdin=f"{A}\nfile:///notes.txt\nhtp:/slip\n{B}".encode())
    assert [source.kind for source in sources] == ["url", "fault", "fault", "url"]


def test_notes_with_a_link_are_a_page():
    (source,) = listed("-", stdin=f"{A}\nThe battery lasted 71 km.".encode())
    assert source.kind == "piped"


@pytest.mark.usefixtures("no_ocr")
def test_a_folder_is_read_in_order_without_what_a_browser_saved_beside_a_page(tmp_path):
    for name in ["10.md", "2.HTML", "2_files/ad.html", ".git/a.txt", "sub/a.pdf", "photo.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text")
    assert [Path(source.name).name for source in listed(tmp_path)] == ["2.HTML", "10.md", "a.pdf"]


def test_what_cannot_be_listed_keeps_its_place(tmp_path):
    sources = listed(tmp_path, A, tmp_path / "missing.md", "ftp://u:pw@example.org/", "x" * 999)
    assert [source.kind for source in sources] == ["fault", "url", "fault", "fault", "fault"]
    assert "pw" not in repr(sources[3])


@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY])
def test_a_webloc(form):
    assert [one.value for one in listed("-", stdin=plistlib.dumps({"URL": A}, fmt=form))] == [A]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\nThe battery lasted 71 km.",
        f'<ul><li><a href="{A}">Uno</a> is best<li><a href="{B}">Duo</a> is loud</ul>',
        f"Uno is best, see {A}\nDuo is loud, according to {B}",
        f"I read {A} and liked it.\nThe shop at {B} is cheaper.",
        f"Model,Price,Weight,Link\nUno,$549,8 kg,{A}\nDuo,$899,13 kg,{B}",
    ],
)
def test_a_page_with_links_offers_them(text):
    (page,) = listed("-", stdin=text.encode())
    assert page.kind == "piped"
    assert "`--as links` to fetch its 2 links" in page.notes[0]
    assert [one.value for one in listed("-", stdin=text.encode(), take_as="links")] == [A, B]


def test_a_list_with_remarks_offers_itself_and_a_bare_one_says_nothing():
    remarks = f"{A} too heavy\n{B} fine".encode()
    assert "`--as page`" in listed("-", stdin=remarks)[0].notes[0]
    assert [one.kind for one in listed("-", stdin=remarks, take_as="page")] == ["piped"]
    assert listed("-", stdin=f"{A}\n{B}".encode())[0].notes == ()


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("example.org/x", "https://example.org/x"),
        ("docs.rs/serde", "https://docs.rs/serde"),
        ("shop.example/a.pdf?b=1", "https://shop.example/a.pdf?b=1"),
        ("example.co.uk", "https://example.co.uk"),
        ("localhost:8000/a", "http://localhost:8000/a"),
        ("notes.md", None),
        ("report.docx", None),
        ("my.notes/missing.txt", None),
    ],
)
def test_an_address_needs_no_scheme_but_a_missing_file_is_no_address(
    tmp_path, monkeypatch, name, url
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.notes").mkdir()
    (source,) = listed(name)
    assert (source.value if source.kind == "url" else None) == url


@pytest.mark.usefixtures("no_ocr")
def test_a_folder_names_what_it_left_unread(tmp_path):
    for name in ["a.docx", "~$a.docx", "Thumbs.db", "b.pages", "c.png"]:
        (tmp_path / name).write_text("Text")
    (source,) = listed(tmp_path)
    assert "left unread 2 items (b.pages, c.png)" in source.notes[0]
    assert "pip install" in source.notes[0]
