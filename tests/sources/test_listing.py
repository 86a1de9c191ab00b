import io
from pathlib import Path

import pytest

from goalgraph.sources.listing import list_sources

A, B = "https://example.org/a?x=1&copy=2", "http://example.org/b"


def listed(*given, stdin=b""):
    return list_sources(map(str, given), lambda: io.BytesIO(stdin))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("urls.txt", f"{A}\r\n\r\n# later\r\n  {B}  "),
        ("urls", f"My reading list\n{A} | A title\n<{B}>\n"),
        ("urls.md", f"# Bikes\n- [A review]({A})\n2. {B}\n"),
        ("urls.csv", f'title;url\n"A; a";{A}\nB;{B}\n;\n'),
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


def test_a_folder_is_read_in_order_without_what_a_browser_saved_beside_a_page(tmp_path):
    for name in ["10.md", "2.HTML", "2_files/ad.html", ".git/a.txt", "sub/a.pdf", "photo.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text")
    assert [Path(source.name).name for source in listed(tmp_path)] == ["2.HTML", "10.md", "a.pdf"]


def test_what_cannot_be_listed_keeps_its_place(tmp_path):
    sources = listed(tmp_path, A, tmp_path / "missing.md", "ftp://u:pw@example.org/", "x" * 999)
    assert [source.kind for source in sources] == ["fault", "url", "fault", "fault", "fault"]
    assert "pw" not in repr(sources[3])
