"""An ear in torch: low-rank changes to Whisper, a prompt for its decoder, and the head that names phones."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lab.lessons import Lesson
from lab.whisper import Whisper, halved
from referee.ear.merging import our_weights
from referee.ear.phones import PHONES
from referee.ear.sizes import PHONE_WIDTH, Size

PROMPT = (50258, 50259, 50359, 50363)  # start, English, transcribe, no timestamps
_LEVELS = 10  # whole numbers to a change's root mean square, in the file
Ranks = tuple[int, int, int]  # the encoder's lowest layers, its others, and the decoder's attention to it


def _changed(size: Size, ranks: Ranks) -> dict[str, int]:
    """The weights that are changed, and the rank of each change."""
    (lowest, others, decoder), found = ranks, {}
    attention = [f"{part}_proj" for part in ("q", "k", "v", "out")]
    for layer in range(size.layers):
        for part in [*(f"self_attn.{part}" for part in attention), "fc1", "fc2"]:
            found[f"encoder.layers.{layer}.{part}"] = lowest if layer < size.unchanged else others
        found |= {f"decoder.layers.{layer}.encoder_attn.{part}": decoder for part in attention}
    return {name: rank for name, rank in found.items() if rank}


class EarNet(nn.Module):
    def __init__(self, whisper: Whisper, ranks: Ranks, tokens: list[int]):
        """The decoder chooses among `tokens` alone."""
        super().__init__()
        self.whisper, self.low = whisper, nn.ParameterDict()
        self._embeddings = whisper.weights["decoder.embed_tokens.weight"]
        self._outputs, self._places = self._embeddings[tokens], torch.tensor(tokens, device=whisper.device)
        for name, rank in _changed(whisper.size, ranks).items():
            rows, columns = whisper.weights[f"{name}.weight"].shape
            down, up = torch.randn(rank, columns) / columns**0.5, torch.zeros(rows, rank)
            whisper.changes[name] = down, up = [nn.Parameter(part.to(whisper.device)) for part in (down, up)]
            self.low.update({f"{name}.down".replace(".", "/"): down, f"{name}.up".replace(".", "/"): up})
        self.prompt = nn.Parameter(self._embeddings[list(PROMPT)].float())
        self.narrow = nn.Linear(2 * whisper.size.width, PHONE_WIDTH)
        self.convs = nn.ModuleList(nn.Conv1d(PHONE_WIDTH, PHONE_WIDTH, 5, padding=2) for _ in range(2))
        self.out = nn.Linear(PHONE_WIDTH, len(PHONES))
        self.to(whisper.device)

    def named(self) -> dict[str, Tensor]:
        """The weights, by their names in the file."""
        return {name.removeprefix("low.").replace("/", "."): part for name, part in self.state_dict().items()}

    def move_towards(self, file: Path, share: float) -> None:
        """So much of the way to a saved ear, which may change fewer weights, or by a lower rank."""
        saved = our_weights(file)
        for name, part in self.named().items():
            goal = torch.zeros_like(part) if name.endswith(".up") else part.clone()
            if name in saved:
                goal[tuple(map(slice, saved[name].shape))] = torch.from_numpy(saved[name])
            part.lerp_(goal, share)

    def save(self, file: Path, tokens: list[int]) -> None:
        """In play the decoder writes with `tokens` alone. Each costs time, and others can still be tried."""
        weights = {}
        for name, part in self.named().items():
            if name.endswith((".up", ".down")):
                axis = int(name.endswith(".down"))
                scale = torch.maximum(
                    part.square().mean(axis, True).sqrt() / _LEVELS, part.abs().amax(axis, True) / 127
                ).clamp(min=1e-12)
                weights |= {name: (part / scale).round().to(torch.int8), f"{name}.scale": scale}
            else:
                weights[name] = part.half()
        arrays = {name: part.cpu().numpy() for name, part in weights.items()}
        np.savez_compressed(file, tokens=np.array(tokens, np.uint16), **arrays)

    def forward(self, mel: Tensor, fed: Tensor, steps: Tensor) -> tuple[Tensor, Tensor]:
        """Each frame's log-probabilities of the phones, and the scores of the tokens at some steps of the decoder."""
        whisper, size = self.whisper, self.whisper.size
        stages = whisper.encode(mel, size.layers)
        with halved(whisper.device):
            x = self.narrow(torch.cat([F.layer_norm(stages[at], (size.width,)) for at in (size.middle, -1)], 2))
            for conv in self.convs:
                x = x + F.gelu(conv(F.layer_norm(x, (PHONE_WIDTH,)).transpose(1, 2))).transpose(1, 2)
            phones = self.out(F.layer_norm(x, (PHONE_WIDTH,))).float().log_softmax(2)
        embedded = torch.cat([self.prompt.to(whisper.half).expand(len(mel), -1, -1), self._embeddings[fed]], 1)
        states = whisper.decode(embedded, whisper.norm(stages[-1], "encoder.layer_norm"))[:, len(PROMPT) - 1 :]
        return phones, (states.flatten(0, 1)[steps] @ self._outputs.T).float()

    def losses(self, mel: Tensor, lesson: Lesson) -> dict[str, Tensor]:
        parts = (mel, lesson.phones, lesson.fed, lesson.steps, lesson.wanted)
        mel, flat, fed, steps, wanted = (part.to(self.whisper.device, non_blocking=True) for part in parts)
        phones, words = self(mel, fed, steps)
        frames = [phones.shape[1]] * len(mel)
        ctc = F.ctc_loss(phones.transpose(0, 1), flat, frames, lesson.counts, 0, "sum", zero_infinity=True)
        return {
            "phones": ctc / len(flat),
            "words": 0.4 * F.cross_entropy(words, torch.searchsorted(self._places, wanted)),
        }
