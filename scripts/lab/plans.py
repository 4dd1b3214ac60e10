"""Who says what, and when, in many windows at once. The sound is left to `batches`, which a GPU can make."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from lab import rooms, windows
from lab.corpus import RATE, Clip, Word
from lab.lessons import Lesson, Spell, lesson

# For each source: its share of the remarks, and of the tries at a word that stands alone.
SHARES = {
    "kokoro lines": (0.58, 0.1),
    "kokoro calls": (0.04, 0.4),
    "libri": (0.18, 0.36),
    "speechocean": (0.15, 0.08),
    "common": (0.01, 0.01),
    "speech-commands": (0.01, 0.005),
    "piper": (0.03, 0.045),
}
LONE = 1 / 8  # of the windows


class Plan(NamedTuple):
    cuts: Tensor  # for each remark: its window, its first sample among the clips', its length, and where it starts
    lesson: Lesson


class Plans(torch.utils.data.Dataset):
    def __init__(self, clips: list[Clip], spell: Spell, size: int, rowdy: float):
        """The clips' samples are taken to lie end to end."""
        self._clips, self._spell, self._size, self._rowdy = clips, spell, size, rowdy
        self._firsts = np.cumsum([0, *(len(clip.samples) for clip in clips)]).tolist()
        odds = np.zeros((2, len(clips)))
        for source, shares in SHARES.items():
            counts = np.array([len(clip.words) * clip.source.startswith(source) for clip in clips])
            odds += np.outer(shares, counts / max(1, counts.sum()))
        self._remarks, self._lone = odds.cumsum(1) / odds.sum(1, keepdims=True)

    def __getitem__(self, number: int) -> Plan:
        rng, cuts, said = np.random.default_rng(number), [], []
        for window in range(self._size):
            if window < LONE * self._size:
                remarks = [self._lone_word(rng)]
            elif rng.random() < windows.EMPTY:
                remarks = []
            else:
                remarks = list(windows.conversation(self._remark, rng, self._rowdy))
            cuts += [(window, span.start, len(span), round(at * RATE)) for span, _, at in remarks]
            said.append(windows.in_order([(w, a + at, b + at) for _, words, at in remarks for w, a, b in words]))
        return Plan(torch.tensor(cuts), lesson(said, self._spell))

    def _remark(self, rng: rooms.Rng, short: bool) -> windows.Remark:
        number = self._remarks[:-1].searchsorted(rng.random())
        return self._cut(number, *windows.some_words(self._clips[number], rng, short))

    def _lone_word(self, rng: rooms.Rng) -> tuple[range, list[Word], float]:
        while True:
            clip = self._clips[number := self._lone[:-1].searchsorted(rng.random())]
            if windows.stands_alone(clip, word := rng.integers(len(clip.words))):
                span, words = self._cut(number, word, word + 1)
                return span, words, windows.about_now(words[0], rng, 0.4)

    def _cut(self, number: int, first: int, last: int) -> tuple[range, list[Word]]:
        span, words = rooms.spanned(self._clips[number], first, last)
        return range(*self._firsts[number : number + 2])[span], words
