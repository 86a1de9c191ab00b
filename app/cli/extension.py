"""`goalgraph extension`: writes the browser extension to a folder."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from goalgraph.domain.errors import InvalidInputError

FolderArgument = Annotated[Path, typer.Argument(help="A new folder, or an earlier copy to update.")]


def extension(folder: FolderArgument) -> None:
    """Write the browser extension to a folder, to load in Chromium or Firefox."""
    shipped = Path(str(files("goalgraph.extension").joinpath("manifest.json"))).parent
    folder = folder.expanduser().resolve()
    try:
        if folder.exists() and any(folder.iterdir()) and not _is_a_copy(folder):
            raise InvalidInputError(f"{folder} holds other files. Name a new or empty folder.")
        if folder != shipped.resolve():
            # The contents alone: an installed package may be read-only.
            shutil.copytree(shipped, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    except OSError as error:
        raise InvalidInputError(f"Could not write {folder}: {error.strerror or error}.") from error
    typer.echo(
        f"Wrote the extension to {folder}\n"
        "Chromium: at chrome://extensions, turn on Developer mode and choose Load unpacked.\n"
        "Firefox: at about:debugging, choose Load Temporary Add-on and pick manifest.json."
    )


def _is_a_copy(folder: Path) -> bool:
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    return isinstance(manifest, dict) and manifest.get("name") == "goalgraph"
