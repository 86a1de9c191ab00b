"""Runs a converted BERT model, as an embedder or as a reranker."""

import hashlib
import json
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from goalgraph.domain.errors import ModelError
from goalgraph.judges.local.models.files import ModelFiles
from goalgraph.judges.local.models.word_table import WordTable
from goalgraph.storage.files import write_atomically

Vectors = NDArray[np.float32]

CONVERSION_VERSION = 2
"""Raise it when conversion.py changes, so that cached graphs are built again."""
MAX_TOKENS = 256
MAX_CHARS = MAX_TOKENS * 10
TOKENS_PER_BATCH = 512
RECENT_TEXTS = 2_000

logger = logging.getLogger(__name__)


def unit(vectors: NDArray[Any], floor: float = 1e-6) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, floor), np.float32)


@dataclass(frozen=True, eq=False)
class Bert:
    tokenizer: CompiledTokenizer
    session: Any
    word_table: WordTable
    recent: dict[str, Vectors] = field(default_factory=dict)
    """Scores and claims ask for many of the same sentences, one after the other."""

    @classmethod
    def load(cls, files: ModelFiles, cache_dir: Path) -> Self:
        try:
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
            tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
            tokenizer.padding = None
            session = _open_session(files, cache_dir)
            return cls(tokenizer.compile(), session, WordTable.within(files.weights))
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The model {files.name} cannot be loaded ({error}). "
                f"Delete {files.weights.parent} and fetch it again."
            ) from error

    def run(self, inputs: list[Any]) -> Iterator[tuple[int, Vectors, int]]:
        """Yield each input's place, its output and its token count. Like lengths run together."""
        encodings = self.tokenizer.encode_batch(inputs, encode_special_tokens=True)
        waiting = sorted(range(len(inputs)), key=lambda place: -len(encodings[place]))
        while waiting:
            width = len(encodings[waiting[0]])
            size = TOKENS_PER_BATCH // width
            batch, waiting = waiting[:size], waiting[size:]
            lengths = np.array([len(encodings[place]) for place in batch], np.int32)
            ids, types = np.zeros((2, len(batch), width), np.int32)
            for row, place in enumerate(batch):
                ids[row, : lengths[row]] = encodings[place].ids
                types[row, : lengths[row]] = encodings[place].type_ids
            positions = np.arange(width, dtype=np.int32)
            words = self.word_table.rows(ids)
            feed = {"words": words, "types": types, "positions": positions, "lengths": lengths}
            yield from zip(batch, self.session.run(None, feed)[0], lengths, strict=True)


@dataclass(frozen=True)
class Embedder:
    bert: Bert
    version: str
    """Vectors that are stored hold for this version only."""

    @property
    def width(self) -> int:
        return self.bert.word_table.width

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, so that a dot product is a cosine."""
        recent = self.bert.recent
        known = {text: recent.get(text) for text in texts}
        new = [text for text, vector in known.items() if vector is None]
        if len(recent) > RECENT_TEXTS:
            recent.clear()
        for place, states, length in self.bert.run([text[:MAX_CHARS] for text in new]):
            known[new[place]] = recent[new[place]] = unit(states[:length].mean(axis=0))
        return np.array([known[text] for text in texts], np.float32).reshape(-1, self.width)

    def embed_tokens(self, texts: Sequence[str]) -> list[Vectors]:
        """Each text's tokens in context, end marks included. Their mean is the text's direction."""
        found = self.bert.run([text[:MAX_CHARS] for text in texts])
        by_place = {place: states[:length] for place, states, length in found}
        return [by_place[place] for place in range(len(texts))]

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Without end marks, and without running the model."""
        cut = [text[:MAX_CHARS] for text in texts]
        encodings = self.bert.tokenizer.encode_batch(cut, encode_special_tokens=True)
        return [encoding.ids[1:-1] for encoding in encodings]

    def word_vectors(self, ids: Sequence[int]) -> Vectors:
        """A unit vector for each token, out of context."""
        return unit(self.bert.word_table.rows(np.array(ids, np.int32)))


@dataclass(frozen=True)
class Reranker:
    bert: Bert

    def score(self, query: str, passages: Sequence[str]) -> Vectors:
        """How well each passage answers the query: a logit, from about -11 to 11."""
        return self.score_pairs([(query, passage) for passage in passages])

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        logits = np.empty(len(pairs), np.float32)
        cut = [(query[:MAX_CHARS], passage[:MAX_CHARS]) for query, passage in pairs]
        for place, logit, _ in self.bert.run(cut):
            logits[place] = logit[0]
        return logits


def _open_session(files: ModelFiles, cache_dir: Path) -> Any:
    # onnxruntime reports usage to its makers unless this is set before it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Spinning threads starve the other models, and other processes, on a small machine.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")

    def session(model: str | bytes) -> Any:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    cached = _cached_graph_path(files, cache_dir)
    if cached.is_file():
        try:
            return session(str(cached))
        except (Fail, InvalidArgument, InvalidProtobuf):
            logger.info("%s is damaged; converting the model again.", cached)
    return session(_convert_and_cache(files, cached))


def _cached_graph_path(files: ModelFiles, cache_dir: Path) -> Path:
    weights = files.weights.stat()
    identity = f"{CONVERSION_VERSION} {weights.st_size} {weights.st_mtime_ns}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    return cache_dir / f"{files.name.rpartition('/')[2]}-{digest}.onnx"


def _convert_and_cache(files: ModelFiles, cached: Path) -> bytes:
    from goalgraph.judges.local.models.conversion import GraphBuilder, convert
    from goalgraph.judges.local.models.deberta import DebertaBuilder
    from goalgraph.judges.local.models.roberta import RobertaBuilder

    builders = {
        "deberta-v2": DebertaBuilder,
        "roberta": RobertaBuilder,
        "xlm-roberta": RobertaBuilder,
    }
    kind = json.loads(files.config.read_bytes()).get("model_type")
    graph = convert(files, builders.get(kind, GraphBuilder))
    try:
        write_atomically(cached, graph)
    except OSError as error:
        logger.warning("Cannot keep %s, so each start converts the model again: %s", cached, error)
    return graph
