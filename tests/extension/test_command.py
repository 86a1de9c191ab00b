import pytest

from goalgraph.cli.extension import extension
from goalgraph.domain.errors import InvalidInputError
from support import ROOT


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_it_writes_the_whole_extension_and_updates_its_own_copy(tmp_path):
    folder = tmp_path / "new/extension"
    extension(folder)
    (folder / "worker/main.js").write_text("outdated")
    extension(folder)
    assert contents(folder) == contents(ROOT / "extension")


def test_it_overwrites_nothing_else(tmp_path):
    manifest = tmp_path / "manifest.json"
    manifest.write_text('{"name": "another"}')
    with pytest.raises(InvalidInputError, match="holds other files"):
        extension(tmp_path)
    with pytest.raises(InvalidInputError, match="Could not write"):
        extension(manifest)
    assert manifest.read_text() == '{"name": "another"}'
