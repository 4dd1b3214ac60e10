# /// script
# dependencies = ["referee", "scipy", "soxr", "torch"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit the two voice networks: one on log-mel features, for any engine, and one on Whisper's lowest layers.

Each learns to name the speaker of a moment of speech, and to tell how much echo came with it.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from lab import corpus, rooms
from lab.corpus import RATE, Clip
from lab.whisper import HALF, Whisper, train
from torch import Tensor, nn
from torch.nn import functional as F

from referee import folders, models
from referee.audio.mel import BANDS, log_mel
from referee.ear.sizes import VOICE_LAYERS, WIDTH
from referee.speakers.network import DILATIONS, ECHO_UNIT, mel_frames

SPEEDS = (0.84, 0.92, 1.0, 1.08, 1.17)  # each makes a new speaker of every recorded one
LENGTHS = (0.4, 0.5, 0.6, 0.8, 1.2)
CHANNELS, PRINT, ROOMS, IN_A_ROOM = 192, 96, 8, 8


class Moments:
    def __init__(self, clips: list[Clip], world: rooms.World):
        said = defaultdict(list)
        for clip in clips:
            said[clip.speaker].append(clip)
        self.world, self.speakers = world, list(said.values())
        seconds = np.array([min(200, sum(len(clip.samples) for clip in own) / RATE) for own in self.speakers])
        scarce = np.array([1 if own[0].source.startswith(("speechocean", "piper")) else 2.5 for own in self.speakers])
        self.odds = seconds**0.7 * scarce / (seconds**0.7 * scarce).sum()

    def speech(self, speaker: int, speed: float, seconds: float, rng: rooms.Rng) -> np.ndarray:
        clip = self.speakers[speaker][rng.integers(len(self.speakers[speaker]))]
        starts = [i for i, word in enumerate(clip.words) if word[1] + 0.8 * seconds <= clip.words[-1][2]] or [0]
        first = starts[rng.integers(len(starts))]
        count = sum(word[1] < clip.words[first][1] + seconds * speed - 0.1 for word in clip.words[first:])
        return rooms.cut(clip, first, first + count, speed)[0]

    def draw(self, room: np.ndarray, seconds: float, rng: rooms.Rng) -> tuple[np.ndarray, int, float]:
        speaker, other = rng.choice(len(self.speakers), 2, p=self.odds)
        speed, mix = rng.integers(len(SPEEDS)), np.zeros(int(seconds * RATE), np.float32)
        seat = rooms.Seat(room, rng.triangular(-16, 0, 10), rng)
        speech = self.speech(speaker, SPEEDS[speed] * rng.uniform(0.99, 1.01), seconds + 0.1, rng)
        rooms.add(mix, seat.heard(speech, rng, 4), rng.uniform(-0.15, 0.06))
        if rng.random() < 0.1:
            over = rooms.Seat(room, 3, rng).heard(self.speech(other, 1, seconds, rng), rng)
            rooms.add(mix, over * rooms.gain(rng.uniform(-14, -2)), rng.uniform(-seconds, seconds))
        return rooms.spoiled(mix, self.world, rng), speaker * len(SPEEDS) + speed, seat.echo_db


