"""What the loudspeaker, the room and the microphone make of a sound, learnt from each line that we say."""

import numpy as np
from numpy.typing import NDArray

from referee.audio.resampling import RATE, Samples

Wave = NDArray[np.float64]
Spectrum = NDArray[np.complex128]

TAPS = 4096  # a quarter of a second
_LEAD = 96  # taps before the direct sound
_BAND = 60  # hertz, over which the room's noise is taken to be level
_CLEAR = 10.0  # deviations by which a line must stand out of the recording, or it was not heard
_KEPT = 0.7  # of what earlier lines taught, at each new one
_FLOOR = 0.02  # of a line's power: no loudspeaker is truer than this
_ROUNDS = 20
_AFTER = np.abs(np.arange(TAPS) - _LEAD)
_USUAL = np.exp(-_AFTER / 50) / 30 + np.exp(-_AFTER / 900) / 1000  # each tap's share: the direct sound, then the room


def fft_size(length: int) -> int:
    whole = 1 << length.bit_length()
    return whole * 3 // 4 if length <= whole * 3 // 4 else whole


def delayed(spectrum: Spectrum, samples: float) -> Spectrum:
    turn = np.exp(-1j * np.pi * samples / (len(spectrum) - 1))
    return np.asarray(spectrum * np.cumprod(np.full(len(spectrum), turn)) / turn)  # several times faster than `exp`


def summit(cross: Spectrum, place: float) -> float:
    """Where a correlation peaks, to a small part of a sample, given its spectrum and a place nearby."""
    turns = np.pi * np.linspace(0, 1, len(cross))
    for _ in range(2):
        moved = delayed(cross, -place)
        place -= float(np.clip(turns @ moved.imag / max(float(turns**2 @ moved.real), 1e-20), -0.5, 0.5))
    return place


class EchoPath:
    """A filter, fitted by least squares. Each line counts for less where somebody talked over it."""

    def __init__(self) -> None:
        self.response: Wave | None = None
        self._products = np.zeros((2, TAPS))  # at each lag: the lines with themselves, and with their echoes

    def learn(self, line: Samples, recording: Samples) -> float | None:
        """Gives the place in the recording at which the response to the line began, or None if it is not there."""
        size = fft_size(len(recording) + TAPS)
        played, heard = np.fft.rfft(line, size), np.fft.rfft(recording, size)
        latest = len(recording) - len(line)
        plain = delayed(played, _LEAD)
        known = plain if self.response is None else played * np.fft.rfft(self.response, size)
        (clear, place), (clear_as_known, place_as_known) = (_find(one, heard, latest) for one in (plain, known))
        if max(clear, clear_as_known) < _CLEAR:
            return None
        if self.response is None or clear > clear_as_known:  # another loudspeaker, or the same one moved
            self.response, self._products, known = np.zeros(TAPS), np.zeros((2, TAPS)), 0 * plain
        else:
            place = place_as_known
        self._add(played, delayed(heard, -place), known, len(line))
        return place

    def _add(self, played: Spectrum, heard: Spectrum, known: Spectrum, length: int) -> None:
        width = _BAND * 2 * len(played) // RATE
        power, sent = _level(np.abs(heard) ** 2, width), np.abs(played) ** 2
        volume = float((heard * known.conj() / power).real.sum() / ((np.abs(known) ** 2 / power).sum() + 1e-20))
        unforeseen = heard - volume * known
        changed = np.abs(_level(unforeseen * delayed(played, _LEAD).conj(), width)) ** 2 / _level(sent, width)
        noise = (np.maximum(_level(np.abs(unforeseen) ** 2, width) - changed, 0) + _FLOOR * power) / length
        added = np.fft.irfft([sent / noise, heard * played.conj() / noise])[:, :TAPS]
        self._products = _KEPT * self._products * [[1], [volume]] + added
        self.response = _solved(self._products[0], self._products[1], _USUAL * power.sum() / sent.sum())


def _level(spectrum: NDArray[np.inexact], width: int) -> Wave:
    sums = np.cumsum(np.pad(spectrum, (width // 2 + 1, width - width // 2 - 1), "reflect"))
    return np.asarray((sums[width:] - sums[:-width]) / width + 1e-9 * np.abs(spectrum).mean() + 1e-20)


def _find(sound: Spectrum, heard: Spectrum, latest: int) -> tuple[float, float]:
    """How clearly the recording holds the sound, and where. Every pitch has the same say, so a talker has little."""
    cross = heard * sound.conj()
    cross = cross / (np.abs(cross) + 1e-20)
    fits = np.fft.irfft(cross)[: latest + 1]
    best = int(fits.argmax())
    return float(fits[best] / (1.48 * np.median(np.abs(fits)) + 1e-20)), summit(cross, best)


def _solved(own: Wave, wanted: Wave, usual: Wave) -> Wave:
    """By conjugate gradients. Taps that the lines say little about stay near nothing."""
    spectrum = np.fft.rfft(np.concatenate([own, [0], own[:0:-1]])).real
    tapered = own * np.linspace(1, 0, TAPS)
    ease = 1 / (np.maximum(np.fft.rfft(np.concatenate([tapered, [0], tapered[:0:-1]])).real, 0) + np.median(1 / usual))

    def through(taps: Wave, gains: Wave) -> Wave:
        return np.fft.irfft(np.fft.rfft(taps, 2 * TAPS) * gains)[:TAPS]

    taps, way, left, before = np.zeros(TAPS), np.zeros(TAPS), wanted, 1.0
    for _ in range(_ROUNDS):
        eased = through(left, ease)
        worth = float(left @ eased) + 1e-30
        way, before = eased + way * worth / before, worth
        effect = through(way, spectrum) + way / usual
        step = before / (way @ effect + 1e-30)
        taps, left = taps + step * way, left - step * effect
    return taps
