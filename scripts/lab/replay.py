"""Hearing a turn once, then judging it many ways. What the engine hears does not depend on voices or thresholds."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from referee.ear.engine import Engine, Heard
from referee.ear.whisper import WhisperEngine


@dataclass
class Take:
    """By the number of samples taken in: what the engine reported, and when it then thought that sounds were made."""

    heard: dict[int, list[Heard]] = field(default_factory=dict)
    peaks: dict[int, np.ndarray] = field(default_factory=dict)


class Replaying:
    """An engine that gives a take back. The real one is needed only for its voice frames."""

    def __init__(self, engine: Engine, take: Take):
        self.take, self.length, self.peaks = take, 0, np.zeros(0)
        self.can_say, self.voice_frames = engine.can_say, engine.voice_frames

    def listen_for(self, phrases: Collection[str], *, thorough: bool = False) -> None:
        pass

    def hear(self, block: np.ndarray, *, hurry: bool = False) -> list[Heard]:
        self.length += len(block)
        self.peaks = self.take.peaks.get(self.length, self.peaks)
        return self.take.heard.get(self.length, [])

    def sounds(self, start: float, end: float) -> int:
        return int(((self.peaks >= start) & (self.peaks < end)).sum())


class Recording(Replaying):
    """Passes everything to a fresh engine, and keeps the take."""

    def __init__(self, engine: WhisperEngine):
        super().__init__(engine, Take())
        self.engine, self.listen_for = engine, engine.listen_for

    def hear(self, block: np.ndarray, *, hurry: bool = False) -> list[Heard]:
        length = self.length + len(block)
        if heard := self.engine.hear(block, hurry=hurry):
            self.take.heard[length] = heard
        if self.engine.peaks is not self.peaks:
            self.take.peaks[length] = self.engine.peaks
        return super().hear(block)
