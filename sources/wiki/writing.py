"""Adds a page to a folder wiki. It never changes one."""

import os
from pathlib import Path

from goalgraph.domain.errors import SourceError
from goalgraph.domain.goals.slugs import numbered, slugify
from goalgraph.sources.wiki.tree import FOLDER_PAGES, markdown_stem


def place_for(directory: Path, title: str, text: str) -> tuple[Path, bool]:
    """A file for the page, and whether that already holds this very text."""
    try:
        entries = list(directory.iterdir()) if directory.exists() else []
        # A page that is named as a folder is, or as its index, would become that folder's page.
        taken = {*FOLDER_PAGES, *((markdown_stem(e.name) or e.name).casefold() for e in entries)}
        for name in numbered(slugify(title)):
            file = directory / f"{name}.md"
            if name.casefold() not in taken:
                break
            if file.is_file() and file.read_bytes() == text.encode():
                return file, True
    except OSError as error:
        raise SourceError(f"{directory} cannot be read: {error.strerror}.") from error
    return file, False


def add_page(file: Path, text: str) -> None:
    try:
        if file.parent.is_symlink():
            raise SourceError(f"{file.parent} is a link, which may lead out of the wiki.")
        file.parent.mkdir(exist_ok=True)
        with file.open("xb") as stream:
            try:
                stream.write(text.encode())
                stream.flush()
                os.fsync(stream.fileno())
            except OSError:
                file.unlink()  # it is ours, and half a page is worse than none
                raise
    except OSError as error:
        raise SourceError(
            f"{file} was not written: {error.strerror}. Mend that, and run the command again."
        ) from error
