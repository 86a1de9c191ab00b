"""The token that every request must bear, and the codes that let a new browser tab fetch it."""

import os
import re
import secrets
import stat
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from goalgraph.domain.errors import CorruptWorkspaceError, InvalidInputError
from goalgraph.domain.settings import Settings
from goalgraph.storage.files import cause_of, write_atomically
from goalgraph.storage.locks import file_lock
from goalgraph.storage.workspace import Workspace

CODE_SECONDS = 120
OWNER_ONLY = 0o600

_FITS_A_HEADER = re.compile(r"[!-~]+")


@dataclass
class Credentials:
    token: str = field(repr=False)
    file: Path | None = None
    """Where the token is kept, unless it was set."""
    _codes: dict[str, float] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        if settings.token is None:
            file = Workspace.of(settings).private_file("token")
            return cls(_kept_token(file), file)
        if not _FITS_A_HEADER.fullmatch(settings.token):
            raise InvalidInputError(
                "GOALGRAPH_TOKEN: should be ASCII with no spaces. Correct it, or unset it."
            )
        return cls(settings.token)

    def accepts(self, authorization: str) -> bool:
        scheme, _, given = authorization.partition(" ")
        is_ours = secrets.compare_digest(given.strip().encode(), self.token.encode())
        return is_ours and scheme.lower() == "bearer"

    def new_code(self) -> str:
        """Stands in for the token in a browser's command line, which other users can read."""
        code = secrets.token_urlsafe(32)
        self._codes[code] = time.monotonic() + CODE_SECONDS
        return code

    def redeem(self, code: str) -> bool:
        return self._codes.pop(code, 0.0) > time.monotonic()


def _kept_token(file: Path) -> str:
    try:
        if token := _read(file):  # needs no lock, which a read-only workspace cannot give
            return token
        with file_lock(file.with_name("token.lock")):
            return _read(file) or _make(file)
    except OSError as error:
        raise CorruptWorkspaceError(
            f"Cannot keep a token in {file}: {cause_of(error)}. Mend that, or set GOALGRAPH_TOKEN."
        ) from error


def _read(file: Path) -> str | None:
    with suppress(FileNotFoundError, UnicodeError):
        token = file.read_text("utf-8-sig").strip()
        if stat.S_IMODE(file.stat().st_mode) & ~OWNER_ONLY:
            file.chmod(OWNER_ONLY)
        return token if _FITS_A_HEADER.fullmatch(token) else None
    return None


def _make(file: Path) -> str:
    # People keep their workspace in git.
    if not (ignored := file.with_name(".gitignore")).exists():
        write_atomically(ignored, b"*\n")
    token = secrets.token_urlsafe(32)
    file.unlink(missing_ok=True)
    with open(file, "x", opener=lambda path, flags: os.open(path, flags, OWNER_ONLY)) as stream:
        stream.write(f"{token}\n")
    return token
