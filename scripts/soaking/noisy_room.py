"""The whole referee in a noisy room whose clock runs as fast as the ear can listen."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from referee.audio import RATE, Played, Samples
from referee.game import Host
from referee.game.hearing import Hearing
from referee.listening import open_listener
from referee.voice.rendering import Renderer
from tests.talk import CLUE, PLAYERS, clip

BLOCK = RATE // 50
NOISE = 0.06 * 10 ** (-20 / 20)  # 20 dB below the players
ECHO = 0.3  # of the loudspeaker at the microphone


class NoisyRoom:
    """It is also the referee's voice. Work takes as long on this clock as it took the processor, so delay is real."""

    def __init__(self) -> None:
        self.now = self.worked = self.tone_at = 0.0
        self.hearing = Hearing(open_listener())
        self.host = Host(self, self.hearing)
        self._renderer, self._random = Renderer(), np.random.default_rng(0)
        self._chatter = np.concatenate([clip(player, line)[::-1] for player in PLAYERS for line in CLUE.values()])
        self._places = self._random.integers(len(self._chatter), size=6)
        self._air = self._line = np.zeros(0, np.float32)
        self._free_at = self._speaking_until = 0.0

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE / BLOCK)):
            self.hearing.put(self._next_block(), self.now + BLOCK / RATE)
            self._free_at = max(self._free_at, self.now + BLOCK / RATE)
            self.now += BLOCK / RATE
            while self.hearing.waiting and self._free_at < self.now + BLOCK / RATE:
                self._work()

    def sound(self, samples: Samples) -> float:
        """Starts it now, and returns how long it lasts."""
        self._air = np.pad(self._air, (0, max(0, len(samples) - len(self._air))))
        self._air[: len(samples)] += samples
        return len(samples) / RATE

    @property
    def busy(self) -> bool:
        return self.now < self._speaking_until

    def say(self, text: str, within: float | None = None) -> None:
        if (samples := self._renderer.render(text)) is not None:
            self._line, self._speaking_until = ECHO * samples, self.now + len(samples) / RATE
            self.host.played(Played(self.now, self._speaking_until, text, samples))

    def tone(self, samples: Samples) -> None:
        self.tone_at = self._free_at
        self.host.played(Played(self.now, self.now + self.sound(ECHO * samples), "", samples))

    def prepare(self, texts: Iterable[str]) -> None:
        pass

    def hush(self) -> None:
        self._line, self._speaking_until = self._line[:0], self.now

    def _work(self) -> None:
        with self._timed():
            report = self.hearing.pump(self._free_at)
        with self._timed():
            self.host.step(self._free_at)
            if report:
                self.host.take(report)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.thread_time()
        yield
        self.worked += (took := time.thread_time() - began)
        self._free_at += took

    def _next_block(self) -> Samples:
        """Hiss, and six voices talking backwards."""
        self._places += BLOCK
        chatter = self._chatter.take(self._places[:, None] + np.arange(BLOCK), mode="wrap").sum(0) / 0.06 / 6**0.5
        block = NOISE * (chatter + self._random.normal(size=BLOCK)) / 2**0.5
        for sound in (self._air[:BLOCK], self._line[:BLOCK]):
            block[: len(sound)] += sound
        self._air, self._line = self._air[BLOCK:], self._line[BLOCK:]
        return np.asarray(block, np.float32)
