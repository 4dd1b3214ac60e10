"""Taking our own sounds back out of what the microphone hears, so that a player can talk over them.

They are only subtracted. Nothing is muted or held back, and the audio between them is passed on as it came.
"""

from dataclasses import dataclass

import numpy as np

from referee.audio.aligning import Wave, placed, rebalanced
from referee.audio.echo_path import TAPS, EchoPath
from referee.audio.resampling import RATE, Samples
from referee.audio.tape import Tape
from referee.audio.wavering import steadied

# In samples.
_EARLIEST, _LATEST = round(0.1 * RATE), round(0.45 * RATE)  # that an echo may come, against its promised start
_JITTER = round(0.08 * RATE)  # between one sound and the next
_RECENT = round(0.2 * RATE)  # of audio, by which each block places a sound afresh
_MOVED = 0.3  # by which two sounds may shift against each other, before their echo is foreseen again
_SHORTEST, _LONGEST = RATE // 2, 6 * RATE  # of the lines that are learnt from

_WORSE = 1.5  # a block whose power would grow so much does not hold the echo, as when audio was lost


@dataclass
class _Sound:
    samples: Samples
    start: int  # as promised
    speech: bool
    alone: bool = True
    echo: Wave | None = None  # as foreseen
    began: float | None = None  # its echo, as last placed
    lag: float = np.inf  # behind the sound that it was foreseen to be played over

    @property
    def over_at(self) -> int:
        return self.start + len(self.samples) + _LATEST + TAPS


class Echo:
    """For one stream of audio. Times are seconds of it."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._late: int | None = None  # the last line's echo, if it had one
        self._heard = Tape((_EARLIEST + _LONGEST + _LATEST + TAPS) / RATE + 1)
        self._sounds: list[_Sound] = []

    def expect(self, samples: Samples, start: float, *, speech: bool) -> None:
        self._sounds.append(sound := _Sound(samples, round(start * RATE), speech))
        for other in self._sounds[:-1]:
            if other.start < sound.start + len(samples) and sound.start < other.start + len(other.samples):
                other.alone = sound.alone = False

    def cut(self, at: float) -> None:
        """The speech was stopped. Tones ring on."""
        for sound in self._sounds:
            if sound.speech:
                sound.samples = sound.samples[: max(0, round(at * RATE) - sound.start)]
                sound.echo, sound.lag = None, np.inf

    def clean(self, block: Samples) -> Samples:
        self._heard.add(block)
        now = self._heard.length
        for sound in self._sounds:
            if sound.over_at <= now and sound.speech and _SHORTEST <= len(sound.samples) <= _LONGEST:
                self._learn(sound)
        self._sounds = [sound for sound in self._sounds if sound.over_at > now and len(sound.samples)]
        if (late := self._late) is None or not len(block):
            return block
        due = [one for one in self._sounds if -_JITTER < now - one.start - late < len(one.samples) + TAPS + _JITTER]
        if not due:
            return block
        heard = rest = self._recording(now - max(_RECENT, len(block)), now).astype(np.float64)
        origin, newest, taken = now - len(rest), slice(-len(block), None), []
        for before, sound in zip([None, *due], due, strict=False):
            if found := placed(self._foreseen(sound, before), sound.start + late - origin, _JITTER, rest):
                less, sound.began = rest - found[0], origin + found[1]
                if less[newest] @ less[newest] < _WORSE * rest[newest] @ rest[newest]:
                    rest = less
                    taken.append(found[0])
        if not taken:
            return block
        rest = rebalanced(taken, rest) if len(taken) > 1 else rest
        return steadied(heard - rest, rest, len(block)).astype(np.float32)

    def _foreseen(self, sound: _Sound, before: _Sound | None) -> Wave:
        if before and before.began and sound.began:
            lag = sound.began - before.began
            if -len(sound.samples) < lag < len(before.samples) and abs(lag - sound.lag) > _MOVED:
                sound.echo, sound.lag = self._path.echo_of(sound.samples, (before.samples, lag)), lag
        if sound.echo is None:
            sound.echo = self._path.echo_of(sound.samples)
        return sound.echo

    def _learn(self, line: _Sound) -> None:
        if not line.alone and self._late is not None:  # the other sound would be taken for distortion
            return
        place = self._path.learn(line.samples, self._recording(line.start - _EARLIEST, line.over_at))
        self._late = None if place is None else round(place) - _EARLIEST

    def _recording(self, first: int, last: int) -> Samples:
        held = self._heard.between(first / RATE, last / RATE)
        return np.pad(held, (last - first - len(held), 0))
