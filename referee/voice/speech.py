"""The referee's voice: lines in order and tones at once, with nobody kept waiting for either."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from referee.audio import Health, Loudspeaker, Played, Samples
from referee.voice.rendering import Renderer, no_voice

_STALE = 8.0  # seconds of rendering after which the game has moved on


@dataclass(frozen=True, eq=False)
class _Line:
    text: str
    deadline: float


class Voice:
    """`on_played` is told of each sound as it starts, on any thread, and must not block."""

    def __init__(
        self,
        loudspeaker: Loudspeaker,
        on_played: Callable[[Played], None] = lambda _: None,
        renderer: Renderer | None = None,
    ) -> None:
        self._loudspeaker = loudspeaker
        self._on_played = on_played
        self._renderer = renderer or Renderer()
        self._lines: deque[_Line] = deque()  # the first stays here until it starts
        self._to_prepare: deque[str] = deque()
        self._closed = False
        self._changed = threading.Condition()
        for work in (self._speak, self._prepare):
            threading.Thread(target=work, name="referee voice", daemon=True).start()

    def say(self, text: str, within: float | None = None) -> None:
        """Queue a line. One that cannot start `within` so many seconds is dropped."""
        with self._changed:
            self._lines.append(_Line(text, math.inf if within is None else time.monotonic() + within))
            self._changed.notify_all()

    def tone(self, samples: Samples) -> None:
        if played := self._loudspeaker.play(samples):
            self._on_played(played)

    def prepare(self, texts: Iterable[str]) -> None:
        """Render lines ahead of need."""
        with self._changed:
            self._to_prepare.extend(text for text in texts if text not in self._to_prepare)
            self._changed.notify_all()

    def hush(self) -> None:
        with self._changed:
            self._lines.clear()
            self._loudspeaker.cut()
            self._changed.notify_all()

    @property
    def busy(self) -> bool:
        return bool(self._lines) or self._speech_left() > 0

    @property
    def health(self) -> Health:
        health = self._loudspeaker.health
        return Health("missing", no_voice(), broken=True) if self._renderer.failures and not health.broken else health

    def wait(self, timeout: float = 30.0) -> bool:
        """Until all has been said. False if the time ran out first."""
        deadline = time.monotonic() + timeout
        with self._changed:
            while self.busy and (left := deadline - time.monotonic()) > 0:
                self._changed.wait(left if self._lines else min(left, self._speech_left()))
            return not self.busy

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.hush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _speech_left(self) -> float:
        return self._loudspeaker.speaking_until - time.monotonic()

    def _speak(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines or self._closed)
                if self._closed:
                    return
                line = self._lines[0]
            began = time.monotonic()
            samples = None if self._loudspeaker.wait(_STALE).broken else self._renderer.render(line.text)
            played = self._in_turn(line, samples if time.monotonic() - began < _STALE else None)
            if played:
                self._on_played(played)

    def _in_turn(self, line: _Line, samples: Samples | None) -> Played | None:
        """A line is handed over only as the one before it ends, so that none is reported and then never heard."""
        with self._changed:
            while line in self._lines and self._speech_left() > 0:
                self._changed.wait(self._speech_left())
            if line not in self._lines:
                return None
            played = None
            if samples is not None and time.monotonic() <= line.deadline:
                played = self._loudspeaker.queue(samples, line.text)
            self._lines.popleft()
            self._changed.notify_all()
            return played

    def _prepare(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._to_prepare or self._closed)
                if self._closed:
                    return
                text = self._to_prepare.popleft()
            self._renderer.render(text)
