"""Longer stretches of simulated play, in which people keep their seats, for fitting the long look."""

from collections import defaultdict

import numpy as np

from lab import rooms
from lab.corpus import RATE, Clip, Word
from lab.pace import paced
from lab.windows import CUT_IN, PACED, SHORT, may_stand_alone, run_of_words
from referee.ear.sizes import LONG_WINDOW, WINDOW

CALLING = 0.75  # the share of stretches in which one person calls out single words
SPARSE = 0.3  # the share with long silences, or with nothing before the last remark
GIVER = 0.6  # the share of remarks in a conversation that are one person's
TALKERS = {"libri": 0.6, "speechocean": 0.4}
CALLERS = {"libri": 0.35, "speechocean": 0.15, "speech-commands": 0.15, "common": 0.05, "piper": 0.3}
LEAST_WORDS = 6  # that a speaker needs, of the kind wanted


class Stretches:
    """Word times are from the start of the ear's usual window, with which a stretch ends."""

    def __init__(self, clips: list[Clip], world: rooms.World):
        self.world, talk, calls = world, defaultdict(list), defaultdict(list)
        for clip in clips:
            if len(clip.words) > 2:
                talk[clip.speaker].append(clip)
            calls[clip.speaker] += [(clip, at) for at in range(len(clip.words)) if may_stand_alone(clip.words, at)]
        self.talkers = [own for own in talk.values() if sum(len(clip.words) for clip in own) >= LEAST_WORDS]
        self.callers = [own for own in calls.values() if len(own) >= LEAST_WORDS]
        self.talker_odds = _odds([own[0].source for own in self.talkers], TALKERS)
        self.caller_odds = _odds([own[0][0].source for own in self.callers], CALLERS)

    def draw(self, rng: rooms.Rng) -> tuple[np.ndarray, list[Word]]:
        """The remarks are laid from the last backwards."""
        mix, said, room = np.zeros(int(LONG_WINDOW * RATE), np.float32), [], self.world.room(rng)
        calling, longest_pause = rng.random() < CALLING, rng.uniform(2, 12) if rng.random() < SPARSE else 1.2
        people, odds = (self.callers, self.caller_odds) if calling else (self.talkers, self.talker_odds)
        seated = [
            (people[one], rooms.Seat(room, rng.triangular(-12, 2, 8), rng), rng.uniform(0.92, 1.15))
            for one in rng.choice(len(people), 1 if calling else 3, p=odds)
        ]
        end = None
        while end is None or end > 0:
            own, seat, speed = seated[0 if calling or rng.random() < GIVER else rng.integers(1, 3)]
            samples, words = (_call if calling else _remark)(own[rng.integers(len(own))], speed, rng)
            if end is None:
                _, start, last = words[rng.integers(len(words)) if rng.random() < 0.7 else -1]
                end = LONG_WINDOW - last - rng.uniform(-0.65 * (last - start), 0.45) + len(samples) / RATE
            at = end - len(samples) / RATE
            rooms.add(mix, seat.heard(samples, rng, 1) * rooms.gain(rng.uniform(-4, 4)), at)
            said += [(text, a + at - LONG_WINDOW + WINDOW, b + at - LONG_WINDOW + WINDOW) for text, a, b in words]
            cut_in = not calling and rng.random() < CUT_IN
            end = at + min(rng.uniform(0.1, 0.6), end - at - 0.1) if cut_in else at - rng.uniform(0.15, longest_pause)
        return rooms.spoiled(mix, self.world, rng), sorted(said, key=lambda word: word[1] + word[2])


def _odds(sources: list[str], shares: dict[str, float]) -> np.ndarray:
    kinds = {kind: np.array([source.startswith(kind) for source in sources]) for kind in shares}
    odds = sum(shares[kind] * among / max(1, among.sum()) for kind, among in kinds.items())
    return odds / odds.sum()


def _call(word: tuple[Clip, int], speed: float, rng: rooms.Rng) -> tuple[np.ndarray, list[Word]]:
    call = rooms.cut(word[0], word[1], word[1] + 1, speed)
    return paced(*call, rng.uniform(1, 1.5)) if rng.random() < PACED / 2 else call


def _remark(clip: Clip, speed: float, rng: rooms.Rng) -> tuple[np.ndarray, list[Word]]:
    return rooms.cut(clip, *run_of_words(clip, rng.random() < SHORT, rng), speed)
