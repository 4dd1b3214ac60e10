"""What the loudspeaker, the room and the microphone make of a sound, learnt from each line that we say."""

import numpy as np

from referee.audio.aligning import (
    MOST_DRIFT,
    TINY,
    Spectrum,
    Wave,
    delayed,
    drift_of,
    fft_size,
    find,
    smoothed,
    stretched,
)
from referee.audio.resampling import RATE, Samples

TAPS = 4096  # a quarter of a second
_LEAD = 96  # taps before the direct sound
_CLEAR = 10.0  # deviations by which a line must stand out of the recording, or it was not heard
_HALF_TRUSTED = RATE // 2  # the length of a line that moves the drift halfway to its own
_KEPT = 0.7  # of what earlier lines taught, at each new one
_FLOOR = 0.02  # of a line's power: even the clearest counts as having so much noise
_ROUNDS = 20
_AFTER = np.abs(np.arange(TAPS) - _LEAD)
_USUAL = np.exp(-_AFTER / 50) / 30 + np.exp(-_AFTER / 900) / 1000  # each tap's power: the direct sound, then the room


class EchoPath:
    """A filter, fitted by least squares. A line counts for less at the pitches where somebody talked over it."""

    def __init__(self) -> None:
        self._response: Wave = np.zeros(TAPS)
        self._drift = 0.0  # how much longer a sound lasts by the microphone's clock
        self._products = np.zeros((2, TAPS))  # at each lag: the lines with themselves, and with their echoes

    def echo_of(self, sound: Samples) -> Wave:
        size = fft_size(length := len(sound) + TAPS)
        return np.fft.irfft(self._through(np.fft.rfft(stretched(sound, self._drift), size)))[:length]

    def learn(self, line: Samples, recording: Samples) -> float | None:
        """Gives the place in the recording at which the line's echo began, or None if it is not there."""
        size, latest = fft_size(len(recording) + TAPS), len(recording) - len(line)
        heard = np.fft.rfft(recording.astype(np.float64), size)
        self._follow_drift(line, heard, latest)
        played = np.fft.rfft(stretched(line, self._drift), size)
        plain, known = delayed(played, _LEAD), self._through(played)
        (clear, place), (clear_as_known, place_as_known) = (find(one, heard, latest) for one in (plain, known))
        if max(clear, clear_as_known) < _CLEAR:
            return None
        if clear > clear_as_known:  # the first line, or another loudspeaker
            self._products, known = np.zeros((2, TAPS)), 0 * plain
        else:
            place = place_as_known
        self._add(played, delayed(heard, -place), known, len(line))
        return place

    def _through(self, played: Spectrum) -> Spectrum:
        return played * np.fft.rfft(self._response, 2 * len(played) - 2)

    def _follow_drift(self, line: Samples, heard: Spectrum, latest: int) -> None:
        clear, place = find(np.fft.rfft(line.astype(np.float64), 2 * len(heard) - 2), heard, latest)
        if clear < _CLEAR:
            return
        lined_up = delayed(heard, -place)
        for _ in range(2):  # it is measured best when little is left
            more = drift_of(stretched(line, self._drift), lined_up)
            drift = self._drift + more * len(line) / (len(line) + _HALF_TRUSTED)
            self._drift = min(max(drift, -MOST_DRIFT), MOST_DRIFT)

    def _add(self, played: Spectrum, heard: Spectrum, known: Spectrum, length: int) -> None:
        power, sent = smoothed(np.abs(heard) ** 2), np.abs(played) ** 2
        volume = float((heard * known.conj() / power).real.sum() / ((np.abs(known) ** 2 / power).sum() + TINY))
        unforeseen = heard - volume * known
        still_ours = np.abs(smoothed(unforeseen * delayed(played, _LEAD).conj())) ** 2 / smoothed(sent)
        noise = (np.maximum(smoothed(np.abs(unforeseen) ** 2) - still_ours, 0) + _FLOOR * power) / length
        added = np.fft.irfft([sent / noise, heard * played.conj() / noise])[:, :TAPS]
        self._products = _KEPT * self._products * [[1], [volume]] + added
        self._response = _solved(self._products[0], self._products[1], _USUAL * power.sum() / sent.sum())


def _solved(own: Wave, wanted: Wave, usual: Wave) -> Wave:
    """By conjugate gradients. Taps that the lines say little about stay near nothing."""

    def spectrum_of(lags: Wave) -> Wave:
        return np.fft.rfft(np.concatenate([lags, [0], lags[:0:-1]])).real

    def through(taps: Wave, gains: Wave) -> Wave:
        return np.fft.irfft(np.fft.rfft(taps, 2 * TAPS) * gains)[:TAPS]

    spectrum = spectrum_of(own)
    ease = 1 / (np.maximum(spectrum_of(own * np.linspace(1, 0, TAPS)), 0) + np.median(1 / usual))
    taps, way, left, before = np.zeros(TAPS), np.zeros(TAPS), wanted, 1.0
    for _ in range(_ROUNDS):
        eased = through(left, ease)
        worth = float(left @ eased) + TINY
        way, before = eased + way * worth / before, worth
        effect = through(way, spectrum) + way / usual
        step = worth / (way @ effect + TINY)
        taps, left = taps + step * way, left - step * effect
    return taps
