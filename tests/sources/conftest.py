import pytest

from goalgraph.sources import ocr
from goalgraph.sources.listing import list_sources
from goalgraph.sources.reader import Reader


@pytest.fixture
def read(tmp_path):
    def read(data, name="page.html"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        (source,) = list_sources([str(tmp_path / name)], None)
        return Reader().read(source)

    return read


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
