"""Whisper's layers as ONNX nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from referee.ear import rounding
from referee.ear.merging import Merged
from referee.ear.rounding import Floats
from referee.ear.sizes import HEAD_WIDTH, Size

_BY_HEAD = (1, 0, 2)
_BY_HEAD_TURNED = (1, 2, 0)


class Graph:
    """Values are named tensors of one row a frame or token."""

    def __init__(self, weights: Merged, size: Size) -> None:
        self.weights, self.size = weights, size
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

    def evened(self, x: str, name: str, weight: Floats, bias: Floats | None, norm: str | None = None) -> str:
        """A layer, after the norm of that name if there is one, into which the evening of its inputs is folded."""
        inputs = self.weights.inputs(name)
        factors = rounding.evening(weight, inputs.reach)
        x = self.norm(x, norm, factors) if norm else self.op("Mul", x, factors)
        whole, scale, lost = rounding.rounded(weight / factors, inputs.mean * factors)
        bias = lost if bias is None else bias + lost
        return self.op("DynamicQuantizeMatMul", x, whole.T, scale, "", bias, domain="com.microsoft")

    def linear(self, x: str, name: str, norm: str | None = None) -> str:
        return self.evened(x, name, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias"), norm)

    def several(self, x: str, names: Sequence[str], norm: str | None = None) -> list[str]:
        """Layers of one width that read the same rows, which are then rounded only once."""
        width, weight = self.size.width, np.vstack([self.weights[f"{name}.weight"] for name in names])
        biases = (self.weights.get(f"{name}.bias") for name in names)
        bias = np.concatenate([np.zeros(width, np.float32) if one is None else one for one in biases])
        joined, parts = self.evened(x, names[0], weight, bias, norm), [f"{name}.rows" for name in names]
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=1))
        return parts

    def norm(self, x: str, name: str, factors: Floats | float = 1.0) -> str:
        return self.op("LayerNormalization", x, *(self.weights[f"{name}.{p}"] * factors for p in ("weight", "bias")))

    def plain_norm(self, x: str, width: int = 0) -> str:
        return self.op("LayerNormalization", x, np.ones(width or self.size.width, np.float32))

    def gelu(self, x: str) -> str:
        """By tanh, in half the time. It is within 0.0005, far less than the rounding that follows."""
        return self.op("FastGelu", x, domain="com.microsoft")

    def convolve(self, x: str, name: str, stride: int = 1) -> str:
        """As a multiplication of shifted copies, which can be done in whole numbers."""
        weight = self.weights[f"{name}.weight"]
        taps = weight.shape[2]
        padded = self.op("Pad", x, np.array([taps // 2, 0, taps // 2, 0]))
        ends = [tap + 1 - taps or 2**31 for tap in range(taps)]
        shifted = [self.op("Slice", padded, *np.array([[tap], [ends[tap]], [0], [stride]])) for tap in range(taps)]
        flat = weight.transpose(0, 2, 1).reshape(len(weight), -1)
        return self.gelu(self.evened(self.op("Concat", *shifted, axis=1), name, flat, self.weights[f"{name}.bias"]))

    def after_past(self, x: str) -> str:
        """With the rows of earlier frames before it: a further input. The whole is a further output."""
        self.kept.append(self.op("Concat", f"past{len(self.kept)}", x, axis=0))
        return self.kept[-1]

    def heads(self, rows: str, *, keys: bool = False) -> str:
        split = self.op("Reshape", rows, np.array([-1, self.size.heads, HEAD_WIDTH]))
        return self.op("Transpose", split, perm=_BY_HEAD_TURNED if keys else _BY_HEAD)

    def project(self, x: str, name: str) -> list[str]:
        """The rows of queries, keys and values by which some rows attend to themselves."""
        return self.several(x, [f"{name}.{part}_proj" for part in "qkv"], f"{name}_layer_norm")

    def attend(self, queries: str, name: str, keys: str, values: str, mask: str | None = None) -> str:
        scores = self.op("FusedMatMul", self.heads(queries), keys, alpha=0.125, domain="com.microsoft")
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=_BY_HEAD)
        return self.linear(self.op("Reshape", mixed, np.array([-1, self.size.width])), f"{name}.out_proj")

    def feed(self, x: str, layer: str) -> str:
        wide = self.gelu(self.linear(x, f"{layer}.fc1", f"{layer}.final_layer_norm"))
        return self.op("Add", x, self.by_rows(wide, f"{layer}.fc2"))

    def by_rows(self, x: str, name: str) -> str:
        """A layer of whose rows a few are huge, and would leave no precision for the rest: each has its own scale."""
        whole, scale, lost = rounding.rounded(self.weights[f"{name}.weight"], self.weights.inputs(name).mean)
        size = self.op("Add", self.op("ReduceMax", x, axes=[1]), np.array([0.1], np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, size), whole.T, scale, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, size), self.weights[f"{name}.bias"] + lost)

    def stem(self) -> str:
        return self.convolve(self.convolve(self.op("Transpose", "mel"), "encoder.conv1"), "encoder.conv2", 2)

    def encode(self, placed: str, layers: int, *, past: bool = False) -> list[str]:
        stages = [placed]
        for layer in (f"encoder.layers.{number}" for number in range(layers)):
            name = f"{layer}.self_attn"
            queries, *rest = self.project(stages[-1], name)
            keys, values = map(self.after_past, rest) if past else rest
            x = self.attend(queries, name, self.heads(keys, keys=True), self.heads(values))
            stages.append(self.feed(self.op("Add", stages[-1], x), layer))
        return stages

    def finish(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        ends = [[helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in side] for side in (inputs, outputs)]
        graph = helper.make_graph(self._nodes, "referee", ends[0], ends[1])
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        while self._constants:  # one by one, since each step above would copy them all
            model.graph.initializer.append(self._constants.pop(0))
        return bytes(model.SerializeToString())
