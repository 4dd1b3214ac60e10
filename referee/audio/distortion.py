"""How a small loudspeaker, played loudly, departs from the sound that it is given."""

from dataclasses import dataclass, field

import numpy as np

from referee.audio.aligning import Spectrum, Wave, fft_size
from referee.audio.resampling import RATE

_KNEES = (0.1, 0.25, 0.4, 0.6)  # of full scale
_CONE = 700  # hertz: below this a sound moves the cone far
_STEP = RATE // 1000  # samples between two settings of a limiter
_RELEASES = (0.02, 0.15)  # seconds
_CEILINGS = (0.15, 0.4)  # of full scale
_WAYS = len(_KNEES) + 3 + len(_RELEASES) * len(_CEILINGS)
_USUAL = 0.3  # how far from none an amount may be, before any line is heard
_TRUST = 0.03  # in a line's samples, whose errors are far from independent


@dataclass(frozen=True)
class Distortion:
    amounts: Wave = field(default_factory=lambda: np.zeros(_WAYS))  # of each departure
    firmness: Wave = field(default_factory=lambda: np.zeros((_WAYS, _WAYS)))  # their precision

    @property
    def shares(self) -> Wave:
        """Of the rows that `with_departures` gives."""
        return np.append(1, self.amounts)

    def of(self, sound: Wave) -> Wave:
        return self.shares @ with_departures(sound)

    def faded(self, kept: float) -> "Distortion":
        return Distortion(self.amounts, kept * self.firmness)

    def refitted(self, echoes: Spectrum, heard: Spectrum, weights: Wave) -> "Distortion":
        """With one more line: each row's echo, and what was heard. Its volume is left free."""
        known = self.shares @ echoes
        rows = np.multiply([known, *echoes[1:], heard - known], np.sqrt(weights)).view(float)
        products = _TRUST * rows[:-1] @ rows.T
        firmness = products[:, :-1] + np.pad(self.firmness, (1, 0))
        pull = products[:, -1] - np.append(0, self.amounts) / _USUAL**2
        moves = np.linalg.solve(firmness + np.eye(len(firmness)) / _USUAL**2, pull)
        unsure = np.outer(firmness[0], firmness[0]) / (firmness[0, 0] + 1)  # what the free volume takes from it
        return Distortion(self.amounts + moves[1:], (firmness - unsure)[1:, 1:])


def with_departures(sound: Wave) -> Wave:
    """The sound, then a row for each way: flattened peaks, an uneven push, a cone that stiffens, and a limiter."""
    size = fft_size(len(sound))
    spectrum = np.fft.rfft(sound, size)
    hertz = np.linspace(0, RATE / 2, len(spectrum))
    # At twice the rate, or the highest harmonics would fold back.
    fine, travel = 2 * np.fft.irfft([spectrum, spectrum / (1 + 1j * hertz / _CONE) ** 2], 2 * size)
    bends = [*(fine - fine.clip(-knee, knee) for knee in _KNEES), fine**2, fine * travel, fine * travel**2]
    bent = np.fft.irfft(np.fft.rfft(bends)[:, : len(spectrum)] / 2)[:, : len(sound)]
    recent = [_peaks(sound, release) for release in _RELEASES]
    return np.vstack([sound, bent, *(sound * (1 - top / peaks.clip(top)) for peaks in recent for top in _CEILINGS)])


def _peaks(sound: Wave, release: float) -> Wave:
    """The recent peak, which is forgotten in about so many seconds."""
    starts = np.arange(0, len(sound), _STEP)
    levels, fading = np.log(np.maximum.reduceat(np.abs(sound), starts) + 1e-6), starts / RATE / release
    return np.interp(np.arange(len(sound)), starts, np.exp(np.maximum.accumulate(levels + fading) - fading))
