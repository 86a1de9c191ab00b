"""Small pretrained models on onnxruntime: finding their files, converting and running them."""

from goalgraph.judges.local.models.catalog import Models
from goalgraph.judges.local.models.runtime import Embedder, Reranker, Vectors, unit

__all__ = ["Embedder", "Models", "Reranker", "Vectors", "unit"]
