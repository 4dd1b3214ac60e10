"""The microphone, as blocks of 16 kHz mono sound with their times."""

import threading
from collections import deque

from referee.audio.device import Device
from referee.audio.health import Health
from referee.audio.levels import Levels
from referee.audio.messages import Block, Opened, Report
from referee.audio.resampling import RATE

MOST_BACKLOG = 10.0  # seconds; older sound is dropped, since a ruling on it would come too late to mean anything
REOPEN = 15.0  # seconds of being silent and reported so


class Microphone(Device):
    def __init__(self, device: str | None = None) -> None:
        self._blocks: deque[Block] = deque()
        self._waiting = 0  # samples
        self._arrived = threading.Condition()
        self._levels = Levels()
        self._judged = ""  # the device that the levels are of
        self._reopen_at = REOPEN
        super().__init__("input", device)

    def read(self, timeout: float = 0.1) -> Block | None:
        """The oldest block not yet read, about 20 ms long, or None if none comes in time."""
        with self._arrived:
            return self._pop() if self._arrived.wait_for(lambda: self._blocks, timeout) else None

    def drain(self) -> None:
        """Forget the sound that is waiting."""
        with self._arrived:
            self._blocks.clear()
            self._waiting = 0

    @property
    def backlog(self) -> float:
        """Seconds of sound waiting to be read."""
        return self._waiting / RATE

    @property
    def level(self) -> float:
        """From 0 to 1, for a meter."""
        return self._levels.level if self.opened else 0.0

    @property
    def health(self) -> Health:
        health = super().health
        return health if health.broken else self._levels.fault or health

    def _take(self, report: Report) -> None:
        if isinstance(report, Opened):
            if report.name != self._judged:
                self._levels, self._judged = Levels(), report.name
        elif isinstance(report, Block):
            self._levels.add(report)
            with self._arrived:
                self._blocks.append(report)
                self._waiting += len(report.samples)
                while self.backlog > MOST_BACKLOG:
                    self._pop()
                self._arrived.notify()
            self._reopen_if_silent()

    def _reopen_if_silent(self) -> None:
        """An open stream learns nothing of a permission just given, or of a better microphone just plugged in."""
        fault = self._levels.fault
        if fault is None or fault.state == "clipping":
            self._reopen_at = self._levels.silent_for + REOPEN
        elif self._levels.silent_for >= self._reopen_at:
            self._reopen_at += REOPEN
            self._reopen()

    def _pop(self) -> Block:
        block = self._blocks.popleft()
        self._waiting -= len(block.samples)
        return block
