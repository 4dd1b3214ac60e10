"""Lining a known sound up with a recording of it, to a small part of a sample. Places are in samples."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.audio.resampling import RATE, Samples

Wave = NDArray[np.float64]
Spectrum = NDArray[np.complex128]

MOST_DRIFT = 0.0005  # between two devices' clocks
TINY = 1e-20
_BAND = 60  # hertz
_FINE = 4  # places tried in each sample: on whole ones alone, a hiss may fit a wrong wave better
_TILT = 0.9  # the high pitches place a sound best
_VOLUME = (0.3, 3.0)  # against the one foreseen
_WARY = 0.3  # of the power that is left: a sound fainter than this keeps its volume


def fft_size(length: int) -> int:
    whole = 1 << max(length, 8).bit_length()  # always even, also for a line that was cut short at once
    return whole * 3 // 4 if length <= whole * 3 // 4 else whole


def delayed(spectrum: Spectrum, samples: float) -> Spectrum:
    turn = np.exp(-1j * np.pi * samples / (len(spectrum) - 1))
    return np.asarray(spectrum * np.cumprod(np.full(len(spectrum), turn)) / turn)  # several times faster than `exp`


def stretched(sound: Samples, drift: float) -> Wave:
    size, places = fft_size(len(sound)), np.arange(len(sound)) * _FINE / (1 + drift)
    fine = _FINE * np.fft.irfft(np.fft.rfft(sound.astype(np.float64), size), _FINE * size)
    return np.interp(places, np.arange(len(fine)), fine)


def smoothed(spectrum: NDArray[Any]) -> NDArray[Any]:
    """Over narrow bands, and never quite zero."""
    width = _BAND * 2 * len(spectrum) // RATE
    sums = np.cumsum(np.pad(spectrum, (width // 2 + 1, width - width // 2 - 1), "reflect"))
    return np.asarray((sums[width:] - sums[:-width]) / width + 1e-9 * np.abs(spectrum).mean() + TINY)


def find(sound: Spectrum, heard: Spectrum, latest: int) -> tuple[float, float]:
    """By how many deviations the sound stands out, and where. Every pitch has the same say, so a talker has little."""
    cross = heard * sound.conj()
    cross = cross / (np.abs(cross) + TINY)
    fits = np.fft.irfft(cross)[: latest + 1]
    best = int(fits.argmax())
    return float(fits[best] / (1.48 * np.median(np.abs(fits)) + TINY)), _summit(cross, best)


def drift_of(sound: Wave, heard: Spectrum) -> float:
    """From how much later its second half is heard than its first. All that the room does to both drops out."""
    half, whitened = len(sound) // 2, heard / np.sqrt(smoothed(np.abs(heard) ** 2))
    early = np.arange(len(sound)) < half
    halves = np.fft.rfft([sound * early, sound * ~early], 2 * len(heard) - 2)
    first, second = (smoothed(whitened * part.conj()) / np.sqrt(smoothed(np.abs(part) ** 2)) for part in halves)
    cross, most = second * first.conj(), round(MOST_DRIFT * half)
    return _summit(cross, int(np.roll(np.fft.irfft(cross), most)[: 2 * most + 1].argmax()) - most) / half


def cut(sound: Wave, first: int, length: int) -> Wave:
    """Beyond its ends the sound is silent."""
    span, part = np.zeros(length), sound[max(0, first) : max(0, first + length)]
    span[max(0, -first) :][: len(part)] = part
    return span


def placed(sound: Wave, due: int, slack: int, heard: Wave) -> tuple[Wave, float] | None:
    """The sound as it lies in what was heard, and where it begins. None if it fits nowhere near where it is `due`."""
    span = cut(sound, first := -due - slack, len(heard) + 2 * slack)
    size, sharp, wanted = fft_size(len(span)), _tilted(span), _tilted(heard)
    cross = np.fft.rfft(sharp, size) * np.fft.rfft(wanted, size).conj()
    sums = np.cumsum(np.append(0, sharp**2))
    powers = np.repeat(sums[len(heard) :] - sums[: -len(heard)] + TINY, _FINE)
    fits = _FINE * np.fft.irfft(cross, _FINE * size)[: len(powers)]
    volumes = np.clip(fits / powers, *_VOLUME)
    gains = volumes * (2 * fits - volumes * powers)
    if gains[best := int(gains.argmax())] <= 0:
        return None
    place = _summit(cross, best / _FINE)
    return np.fft.irfft(delayed(np.fft.rfft(span, size), -place))[: len(heard)] * volumes[best], -first - place


def rebalanced(taken: list[Wave], rest: Wave) -> Wave:
    """What is left when sounds that were taken away one by one have their volumes set together."""
    sharp, left = np.array([_tilted(wave) for wave in taken]), _tilted(rest)
    wariness = (_WARY * left @ left + TINY) * np.eye(len(taken))
    return rest - np.linalg.solve(sharp @ sharp.T + wariness, sharp @ left) @ taken


def _tilted(wave: Wave) -> Wave:
    return np.append(0, wave[1:] - _TILT * wave[:-1])


def _summit(cross: Spectrum, place: float) -> float:
    """Where a correlation peaks, given its spectrum and a place nearby."""
    turns = np.pi * np.linspace(0, 1, len(cross))
    for _ in range(2):
        moved = delayed(cross, -place)
        place -= float(np.clip(turns @ moved.imag / max(float(turns**2 @ moved.real), TINY), -0.5, 0.5))
    return place
