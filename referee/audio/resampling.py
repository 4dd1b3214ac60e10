"""Changing the sample rate of a stream, with the same result however it is cut into blocks.

Written here because soxr is under the LGPL, and SciPy cannot resample a stream.
"""

import functools
import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

RATE = 16_000  # of all audio inside the program, which is mono
Samples = NDArray[np.float32]

_CROSSINGS = 24  # of the sinc, on each side
_CUTOFF = 0.95  # of the lower rate's Nyquist frequency
_KAISER_BETA = 7.5
_MOST_PHASES = 1024  # rates with no common factor round to these: under a thousandth of a sample
_BATCH = 2048  # output samples worked out at once, which bounds memory


def to_mono(frames: Samples) -> Samples:
    """Average frames x channels. What is not a number becomes silence, because it would poison every filter."""
    finite = np.nan_to_num(frames, nan=0.0, posinf=0.0, neginf=0.0)
    return np.asarray(finite.mean(axis=1), dtype=np.float32)


@functools.lru_cache(maxsize=8)
def _filters(up: int, down: int) -> Samples:
    """A windowed sinc for each place between two input samples."""
    cutoff = _CUTOFF * min(1.0, up / down)
    reach = math.ceil(_CROSSINGS / cutoff)
    phases = min(up, _MOST_PHASES)
    distance = np.arange(1 - reach, reach + 1) - np.arange(phases)[:, None] / phases
    taps = np.sinc(cutoff * distance) * np.i0(_KAISER_BETA * np.sqrt(1 - (distance / reach) ** 2))
    return np.asarray(taps / taps.sum(axis=1, keepdims=True), dtype=np.float32)


class Resampler:
    """Output sample n lies at exactly n / `target` seconds, so times carry over. It holds back about 2 ms."""

    def __init__(self, source: int, target: int = RATE) -> None:
        common = math.gcd(source, target)
        self._up, self._down = target // common, source // common
        self._filters = _filters(self._up, self._down)
        self._reach = self._filters.shape[1] // 2
        self._held: Samples = np.zeros(self._reach - 1, np.float32)
        self._dropped = 0
        self._made = 0

    def feed(self, block: Samples) -> Samples:
        if self._up == self._down:
            return block
        self._held = np.concatenate([self._held, block], dtype=np.float32)
        whole_windows = self._dropped + len(self._held) - 2 * self._reach + 1
        ready = -(-whole_windows * self._up // self._down)
        if ready <= self._made:
            return np.zeros(0, np.float32)
        made = np.concatenate([self._make(at, min(at + _BATCH, ready)) for at in range(self._made, ready, _BATCH)])
        self._made = ready
        spent = ready * self._down // self._up - self._dropped
        self._held, self._dropped = self._held[spent:], self._dropped + spent
        return made

    def finish(self) -> Samples:
        """What was held back. Call it once, at the end."""
        return self.feed(np.zeros(0 if self._up == self._down else self._reach, np.float32))

    def _make(self, first: int, last: int) -> Samples:
        start, fraction = np.divmod(np.arange(first, last, dtype=np.int64) * self._down, self._up)
        windows = sliding_window_view(self._held, 2 * self._reach)[start - self._dropped]
        made: Samples = np.einsum("ij,ij->i", windows, self._filters[fraction * len(self._filters) // self._up])
        return made


def resample(samples: Samples, source: int, target: int = RATE) -> Samples:
    resampler = Resampler(source, target)
    return np.concatenate([resampler.feed(samples), resampler.finish()], dtype=np.float32)
