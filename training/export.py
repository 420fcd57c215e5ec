"""Writes the student as an ONNX graph in int8, with its vocabulary, into the package.

python -m training.export [FOLDER]

The graph is built from ONNX Runtime's fused operators, so that loading it needs no optimisation.
"""

from __future__ import annotations

import hashlib
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import load_file
from torch import Tensor, nn

from sayso_services.grammar.tagger.encoding import WEIGHTS
from training.marks import WORK
from training.network import STUDENT, Network

_FUSED = "com.microsoft"
_LARGEST_WEIGHT = 63
"""With seven bits, no sum of two products overflows on a CPU without VNNI, so that all CPUs agree."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor | np.ndarray, **attributes: object) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _constant(self, values: Tensor | np.ndarray) -> str:
        array = values.detach().numpy() if isinstance(values, Tensor) else values
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, vectors: str, weight: Tensor, bias: Tensor | None = None) -> str:
        whole, scales = _quantised(weight, _LARGEST_WEIGHT)
        with_bias = ["", bias] if bias is not None else []
        return self.add("DynamicQuantizeMatMul", vectors, whole.T, scales, *with_bias, domain=_FUSED)

    def residual(self, before: str, vectors: str, output: nn.Module) -> str:
        change, norm = self.linear(vectors, output.dense.weight), output.LayerNorm
        inputs = change, before, norm.weight, norm.bias, output.dense.bias
        return self.add("SkipLayerNormalization", *inputs, epsilon=norm.eps, domain=_FUSED)

    def layer(self, vectors: str, layer: nn.Module) -> str:
        own = layer.attention.self
        projected = [self.linear(vectors, each.weight, each.bias) for each in (own.query, own.key, own.value)]
        attended = self.add(
            "MultiHeadAttention", *projected, num_heads=own.num_attention_heads, domain=_FUSED
        )
        vectors = self.residual(vectors, attended, layer.attention.output)
        dense = layer.intermediate.dense
        wide = self.add("BiasGelu", self.linear(vectors, dense.weight), dense.bias, domain=_FUSED)
        return self.residual(vectors, wide, layer.output)


def _quantised(rows: Tensor, largest: int) -> tuple[np.ndarray, np.ndarray]:
    scales = rows.abs().amax(1).clamp(min=1e-8) / largest
    return (rows / scales[:, None]).round().numpy().astype(np.int8), scales.numpy()


@torch.no_grad()
def to_onnx(network: Network) -> onnx.ModelProto:
    graph, embeddings = _Graph(), network.encoder.embeddings
    whole, scales = _quantised(embeddings.word_embeddings.weight, 127)
    words = graph.add("Cast", graph.add("Gather", whole, "pieces"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", scales[:, None], "pieces"))
    segments = graph.add(
        "Gather", network.segments.weight + embeddings.token_type_embeddings.weight[0], "segments"
    )
    positions = graph.add("Gather", embeddings.position_embeddings.weight.half(), "positions")
    kinds = graph.add("Gather", network.kinds.weight, "kinds")
    summed = graph.add("Sum", words, segments, kinds, graph.add("Cast", positions, to=TensorProto.FLOAT))
    norm = embeddings.LayerNorm
    vectors = graph.add("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)
    for layer in network.encoder.encoder.layer:
        vectors = graph.layer(vectors, layer)
    logits = graph.add(
        "Add", graph.add("MatMul", vectors, network.classifier.weight.T), network.classifier.bias
    )
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"])
        for name in ("pieces", "segments", "kinds", "positions")
    ]
    outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, "length", None])]
    return helper.make_model(
        helper.make_graph(graph.nodes, "tagger", inputs, outputs, graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
    )


def main() -> None:
    folder, network = Path(sys.argv[1]) if sys.argv[1:] else WEIGHTS, Network(STUDENT)
    network.load_state_dict(load_file(WORK / "student.safetensors"))
    graph = to_onnx(network).SerializeToString()
    folder.mkdir(exist_ok=True)
    (folder / "tagger.onnx").write_bytes(graph)
    (folder / "version.txt").write_text(f"{hashlib.sha256(graph).hexdigest()[:8]}\n")
    shutil.copy(WORK / "pieces.model", folder)


if __name__ == "__main__":
    main()
