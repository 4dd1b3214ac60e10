"""Adding up the sounds that are due, one block at a time."""

import threading

import numpy as np

from referee.audio.messages import Cut, Order, Play
from referee.audio.resampling import RATE, Resampler, Samples

_FADE = 0.01  # seconds, so that cut speech does not click
_PIECE = RATE // 50


class _Sound:
    """Resampled as it plays: a long line done all at once would start later than was promised."""

    def __init__(self, play: Play, rate: int) -> None:
        self.start, self.speech, self.begun = play.start, play.speech, False
        self._source = play.samples
        self._resampler = Resampler(RATE, rate)
        self._ready: Samples = np.zeros(0, np.float32)

    @property
    def over(self) -> bool:
        return not len(self._source) and not len(self._ready)

    def take(self, frames: int) -> Samples:
        while len(self._ready) < frames and len(self._source):
            piece, self._source = self._source[:_PIECE], self._source[_PIECE:]
            parts = [self._ready, self._resampler.feed(piece)]
            self._ready = np.concatenate(parts if len(self._source) else [*parts, self._resampler.finish()])
        taken, self._ready, self.begun = self._ready[:frames], self._ready[frames:], True
        return taken

    def fade(self, frames: int) -> None:
        tail = self.take(frames if self.begun else 0)
        self._source, self._ready = self._source[:0], tail * np.linspace(1, 0, len(tail), dtype=np.float32)


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._sounds: list[_Sound] = []
        self._lock = threading.Lock()
        Resampler(RATE, rate)  # works out its filters now, and not at the first buzz

    def take(self, order: Order) -> None:
        with self._lock:
            if not isinstance(order, Cut):
                self._sounds.append(_Sound(order, self._rate))
                return
            for sound in self._sounds:
                if sound.speech:
                    sound.fade(round(_FADE * self._rate))

    def mix(self, frames: int, heard_at: float) -> Samples:
        """The next block, which will leave the loudspeaker at `heard_at`. A late sound is played whole."""
        block = np.zeros(frames, np.float32)
        with self._lock:
            for sound in self._sounds:
                wait = 0 if sound.begun else max(0, round((sound.start - heard_at) * self._rate))
                if wait < frames:
                    part = sound.take(frames - wait)
                    block[wait : wait + len(part)] += part
            self._sounds = [sound for sound in self._sounds if not sound.over]
        return block.clip(-1, 1)
