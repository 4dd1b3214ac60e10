"""Scenes mixed from the synthetic clips in tests/speech."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from referee import Card
from referee.audio import RATE, files
from referee.ear.sizes import WINDOW

SPEECH = Path(__file__).parent / "speech"
PLAYERS = ("Ada", "Ben", "Cy", "Dan")
PIZZA = Card("pizza", ("cheese", "Italy", "slice", "oven", "round"))
ELEPHANT = Card("elephant", ("trunk", "grey", "big", "Africa", "ears"))
RAINBOW = Card("rainbow", ("colours", "sky", "rain", "sun", "arch"))
CARDS = {card.answer: card for card in (PIZZA, ELEPHANT, RAINBOW)}
# Every player can say these. A slip, a harmless guess and an answer each end on the word that matters.
CLUE = {
    "pizza": "You eat it hot with your friends.",
    "elephant": "This animal is very heavy.",
    "rainbow": "You see it after a storm.",
}
SLIP = {"pizza": "It has a lot of cheese.", "elephant": "It has a long trunk.", "rainbow": "It is up in the sky."}
HARMLESS = {"pizza": "Is it cheese?", "elephant": "Something with a trunk?", "rainbow": "Is it in the sky?"}
ANSWER = {"pizza": "Is it pizza?", "elephant": "An elephant!", "rainbow": "It's a rainbow!"}


@cache
def clip(player, line):
    """A line of tests/speech/lines.toml, or "roll call"."""
    name = "-".join(re.findall("[a-z]+", line.lower().replace("'", "")))
    return files.read(SPEECH / player.lower() / f"{name}.ogg")


def ending_in(player, line):
    """The ear's window, just after the line."""
    return np.pad(clip(player, line), (round(WINDOW * RATE), round(0.2 * RATE)))[-round(WINDOW * RATE) :]


def word_end(samples):
    """Seconds to the last 10 ms that are within 30 dB of the loudest."""
    power = np.convolve(samples**2, np.ones(160), "same")
    return np.flatnonzero(power > power.max() / 1000)[-1] / RATE


def hiss(length, level=0.0005):
    return np.random.default_rng(0).normal(0, level, length).astype(np.float32)


def scene(*script, pause=0.6):
    """Lines such as "Ada: Pass." over a faint hiss, each after a pause. A number is added to the next pause."""
    placed, now = [], 0.0
    for item in script:
        if isinstance(item, int | float):
            now += item
        else:
            samples = clip(*item.split(": ")) if isinstance(item, str) else item
            placed.append((round((now + pause) * RATE), samples))
            now += pause + len(samples) / RATE
    mix = hiss(round((now + 1.2) * RATE))
    for first, samples in placed:
        mix[first : first + len(samples)] += samples
    return mix
