"""Builds an int8 ONNX graph from a BERT model's safetensors, with no PyTorch."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open

from goalgraph.judges.local.models.files import ModelFiles

FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of 8-bit products in 16 bits, which full-range weights overflow.
MATRIX_RANGE = 63


def convert(files: ModelFiles, builder: type["GraphBuilder"]) -> bytes:
    """A graph from word vectors to each token's state, or, for a classifier, to its logit."""
    config = json.loads(files.config.read_bytes())
    try:
        with safe_open(files.weights, framework="numpy") as weights:
            return builder(config, weights).build()
    except (SafetensorError, KeyError) as error:
        raise ValueError(f"not the weights of a BERT model: {error}") from error


def _quantise(matrix: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    scale = np.maximum(np.abs(matrix).max(axis=0), 1e-8) / MATRIX_RANGE
    return np.rint(matrix / scale).astype(np.int8), scale.astype(np.float32)


class GraphBuilder:
    def __init__(self, config: dict[str, Any], weights: Any) -> None:
        self.config = config
        self.weights = weights
        self.classifies = "classifier.weight" in set(weights.keys())
        self.prefix = "bert." if self.classifies else ""
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def build(self) -> bytes:
        state = self.embeddings()
        for layer in range(self.config["num_hidden_layers"]):
            state = self.layer(state, f"encoder.layer.{layer}")
        output = self.classifier(state) if self.classifies else state
        width = self.config["hidden_size"]
        graph = helper.make_graph(
            self.nodes,
            "bert",
            [
                helper.make_tensor_value_info(
                    "words", TensorProto.FLOAT, ["batch", "tokens", width]
                ),
                helper.make_tensor_value_info("types", TensorProto.INT32, ["batch", "tokens"]),
                helper.make_tensor_value_info("positions", TensorProto.INT32, ["tokens"]),
                helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]),
            ],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def embeddings(self) -> str:
        position = self.node(
            "Gather", self.copied("embeddings.position_embeddings.weight"), "positions"
        )
        kind = self.node("Gather", self.copied("embeddings.token_type_embeddings.weight"), "types")
        return self.add_and_norm(self.node("Add", "words", position), kind, "embeddings.LayerNorm")

    def layer(self, state: str, name: str) -> str:
        parts = ("query", "key", "value")
        attended = self.node(
            "MultiHeadAttention",
            *(self.dense(state, f"{name}.attention.self.{part}") for part in parts),
            "",
            "lengths",
            domain=FUSED,
            num_heads=self.config["num_attention_heads"],
        )
        mixed = self.dense(attended, f"{name}.attention.output.dense")
        state = self.add_and_norm(mixed, state, f"{name}.attention.output.LayerNorm")
        wide = self.node("Gelu", self.dense(state, f"{name}.intermediate.dense"), domain=FUSED)
        narrow = self.dense(wide, f"{name}.output.dense")
        return self.add_and_norm(narrow, state, f"{name}.output.LayerNorm")

    def classifier(self, state: str) -> str:
        first_token = self.node("Gather", state, self.constant(np.array(0)), axis=1)
        pooled = self.node("Tanh", self.dense(first_token, "pooler.dense"))
        weight, bias = (self.weights.get_tensor(f"classifier.{p}") for p in ("weight", "bias"))
        return self.node("Gemm", pooled, self.constant(weight), self.constant(bias), transB=1)

    def dense(self, state: str, name: str) -> str:
        matrix = self.weights.get_tensor(f"{self.prefix}{name}.weight").T
        weight, scale = _quantise(matrix)
        operands = (self.constant(weight), self.constant(scale), "", self.copied(f"{name}.bias"))
        return self.node("DynamicQuantizeMatMul", state, *operands, domain=FUSED)

    def add_and_norm(self, state: str, skipped: str, name: str) -> str:
        return self.node(
            "SkipLayerNormalization",
            state,
            skipped,
            self.copied(f"{name}.weight"),
            self.copied(f"{name}.bias"),
            domain=FUSED,
            epsilon=self.config["layer_norm_eps"],
        )

    def copied(self, name: str) -> str:
        return self.constant(self.weights.get_tensor(self.prefix + name))

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name
