"""The folders and wikis that a server's owner lets its callers name."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from goalgraph.domain.errors import ForbiddenError, InvalidInputError
from goalgraph.domain.filing.requests import check_url, is_url
from goalgraph.domain.urls import without_credentials


@dataclass(frozen=True)
class Allowed:
    folders: tuple[Path, ...] = ()
    """Real paths. Each allows what lies below it."""
    wikis: tuple[str, ...] = ()
    """Compared whole and as text, since GROWI's token is sent to whatever passes."""

    @classmethod
    def of(cls, places: Iterable[str], given_by: str = "--allow") -> Self:
        folders, wikis = [], []
        for place in places:
            try:
                if is_url(place):
                    wikis.append(_wiki_key(check_url(place)))
                elif place.strip() and (folder := _real_path(place)).is_dir():
                    folders.append(folder)
                else:
                    raise ValueError("should be a folder, or a wiki's http or https address")
            except (OSError, ValueError) as error:
                shown = without_credentials(place)
                raise InvalidInputError(f"{given_by} {shown!r}: {error}.") from error
        return cls(tuple(folders), tuple(wikis))

    def __or__(self, other: "Allowed") -> "Allowed":
        return Allowed(self.folders + other.folders, self.wikis + other.wikis)

    def check_folder(self, field: str, folder: str) -> None:
        """A file counts too."""
        if "\0" in folder or not any(map(_real_path(folder).is_relative_to, self.folders)):
            raise _refusal(field, "folder")

    def check_wiki(self, field: str, wiki: str | None) -> None:
        if wiki is None:
            return
        if not is_url(wiki):
            self.check_folder(field, wiki)
        elif _wiki_key(wiki) not in self.wikis:
            raise _refusal(field, "address")


def _real_path(folder: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(folder)))  # noqa: PTH111 (never raises)


def _wiki_key(url: str) -> str:
    return url.lower().rstrip("/")


def _refusal(field: str, noun: str) -> ForbiddenError:
    return ForbiddenError(
        f"input.{field}: this server may not reach that {noun}. Its owner can allow it, by "
        f"listing it in GOALGRAPH_ALLOW or starting goalgraph with --allow {noun.upper()}."
    )
