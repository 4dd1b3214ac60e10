"""Moments of one player's speech in a simulated room, for fitting the voice networks."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lab import rooms
from lab.corpus import RATE, Clip
from lab.effort import raised

SPEEDS = (0.84, 0.92, 1.0, 1.08, 1.17)  # each makes a new speaker of every recorded one
TALKED_OVER = 0.2
RAISED, LOUDEST = 0.5, 20  # the share of moments in a raised voice, and the most decibels of effort


class Moment(NamedTuple):
    samples: np.ndarray
    speaker: int
    echo: float  # decibels above the direct sound
    two_voices: bool


class Moments:
    def __init__(self, clips: list[Clip], world: rooms.World):
        said = defaultdict(list)
        for clip in clips:
            said[clip.speaker].append(clip)
        self.world, self.speakers = world, list(said.values())
        seconds = np.array([min(200, sum(len(clip.samples) for clip in own) / RATE) for own in self.speakers])
        scarce = np.array([1 if own[0].source.startswith(("speechocean", "piper")) else 2.5 for own in self.speakers])
        self.odds = seconds**0.7 * scarce / (seconds**0.7 * scarce).sum()

    def draw(self, room: np.ndarray, seconds: float, rng: rooms.Rng) -> Moment:
        mix, speaker, echo = self._alone(room, seconds, rng.uniform(-0.15, 0.06), rng)
        share = 0.0
        if rng.random() < TALKED_OVER:
            over, _, its_echo = self._alone(room, seconds, rng.uniform(-0.2, 0.6) * seconds, rng)
            over *= mix.std() / (over.std() + 1e-9) * rooms.gain(rng.uniform(-11, 0))
            share = over.var() / (over.var() + mix.var() + 1e-12)
            mix, echo = mix + over, echo + share * (its_echo - echo)
        return Moment(rooms.spoiled(mix, self.world, rng).astype(np.float16), speaker, echo, share > 0.1)

    def _alone(self, room: np.ndarray, seconds: float, at: float, rng: rooms.Rng) -> tuple[np.ndarray, int, float]:
        speaker, speed = rng.choice(len(self.speakers), p=self.odds), rng.integers(len(SPEEDS))
        seat, mix = rooms.Seat(room, rng.triangular(-16, 0, 10), rng), np.zeros(round(seconds * RATE), np.float32)
        speech = self._speech(speaker, SPEEDS[speed] * rng.uniform(0.99, 1.01), seconds + 0.1, rng)[: len(mix) + 3200]
        if rng.random() < RAISED:
            speech = raised(speech, rng.uniform(0, LOUDEST), rng)
        if rng.random() < 0.25:  # a table's one early reflection comes at any distance
            rooms.add(speech, speech * rng.uniform(0.2, 0.6), rng.uniform(0.0003, 0.002))
        rooms.add(mix, seat.heard(speech, rng, 4), at)
        return mix, speaker * len(SPEEDS) + speed, seat.echo_db

    def _speech(self, speaker: int, speed: float, seconds: float, rng: rooms.Rng) -> np.ndarray:
        clip = self.speakers[speaker][rng.integers(len(self.speakers[speaker]))]
        starts = [i for i, word in enumerate(clip.words) if word[1] + 0.8 * seconds <= clip.words[-1][2]] or [0]
        first = starts[rng.integers(len(starts))]
        count = sum(word[1] < clip.words[first][1] + seconds * speed - 0.1 for word in clip.words[first:])
        return rooms.cut(clip, first, first + count, speed)[0]
