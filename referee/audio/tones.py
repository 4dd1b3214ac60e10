"""The referee's signals. Each is short, since players talk on through it, and has its own shape as well as pitch."""

import functools
from collections.abc import Mapping

import numpy as np

from referee.audio.resampling import RATE, Samples

_EDGE = 0.004  # seconds of fade at each end, against clicks
_GLASS = {1.0: 1.0, 2.0: 0.25, 3.0: 0.08}
_BELL = {1.0: 1.0, 2.0: 0.6, 2.76: 0.5, 4.07: 0.25, 5.4: 0.15}  # a struck bell's partials are no harmonics


def _note(pitch: float, seconds: float, partials: Mapping[float, float], decay: float = 0.0) -> Samples:
    t = np.arange(round(seconds * RATE)) / RATE
    wave = sum(strength * np.sin(2 * np.pi * pitch * ratio * t) for ratio, strength in partials.items())
    edges = np.minimum(1, np.minimum(t, t[-1] - t) / _EDGE)
    return np.asarray(wave * edges * np.exp(-decay * t), dtype=np.float32)


def _tone(peak: float, *notes: Samples) -> Samples:
    samples = np.concatenate(notes)
    samples *= peak / np.abs(samples).max()
    samples.flags.writeable = False  # it is cached
    return samples


@functools.cache
def buzzer() -> Samples:
    """Two square waves that clash. A laptop gives no bass, so the loudness is in the upper partials."""
    square = {float(ratio): ratio**-0.7 for ratio in range(1, 20, 2)}
    return _tone(0.87, np.tanh(_note(196, 0.45, square) + _note(233, 0.45, square)))


@functools.cache
def chime() -> Samples:
    """Two rising notes, for a right answer."""
    return _tone(0.6, _note(1047, 0.09, _GLASS, decay=6), _note(1568, 0.22, _GLASS, decay=14))


@functools.cache
def passed() -> Samples:
    """Two soft falling notes."""
    return _tone(0.4, _note(659, 0.07, _GLASS, decay=8), _note(494, 0.12, _GLASS, decay=18))


@functools.cache
def tick() -> Samples:
    return _tone(0.35, _note(1900, 0.04, _GLASS, decay=90))


@functools.cache
def warning() -> Samples:
    """Three pips: time is nearly up."""
    pip, rest = _note(1319, 0.06, _GLASS), np.zeros(round(0.05 * RATE), np.float32)
    return _tone(0.5, pip, rest, pip, rest, pip)


@functools.cache
def bell() -> Samples:
    """Struck twice: time is up."""
    return _tone(0.85, _note(880, 0.16, _BELL, decay=5), _note(880, 0.7, _BELL, decay=5))
