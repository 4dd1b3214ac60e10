"""The listener on the referee's clock. `pump` is slow and may have a thread to itself; `put` never waits."""

from collections import deque
from dataclasses import dataclass, replace
from threading import Lock
from typing import Protocol

from referee.audio import RATE, Played, Samples
from referee.audio.echo import Echo
from referee.calls.own_sounds import OwnSounds
from referee.calls.terms import Call, Situation, Strictness
from referee.cards import Card
from referee.game.recorder import ROLL_CALL, Recorder
from referee.game.timeline import Timeline

HURRY = 0.35  # seconds behind from which the ear looks less often
SLOW = 0.8  # from which the players are told
DROP = 2.0  # from which audio is dropped to catch up


class Listener(Protocol):
    strictness: Strictness

    @property
    def talking(self) -> bool: ...
    @property
    def level(self) -> float: ...
    def hear(self, block: Samples, *, hurry: bool = False) -> list[Call]: ...
    def expect(self, situation: Situation, at: float | None = None) -> None: ...
    def own_sound(self, start: float, end: float, text: str = "") -> None: ...
    def enrol(self, name: str, samples: Samples) -> bool: ...
    def clip(self, start: float, end: float) -> Samples: ...
    def can_hear(self, card: Card) -> list[str]: ...


@dataclass(frozen=True)
class Report:
    """What one block brought. Times are on the clock."""

    until: float
    calls: tuple[Call, ...] = ()
    talking: bool = False
    level: float = 0.0
    slow: bool = False


@dataclass(frozen=True)
class _Hush:
    at: float


class Hearing:
    def __init__(self, listener: Listener, recorder: Recorder | None = None) -> None:
        self.listener = listener
        self.recorder = recorder
        self._timeline = Timeline()
        self._echo = Echo()
        self._lock = Lock()  # the listener takes one thread at a time
        self._blocks: deque[tuple[Samples, float]] = deque()
        # Bounded, because nothing empties them while the microphone is away.
        self._situations: deque[tuple[Situation, float]] = deque(maxlen=50)
        self._sounds: deque[Played | _Hush] = deque(maxlen=50)
        self._lines = OwnSounds(8)  # in the audio's time
        self._starter: str | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._blocks)

    def put(self, block: Samples, arrived: float) -> None:
        self._blocks.append((block, arrived))

    def expect(self, situation: Situation, at: float) -> None:
        self._situations.append((situation, at))

    def own_sound(self, start: float, end: float, text: str, samples: Samples | None = None) -> None:
        self._sounds.append(Played(start, end, text, samples))

    def hushed(self, at: float) -> None:
        self._sounds.append(_Hush(at))

    def pump(self, now: float) -> Report | None:
        """Listen to the oldest block that waits, if one does."""
        if not self._blocks:
            return None
        block, arrived = self._blocks.popleft()
        behind = now - arrived
        while behind > DROP and now - arrived > HURRY and self._blocks:
            block, arrived = self._blocks.popleft()
        with self._lock:
            self._timeline.add(len(block) / RATE, arrived)
            self._pass_on()
            block = self._echo.clean(block)
            calls = self.listener.hear(block, hurry=behind > HURRY)
            if self.recorder:
                self._record(self.recorder, block, calls)
            placed = tuple(self._on_the_clock(call) for call in calls)
            return Report(arrived, placed, self.listener.talking, self.listener.level, slow=behind > SLOW)

    def enrol(self, name: str, start: float, end: float) -> bool:
        samples = self.clip(start, end)
        with self._lock:
            enrolled = self.listener.enrol(name, samples)
            if enrolled and self.recorder:
                self.recorder.voice(name, ROLL_CALL, samples)
            return enrolled

    def clip(self, start: float, end: float) -> Samples:
        with self._lock:
            return self.listener.clip(self._timeline.to_audio(start), self._timeline.to_audio(end))

    def can_hear(self, card: Card) -> list[str]:
        with self._lock:
            return self.listener.can_hear(card)

    def close(self) -> None:
        with self._lock:
            if self.recorder:
                self.recorder.close()

    def _pass_on(self) -> None:
        """Only now, with the next block in hand, is it known where in the audio these times fall."""
        while self._situations:
            situation, clock = self._situations.popleft()
            at = self._timeline.to_audio(clock)
            self._starter = situation.starter
            self.listener.expect(situation, at)
            if self.recorder:
                self.recorder.expect(situation, at)
        while self._sounds:
            if isinstance(sound := self._sounds.popleft(), Played):
                self._pass_on_sound(sound)
            else:
                self._cut(self._timeline.to_audio(sound.at))

    def _pass_on_sound(self, sound: Played) -> None:
        start, end = self._timeline.to_audio(sound.start), self._timeline.to_audio(sound.end)
        if end > start:
            self._tell(start, end, sound.text)
            if sound.samples is not None:
                self._echo.expect(sound.samples, start, speech=bool(sound.text))

    def _cut(self, at: float) -> None:
        self._echo.cut(at)
        for start, end, text in list(self._lines):
            if end > at:
                self._tell(start, max(start, at), text)

    def _tell(self, start: float, end: float, text: str) -> None:
        if text:
            self._lines.note(start, end, text)
        self.listener.own_sound(start, end, text)
        if self.recorder:
            self.recorder.own_sound(start, end, text)

    def _record(self, recorder: Recorder, block: Samples, calls: list[Call]) -> None:
        recorder.write(block)
        for call in calls:
            if call.kind == "command" and call.word == "ready" and self._starter:
                recorder.voice(self._starter, "ready", self.listener.clip(call.start, call.end))

    def _on_the_clock(self, call: Call) -> Call:
        start, end, decided_at = map(self._timeline.to_clock, (call.start, call.end, call.decided_at))
        return replace(call, start=start, end=end, decided_at=decided_at)
