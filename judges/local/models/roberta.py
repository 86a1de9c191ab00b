"""Builds an int8 ONNX graph from a RoBERTa model: a reranker, or one that marks an answer."""

import numpy as np

from goalgraph.judges.local.models.conversion import GraphBuilder


class RobertaBuilder(GraphBuilder):
    def build(self) -> bytes:
        self.prefix, self.classifies = "roberta.", True
        return super().build()

    def embeddings(self) -> str:
        """Positions count from after the padding token's, and there is one type of token."""
        positions, types = (
            self.weights.get_tensor(f"roberta.embeddings.{table}_embeddings.weight")
            for table in ("position", "token_type")
        )
        table = self.constant(positions[self.config["pad_token_id"] + 1 :])
        placed = self.node("Add", "words", self.node("Gather", table, "positions"))
        kind = self.node("Gather", self.constant(np.repeat(types, 2, axis=0)), "types")
        return self.add_and_norm(placed, kind, "embeddings.LayerNorm")

    def classifier(self, state: str) -> str:
        if "qa_outputs.weight" in set(self.weights.keys()):
            return self._head(state, "qa_outputs")
        first_token = self.node("Gather", state, self.constant(np.array(0)), axis=1)
        pooled = self.node("Tanh", self._head(first_token, "classifier.dense"))
        return self._head(pooled, "classifier.out_proj")

    def _head(self, state: str, name: str) -> str:
        weight, bias = (self.weights.get_tensor(f"{name}.{part}") for part in ("weight", "bias"))
        product = self.node("MatMul", state, self.constant(np.ascontiguousarray(weight.T)))
        return self.node("Add", product, self.constant(bias))
