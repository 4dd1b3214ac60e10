"""Adding up the sounds that are due, one block at a time."""

import threading
from dataclasses import dataclass

import numpy as np

from referee.audio.messages import Cut, Order
from referee.audio.resampling import RATE, Samples, resample

_FADE = 0.01  # seconds, so that cut speech does not click


@dataclass
class _Sound:
    rest: Samples
    start: float
    speech: bool
    begun: bool = False


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._sounds: list[_Sound] = []
        self._lock = threading.Lock()

    def take(self, order: Order) -> None:
        if isinstance(order, Cut):
            self._cut()
            return
        sound = _Sound(resample(order.samples, RATE, self._rate), order.start, order.speech)
        with self._lock:
            self._sounds.append(sound)

    def _cut(self) -> None:
        with self._lock:
            for sound in self._sounds:
                if sound.speech:
                    tail = sound.rest[: round(_FADE * self._rate) if sound.begun else 0]
                    sound.rest = tail * np.linspace(1, 0, len(tail), dtype=np.float32)

    def mix(self, frames: int, heard_at: float) -> Samples:
        """The next block, which will leave the loudspeaker at `heard_at`. A late sound is played whole."""
        block = np.zeros(frames, np.float32)
        with self._lock:
            for sound in self._sounds:
                wait = 0 if sound.begun else max(0, round((sound.start - heard_at) * self._rate))
                if wait < frames:
                    part, sound.rest, sound.begun = sound.rest[: frames - wait], sound.rest[frames - wait :], True
                    block[wait : wait + len(part)] += part
            self._sounds = [sound for sound in self._sounds if len(sound.rest)]
        return block.clip(-1, 1)
