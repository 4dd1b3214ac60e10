"""The log-mel spectrogram that Whisper reads, made indifferent to how loud the microphone is."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

BANDS = 80
HOP = 160  # samples
_WINDOW = 400
_REACH = 2  # hops from the middle of a window to beyond its edge
_PEAK = 1.0  # log10 power of the loudest cell: where ordinary recordings have theirs
_RANGE = 8.0


@cache
def _filters() -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mel) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(8) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.linspace(0, 8000, _WINDOW // 2 + 1)
    triangles = [np.interp(hertz, edges[i : i + 3], [0, 2 / (edges[i + 2] - edges[i]), 0]) for i in range(BANDS)]
    return np.array(triangles, np.float32)


_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


def mel_power(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Power in each band, one column every HOP samples."""
    padded = np.pad(samples, _WINDOW // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][: len(samples) // HOP]
    spectrum = np.fft.rfft(frames * _HANN)
    return np.asarray(_filters() @ (spectrum.real**2 + spectrum.imag**2).T, np.float32)


def mel_power_after(known: NDArray[np.float32], samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """As `mel_power`, when its first columns are known."""
    lead = min(known.shape[1], _REACH)
    return np.hstack([known, mel_power(samples[(known.shape[1] - lead) * HOP :])[:, lead:]])


def logarithmic(power: NDArray[np.float32]) -> NDArray[np.float32]:
    level = np.log10(np.maximum(power, 1e-20))
    level = np.maximum(level - level.max(), -_RANGE) + _PEAK
    return np.asarray((level + 4) / 4, np.float32)


def log_mel(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    return logarithmic(mel_power(samples))
