"""Reading and writing single files, so that a crash leaves the old one or the new one."""

import json
import os
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import from_json, to_json

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import CorruptWorkspaceError, describe_faults
from goalgraph.domain.goals.slugs import numbered
from goalgraph.domain.json_values import parse_json, plain_json

RESTORE = "restore a copy"
SHARING_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 2) if sys.platform == "win32" else ()
"""Windows denies a rename while a reader has the file open, and a read during the rename."""

Result = TypeVar("Result")
Model = TypeVar("Model", bound=BaseModel)


def read_model(path: Path, model: type[Model], remedy: str = RESTORE) -> Model | None:
    """The file's contents, or None if there is no such file."""
    data = read_bytes(path, remedy)
    return None if data is None else parse_model(data, path, model, remedy)


def read_bytes(path: Path, remedy: str) -> bytes | None:
    try:
        return _once_free(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, cause_of(error), remedy) from error


def parse_model(data: bytes, path: Path, model: type[Model], remedy: str) -> Model:
    try:
        text = data.decode(unicode_encoding(data))
        with suppress(ValidationError):
            return model.model_validate_json(text)
        # The fast parser above refuses half an emoji, which other clients do write.
        return model.model_validate(parse_json(text))
    except ValidationError as error:
        raise unreadable(path, describe_faults(error), remedy) from error
    except ValueError as error:
        raise unreadable(path, str(error), remedy) from error


def read_object(path: Path) -> dict[str, Any] | None:
    document = read_model(path, RootModel[dict[str, Any]])
    return document.root if document else None


def read_beginning(path: Path, most_bytes: int = -1) -> dict[str, Any]:
    """What a JSON object holds before its first fault, or before `most_bytes`."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        data = file.read(most_bytes)
        text = _decodable_part(data)
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            value = from_json(text[: error.pos], allow_partial=True)
        if isinstance(value, dict):
            return dict(plain_json(value))
    return {}


def _decodable_part(data: bytes) -> str:
    encoding = unicode_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        return data[: error.start].decode(encoding, "ignore")


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def unreadable(path: Path, cause: str, remedy: str = RESTORE) -> CorruptWorkspaceError:
    return CorruptWorkspaceError(
        f"{path} cannot be read ({cause}). It was left untouched: mend it, or {remedy}."
    )


def json_bytes(value: Any) -> bytes:
    return to_json(value, indent=2, inf_nan_mode="null") + b"\n"


def keep_damaged(path: Path) -> Path:
    """Copy a file that is about to be rebuilt, beside any earlier such copy."""
    data = path.read_bytes()
    copies = map(path.with_name, numbered(f"{path.name}.damaged"))
    copy = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == data)
    write_atomically(copy, data, like=path)
    return copy


def write_atomically(
    path: Path, data: bytes, like: Path | None = None, *, private: bool = False
) -> None:
    """A `private` file is at no moment readable by anyone but its owner."""
    _make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        mode = 0o600 if private else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private:
                with suppress(OSError):  # a file that its owner made private stays so
                    draft.chmod((like or path).stat().st_mode)
            file.write(data)
            file.flush()
            sync(file.fileno())
        _once_free(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def sync(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _once_free(use_file: Callable[[], Result]) -> Result:
    for wait in SHARING_WAITS:
        with suppress(PermissionError):
            return use_file()
        time.sleep(wait)
    return use_file()


def remove_drafts(*folders: Path) -> None:
    """Clear away what a killed writer left. Hold the lock that writers of these folders take."""
    for folder in folders:
        with suppress(OSError):
            for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
                draft.unlink()


def _make_folder(folder: Path) -> None:
    """A synced file is lost all the same if the entry for its folder is."""
    if folder.is_dir():
        return
    missing = list(takewhile(lambda path: not path.exists(), (folder, *folder.parents)))
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        _sync_folder(made.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows and some network file systems cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
