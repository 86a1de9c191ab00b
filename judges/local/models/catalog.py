"""Which models the local judge uses. Each is loaded when first needed, once in a process."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from goalgraph.judges.local.models.files import locate
from goalgraph.judges.local.models.marker import Marker
from goalgraph.judges.local.models.reader import Reader
from goalgraph.judges.local.models.runtime import Bert, Embedder, Reranker

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "cross-encoder/nli-deberta-v3-xsmall"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
MARKER = "deepset/tinyroberta-squad2"
REVISIONS = {
    MULTILINGUAL_RERANKER: "1427fd652930e4ba29e8149678df786c240d8825",
    MARKER: "12b287c9df677e28b07f0a023850dba68c997dbf",
    READER: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    RERANKER: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}
"""The fitted weights and the stored vectors hold for these commits only."""

_loading = threading.Lock()


@dataclass(frozen=True)
class Models:
    model_dir: Path | None
    cache_dir: Path

    def embedder(self, *, english: bool) -> Embedder:
        """The English model is a fifth of the other's size, and better at English."""
        name = ENGLISH if english else MULTILINGUAL
        return Embedder(self._bert(name), REVISIONS[name])

    def reranker(self, *, english: bool = True) -> Reranker:
        return Reranker(self._bert(RERANKER if english else MULTILINGUAL_RERANKER))

    def marker(self) -> Marker:
        """For English only."""
        return Marker(self._bert(MARKER))

    def reader(self) -> Reader:
        """For English only."""
        return Reader(self._bert(READER))

    def _bert(self, name: str) -> Bert:
        with _loading:
            return _load(name, self.model_dir, self.cache_dir)


@cache
def _load(name: str, model_dir: Path | None, cache_dir: Path) -> Bert:
    return Bert.load(locate(name, REVISIONS[name], model_dir), cache_dir)
