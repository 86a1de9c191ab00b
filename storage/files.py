"""Reading and writing single files, so that a crash leaves the old one or the new one."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import to_json

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.errors import CorruptWorkspaceError, describe_faults
from goalgraph.domain.json_values import parse_json

Model = TypeVar("Model", bound=BaseModel)


def read_model(path: Path, model: type[Model]) -> Model | None:
    """The file's contents, or None if there is no such file."""
    try:
        data = path.read_bytes()
        text = data.decode(unicode_encoding(data))
        with suppress(ValidationError):
            return model.model_validate_json(text)
        # The fast parser above refuses half an emoji, which other clients do write.
        return model.model_validate(parse_json(text))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValidationError as error:
        raise unreadable(path, describe_faults(error)) from error
    except (OSError, ValueError) as error:
        raise unreadable(path, str(error)) from error


def read_object(path: Path) -> dict[str, Any] | None:
    document = read_model(path, RootModel[dict[str, Any]])
    return document.root if document else None


def unreadable(path: Path, cause: str) -> CorruptWorkspaceError:
    return CorruptWorkspaceError(
        f"{path} cannot be read ({cause}). It was left untouched: mend it, or restore a copy."
    )


def write_json(path: Path, value: Any) -> None:
    write_atomically(path, to_json(value, indent=2, inf_nan_mode="null") + b"\n")


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)  # a file that its owner made private stays so
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows and some network file systems cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
