"""Windows of simulated conversation, for fitting the ear and its confidence."""

from collections.abc import Iterable

import numpy as np

from lab import rooms
from lab.corpus import RATE, Clip, Word
from lab.pace import paced
from referee.ear.sizes import WINDOW

SHARES = {"libri": 0.5, "speechocean": 0.25, "common": 0.04, "speech-commands": 0.03, "piper": 0.18}
LONE_SHARES = (0.72, 0.16, 0.06, 0.01, 0.05)  # most tries at a sentence find no such word
INVENTED = 0.4  # the share of remarks from invented readers, when there are any
PACED = 0.5  # the share of speech whose pace is changed
SHORT = 0.35  # the share of remarks of three words or fewer
CUT_IN = 0.18  # the share of remarks that the next cuts into
INTERJECTED = 0.06  # the share of windows with a short remark across them


def may_stand_alone(words: list[Word], at: int) -> bool:
    _, start, end = words[at]
    return end - start >= 0.3 and (at + 1 == len(words) or words[at + 1][1] > end + 0.1)


def run_of_words(clip: Clip, short: bool, rng: rooms.Rng) -> tuple[int, int]:
    """The first word of a remark, and the one after its last."""
    count = min(len(clip.words), rng.integers(1, 4) if short else rng.integers(5, 14))
    first = rng.integers(len(clip.words) - count + 1)
    return first, first + count


class Windows:
    """Two seconds cut from anywhere in a simulated conversation, with the words that touch them."""

    def __init__(self, clips: list[Clip], world: rooms.World, rowdy: float = 1):
        """People talk over one another `rowdy` times as often as usual."""
        self.world, self.rowdy = world, rowdy
        self.groups = [[clip for clip in clips if clip.source.startswith(name)] for name in SHARES]
        self.groups.append([clip for clip in clips if clip.source == "kokoro"])
        self.odds = [np.array([len(clip.words) for clip in group]) for group in self.groups]

    def remark(self, rng: rooms.Rng, short: bool) -> tuple[np.ndarray, list[Word]]:
        clip = self._clip(rng, SHARES.values())
        first, last = run_of_words(clip, short, rng)
        remark = rooms.cut(clip, first, last, rng.choice([1, rng.uniform(0.84, 1.27)], p=[0.25, 0.75]))
        return paced(*remark, np.exp(rng.uniform(-0.25, 0.5 if short else 0.25))) if rng.random() < PACED else remark

    def lone_word(self, rng: rooms.Rng, unsaid: float = 0.4) -> tuple[np.ndarray, list[Word]]:
        """A guess called out by itself, about now: a synthetic word, or one that a reader paused after.

        As much of it as `unsaid` may be still to come.
        """
        while True:
            clip = self._clip(rng, LONE_SHARES)
            last = rng.integers(len(clip.words))
            if may_stand_alone(clip.words, last):
                break
        call = rooms.cut(clip, last, last + 1, rng.uniform(0.86, 1.2))
        samples, [(text, start, end)] = paced(*call, rng.uniform(1, 1.8)) if rng.random() < PACED else call
        mix, at = np.zeros(int(WINDOW * RATE), np.float32), WINDOW - end - rng.uniform(-unsaid * (end - start), 0.45)
        rooms.add(mix, rooms.Seat(self.world.room(rng), rng.uniform(-6, 8), rng).heard(samples, rng, 4), at)
        return rooms.spoiled(mix, self.world, rng), [(text, start + at, end + at)]

    def _clip(self, rng: rooms.Rng, shares: Iterable[float]) -> Clip:
        invented = INVENTED * bool(self.groups[-1])
        group = rng.choice(len(self.groups), p=[*(share * (1 - invented) for share in shares), invented])
        return self.groups[group][rng.choice(len(self.odds[group]), p=self.odds[group] / self.odds[group].sum())]

    def draw(self, rng: rooms.Rng) -> tuple[np.ndarray, list[Word]]:
        mix, said, room = np.zeros(int(WINDOW * RATE), np.float32), [], self.world.room(rng)

        def place(samples: np.ndarray, words: list[Word], at: float) -> None:
            seat = rooms.Seat(room, rng.triangular(-18, 2, 10), rng)
            rooms.add(mix, seat.heard(samples, rng, 4) * rooms.gain(rng.uniform(-5, 5)), at)
            said.extend((text, start + at, end + at) for text, start, end in words)

        now = None
        while now is None or now < WINDOW:
            samples, words = self.remark(rng, rng.random() < SHORT)
            length = len(samples) / RATE
            if now is None:
                now = rng.uniform(0.1, 1.9) if rng.random() < 0.2 else -rng.uniform(0, length)
            place(samples, words, now)
            pause = -rng.uniform(0.1, 0.6) if rng.random() < CUT_IN * self.rowdy else rng.uniform(0.05, 1.0)
            now += max(0.2, length + pause)
        if rng.random() < INTERJECTED * self.rowdy:
            place(*self.remark(rng, True), rng.uniform(0, 1.5))
        if rng.random() < 0.05:
            wave = np.sin(np.arange(rng.integers(2000, 9000)) * rng.uniform(0.04, 0.6)) * rng.uniform(1, 9)
            rooms.add(mix, np.clip(wave, -1, 1) * rooms.gain(rng.uniform(-8, 12)), rng.uniform(-0.2, 1.8))
        if rng.random() < 0.02:
            mix, said = mix * 0, []
        return rooms.spoiled(mix, self.world, rng), sorted(said, key=lambda word: word[1] + word[2])
