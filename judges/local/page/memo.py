"""Keeps a page's sentence vectors, so that a new criterion is scored without reading it again."""

import hashlib
from collections.abc import MutableMapping, Sequence

import numpy as np

from goalgraph.judges.local.models import Embedder, Vectors, unit

Memo = MutableMapping[str, bytes]
"""One page's. Losing it costs only time."""

DIGEST_BYTES = 8


def embed_once(texts: Sequence[str], embedder: Embedder, memo: Memo) -> Vectors:
    """Fresh vectors are rounded like stored ones, so that both give the same scores."""
    key = f"sentences {embedder.version}"
    stored, size = memo.get(key, b""), DIGEST_BYTES + embedder.width
    records = (stored[at : at + size] for at in range(0, len(stored), size))
    known = {record[:DIGEST_BYTES]: record[DIGEST_BYTES:] for record in records}
    if missing := [text for text in dict.fromkeys(texts) if _digest(text) not in known]:
        for text, vector in zip(missing, embedder.embed(missing), strict=True):
            rounded = np.rint(vector * (127 / np.abs(vector).max()))
            known[_digest(text)] = rounded.astype(np.int8).tobytes()
        memo[key] = b"".join(digest + vector for digest, vector in known.items())
    rows = np.frombuffer(b"".join(known[_digest(text)] for text in texts), np.int8)
    return unit(rows.reshape(len(texts), -1).astype(np.float32))


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=DIGEST_BYTES).digest()
