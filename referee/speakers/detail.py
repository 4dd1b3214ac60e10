"""The fine detail of speech, which a room's echo blurs and log-mel features leave out.

Close to the microphone, each pulse of the voice is sharp and each harmonic is smooth. Further off, neither is.
Both views hold for a player who moves about: neither can learn the exact echo of one spot.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.audio import Samples
from referee.audio.mel import HOP
from referee.speakers.pictures import Picture, convolved

FRAME = 2 * HOP  # samples
_PULSE_BANDS = 24
_PERIOD = 21  # milliseconds: longer than that of any voice


def _power(samples: Samples, window: int, hop: int) -> NDArray[np.float32]:
    frames = sliding_window_view(np.pad(samples, window // 2, "reflect"), window)[: len(samples) : hop]
    spectrum = np.fft.rfft(frames * np.hanning(window).astype(np.float32))
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


def pulses(samples: Samples) -> Picture:
    """Each millisecond's loudness in bands of 250 Hz, against that of the milliseconds around it."""
    power = _power(samples / (samples.std() + 1e-9), 64, 16)[:, 1 : _PULSE_BANDS + 1] + 1e-3
    sums = np.pad(power, ((_PERIOD // 2 + 1, _PERIOD // 2), (0, 0)), "reflect").cumsum(0, np.float64)
    return np.asarray(np.sqrt(power * _PERIOD / (sums[_PERIOD:] - sums[:-_PERIOD]))[:, None] - 1, np.float32)


def harmonics(samples: Samples) -> Picture:
    """The spectrum up to 4 kHz in steps of 16 Hz, for each frame."""
    level = np.log10(_power(samples, 1024, FRAME)[:, :256] + 1e-20)
    return np.asarray(np.maximum(level - level.max(), -7)[..., None] + 3, np.float32)


@dataclass(frozen=True)
class View:
    name: str
    picture: Callable[[Samples], Picture]
    channels: int
    layers: tuple[tuple[int, tuple[int, int], tuple[int, int]], ...]  # of each convolution: channels, size and stride
    bands: int  # that its height is averaged into

    def frames(self, samples: Samples, weights: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float32]:
        x = self.picture(samples)
        for index, (_, _, stride) in enumerate(self.layers):
            kernel = weights[f"{self.name}{index}"].transpose(1, 2, 0, 3)
            x = np.maximum(convolved(x, kernel, weights[f"{self.name}_bias{index}"], stride), 0)
        count = len(samples) // FRAME
        cells = x.reshape(count, len(x) // count, self.bands, -1, x.shape[2])
        return np.asarray(cells.mean((1, 3)).reshape(count, -1))


VIEWS = (
    View("pulses", pulses, _PULSE_BANDS, ((64, (7, 1), (2, 1)), (96, (7, 1), (2, 1))), 1),
    View("harmonics", harmonics, 1, ((16, (3, 9), (1, 2)), (32, (3, 5), (1, 2))), 8),
)
