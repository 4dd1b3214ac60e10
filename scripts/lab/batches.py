"""The sound of many planned windows at once, as log-mel: the rooms, noises and microphones of `rooms`, in torch."""

import numpy as np
import torch
from torch import Tensor

from lab import rooms, windows
from lab.corpus import RATE, Clip
from referee.audio import mel
from referee.ear.sizes import WINDOW

_LENGTH, _BEFORE = round(WINDOW * RATE), RATE // 2  # samples; speech from before a window still echoes in it
_PADDED, _ECHO = 49152, 12288
_ROOMS, _SEATS, _NOISES = 1500, 4, 3000


def _noise(world: rooms.World, rng: rooms.Rng) -> np.ndarray:
    """At another speed and perhaps backwards, or a long fit would learn the few recordings by heart."""
    speed = np.exp(rng.choice([-1, 1]) * rng.uniform(0.03, 0.3))
    return rooms.faster(world.noise(3 * _LENGTH, rng)[:: rng.choice([-1, 1])], speed)[: 2 * _LENGTH]


def _echo(room: np.ndarray, rng: rooms.Rng) -> np.ndarray:
    """As loud as the direct sound, which is left out."""
    echo = rooms.Seat(room, 0, rng).response[1:_ECHO]
    return np.pad(echo / np.linalg.norm(echo), (1, _ECHO - 1 - len(echo)))


class Batches:
    def __init__(self, clips: list[Clip], world: rooms.World, device: str):
        rng, self._device = np.random.default_rng(0), device
        echoes = [_echo(room, rng) for room in (world.room(rng) for _ in range(_ROOMS)) for _ in range(_SEATS)]
        self._echoes, self._noises = self._held(echoes), self._held([_noise(world, rng) for _ in range(_NOISES)])
        self._speech = torch.empty(sum(len(clip.samples) for clip in clips), dtype=torch.float16, device=device)
        for room, clip in zip(self._speech.split([len(clip.samples) for clip in clips]), clips, strict=True):
            room.copy_(torch.tensor(clip.samples))
        places = np.linspace(0, 1, _PADDED // 2 + 1) ** 0.7
        self._bands = self._held([np.interp(places, np.linspace(0, 1, 7), band) for band in np.eye(7)])
        self._filters, self._hann = self._held(mel.filters()), torch.hann_window(mel.SPAN, device=device)

    def mel(self, cuts: Tensor, count: int) -> Tensor:
        sound = self.sound(cuts.to(self._device, non_blocking=True), count)
        power = torch.stft(sound, mel.SPAN, mel.HOP, window=self._hann, return_complex=True)[..., :-1].abs().square()
        level = (self._filters @ power).clamp(min=1e-20).log10()
        return ((level - level.amax((1, 2), True)).clamp(min=-mel.RANGE) + mel.PEAK + 4) / 4

    def sound(self, cuts: Tensor, count: int) -> Tensor:
        window, first, length, at = cuts.split(1, 1)
        places = torch.arange(-_BEFORE, _LENGTH, device=self._device) - at
        fade = (torch.minimum(places, length - 1 - places) / rooms.FADE).clamp(0, 1)
        dry = self._speech[(first + places).clamp(0, len(self._speech) - 1)] * fade
        seats = self._among(_ROOMS, count)[window[:, 0]] * _SEATS + self._among(_SEATS, len(cuts))
        echo = _gain(self._triangular(*windows.ECHO, len(cuts)))
        response = (1 + echo * torch.fft.rfft(self._echoes[seats], _PADDED)) / (1 + echo**2).sqrt()
        wet = self._tinted(torch.fft.rfft(dry, _PADDED) * response)[:, _BEFORE : _BEFORE + _LENGTH]
        mix = wet.new_zeros(count, _LENGTH).index_add_(0, window[:, 0], wet * _gain(self._even(-5, 5, len(cuts))))
        return self._spoiled(mix + self._tones(count), count)

    def _tones(self, count: int) -> Tensor:
        places = torch.arange(_LENGTH, device=self._device) - RATE * self._even(-0.2, 1.8, count)
        wave = (torch.sin(places * self._even(0.04, 0.6, count)) * self._even(1, 9, count)).clamp(-1, 1)
        sounding = (places > 0) & (places < self._even(2000, 9000, count)) & self._some(windows.TONED, count)
        return wave * sounding * _gain(self._even(-8, 12, count))

    def _spoiled(self, mix: Tensor, count: int) -> Tensor:
        noise = self._noises.unfold(1, _LENGTH, 1)[self._among(_NOISES, count), self._among(_LENGTH, count)]
        noise = self._tinted(torch.fft.rfft(noise, _PADDED))[:, :_LENGTH] * self._some(rooms.NOISY, count)
        mix = mix + noise * _gain(-self._triangular(*rooms.NOISE_DOWN, count))
        mix += torch.randn_like(mix) * _gain(-self._even(*rooms.HISS_DOWN, count)) * self._some(rooms.HISSING, count)
        over = self._even(*rooms.CLIPPED_BY, count) * self._some(rooms.CLIPPED, count)
        limit = mix.abs().amax(1, True) / _gain(over)
        spectrum = torch.fft.rfft(mix.clamp(-limit, limit))
        spectrum[:, round(3800 * WINDOW) :] *= ~self._some(rooms.NARROW, count)
        return torch.fft.irfft(spectrum)

    def _tinted(self, spectra: Tensor) -> Tensor:
        return torch.fft.irfft(spectra * (_gain(self._even(-4, 4, len(spectra), 7)) @ self._bands))

    def _held(self, rows: list[np.ndarray] | np.ndarray) -> Tensor:
        return torch.tensor(np.array(rows, np.float32), device=self._device)

    def _among(self, choices: int, count: int) -> Tensor:
        return torch.randint(choices, (count,), device=self._device)

    def _even(self, low: float, high: float, count: int, columns: int = 1) -> Tensor:
        return torch.empty(count, columns, device=self._device).uniform_(low, high)

    def _some(self, share: float, count: int) -> Tensor:
        return self._even(0, 1, count) < share

    def _triangular(self, low: float, peak: float, high: float, count: int) -> Tensor:
        pair = self._even(0, 1, count, 2)
        return low + (high - peak) * pair.amin(1, True) + (peak - low) * pair.amax(1, True)


def _gain(decibels: Tensor) -> Tensor:
    return 10 ** (decibels / 20)


def masked(mel: Tensor, bands: int, columns: int) -> Tensor:
    """With two runs of up to so many bands, and two of columns, set to the window's mean."""

    def runs(length: int, longest: int) -> Tensor:
        first, share = torch.rand(2, len(mel), 2, 1, device=mel.device)
        places = torch.arange(length, device=mel.device) - first * length
        return ((places >= 0) & (places < share * longest)).any(1)

    hidden = runs(mel.shape[1], bands)[:, :, None] | runs(mel.shape[2], columns)[:, None]
    return torch.where(hidden, mel.mean((1, 2), True), mel)
