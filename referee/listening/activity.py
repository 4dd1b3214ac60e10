"""When somebody is talking, by loudness against the room's own noise."""

import numpy as np

from referee.audio import RATE, Samples
from referee.calls.terms import Span

STEP = RATE // 50  # samples in a frame
FRAME = STEP / RATE
_KEPT = 1500  # frames
_LOOKED_AT = 500
_ABOVE_NOISE, _BELOW_TALK = 6.0, 20.0  # decibels
_PAUSE = 6  # frames of quiet that end a stretch
_LONGEST, _SHORTEST = 28, 10  # frames in a stretch
_BAND = slice(4, 76)  # 200 to 3,800 Hz
_TAPER = np.hanning(STEP)


def loudness(frames: Samples) -> Samples:
    spectrum = np.abs(np.fft.rfft(frames.reshape(-1, STEP) * _TAPER)[:, _BAND]) ** 2
    return np.asarray(10 * np.log10(spectrum.sum(1) / STEP**2 * 16 / 3 + 1e-12), np.float32)


def threshold(levels: Samples) -> float:
    ordered = np.sort(levels)
    return float(max(ordered[len(ordered) // 10] + _ABOVE_NOISE, ordered[-1 - len(ordered) // 20] - _BELOW_TALK))


class Activity:
    def __init__(self) -> None:
        self._levels = np.zeros(0, np.float32)
        self._loud = np.zeros(0, bool)
        self._frames = 0
        self._opened: int | None = None
        self._last_loud = 0

    @property
    def level(self) -> float:
        """From 0, at 65 dB below full scale, to 1."""
        return float(np.clip((self._levels[-5:].max(initial=-65) + 65) / 55, 0, 1))

    def add(self, frame: Samples, bar: float | None = None) -> Span | None:
        """Take in one frame. When a stretch of talk ends, or has grown long enough for a voice print, give it."""
        self._levels = np.append(self._levels[1 - _LOOKED_AT :], loudness(frame))
        loud = self._levels[-1] > (threshold(self._levels) if bar is None else bar)
        self._loud = np.append(self._loud[1 - _KEPT :], loud)
        self._frames += 1
        if loud:
            self._last_loud = self._frames
            self._opened = self._frames - 1 if self._opened is None else self._opened
        if self._opened is None or (self._frames - self._last_loud < _PAUSE and self._frames - self._opened < _LONGEST):
            return None
        opened, self._opened = self._opened, None
        return (opened * FRAME, self._last_loud * FRAME) if self._last_loud - opened >= _SHORTEST else None

    def talk(self, start: float, end: float) -> float:
        """Seconds of talk between two times."""
        return float(self._between(start, end).sum()) * FRAME

    def pause(self, start: float, end: float) -> float:
        """The longest quiet between two times."""
        loud = np.flatnonzero(np.concatenate([[True], self._between(start, end), [True]]))
        return float(np.diff(loud).max() - 1) * FRAME

    def _between(self, start: float, end: float) -> np.typing.NDArray[np.bool_]:
        first, last = (max(0, round(time / FRAME) - self._frames + len(self._loud)) for time in (start, end))
        return self._loud[first:last]


def stretches(samples: Samples) -> list[Span]:
    """The talk in a whole recording. It may have no pause to show the noise, so the bar stays well below the talk."""
    frames = samples[: len(samples) // STEP * STEP].reshape(-1, STEP)
    if len(frames) < _SHORTEST or np.ptp(levels := loudness(frames)) < 15:
        return []
    bar, activity = min(threshold(levels), float(levels.max()) - 12), Activity()
    spans = (activity.add(frame, bar) for frame in [*frames, *np.zeros((_PAUSE, STEP), np.float32)])
    return [span for span in spans if span]