class VoiceNet(nn.Module):
    """Frames in; out, a voice print followed by the echo. referee/speakers/network.py runs the same sums."""

    def __init__(self, inputs: int, speakers: int):
        super().__init__()
        self.layers = nn.ModuleList(
            [nn.Linear(inputs, CHANNELS), *(nn.Linear(3 * CHANNELS, CHANNELS) for _ in DILATIONS)]
        )
        self.layers.append(nn.Linear(CHANNELS, 2 * CHANNELS))
        self.norms = nn.ModuleList(nn.BatchNorm1d(layer.out_features) for layer in self.layers)
        self.attention = nn.Linear(CHANNELS, 1)
        self.pooled = nn.BatchNorm1d(4 * CHANNELS)
        self.out = nn.Linear(4 * CHANNELS, PRINT + 1)
        self.centres = nn.Parameter(torch.randn(speakers, PRINT) * 0.1)

    def layer(self, index: int, x: Tensor) -> Tensor:
        with torch.autocast("cpu", HALF):
            return F.relu(self.norms[index](self.layers[index](x.flatten(0, 1)))).unflatten(0, x.shape[:2])

    def forward(self, frames: Tensor) -> Tensor:
        x = self.layer(0, frames)
        for index, reach in enumerate(DILATIONS, 1):
            wide = F.pad(x, (0, 0, reach, reach))
            x = x + self.layer(index, torch.cat([wide[:, : -2 * reach], x, wide[:, 2 * reach :]], 2))
        weights, x = self.attention(x.float()).softmax(1).transpose(1, 2), self.layer(-1, x).float()
        mean = weights @ x
        spread = (weights @ (x * x) - mean * mean).clamp(min=1e-4).sqrt()
        return self.out(F.dropout(self.pooled(torch.cat([mean, spread], 2)[:, 0]), 0.1, self.training))

    def losses(self, frames: Tensor, speakers: Tensor, echoes: Tensor) -> tuple[Tensor, Tensor]:
        out = self(frames)
        cosines = F.normalize(out[:, :PRINT]) @ F.normalize(self.centres).T
        named = F.cross_entropy(22 * (cosines - 0.1 * F.one_hot(speakers, len(self.centres))), speakers)
        return named, 3 * F.smooth_l1_loss(out[:, PRINT], echoes / ECHO_UNIT)

    def weights(self) -> dict[str, np.ndarray]:
        """With each batch norm folded into its neighbour."""

        def folded(norm: nn.BatchNorm1d) -> tuple[Tensor, Tensor]:
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            return scale, norm.bias - scale * norm.running_mean

        found = {"attention": self.attention.weight[0]}
        for index, (layer, norm) in enumerate(zip(self.layers, self.norms, strict=True)):
            scale, shift = folded(norm)
            found |= {f"weight{index}": layer.weight.T * scale, f"bias{index}": layer.bias * scale + shift}
        scale, shift = folded(self.pooled)
        found |= {"weight_out": (self.out.weight * scale).T, "bias_out": self.out(shift)}
        return {name: value.detach().numpy().astype(np.float16) for name, value in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=4000)
    args = parser.parse_args()
    torch.manual_seed(0)
    whisper, world = Whisper(models.locate("whisper-base")), rooms.World(args.speech, "fit")
    moments = Moments([clip for clip in corpus.load(args.work) if not clip.held_out], world)
    count = len(moments.speakers) * len(SPEEDS)
    nets = nn.ModuleDict({"mel": VoiceNet(4 * BANDS, count), "whisper": VoiceNet(3 * WIDTH, count)})

    def losses(rng: rooms.Rng) -> dict[str, Tensor]:
        seconds, places = rng.choice(LENGTHS), [world.room(rng) for _ in range(ROOMS)]
        sounds, speakers, echoes = zip(*(moments.draw(room, seconds, rng) for room in places * IN_A_ROOM), strict=True)
        mel = torch.from_numpy(np.stack([log_mel(sound) for sound in sounds]))
        frames = {
            "mel": torch.from_numpy(np.stack([mel_frames(one) for one in mel.numpy()])),
            "whisper": torch.cat([F.layer_norm(stage, (WIDTH,)) for stage in whisper.encode(mel, VOICE_LAYERS)], 2),
        }
        found = {}
        for name, net in nets.items():
            found[name], found[f"{name} echo"] = net.losses(frames[name], torch.tensor(speakers), torch.tensor(echoes))
        return found

    optimiser = torch.optim.AdamW(nets.parameters(), 3e-3, (0.9, 0.98), weight_decay=0.1, fused=True)
    train(nets, losses, optimiser, args.steps, args.work / "voices.pt")
    for name, net in nets.items():
        np.savez_compressed(folders.bundled("models") / f"voice-{name}.npz", **net.weights())


if __name__ == "__main__":
    main()
