"""The ear in floating point, keeping count of what each layer is given."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import onnxruntime

from referee import folders
from referee.ear import graphs
from referee.ear.layers import Graph
from referee.ear.merging import Merged
from referee.ear.network import Network
from referee.ear.sizes import Size


class _Unrounded(Graph):
    def __init__(self, weights: Merged, size: Size):
        super().__init__(weights, size)
        self.taps: dict[str, str] = {}

    def evened(self, x, name, weight, bias, norm=None):
        self.taps[name] = self.norm(x, norm) if norm else self.op("Identity", x)
        product = self.op("MatMul", self.taps[name], weight.T)
        return product if bias is None else self.op("Add", product, bias)

    def by_rows(self, x, name):
        return self.linear(x, name)

    def finish(self, inputs, outputs):
        return super().finish(inputs, [*outputs, *self.taps.values()])


class _Tapped:
    def __init__(self, graph: _Unrounded, name: str, sums: dict[str, np.ndarray]):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(getattr(graphs, name)(graph), options)
        self._names, self._sums = list(graph.taps), sums

    def run(self, wanted, inputs):
        outputs, count = self._session.run(wanted, inputs), len(self._names)
        for name, rows in zip(self._names, outputs[-count:], strict=True):
            figures = [np.ones(rows.shape[1]), rows.mean(0), np.abs(rows).max(0)]
            self._sums[name] += len(rows) * np.array(figures)
        return outputs[:-count]


class Unrounded(Network):
    def _open(self, download: Path) -> None:
        weights = Merged(download / "model.safetensors", folders.bundled("models"), self._size)
        self._sums: dict[str, np.ndarray] = defaultdict(float)
        self._graphs = {name: _Tapped(_Unrounded(weights, self._size), name, self._sums) for name in self._size.graphs}
        vars(self).update(weights.tables())

    def inputs(self) -> dict[str, np.ndarray]:
        """For each layer so far: rows of the mean and the reach of its inputs."""
        return {name: sums[1:] / sums[0] for name, sums in self._sums.items()}
