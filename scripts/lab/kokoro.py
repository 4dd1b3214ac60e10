"""Kokoro, a speech synthesiser, made to say when each sound begins."""

import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download

RATE = 24000
_FRAME = 600 / RATE  # seconds
_ENDS = "/encoder/CumSum_output_0"  # the frame at which each symbol ends
_EARLY = 1.5  # frames: by PocketSphinx's alignment, each sound comes a symbol and this much before its own frames


def _download(name: str) -> Path:
    return Path(hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", name))


class Kokoro:
    def __init__(self):
        self._symbols = json.loads(_download("tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
        model, options = onnx.load(_download("onnx/model.onnx")), onnxruntime.SessionOptions()
        model.graph.output.append(onnx.ValueInfoProto(name=_ENDS))
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def say(self, symbols: str, style: np.ndarray, speed: float) -> tuple[np.ndarray, np.ndarray]:
        """The samples, and the time at which each symbol's sound begins and the last one ends."""
        given = {
            "input_ids": np.array([[0, *map(self._symbols.get, symbols), 0]]),
            "style": style[None].astype(np.float32),
            "speed": np.array([speed], np.float32),
        }
        samples, ends = self._session.run(None, given)
        return samples[0], np.append(0, ends.ravel() - _EARLY).clip(0) * _FRAME
