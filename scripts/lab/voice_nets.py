"""The voice networks in torch. referee/speakers/network.py runs the same sums."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lab.whisper import HALF, Whisper
from referee.audio.mel import BANDS, log_mel
from referee.ear.sizes import BASE
from referee.speakers import detail
from referee.speakers.network import DILATIONS, PRINT, mel_frames

CHANNELS = 192


def _folded(norm: nn.BatchNorm1d | nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    return scale, norm.bias - scale * norm.running_mean


def _stacked(arrays: list[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack(arrays)).to(HALF)


class VoiceNet(nn.Module):
    """Moments in; out, a voice print, the echo, the log of its variance, and the log-odds of two voices."""

    def __init__(self, inputs: int, speakers: int):
        super().__init__()
        self.layers = nn.ModuleList(
            [nn.Linear(inputs, CHANNELS), *(nn.Linear(3 * CHANNELS, CHANNELS) for _ in DILATIONS)]
        )
        self.layers.append(nn.Linear(CHANNELS, 2 * CHANNELS))
        self.norms = nn.ModuleList(nn.BatchNorm1d(layer.out_features) for layer in self.layers)
        self.attention = nn.Linear(CHANNELS, 1)
        self.pooled = nn.BatchNorm1d(4 * CHANNELS)
        self.out = nn.Linear(4 * CHANNELS, PRINT + 3)
        self.centres = nn.Parameter(torch.randn(speakers, PRINT) * 0.1)

    def frames(self, sounds: list[np.ndarray]) -> Tensor:
        raise NotImplementedError

    def layer(self, index: int, x: Tensor) -> Tensor:
        with torch.autocast("cpu", HALF):
            return F.relu(self.norms[index](self.layers[index](x.flatten(0, 1)))).unflatten(0, x.shape[:2])

    def forward(self, sounds: list[np.ndarray]) -> Tensor:
        x = self.layer(0, self.frames(sounds))
        for index, reach in enumerate(DILATIONS, 1):
            wide = F.pad(x, (0, 0, reach, reach))
            x = x + self.layer(index, torch.cat([wide[:, : -2 * reach], x, wide[:, 2 * reach :]], 2))
        weights, x = self.attention(x.float()).softmax(1).transpose(1, 2), self.layer(-1, x).float()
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
            with torch.autocast("cpu", HALF):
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
