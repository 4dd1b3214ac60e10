"""The referee's own sounds in a staged turn: through a laptop's loudspeaker, and subtracted as in a live game."""

import sys
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import soxr
from scipy import signal

from lab import rooms
from lab.corpus import RATE
from lab.turns import Record
from referee import Card, check_clue
from referee.audio import Samples, tones
from referee.audio.echo import Echo
from referee.voice.rendering import Renderer, no_voice

_ECHO_DB = -10  # the loudspeaker is much nearer than any player
_LOWEST = 300  # hertz
_LATE = (0.05, 0.08)  # seconds from a sound's promised start to its echo
_FINE = 3  # the loudspeaker's rate, over ours
_BLOCK = RATE // 50
_NEXT = [f"{name} is next." for name in ("Ben", "Dan", "Maria", "Oliver")]
_UNDER_THE_BELL = "Look away!"
_TABOO, _RELAY = ["Ten seconds."], [*_NEXT, *[_UNDER_THE_BELL] * len(_NEXT)]


@dataclass(frozen=True)
class Loudspeaker:
    decibels: float = 6  # of its speech, against a giver at the laptop
    drive: float = 1  # into a soft limit: a full sine gains 7% of harmonics at 1, and 25% at 3
    drift: float = 0  # of its clock, against the microphone's
    subtracted: bool = True
    compressed: bool = False  # first, in two bands, as a laptop's amplifier may do. The subtraction has no model of it


def _compressed(played: np.ndarray) -> np.ndarray:
    """The bass is cut, and each band's loudness above its threshold is halved, in decibels."""
    rate, step = _FINE * RATE, _FINE * RATE // 1000
    played = signal.lfilter(*signal.butter(2, _LOWEST, "high", fs=rate), played)
    low, starts, result = signal.lfilter(*signal.butter(1, 1000, fs=rate), played), np.arange(0, len(played), step), 0
    for band, threshold, kept in ((low, 0.1, 0.995), (played - low, 0.15, 0.97)):
        loudness = np.sqrt(np.add.reduceat(band**2, starts) / step).tolist()
        held = accumulate(loudness, lambda old, new, kept=kept: max(old * kept, old + (new - old) / 5))
        gains = np.sqrt(threshold / np.maximum(list(held), threshold))
        result += band * np.interp(np.arange(len(band)), starts, gains)
    return result


class OwnVoice:
    def __init__(self, loudspeaker: Loudspeaker, room: np.ndarray, giver: float, rng: rooms.Rng, *, relay: bool):
        self._loudspeaker, self._rng, self._relay = loudspeaker, rng.spawn(1)[0], relay
        self.lines = _RELAY if relay else _TABOO
        response = rooms.tinted(np.pad(rooms.Seat(room, _ECHO_DB, self._rng).response, (16, 0)), 6, self._rng)
        self._response = signal.lfilter(*signal.butter(2, _LOWEST, "high", fs=RATE), response)
        self._level, self._renderer = giver * rooms.gain(loudspeaker.decibels), Renderer()
        self._sounds: list[tuple[float, Samples, str]] = []

    def greet(self) -> float:
        """The one line that comes before a first turn with no roll call. Gives the time for the first card."""
        return self.say("Ada is the Chosen One." if self._relay else "Ada, your turn.", 0.2) + 1.3

    def say(self, line: str, start: float) -> float:
        """Gives the time at which it ends."""
        samples = self._render(line)
        self._sounds += [(start, tones.bell(), "")] * (line == _UNDER_THE_BELL) + [(start, samples, line)]
        return start + len(samples) / RATE

    def talk_across(self, card: Card, moment: float) -> float:
        lines = (str(line) for line in [*self._rng.permutation(self.lines), *_NEXT])
        line = next(line for line in lines if not check_clue(card, line))
        return self.say(line, moment - len(self._render(line)) / RATE * self._rng.uniform(0.3, 0.8))

    def added_to(self, mix: Samples) -> Samples:
        played, drive = np.zeros(_FINE * len(mix), np.float32), self._loudspeaker.drive
        for start, samples, _ in self._sounds:
            rooms.add(played, soxr.resample(samples, RATE, _FINE * RATE), _FINE * (start + self._rng.uniform(*_LATE)))
        played = _compressed(played.clip(-1, 1)) if self._loudspeaker.compressed else played.clip(-1, 1)
        played = soxr.resample(np.tanh(drive * played), _FINE * RATE * (1 + self._loudspeaker.drift), RATE)
        echo = signal.fftconvolve(played, self._response)[: len(mix)]
        start, greeting, _ = self._sounds[0]
        return mix + echo * self._level / echo[round((start + _LATE[0]) * RATE) :][: len(greeting)].std()

    def taken_from(self, recording: Samples) -> Samples:
        echo = Echo()
        for start, samples, line in self._sounds if self._loudspeaker.subtracted else ():
            echo.expect(samples, start, speech=bool(line))
        return np.concatenate(
            [echo.clean(block) for block in np.split(recording, range(_BLOCK, len(recording), _BLOCK))]
        )

    def cues(self) -> list[Record]:
        return [{"start": at, "end": at + len(samples) / RATE, "text": line} for at, samples, line in self._sounds]

    def _render(self, line: str) -> Samples:
        samples = self._renderer.render(line)
        return sys.exit(no_voice()) if samples is None else samples
