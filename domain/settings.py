"""Everything that the environment decides."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Settings:
    workspace: Path
    model_dir: Path | None
    """A folder of local models. With one, nothing is downloaded."""
    cache_dir: Path
    """Where local models are kept once converted for onnxruntime."""

    @classmethod
    def from_environment(cls) -> Self:
        cache_home = _path("XDG_CACHE_HOME") or Path.home() / ".cache"
        return cls(
            workspace=_path("GOALGRAPH_WORKSPACE") or Path.home() / ".openclaw" / "workspace",
            model_dir=_path("GOALGRAPH_MODEL_DIR"),
            cache_dir=cache_home / "goalgraph",
        )


def _path(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(value).expanduser() if value else None
