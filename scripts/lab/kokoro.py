"""Kokoro, a speech synthesiser, speaking many lines at once and saying when each sound is made."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from kokoro import KModel
from torch import Tensor

from lab.device import DEVICE

RATE, FRAME = 24000, 600  # samples
_ROUND = 40  # frames: a GPU plans its convolutions again for each new length
_SHAPES = {
    "n_token": 178,
    "hidden_dim": 512,
    "style_dim": 128,
    "n_layer": 3,
    "max_dur": 50,
    "dropout": 0.0,
    "n_mels": 80,
    "text_encoder_kernel_size": 5,
    "plbert": {"hidden_size": 768, "num_attention_heads": 12, "intermediate_size": 2048, "num_hidden_layers": 12},
    "istftnet": {
        "upsample_kernel_sizes": [20, 12],
        "upsample_rates": [10, 6],
        "upsample_initial_channel": 512,
        "resblock_kernel_sizes": [3, 7, 11],
        "resblock_dilation_sizes": [[1, 3, 5]] * 3,
        "gen_istft_n_fft": 20,
        "gen_istft_hop_size": 5,
    },
}


def _download(name: str) -> Path:
    return Path(hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", name))


def symbols() -> dict[str, int]:
    return json.loads(_download("tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]


def _module(node: str) -> str:
    """The export names a node by its path, in which a member of a list repeats the list's name."""
    path = re.sub(r"([^/]+)/\1\.", r"\1.", "/".join(node.split("/")[2:-1])).replace("/", ".")
    return f"predictor.{path}" if path.startswith(("shared", "F0", "N")) else path


def _recurrent(name: str, inputs: np.ndarray, states: np.ndarray, biases: np.ndarray) -> Iterator[tuple]:
    for way, ending in enumerate(("", "_reverse")):
        parts = (inputs[way], states[way], *np.split(biases[way], 2))
        for kind, part in zip(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), parts, strict=True):
            enter, leave, forget, cell = np.split(part, 4)
            yield f"{name}.{kind}_l0{ending}", np.concatenate([enter, forget, cell, leave])


def weights() -> dict[str, np.ndarray]:
    """Those of the ONNX export, by their names in torch."""
    graph = onnx.load(_download("onnx/model.onnx")).graph
    stored = {part.name: onnx.numpy_helper.to_array(part) for part in graph.initializer}
    found = {name.partition(".")[2]: part for name, part in stored.items() if name.startswith(("encoder.", "decoder."))}
    for node in graph.node:
        parts, name = [stored[given] for given in node.input[1:4] if given in stored], _module(node.name)
        if parts and node.op_type == "LSTM":
            found.update(_recurrent(name, *parts))
        elif parts and node.op_type in ("Conv", "ConvTranspose", "MatMul"):
            found[f"{name}.weight"] = parts[0].T if node.op_type == "MatMul" else parts[0]
    return found


class Kokoro:
    def __init__(self):
        self._symbols, found = symbols(), weights()
        with patch("torch.load", return_value={}):  # it would read the makers' own file of weights
            self._net = KModel("", {**_SHAPES, "vocab": self._symbols}, "unused").eval()
        for module in self._net.modules():
            if hasattr(module, "weight_g"):
                torch.nn.utils.remove_weight_norm(module)
        needed = (name for name in self._net.state_dict() if ".norm." not in name and ".pooler." not in name)
        self._net.load_state_dict({name: torch.tensor(found[name]) for name in needed}, strict=False)
        self._net.to(DEVICE)
        if DEVICE != "cpu":
            generator = self._net.decoder.generator
            for block in (*generator.resblocks, *generator.noise_res):  # most of the work
                block.bfloat16().register_forward_pre_hook(lambda _, given: tuple(x.bfloat16() for x in given))
                block.register_forward_hook(lambda _, __, made: made.float())

    @torch.no_grad()
    def say(
        self, lines: list[str], styles: np.ndarray, manners: np.ndarray, slowness: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Lines of as many symbols each, at whatever paces give them one length.

        A manner is how far the pitch is raised, in octaves, and how much more it moves. Returns the samples, and the
        frame at which each symbol starts and the last one ends.
        """
        net, tokens = self._net, torch.tensor([[0, *map(self._symbols.get, line), 0] for line in lines], device=DEVICE)
        timbre, delivery = torch.tensor(styles, dtype=torch.float32, device=DEVICE).chunk(2, 1)
        lengths, hidden = torch.full((len(lines),), tokens.shape[1]), torch.zeros_like(tokens, dtype=torch.bool)
        read = net.predictor.text_encoder(net.bert_encoder(net.bert(tokens)).mT, delivery, lengths, hidden)
        ends = _ends(net.predictor.duration_proj(net.predictor.lstm(read)[0]).sigmoid().sum(2) * slowness)
        frames = torch.arange(int(ends[0, -1]), device=DEVICE).repeat(len(lines), 1)
        places = torch.searchsorted(ends, frames, right=True)[:, None]
        pitch, loudness = net.predictor.F0Ntrain(read.mT.take_along_dim(places, 2), delivery)
        sounds = net.text_encoder(tokens, lengths, hidden).take_along_dim(places, 2)
        pitch = _changed(pitch, *torch.tensor(manners, dtype=torch.float32, device=DEVICE).split(1, 1))
        return net.decoder(sounds, pitch, loudness, timbre)[:, 0].cpu().numpy(), ends[:, :-1].cpu().numpy()


def _ends(lengths: Tensor) -> Tensor:
    """The frame at which each symbol ends. Each is given one at least, and a length a little unlike the usual."""
    beyond = (lengths * torch.randn_like(lengths).mul(0.15).exp() - 1).clamp(min=0.01).cumsum(1)
    total = _ROUND * round((beyond[:, -1].mean().item() + lengths.shape[1]) / _ROUND + 0.3)
    spare = (beyond / beyond[:, -1:] * (total - lengths.shape[1])).round().long()
    return spare + torch.arange(1, lengths.shape[1] + 1, device=DEVICE)


def _changed(pitch: Tensor, octaves: Tensor, liveliness: Tensor) -> Tensor:
    voiced, height = pitch > 50, pitch.clamp(min=50).log2()
    usual = (height * voiced).sum(1, keepdim=True) / voiced.sum(1, keepdim=True).clamp(min=1)
    return torch.where(voiced, (usual + octaves + liveliness * (height - usual)).exp2(), pitch)
