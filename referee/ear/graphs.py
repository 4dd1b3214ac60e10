"""Whisper as ONNX graphs for short inputs. Ready-made exports fix the length at 30 s, so we build our own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from referee.ear.merging import Merged
from referee.ear.sizes import FRAMES, HEAD_WIDTH, PHONE_WIDTH, Size

_BY_HEAD = (1, 0, 2)
_BY_HEAD_TURNED = (1, 2, 0)


class _Graph:
    """Values are named tensors of one row a frame or token."""

    def __init__(self, weights: Merged, size: Size) -> None:
        self.weights, self._size = weights, size
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self.kept: list[str] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [name := f"v{len(self._nodes)}"], **attributes))
        return name

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, name := f"c{len(self._constants)}"))
        return name

    def multiply(self, x: str, weight: NDArray[Any], bias: NDArray[Any] | None = None) -> str:
        # Seven bits, because processors without VNNI overflow on eight.
        scale = (np.abs(weight).max(1) / 63 + 1e-12).astype(np.float32)
        whole = np.round(weight / scale[:, None]).astype(np.int8).T
        return self.op(
            "DynamicQuantizeMatMul", x, whole, scale, "", "" if bias is None else bias, domain="com.microsoft"
        )

    def linear(self, x: str, name: str) -> str:
        return self.multiply(x, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def plain_norm(self, x: str, width: int = 0) -> str:
        return self.op("LayerNormalization", x, np.ones(width or self._size.width, np.float32))

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def convolve(self, x: str, name: str, stride: int = 1) -> str:
        """As a multiplication of shifted copies, which can be done in whole numbers."""
        weight = self.weights[f"{name}.weight"]
        taps = weight.shape[2]
        padded = self.op("Pad", x, np.array([taps // 2, 0, taps // 2, 0]))
        ends = [tap + 1 - taps or 2**31 for tap in range(taps)]
        shifted = [self.op("Slice", padded, *np.array([[tap], [ends[tap]], [0], [stride]])) for tap in range(taps)]
        flat = weight.transpose(0, 2, 1).reshape(len(weight), -1)
        return self.gelu(self.multiply(self.op("Concat", *shifted, axis=1), flat, self.weights[f"{name}.bias"]))

    def after_past(self, x: str) -> str:
        """With the rows of earlier frames before it: a further input. The whole is a further output."""
        self.kept.append(self.op("Concat", f"past{len(self.kept)}", x, axis=0))
        return self.kept[-1]

    def heads(self, x: str, name: str, *, past: bool = False) -> str:
        rows = self.after_past(self.linear(x, name)) if past else self.linear(x, name)
        split = self.op("Reshape", rows, np.array([-1, self._size.heads, HEAD_WIDTH]))
        return self.op("Transpose", split, perm=_BY_HEAD_TURNED if name.endswith("k_proj") else _BY_HEAD)

    def attend(self, x: str, name: str, keys: str, values: str, mask: str | None = None) -> str:
        scores = self.op("FusedMatMul", self.heads(x, f"{name}.q_proj"), keys, alpha=0.125, domain="com.microsoft")
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=_BY_HEAD)
        return self.linear(self.op("Reshape", mixed, np.array([-1, self._size.width])), f"{name}.out_proj")

    def feed(self, x: str, layer: str) -> str:
        wide = self.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        # A few rows are huge, and would leave no precision for the rest: each is rounded on its own scale.
        size = self.op("Add", self.op("ReduceMax", wide, axes=[1]), np.array([0.1], np.float32))
        narrow = self.op("Mul", self.multiply(self.op("Div", wide, size), self.weights[f"{layer}.fc2.weight"]), size)
        return self.op("Add", x, self.op("Add", narrow, self.weights[f"{layer}.fc2.bias"]))

    def stem(self) -> str:
        return self.convolve(self.convolve(self.op("Transpose", "mel"), "encoder.conv1"), "encoder.conv2", 2)

    def encode(self, placed: str, layers: int, *, past: bool = False) -> list[str]:
        stages = [placed]
        for layer in (f"encoder.layers.{number}" for number in range(layers)):
            name = f"{layer}.self_attn"
            x = self.norm(stages[-1], f"{name}_layer_norm")
            x = self.attend(x, name, *(self.heads(x, f"{name}.{part}_proj", past=past) for part in "kv"))
            stages.append(self.feed(self.op("Add", stages[-1], x), layer))
        return stages

    def finish(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        ends = [[helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in side] for side in (inputs, outputs)]
        graph = helper.make_graph(self._nodes, "referee", ends[0], ends[1], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())


def encoder(weights: Merged, size: Size) -> bytes:
    """Works out the frames that its past leaves of a window, from their log-mel and some before it.

    It gives the phones' log-probabilities, then what a later pass may take for its past; the decoder's memory is last.
    """
    graph, end = _Graph(weights, size), np.array([FRAMES])
    known = graph.op("Shape", "past0", end=1)
    places = graph.op("Slice", weights["encoder.embed_positions.weight"][:FRAMES], known, end)
    fresh = graph.op("Slice", graph.stem(), graph.op("Sub", known, end), end)
    stages = graph.encode(graph.op("Add", fresh, places), size.layers, past=True)
    both = graph.op("Concat", *map(graph.plain_norm, (stages[size.middle], stages[-1])), axis=1)
    x = graph.after_past(graph.linear(both, "narrow"))
    for name in ("convs.0", "convs.1"):
        x = graph.op("Add", x, graph.convolve(graph.plain_norm(x, PHONE_WIDTH), name))
    phones = graph.op("LogSoftmax", graph.linear(graph.plain_norm(x, PHONE_WIDTH), "out"))
    graph.after_past(graph.norm(stages[-1], "encoder.layer_norm"))
    return graph.finish(["mel", *(f"past{index}" for index in range(len(graph.kept)))], [phones, *graph.kept])


def voice(weights: Merged, size: Size) -> bytes:
    """The lowest layers, which still know who is speaking."""
    graph = _Graph(weights, size)
    x, places = graph.stem(), weights["encoder.embed_positions.weight"][:400]
    placed = graph.op("Add", x, graph.op("Slice", places, np.array([0]), graph.op("Shape", x, end=1)))
    stages = graph.encode(placed, size.unchanged)
    return graph.finish(["mel"], [graph.op("Concat", *map(graph.plain_norm, stages), axis=1)])


def memory(weights: Merged, size: Size) -> bytes:
    """Each decoder layer's keys and values for a window, worked out once for all its steps."""
    graph = _Graph(weights, size)
    names = [f"decoder.layers.{layer}.encoder_attn.{part}_proj" for layer in range(size.layers) for part in "kv"]
    return graph.finish(["memory"], [graph.heads("memory", name) for name in names])


def decoder(weights: Merged, size: Size) -> bytes:
    """Some embedded tokens, which see earlier ones as the mask allows; their states, scores and the new past."""
    graph, x, pasts = _Graph(weights, size), "tokens", []
    for number in range(size.layers):
        layer = f"decoder.layers.{number}"
        own, y = f"{layer}.self_attn", graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys = graph.op("Concat", f"past{2 * number}", graph.heads(y, f"{own}.k_proj"), axis=2)
        values = graph.op("Concat", f"past{2 * number + 1}", graph.heads(y, f"{own}.v_proj"), axis=1)
        x = graph.op("Add", x, graph.attend(y, own, keys, values, "mask"))
        y = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        heard = graph.attend(y, f"{layer}.encoder_attn", f"heard{2 * number}", f"heard{2 * number + 1}")
        x = graph.feed(graph.op("Add", x, heard), layer)
        pasts += [keys, values]
    states = graph.norm(x, "decoder.layer_norm")
    scores = graph.multiply(states, weights["decoder.embed_tokens.weight"][weights["tokens"]])
    inputs = ["tokens", "mask", *(f"{kind}{index}" for kind in ("past", "heard") for index in range(2 * size.layers))]
    return graph.finish(inputs, [states, scores, *pasts])
