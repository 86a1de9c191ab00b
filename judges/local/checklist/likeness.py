"""Compares a user's words with the library's phrases by meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from goalgraph.judges.local.models import Models, Vectors


@dataclass(frozen=True)
class Likeness:
    models: Models
    english: bool

    def of(self, texts: Sequence[str], phrases: Sequence[str]) -> list[float]:
        """Each phrase's mean cosine with the texts."""
        if not phrases:
            return []
        asked = self.models.embedder(english=self.english).embed(texts).mean(axis=0)
        return [float(_vector(phrase, self) @ asked) for phrase in phrases]


@cache
def _vector(phrase: str, likeness: Likeness) -> Vectors:
    """Embedded alone: in a batch, a quantised model's result would depend on earlier goals."""
    vector: Vectors = likeness.models.embedder(english=likeness.english).embed([phrase])[0]
    return vector
