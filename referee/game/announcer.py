"""Sounds a script: the tone at once, then each line, unless it holds a word of the card in play."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from typing import Protocol

from referee import words
from referee.audio import Played, Samples, tones
from referee.calls.terms import RINGING
from referee.cards import Card
from referee.game.errands import AtOnce
from referee.voice.lines import Line, Script, Tone

TONES: dict[Tone, Callable[[], Samples]] = {
    "correct": tones.chime,
    "buzz": tones.buzzer,
    "pass": tones.passed,
    "start": tones.tick,
    "warning": tones.warning,
    "bell": tones.bell,
}
IN_PLAY = 3.0  # seconds for which a line is worth starting while a card is in play


class Speaker(Protocol):
    """What is needed of `referee.voice.Voice`."""

    @property
    def busy(self) -> bool: ...
    def say(self, text: str, within: float | None = None) -> None: ...
    def tone(self, samples: Samples) -> None: ...
    def prepare(self, texts: Iterable[str]) -> None: ...
    def hush(self) -> None: ...


class Announcer:
    def __init__(self, voice: Speaker | None, errands: Executor, on_hush: Callable[[], None] = lambda: None) -> None:
        self.caption = ""
        self.captions = 0  # counts them, so that the same words twice are two captions
        self._voice = voice
        self._errands, self._on_hush = errands, on_hush
        self._lines: deque[tuple[Future[str], float]] = deque()
        self._quiet_at = 0.0

    def perform(self, script: Script, now: float) -> None:
        if script.lines or script.interrupts:
            self.caption = " ".join(line.shown() for line in script.lines)
            self.captions += 1
        if self._voice is None:
            return
        if script.interrupts:
            self._lines.clear()
            self._voice.hush()
            self._on_hush()
        if script.tone:
            self._voice.tone(TONES[script.tone]())
        for line in script.lines:
            self._lines.append(((self._errands if line.has_numbers else AtOnce()).submit(line.spoken), now))

    def prepare(self, lines: Iterable[Line]) -> None:
        if voice := self._voice:
            self._errands.submit(lambda: voice.prepare([line.spoken() for line in lines]))

    def step(self, now: float, card: Card | None) -> None:
        """Lines go out one at a time, so that each is checked against the card that is in play as it starts."""
        while self._voice and self._lines and self._lines[0][0].done() and not self._voice.busy:
            spoken, asked = self._lines.popleft()
            text = spoken.result()
            if card is None:
                self._voice.say(text)
            elif words.check_clue(card, text):
                self._voice.tone(TONES["warning"]())
            elif now < asked + IN_PLAY:
                self._voice.say(text, within=IN_PLAY)

    def played(self, sound: Played) -> None:
        self._quiet_at = max(self._quiet_at, sound.end + RINGING)

    def sounding(self, time: float) -> bool:
        return time < self._quiet_at or bool(self._lines) or (self._voice is not None and self._voice.busy)
