"""The last draft of a goal's wrap-up that a model wrote. Losing it costs one more call."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from goalgraph.domain.errors import CorruptWorkspaceError
from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.token_use import TokenUse
from goalgraph.storage import files
from goalgraph.storage.workspace import Workspace


class Draft(BaseModel):
    wrap_up: WrapUp
    warnings: list[str]
    judge: str
    token_use: TokenUse | None


class _Kept(BaseModel):
    basis: str
    draft: Draft


@dataclass(frozen=True)
class Drafts:
    workspace: Workspace
    slug: str

    @property
    def path(self) -> Path:
        return self.workspace.private_file("drafts") / f"{_digest(self.slug)}.json"

    def keep(self, basis: str, draft: Draft) -> None:
        """`basis` is whatever the draft was made from."""
        with suppress(OSError):
            files.write_atomically(
                self.path, files.json_bytes(_Kept(basis=_digest(basis), draft=draft))
            )

    def recall(self, basis: str) -> Draft | None:
        with suppress(CorruptWorkspaceError):
            if (kept := files.read_model(self.path, _Kept)) and kept.basis == _digest(basis):
                return kept.draft
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
