"""Writes Whisper's encoder and decoder as 8-bit ONNX graphs, with no PyTorch.

Every attention also looks at keys and values that are handed in, with a bias for each. That is how the encoder sees
its stored padding, and how the decoder sees its prompt and follows many transcripts at once.
"""

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.encoder import HEAD_SIZE
from accessible_cards.voice.whisper.weights import Weights

_RUNTIME_OWN = ("DynamicQuantizeMatMul", "Gelu")


def in_8_bits(matrix: Samples) -> tuple[NDArray[np.int8], Samples]:
    """With a scale for each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / np.float32(127)
    return np.round(matrix / scales[:, None]).astype(np.int8), scales


def write_encoder(weights: Weights, path: Path) -> None:
    graph = _Graph(weights)
    flow = graph.input("spectrogram")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = weights.get(f"{name}.weight"), weights.get(f"{name}.bias")
        flow = graph.op("Gelu", graph.op("Conv", flow, kernel, bias, pads=[1, 1], strides=[stride]))
    flow = graph.op("Transpose", graph.op("Squeeze", flow, np.array([0])), perm=[1, 0])
    flow = graph.op("Add", flow, graph.input("positions"))
    for layer in range(weights.layers["encoder"]):
        flow = graph.self_attention(flow, f"encoder.layers.{layer}", f"own{layer}", graph.input(f"own{layer}.bias"))
        flow = graph.feed_forward(flow, f"encoder.layers.{layer}")
        if layer == (weights.layers["encoder"] - 1) * 2 // 3:
            graph.output("midway", flow)
    graph.output("encoded", flow := graph.norm(flow, "encoder.layer_norm"))
    for layer, (part, kind) in itertools.product(range(weights.layers["decoder"]), (("k", "keys"), ("v", "values"))):
        projected = graph.linear(flow, f"decoder.layers.{layer}.encoder_attn.{part}_proj")
        graph.output(f"cross{layer}.new_{kind}", graph.heads(projected))
    graph.save(path)


def write_decoder(weights: Weights, path: Path) -> None:
    graph = _Graph(weights)
    flow, mask = graph.input("embedded"), graph.input("mask")
    for layer in range(weights.layers["decoder"]):
        name = f"decoder.layers.{layer}"
        flow = graph.self_attention(flow, name, f"own{layer}", mask)
        heard = [graph.input(f"cross{layer}.{kind}") for kind in ("keys", "values", "bias")]
        normed = graph.norm(flow, f"{name}.encoder_attn_layer_norm")
        flow = graph.op("Add", flow, graph.attention(normed, f"{name}.encoder_attn", *heard))
        flow = graph.feed_forward(flow, name)
    wanted = graph.op("Gather", graph.norm(flow, "decoder.layer_norm"), graph.input("wanted", TensorProto.INT64))
    end = weights.tokens.index("<|endoftext|>") + 1
    suppression = np.zeros(end, np.float32)
    suppression[[token for token in weights.suppressed if token < end - 1]] = -1e4
    logits = graph.product(wanted, weights.get("decoder.embed_tokens.weight")[:end], suppression)
    graph.output("next", graph.op("LogSoftmax", logits, axis=-1))
    graph.save(path)


class _Graph:
    """Values are known by their names. An array given as an operand becomes a constant."""

    def __init__(self, weights: Weights) -> None:
        self._get = weights.get
        self._graph = helper.make_graph([], "whisper", [], [])
        self._names = (f"v{number}" for number in itertools.count())

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *operands: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in operands]
        result, domain = next(self._names), "com.microsoft" if kind in _RUNTIME_OWN else None
        self._graph.node.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def product(self, flow: str, matrix: Samples, bias: Samples | None) -> str:
        """Each row is scaled on its own, so that a score does not depend on what else is in the batch."""
        largest = self.op("ReduceMax", self.op("Abs", flow), axes=[-1])
        largest = self.op("Add", largest, np.array(1e-6, np.float32))
        whole, scales = in_8_bits(matrix)
        scaled = self.op("DynamicQuantizeMatMul", self.op("Div", flow, largest), np.ascontiguousarray(whole.T), scales)
        result = self.op("Mul", scaled, largest)
        return result if bias is None else self.op("Add", result, bias)

    def linear(self, flow: str, name: str, gain: float = 1) -> str:
        bias = None if name.endswith("k_proj") else self._get(f"{name}.bias") * np.float32(gain)
        return self.product(flow, self._get(f"{name}.weight") * np.float32(gain), bias)

    def norm(self, flow: str, name: str) -> str:
        return self.op("LayerNormalization", flow, self._get(f"{name}.weight"), self._get(f"{name}.bias"))

    def heads(self, flow: str) -> str:
        return self.op("Transpose", self.op("Reshape", flow, np.array([0, -1, HEAD_SIZE])), perm=[1, 0, 2])

    def attention(self, flow: str, name: str, keys: str, values: str, bias: str) -> str:
        queries = self.heads(self.linear(flow, f"{name}.q_proj", HEAD_SIZE**-0.5))
        scores = self.op("MatMul", queries, self.op("Transpose", keys, perm=[0, 2, 1]))
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias), axis=-1), values)
        joined = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))
        return self.linear(joined, f"{name}.out_proj")

    def self_attention(self, flow: str, layer: str, memory: str, bias: str) -> str:
        normed, seen = self.norm(flow, f"{layer}.self_attn_layer_norm"), []
        for part, kind in (("k", "keys"), ("v", "values")):
            self.output(
                f"{memory}.new_{kind}", new := self.heads(self.linear(normed, f"{layer}.self_attn.{part}_proj"))
            )
            seen.append(self.op("Concat", self.input(f"{memory}.{kind}"), new, axis=1))
        return self.op("Add", flow, self.attention(normed, f"{layer}.self_attn", seen[0], seen[1], bias))

    def feed_forward(self, flow: str, layer: str) -> str:
        wide = self.op("Gelu", self.linear(self.norm(flow, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", flow, self.linear(wide, f"{layer}.fc2"))

    def save(self, path: Path) -> None:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(self._graph, opset_imports=versions, ir_version=8), path)

    def _constant(self, values: NDArray[Any]) -> str:
        values = values.astype(np.int64) if values.dtype == np.int32 else values
        self._graph.initializer.append(numpy_helper.from_array(values, name := next(self._names)))
        return name
