import pytest

from goalgraph.domain.errors import SourceError
from goalgraph.sources.files import read_page

TEXT = "# Wärmepumpen\n\nDie Größe der Wärmepumpe hängt von der Fläche ab, für die sie heizt.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "a page.md"
    path.write_text(TEXT, encoding=encoding, newline=newline)
    page = read_page(path)
    assert (page.title, page.extracted_text, page.url) == ("Wärmepumpen", TEXT, path.as_uri())


def test_front_matter_gives_the_title_and_is_not_text(tmp_path):
    (tmp_path / "a.md").write_text('---\ntitle: "Range"\ntags: [a]\n---\n\nIt went far.\n')
    page = read_page(tmp_path / "a.md")
    assert (page.title, page.extracted_text) == ("Range", "It went far.\n")


@pytest.mark.parametrize("data", [b" \n", b"\x89PNG\r\n\x1a\n" + bytes(range(256))])
def test_a_file_without_text_is_named(tmp_path, data):
    (tmp_path / "odd.txt").write_bytes(data)
    with pytest.raises(SourceError, match=r"odd\.txt"):
        read_page(tmp_path / "odd.txt")
