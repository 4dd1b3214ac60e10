"""What the loudspeaker, the room and the microphone make of a sound, learnt from each line that we say."""

import numpy as np

from referee.audio.aligning import (
    MOST_DRIFT,
    TINY,
    Spectrum,
    Wave,
    cut,
    delayed,
    drift_of,
    fft_size,
    find,
    smoothed,
    stretched,
)
from referee.audio.distortion import Distortion, with_departures
from referee.audio.resampling import RATE, Samples

TAPS = 4096  # a quarter of a second
_LEAD = 96  # taps before the direct sound
_CLEAR = 10.0  # deviations by which a line must stand out of the recording, or it was not heard
_HALF_TRUSTED = RATE // 2  # the length of a line that moves the drift halfway to its own
_KEPT = 0.7  # of what earlier lines taught, at each new one
_TURNED = 1.2  # a greater change of volume changes the distortion too
_UNCHANGED = 2.5  # the room has changed when the old filter leaves more than so many times what a new one does
_FLOOR = 0.0005  # of a line's power: even the clearest counts as having so much noise, and some at every pitch
_TURNS, _ROUNDS = 3, 10  # of fitting each part, and of solving for the filter each time
_AFTER = np.abs(np.arange(TAPS) - _LEAD)
_USUAL = np.exp(-_AFTER / 50) / 30 + np.exp(-_AFTER / 900) / 1000  # each tap's power: the direct sound, then the room


class EchoPath:
    """Some distortion and then a filter, fitted in turn by least squares.

    A line counts for less at the pitches where somebody talked over it.
    """

    def __init__(self) -> None:
        self._response: Wave = np.zeros(TAPS)
        self._drift = 0.0  # how much longer a sound lasts by the microphone's clock
        self._distortion = Distortion()
        self._products: Wave = np.zeros((2, TAPS))  # at each lag: the lines with themselves, and with their echoes

    def echo_of(self, sound: Samples, over: tuple[Samples, float] | None = None) -> Wave:
        """Two sounds distort each other. `over` is one that began so much earlier, whose own echo is left out."""
        size, wave = fft_size(length := len(sound) + TAPS), stretched(sound, self._drift)
        if over:
            under = cut(stretched(over[0], self._drift), round(over[1]), size)
            under = np.fft.irfft(delayed(np.fft.rfft(under), round(over[1]) - over[1]))[: len(wave)]
            played = self._distortion.of(np.clip(wave + under, -1, 1)) - self._distortion.of(under)
        else:
            played = self._distortion.of(wave)
        return np.fft.irfft(self._through(np.fft.rfft(played, size)))[:length]

    def learn(self, line: Samples, recording: Samples) -> float | None:
        """Gives the place in the recording at which the line's echo began, or None if it is not there."""
        size, latest = fft_size(len(recording) + TAPS), len(recording) - len(line)
        heard = np.fft.rfft(recording.astype(np.float64), size)
        self._follow_drift(line, heard, latest)
        played = np.fft.rfft(wave := stretched(line, self._drift), size)
        plain, known = delayed(played, _LEAD), self._through(played)
        (clear, place), (clear_as_known, place_as_known) = (find(one, heard, latest) for one in (plain, known))
        if max(clear, clear_as_known) < _CLEAR:
            return None
        if clear > clear_as_known:  # the first line, or another loudspeaker
            self._response, self._products, self._distortion = np.zeros(TAPS), np.zeros((2, TAPS)), Distortion()
        else:
            place = place_as_known
        self._fit(wave, np.fft.irfft(delayed(heard, -place))[: len(line) + TAPS])
        return place

    def _through(self, played: Spectrum) -> Spectrum:
        return played * np.fft.rfft(self._response, 2 * played.shape[-1] - 2)

    def _follow_drift(self, line: Samples, heard: Spectrum, latest: int) -> None:
        clear, place = find(np.fft.rfft(line.astype(np.float64), 2 * len(heard) - 2), heard, latest)
        if clear < _CLEAR:
            return
        lined_up = delayed(heard, -place)
        for _ in range(2):  # it is measured best when little is left
            more = drift_of(stretched(line, self._drift), lined_up)
            drift = self._drift + more * len(line) / (len(line) + _HALF_TRUSTED)
            self._drift = min(max(drift, -MOST_DRIFT), MOST_DRIFT)

    def _fit(self, line: Wave, echo: Wave) -> None:
        size, earlier = fft_size(len(echo)), self._products
        heard, parts = np.fft.rfft(echo, size), np.fft.rfft(with_departures(line), size)
        power, played = smoothed(np.abs(heard) ** 2), self._distortion.shares @ parts
        known = self._through(played)
        volume = float((heard * known.conj() / power).real.sum() / ((np.abs(known) ** 2 / power).sum() + TINY))
        self._response = volume * self._response
        distortion = self._distortion.faded(_KEPT if 1 / _TURNED < volume < _TURNED else 0)

        def noise() -> Wave:
            """Somewhat more than the filter leaves, since its many taps take up part of any noise."""
            left = smoothed(np.abs(heard - self._through(played)) ** 2) * len(echo) / len(line)
            return np.asarray((left + _FLOOR * (power + power.mean() / 100)) / len(line))

        # A filter fitted to this line alone explains a change in the room, but not a talker.
        self._solve(np.zeros((2, TAPS)), played, heard, unforeseen := noise())
        earlier = earlier * [[1], [volume]] * _KEPT * min(1, _UNCHANGED / np.mean(unforeseen / noise()))
        for _ in range(_TURNS):
            left = noise()
            self._distortion = distortion.refitted(self._through(parts), heard, 2 / size / left)
            self._solve(earlier, played := self._distortion.shares @ parts, heard, left)

    def _solve(self, earlier: Wave, played: Spectrum, heard: Spectrum, noise: Wave) -> None:
        sent = np.abs(played) ** 2
        self._products = earlier + np.fft.irfft([sent / noise, heard * played.conj() / noise])[:, :TAPS]
        usual = _USUAL * (np.abs(heard) ** 2).sum() / sent.sum()
        self._response = _solved(self._products[0], self._products[1], usual, self._response)


def _solved(own: Wave, wanted: Wave, usual: Wave, taps: Wave) -> Wave:
    """By conjugate gradients, from these taps. Taps that the lines say little about stay near nothing."""

    def spectrum_of(lags: Wave) -> Wave:
        return np.fft.rfft(np.concatenate([lags, [0], lags[:0:-1]])).real

    def through(taps: Wave, gains: Wave) -> Wave:
        return np.fft.irfft(np.fft.rfft(taps, 2 * TAPS) * gains)[:TAPS]

    spectrum = spectrum_of(own)
    ease = 1 / (np.maximum(spectrum_of(own * np.linspace(1, 0, TAPS)), 0) + np.median(1 / usual))
    way, left, before = np.zeros(TAPS), wanted - through(taps, spectrum) - taps / usual, 1.0
    for _ in range(_ROUNDS):
        eased = through(left, ease)
        worth = float(left @ eased) + TINY
        way, before = eased + way * worth / before, worth
        effect = through(way, spectrum) + way / usual
        step = worth / (way @ effect + TINY)
        taps, left = taps + step * way, left - step * effect
    return taps
