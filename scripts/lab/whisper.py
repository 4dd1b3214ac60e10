"""Whisper in torch, frozen, for short inputs, with room for low-rank changes."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from referee.ear.sizes import Size

# A processor without bfloat16 is far slower at imitating it than at single precision.
_CAN_HALVE = any(able for name, able in torch.cpu.get_capabilities().items() if name.endswith("bf16"))
HALF = torch.bfloat16 if _CAN_HALVE else torch.float32


def halved() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=HALF is torch.bfloat16)


class Whisper:
    def __init__(self, folder: Path, size: Size):
        self.size = size
        weights = load_file(folder / "model.safetensors")
        self.weights = {name.removeprefix("model."): value.to(HALF) for name, value in weights.items()}
        self.changes: dict[str, tuple[Tensor, Tensor]] = {}

    def linear(self, x: Tensor, name: str) -> Tensor:
        weight = self.weights[f"{name}.weight"]
        y = F.linear(x, weight, self.weights.get(f"{name}.bias"))
        if name not in self.changes:
            return y
        down, up = self.changes[name]
        return torch.addmm(y.flatten(0, 1), F.linear(x, down.to(HALF)).flatten(0, 1), up.to(HALF).T).view(y.shape)

    def norm(self, x: Tensor, name: str) -> Tensor:
        return F.layer_norm(x, (self.size.width,), self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def attend(self, x: Tensor, name: str, memory: Tensor | None = None, causal: bool = False) -> Tensor:
        x = self.norm(x, f"{name}_layer_norm")
        source = x if memory is None else memory
        q, k, v = (
            self.linear(of, f"{name}.{part}_proj").unflatten(2, (self.size.heads, -1)).transpose(1, 2)
            for part, of in (("q", x), ("k", source), ("v", source))
        )
        scores = (q / 8) @ k.transpose(2, 3)  # written out, since torch's own is three times slower in bfloat16
        if causal:
            scores = scores + torch.full(scores.shape[2:], -torch.inf, dtype=HALF).triu(1)
        mixed = scores.softmax(3) @ v
        return self.linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def feed(self, x: Tensor, name: str) -> Tensor:
        return self.linear(F.gelu(self.linear(self.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1")), f"{name}.fc2")

    def encode(self, mel: Tensor, layers: int) -> list[Tensor]:
        """What goes into the first layer, and what comes out of each."""
        x, w = mel.to(HALF), self.weights
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = F.gelu(F.conv1d(x, w[f"{name}.weight"], w[f"{name}.bias"], stride, 1))
        stages = [x.transpose(1, 2).contiguous() + w["encoder.embed_positions.weight"][: x.shape[2]]]
        for layer in range(layers):
            x = stages[-1] + self.attend(stages[-1], f"encoder.layers.{layer}.self_attn")
            stages.append(x + self.feed(x, f"encoder.layers.{layer}"))
        return stages

    def decode(self, embedded: Tensor, memory: Tensor) -> Tensor:
        x = embedded + self.weights["decoder.embed_positions.weight"][: embedded.shape[1]]
        for layer in range(self.size.layers):
            name = f"decoder.layers.{layer}"
            x = x + self.attend(x, f"{name}.self_attn", causal=True)
            x = x + self.attend(x, f"{name}.encoder_attn", memory)
            x = x + self.feed(x, name)
        return self.norm(x, "decoder.layer_norm")


def train(
    net: nn.Module,
    losses: Callable[[np.random.Generator], dict[str, Tensor]],
    optimiser: torch.optim.Optimizer,
    steps: int,
    checkpoint: Path,
) -> None:
    """Warm up, hold, then cool to nothing. A run that was stopped goes on from its checkpoint."""
    done, rates = 0, [group["lr"] for group in optimiser.param_groups]
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        net.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    began, recent = time.process_time(), []
    for step in range(done, steps):
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / 60, 1, (steps - step) / (0.6 * steps))
        parts = losses(np.random.default_rng([steps, step]))
        optimiser.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        optimiser.step()
        recent.append([part.item() for part in parts.values()])
        if (step + 1) % 50 == 0 or step + 1 == steps:
            means = dict(zip(parts, np.mean(recent, 0).round(3).tolist(), strict=True))
            print(f"step {step + 1}, {time.process_time() - began:.0f} s of CPU: {means}", flush=True)
            torch.save((step + 1, net.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            recent = []
