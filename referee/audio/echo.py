"""Taking our own sounds back out of what the microphone hears, so that a player can talk over them.

They are only subtracted. Nothing is muted or held back, and audio that holds none of them is passed on as it came.
"""

from dataclasses import dataclass

import numpy as np

from referee.audio.echo_path import TAPS, EchoPath, Wave, delayed, fft_size, summit
from referee.audio.resampling import RATE, Samples
from referee.audio.tape import Tape

# In samples.
_EARLIEST, _LATEST = round(0.1 * RATE), round(0.45 * RATE)  # that an echo may come, against its promised start
_JITTER = round(0.08 * RATE)  # between one sound and the next
_RECENT = round(0.2 * RATE)  # by which a sound is placed
_LESSON = (RATE // 2, 6 * RATE)  # the lengths of line that are learnt from
_VOLUME = (0.3, 3.0)  # against that of the last line
_WORSE = 1.5  # a block that grows so much louder does not hold the echo, as when audio was lost
_TILT = 0.9  # the high pitches place a sound best
_FINE = 4  # places tried in each sample: on whole ones alone, a hiss may fit a wrong wave better


@dataclass
class _Sound:
    samples: Samples
    start: int  # as promised
    speech: bool
    echo: Wave | None = None  # as foreseen

    @property
    def over_at(self) -> int:
        return self.start + len(self.samples) + _LATEST + TAPS


class Echo:
    """For one stream of audio. Times are seconds of it."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._late: int | None = None  # the last line's echo, if it had one
        self._heard = Tape((_EARLIEST + _LESSON[1] + _LATEST + TAPS) / RATE + 1)
        self._sounds: list[_Sound] = []

    def expect(self, samples: Samples, start: float, *, speech: bool) -> None:
        self._sounds.append(_Sound(samples, round(start * RATE), speech))

    def cut(self, at: float) -> None:
        """The line under way was stopped. Tones ring on."""
        for sound in self._sounds:
            if sound.speech:
                sound.samples, sound.echo = sound.samples[: max(0, round(at * RATE) - sound.start)], None

    def clean(self, block: Samples) -> Samples:
        self._heard.add(block)
        now = self._heard.length
        for sound in self._sounds:
            if sound.over_at <= now and sound.speech and _LESSON[0] <= len(sound.samples) <= _LESSON[1]:
                self._learn(sound)
        self._sounds = [sound for sound in self._sounds if sound.over_at > now]
        late, response = self._late, self._path.response
        if late is None or response is None:
            return block
        due = [one for one in self._sounds if -_JITTER < now - one.start - late < len(one.samples) + TAPS + _JITTER]
        if not due or not len(block):
            return block
        rest = self._recording(now - max(_RECENT, len(block)), now).astype(np.float64)
        for sound in due:
            if sound.echo is None:
                sound.echo = _foreseen(sound.samples, response)
            less = rest - _placed(sound.echo, sound.start + late - (now - len(rest)), rest)
            if _power(less[-len(block) :]) < _WORSE * _power(rest[-len(block) :]):
                rest = less
        return rest[-len(block) :].astype(np.float32)

    def _learn(self, line: _Sound) -> None:
        place = self._path.learn(line.samples, self._recording(line.start - _EARLIEST, line.over_at))
        self._late = None if place is None else round(place) - _EARLIEST

    def _recording(self, first: int, last: int) -> Samples:
        held = self._heard.between(first / RATE, last / RATE)
        return np.pad(held, (last - first - len(held), 0))


def _power(wave: Wave) -> float:
    return float(wave @ wave)


def _tilted(wave: Wave) -> Wave:
    return np.append(0, wave[1:] - _TILT * wave[:-1])


def _foreseen(samples: Samples, response: Wave) -> Wave:
    size = fft_size(length := len(samples) + TAPS)
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[:length]


def _placed(echo: Wave, due: int, recent: Wave) -> Wave:
    """The echo as it lies in the recent audio, where it was `due` to begin. Each block places it afresh, since
    the two devices have their own clocks."""
    first, count = -due - _JITTER, len(recent) + 2 * _JITTER
    span = np.zeros(count)
    part = echo[max(0, first) : max(0, first + count)]
    span[max(0, -first) :][: len(part)] = part
    size, sharp = fft_size(count), _tilted(span)
    cross = np.fft.rfft(sharp, size) * np.fft.rfft(_tilted(recent), size).conj()
    sums = np.cumsum(np.append(0, sharp**2))
    powers = np.repeat(sums[len(recent) :] - sums[: -len(recent)] + 1e-20, _FINE)
    fits = _FINE * np.fft.irfft(cross, _FINE * size)[: len(powers)]
    volumes = np.clip(fits / powers, *_VOLUME)
    gains = volumes * (2 * fits - volumes * powers)
    best = int(gains.argmax())
    if gains[best] <= 0:
        return np.zeros(len(recent))
    moved = np.fft.irfft(delayed(np.fft.rfft(span, size), -summit(cross, best / _FINE)))[: len(recent)]
    sharp = _tilted(moved)
    return np.asarray(moved * np.clip(sharp @ _tilted(recent) / (_power(sharp) + 1e-20), *_VOLUME))
