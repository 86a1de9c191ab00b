"""Which models the local judge uses. Each is loaded when first needed, once in a process."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from goalgraph.judges.local.models.files import locate
from goalgraph.judges.local.models.runtime import Bert, Embedder

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_loading = threading.Lock()


@dataclass(frozen=True)
class Models:
    model_dir: Path | None
    cache_dir: Path

    def embedder(self, *, english: bool) -> Embedder:
        """The English model is a fifth of the other's size, and better at English."""
        return Embedder(self._bert(ENGLISH if english else MULTILINGUAL))

    def _bert(self, name: str) -> Bert:
        with _loading:
            return _load(name, self.model_dir, self.cache_dir)


@cache
def _load(name: str, model_dir: Path | None, cache_dir: Path) -> Bert:
    return Bert.load(locate(name, model_dir), cache_dir)
