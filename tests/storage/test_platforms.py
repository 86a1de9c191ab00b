"""What Windows, macOS and network drives need, simulated."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from goalgraph.domain.goals.slugs import check_slug, slugify
from goalgraph.storage import files
from goalgraph.storage.sqlite_files import use_or_renew


def test_a_rename_waits_for_a_reader_and_then_gives_up(tmp_path, monkeypatch):
    path, denials, rename = tmp_path / "a.json", [2], Path.replace

    def replace(draft, target):
        denials[0] -= 1
        if denials[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files, "SHARING_WAITS", (0, 0))
    files.write_atomically(path, b"1")
    denials[0] = 3
    with pytest.raises(PermissionError):
        files.write_atomically(path, b"2")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"1"]


def test_macos_flushes_the_drive_for_the_file_and_its_folder(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: asked.append(command))
    with monkeypatch.context() as macos:
        macos.setitem(sys.modules, "fcntl", fcntl)
        macos.setattr(sys, "platform", "darwin")
        files.write_atomically(tmp_path / "a.json", b"1")
    assert asked == [51, 51]


@pytest.mark.parametrize(
    ("kind", "mode"), [("ext4", "wal"), ("nfs4", "delete"), ("fuse.sshfs", "delete")]
)
def test_wal_is_kept_off_network_drives(tmp_path, monkeypatch, kind, mode):
    mounts = [("/", "nfs"), (str(tmp_path.resolve()), kind)]
    found = [SimpleNamespace(mountpoint=place, fstype=fstype) for place, fstype in mounts]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: found)
    path, script = tmp_path / "a.db", "PRAGMA journal_mode=WAL; create table if not exists t (a)"
    with closing(sqlite3.connect(path)) as earlier:
        earlier.executescript(script)
    use_or_renew(path, lambda db: db.executescript(script))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("pragma journal_mode").fetchone() == (mode,)


def test_a_new_slug_is_no_windows_device_but_a_stored_one_still_opens():
    texts = ["CON", "nul?", "Com1", "console", "con man"]
    assert [*map(slugify, texts)] == ["con-goal", "nul-goal", "com1-goal", "console", "con-man"]
    assert check_slug("con") == "con"


def test_a_slug_fits_the_locale(monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    assert slugify("Flat in Zürich 東京") == "flat-in-zurich"
    with pytest.raises(ValueError, match="PYTHONUTF8"):
        check_slug("zürich")
