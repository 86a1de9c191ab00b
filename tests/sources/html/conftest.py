import pytest

from goalgraph.sources.document import Content
from goalgraph.sources.html import read_html

PROSE = "".join(
    f"<p>On ride {n} the battery lasted {n}1 km over wet hills, and the motor stayed quiet even "
    "on the steepest part of the climb.</p>"
    for n in range(1, 5)
)


@pytest.fixture
def read():
    """Reads markup as a saved file, or as what an address answered."""

    def read(markup, fetched_from=None):
        url, status = (fetched_from, 200) if fetched_from else ("file:///page.html", None)
        return read_html(markup, Content(b"", "The page", url, status=status))

    return read


@pytest.fixture
def article(read):
    """Reads markup as the end of an article."""

    def article(end="", head="", **origin):
        start = f"<html><head><title>Fjord</title>{head}</head><body>"
        return read(f"{start}<main><article><h1>Fjord</h1>{PROSE}{end}</article></main>", **origin)

    return article
