"""The voice networks in torch. referee/speakers runs the same sums."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lab.whisper import HALF, Whisper, halved
from referee.audio.mel import BANDS, log_mel
from referee.ear.sizes import BASE
from referee.speakers import detail, timbre
from referee.speakers.network import DILATIONS, PRINT, mel_frames

CHANNELS = 192


def _folded(norm: nn.BatchNorm1d | nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    return scale, norm.bias - scale * norm.running_mean


def _stacked(arrays: list[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack(arrays)).to(HALF)


class PrintNet(nn.Module):
    """Layers that work on each frame, and a summary of the frames that begins with a voice print."""

    def __init__(self, layers: list[nn.Linear], attended: int, outputs: int, speakers: int):
        super().__init__()
        self.layers = nn.ModuleList(layers)
        self.norms = nn.ModuleList(nn.BatchNorm1d(layer.out_features) for layer in self.layers)
        self.attention = nn.Linear(attended, 1)
        self.pooled = nn.BatchNorm1d(4 * CHANNELS)
        self.out = nn.Linear(4 * CHANNELS, outputs)
        self.centres = nn.Parameter(torch.randn(speakers, PRINT) * 0.1)

    def layer(self, index: int, x: Tensor) -> Tensor:
        with halved():
            return F.relu(self.norms[index](self.layers[index](x.flatten(0, 1)))).unflatten(0, x.shape[:2])

    def summary(self, x: Tensor, attended: Tensor) -> Tensor:
        weights, x = self.attention(attended.float()).softmax(1).transpose(1, 2), x.float()
        mean = weights @ x
        spread = (weights @ (x * x) - mean * mean).clamp(min=1e-4).sqrt()
        return self.out(F.dropout(self.pooled(torch.cat([mean, spread], 2)[:, 0]), 0.1, self.training))

    def weights(self) -> dict[str, np.ndarray]:
        return {name: value.detach().numpy().astype(np.float16) for name, value in self.merged().items()}

    def merged(self) -> dict[str, Tensor]:
        """With each batch norm folded into its neighbour."""
        found = {"attention": self.attention.weight[0]}
        for index, (layer, norm) in enumerate(zip(self.layers, self.norms, strict=True)):
            scale, shift = _folded(norm)
            found |= {f"weight{index}": layer.weight.T * scale, f"bias{index}": layer.bias * scale + shift}
        scale, shift = _folded(self.pooled)
        return found | {"weight_out": (self.out.weight * scale).T, "bias_out": self.out(shift)}

    def restore(self, file: Path) -> None:
        """Saved weights have their batch norms folded in, so those are held still from here on."""
        with np.load(file) as saved:
            for name, part in self.unmerged().items():
                part.detach().copy_(torch.from_numpy(saved[name]))
        self.eval()

    def unmerged(self) -> dict[str, Tensor]:
        """Where each of the merged weights lies, while the batch norms are new."""
        found = {"attention": self.attention.weight[0], "weight_out": self.out.weight.T, "bias_out": self.out.bias}
        for index, layer in enumerate(self.layers):
            found |= {f"weight{index}": layer.weight.T, f"bias{index}": layer.bias}
        return found


class VoiceNet(PrintNet):
    """Moments in; out, a voice print, the echo, the log of its variance, and the log-odds of two voices."""

    def __init__(self, inputs: int, speakers: int):
        layers = [nn.Linear(inputs, CHANNELS), *(nn.Linear(3 * CHANNELS, CHANNELS) for _ in DILATIONS)]
        super().__init__([*layers, nn.Linear(CHANNELS, 2 * CHANNELS)], CHANNELS, PRINT + 3, speakers)

    def frames(self, sounds: list[np.ndarray]) -> Tensor:
        raise NotImplementedError

    def forward(self, sounds: list[np.ndarray]) -> Tensor:
        x = self.layer(0, self.frames(sounds))
        for index, reach in enumerate(DILATIONS, 1):
            wide = F.pad(x, (0, 0, reach, reach))
            x = x + self.layer(index, torch.cat([wide[:, : -2 * reach], x, wide[:, 2 * reach :]], 2))
        return self.summary(self.layer(-1, x), x)


class WhisperNet(VoiceNet):
    def __init__(self, speakers: int, whisper: Whisper):
        super().__init__((BASE.unchanged + 1) * BASE.width, speakers)
        self.whisper = whisper

    def frames(self, sounds: list[np.ndarray]) -> Tensor:
        stages = self.whisper.encode(_stacked([log_mel(sound) for sound in sounds]), BASE.unchanged)
        return torch.cat([F.layer_norm(stage, (BASE.width,)) for stage in stages], 2)


class SoundNet(VoiceNet):
    def __init__(self, speakers: int):
        super().__init__(4 * BANDS + sum(view.layers[-1][0] * view.bands for view in detail.VIEWS), speakers)
        self.views = nn.ModuleList(map(self._convolutions, detail.VIEWS)).to(memory_format=torch.channels_last)

    @staticmethod
    def _convolutions(view: detail.View) -> nn.Sequential:
        parts, before = [], view.channels
        for channels, size, stride in view.layers:
            padding = tuple(side // 2 for side in size)
            parts += [nn.Conv2d(before, channels, size, stride, padding, bias=False), nn.BatchNorm2d(channels)]
            parts.append(nn.ReLU())
            before = channels
        return nn.Sequential(*parts)

    def frames(self, sounds: list[np.ndarray]) -> Tensor:
        found = [_stacked([mel_frames(log_mel(sound)) for sound in sounds])]
        for view, convolutions in zip(detail.VIEWS, self.views, strict=True):
            with halved():
                x = convolutions(_stacked([view.picture(sound) for sound in sounds]).permute(0, 3, 1, 2))
            x = F.avg_pool2d(x, (x.shape[2] // found[0].shape[1], x.shape[3] // view.bands))
            found.append(x.permute(0, 2, 3, 1).flatten(2))
        return torch.cat(found, 2)

    def merged(self) -> dict[str, Tensor]:
        found = super().merged()
        for view, parts in zip(detail.VIEWS, self.views, strict=True):
            for index, (convolution, norm) in enumerate(zip(parts[::3], parts[1::3], strict=True)):
                scale, found[f"{view.name}_bias{index}"] = _folded(norm)
                found[f"{view.name}{index}"] = convolution.weight.permute(1, 2, 3, 0) * scale
        return found

    def unmerged(self) -> dict[str, Tensor]:
        found = super().unmerged()
        for view, parts in zip(detail.VIEWS, self.views, strict=True):
            for index, (convolution, norm) in enumerate(zip(parts[::3], parts[1::3], strict=True)):
                found[f"{view.name}{index}"] = convolution.weight.permute(1, 2, 3, 0)
                found[f"{view.name}_bias{index}"] = norm.bias
        return found


class TimbreNet(PrintNet):
    """Moments in; out, a voice print alone."""

    def __init__(self, speakers: int):
        parts, before, height = {"stem": self._convolution(1, timbre.STEM, 5, (2, 2))}, timbre.STEM, BANDS // 2
        for index, (channels, stride) in enumerate(timbre.BLOCKS):
            parts[f"first{index}"] = self._convolution(before, channels, 3, stride)
            parts[f"second{index}"] = self._convolution(channels, channels, 3, (1, 1))
            if channels != before:
                parts[f"around{index}"] = self._convolution(before, channels, 1, stride)
            before, height = channels, height // stride[1]
        super().__init__([nn.Linear(before * height, 2 * CHANNELS)], 2 * CHANNELS, PRINT, speakers)
        self.parts = nn.ModuleDict(parts).to(memory_format=torch.channels_last)

    @staticmethod
    def _convolution(before: int, channels: int, size: int, stride: tuple[int, int]) -> nn.Sequential:
        return nn.Sequential(nn.Conv2d(before, channels, size, stride, size // 2, bias=False), nn.BatchNorm2d(channels))

    def forward(self, sounds: list[np.ndarray]) -> Tensor:
        parts = self.parts
        with halved():
            x = F.relu(parts["stem"](_stacked([timbre.picture(sound) for sound in sounds]).permute(0, 3, 1, 2)))
            for index in range(len(timbre.BLOCKS)):
                around = parts[f"around{index}"](x) if f"around{index}" in parts else x
                x = F.relu(around + parts[f"second{index}"](F.relu(parts[f"first{index}"](x))))
        x = self.layer(0, x.permute(0, 2, 3, 1).flatten(2))
        return self.summary(x, x)

    def merged(self) -> dict[str, Tensor]:
        found = super().merged()
        for name, (convolution, norm) in self.parts.items():
            scale, found[f"{name}_bias"] = _folded(norm)
            found[name] = convolution.weight.permute(2, 3, 1, 0) * scale
        return found

    def unmerged(self) -> dict[str, Tensor]:
        found = super().unmerged()
        for name, (convolution, norm) in self.parts.items():
            found |= {name: convolution.weight.permute(2, 3, 1, 0), f"{name}_bias": norm.bias}
        return found
