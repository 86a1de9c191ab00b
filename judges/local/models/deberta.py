"""Builds an int8 ONNX graph from a DeBERTa-v3 inference model, whose top layers run on request."""

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

from goalgraph.judges.local.models.conversion import FUSED, GraphBuilder

SHALLOW_LAYERS = 8
"""Tone is clearest here. The layers above turn to inference, and forget it."""


class DebertaBuilder(GraphBuilder):
    def build(self) -> bytes:
        self.prefix = "deberta."
        width, depth = self.config["hidden_size"], self.config["num_hidden_layers"]
        scale, shift = (self.copied(f"embeddings.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        shallow = self.node("LayerNormalization", "words", scale, shift, epsilon=epsilon)
        for layer in range(SHALLOW_LAYERS):
            shallow = self.layer(shallow, f"encoder.layer.{layer}")
        trunk, deep = len(self.nodes), shallow
        for layer in range(SHALLOW_LAYERS, depth):
            deep = self.layer(deep, f"encoder.layer.{layer}")
        same = self.node("Identity", shallow)
        tensor = helper.make_tensor_value_info
        branches = {
            name: helper.make_graph(nodes, name, [], [tensor(output, TensorProto.FLOAT, None)])
            for name, nodes, output in (
                ("then_branch", self.nodes[trunk:-1], deep),
                ("else_branch", self.nodes[-1:], same),
            )
        }
        self.nodes[trunk:] = [helper.make_node("If", ["deep"], ["top"], **branches)]
        self.prefix = ""
        inputs = [
            tensor("words", TensorProto.FLOAT, ["batch", "tokens", width]),
            tensor("lengths", TensorProto.INT32, ["batch"]),
            tensor("distances", TensorProto.INT32, ["distances"]),
            tensor("distance_of", TensorProto.INT32, ["batch", "heads", "tokens", "tokens"]),
            tensor("deep", TensorProto.BOOL, []),
        ]
        outputs = [
            tensor(o, TensorProto.FLOAT, None) for o in (shallow, "top", self.classifier("top"))
        ]
        graph = helper.make_graph(self.nodes, "deberta", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def layer(self, state: str, name: str) -> str:
        heads = self.config["num_attention_heads"]
        scale = (3 * self.config["hidden_size"] / heads) ** -0.5
        query, key, value = (f"{name}.attention.self.{p}_proj" for p in ("query", "key", "value"))
        queries, keys, values = (self.dense(state, part) for part in (query, key, value))
        # Each word also attends to how far away another is, in both directions.
        outward = self._by_distance(queries, self._distance_table(key) * scale)
        inward = self._by_distance(keys, self._distance_table(query)[..., ::-1] * scale)
        bias = self.node("Add", outward, self.node("Transpose", inward, perm=[0, 1, 3, 2]))
        operands = (queries, keys, values, "", "lengths", bias)
        attended = self.node(
            "MultiHeadAttention", *operands, domain=FUSED, num_heads=heads, scale=scale
        )
        mixed = self.dense(attended, f"{name}.attention.output.dense")
        state = self.add_and_norm(mixed, state, f"{name}.attention.output.LayerNorm")
        wide = self.node("Gelu", self.dense(state, f"{name}.intermediate.dense"), domain=FUSED)
        narrow = self.dense(wide, f"{name}.output.dense")
        return self.add_and_norm(narrow, state, f"{name}.output.LayerNorm")

    def classifier(self, state: str) -> str:
        first_token = self.node("Gather", state, self.constant(np.array(0)), axis=1)
        pooled = self.node("Gelu", self.dense(first_token, "pooler.dense"), domain=FUSED)
        weight, bias = self.copied("classifier.weight"), self.copied("classifier.bias")
        return self.node("Gemm", pooled, weight, bias, transB=1)

    def _by_distance(self, states: str, table: NDArray[np.float32]) -> str:
        shape = self.constant(np.array([0, 0, self.config["num_attention_heads"], -1]))
        by_head = self.node("Transpose", self.node("Reshape", states, shape), perm=[0, 2, 1, 3])
        needed = self.node("Gather", self.constant(table.astype(np.float32)), "distances", axis=2)
        scores = self.node("MatMul", by_head, needed)
        return self.node("GatherElements", scores, "distance_of", axis=3)

    def _distance_table(self, projection: str) -> NDArray[np.float32]:
        """By head, feature and distance, for the near distances that share no bucket."""
        read = self.weights.get_tensor
        middle = self.config["position_buckets"]
        rows = read("deberta.encoder.rel_embeddings.weight")[middle // 2 + 1 : middle * 3 // 2]
        rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
        rows = rows * read("deberta.encoder.LayerNorm.weight") + read(
            "deberta.encoder.LayerNorm.bias"
        )
        rows = rows @ read(f"deberta.{projection}.weight").T + read(f"deberta.{projection}.bias")
        return np.asarray(rows.T.reshape(self.config["num_attention_heads"], -1, len(rows)))
