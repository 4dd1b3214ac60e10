"""The last few seconds or minutes of audio, in memory."""

import numpy as np

from referee.audio.resampling import RATE, Samples


class Tape:
    def __init__(self, seconds: float) -> None:
        self._ring = np.zeros(round(seconds * RATE), np.float32)
        self.length = 0  # samples ever added

    @property
    def now(self) -> float:
        return self.length / RATE

    def add(self, block: Samples) -> None:
        self.length += len(block)
        kept = block[-len(self._ring) :]
        self._ring.put(np.arange(self.length - len(kept), self.length) % len(self._ring), kept)

    def between(self, start: float, end: float) -> Samples:
        """As much of that stretch as has been heard and is still held."""
        first, last = max(round(start * RATE), self.length - len(self._ring), 0), min(round(end * RATE), self.length)
        place, count = first % len(self._ring), max(0, last - first)
        older = self._ring[place : place + count]
        return np.concatenate([older, self._ring[: count - len(older)]])
