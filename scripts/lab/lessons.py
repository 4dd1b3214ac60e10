"""What an ear should make of some windows: their phones, and their words as Whisper's tokens."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from lab.corpus import Word
from referee.ear.phones import GAP, NUMBER
from referee.ear.sizes import WINDOW
from referee.ear.spelling import END
from referee.words import pronounce

Spell = Callable[[str], tuple[int, ...]]


class Lesson(NamedTuple):
    phones: Tensor  # of all the windows, end to end
    counts: list[int]  # of each window's phones
    fed: Tensor  # a row of tokens for each window, padded
    steps: Tensor  # the places in those rows, end to end, at which a token is wanted
    wanted: Tensor


@cache
def _phones(word: str) -> list[tuple[int, float]]:
    """Each with its middle, as a share of the word."""
    phones = pronounce(word)[0]
    lengths = np.array([1.4 if phone[0] in "AEIOU" else 1.0 for phone in phones])
    middles = (np.cumsum(lengths) - lengths / 2) / lengths.sum()
    return list(zip(map(NUMBER.get, phones), middles.tolist(), strict=True))


def phones_within(words: list[Word]) -> list[int]:
    """A word that the window cuts keeps the phones inside it, and has no end until a little is heard after."""
    found = []
    for text, start, end in words:
        inside = [phone for phone, middle in _phones(text) if 0 < start + (end - start) * middle < WINDOW]
        found += inside + [GAP] * bool(inside and end < WINDOW - 0.02)
    return found


def words_within(words: list[Word]) -> list[str]:
    return [text for text, a, b in words if a + 0.4 * (b - a) > 0 and a + 0.6 * (b - a) < WINDOW]


def lesson(said: list[list[Word]], spell: Spell) -> Lesson:
    phones = [phones_within(words) for words in said]
    texts = [[*(token for word in words_within(words) for token in spell(word)), END] for words in said]
    width = max(map(len, texts))
    rows = torch.tensor([text + [-1] * (width - len(text)) for text in texts])
    steps = torch.nonzero(rows.flatten() >= 0)[:, 0]
    flat = torch.tensor([phone for row in phones for phone in row])
    return Lesson(flat, list(map(len, phones)), rows[:, :-1].clamp(min=0), steps, rows.flatten()[steps])
