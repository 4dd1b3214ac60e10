"""A loudspeaker's volume wavers, differently at each pitch: its amplifier turns down whichever bands are loud.

No two amplifiers do that alike, so what was not foreseen of it is followed as it happens.
"""

import numpy as np

from referee.audio.aligning import TINY, Spectrum, Wave, fft_size
from referee.audio.resampling import RATE

_RECENT = round(0.04 * RATE)  # samples from which the volumes are set
_STEP, _SIZE, _FALL = _RECENT // 2, fft_size(_RECENT), 32
_WINDOW = np.append(np.sin(np.linspace(0, np.pi / 2, _RECENT - _FALL)) ** 2, np.cos(np.linspace(0, np.pi / 2, _FALL)))
_BAND = 300  # hertz that share a volume
_NEIGHBOURS = np.bartlett(2 * round(_BAND * _SIZE / RATE) + 1)
_READINGS = _BAND * _RECENT / RATE / 2  # independent ones, in one band of the window
_LEAST, _USUAL, _MOST = 0.001, 0.015, 0.1  # the variance of a band's volume, against the one foreseen
_WIDER = 4  # than the clearest bands show it: the faint ones stray further


def steadied(foreseen: Wave, rest: Wave, length: int) -> Wave:
    """The last `length` samples of what the foreseen echo left, less what a change in each band's volume explains."""
    foreseen, rest = (np.pad(wave, (_RECENT, 0)) for wave in (foreseen, rest))
    result = rest.copy()
    for end in range(len(rest), len(rest) - length, -_STEP):
        recent = slice(end - _RECENT, end)
        result[end - _STEP : end] -= _unforeseen(foreseen[recent], rest[recent])[-_STEP:]
    return result[-length:]


def _unforeseen(foreseen: Wave, rest: Wave) -> Wave:
    """A band moves only where our sound stands out, and only as far as the others do, or it would eat into a player."""
    ours, left = np.fft.rfft(np.array([foreseen, rest]) * _WINDOW, _SIZE)
    pull, firmness = _evidence(ours, left, others=left)
    pull, firmness = _evidence(ours, left, others=left - ours * pull / (firmness + 1 / _USUAL))
    changes = pull / (firmness + 1 / _variance(pull, firmness))
    return np.fft.irfft(changes * np.fft.rfft(foreseen, _SIZE))[:_RECENT]


def _evidence(ours: Spectrum, left: Spectrum, others: Spectrum) -> tuple[Spectrum, Wave]:
    """For each band's change, by weighted least squares: its product with its precision, and that precision."""
    weights = _READINGS / (_in_bands(np.abs(others) ** 2).real + TINY)
    return _in_bands(weights * left * ours.conj()), _in_bands(weights * np.abs(ours) ** 2).real


def _variance(pull: Spectrum, firmness: Wave) -> float:
    """Of the changes, beyond what chance would give. The clearest bands have the most say."""
    says = 1 / (firmness + 1 / _USUAL) ** 2
    shown = says @ (np.abs(pull) ** 2 - firmness) / (says @ firmness**2 + TINY)
    return float(np.clip(_WIDER * shown, _LEAST, _MOST))


def _in_bands(spectrum: Spectrum | Wave) -> Spectrum:
    return np.convolve(spectrum, _NEIGHBOURS / _NEIGHBOURS.sum(), "same")
