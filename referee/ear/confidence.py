"""Blending the looks at a phrase into the chance that it was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from referee import folders
from referee.cards import Card
from referee.ear.long_look import LongReading
from referee.ear.network import Matrix
from referee.ear.phones import BLANK, GAP
from referee.ear.reading import Reading
from referee.ear.spotting import Spot
from referee.words import check_guess, commonness, is_inside, pronounce

BLENDS = {"first": "confidence.npz", "second": "second-confidence.npz", "long": "long-confidence.npz"}
INSIDE = 0.2  # the further odds of a phrase that the decoder took for part of a longer word, as "car" of "carpet"
_WARY = 0.6  # the further odds after a long look: without them it brings more false points
_LETTERS = 11  # in a long word


@dataclass(frozen=True)
class Evidence:
    figures: list[float]  # for a blend
    inside: bool


def evidence(spot: Spot, reading: Reading, phones: Matrix) -> Evidence:
    """Each figure is bounded to the range that the blend was fitted on, so a long phrase counts as a long word."""
    within = phones[spot.first : spot.last + 1]
    count, frames = spot.phones, len(within)
    muddle = float(-(np.exp(within) * within).sum())
    sounded = float((1 - np.exp(within[:, BLANK])).sum())
    earlier = np.flatnonzero(phones[: spot.first].argmax(1) > GAP)
    excess = max(1.0, count / 9)
    figures = [
        (spot.cost / excess, 0, 20),
        (spot.cost / count, 0, 4),
        (spot.closing, 0, 10),
        (spot.trailing, 0, 10),
        (count, 2, 9),
        (frames / count, 1, 9),
        (len(phones) - spot.last, 7, 30),
        (muddle / count, 0, 8),
        (sounded / count, 0, 3),
        (reading.first, -20, 0),
        (reading.rest / excess, -15, 0),
        ((reading.first + reading.rest - reading.rival) / excess, -22, 0),
        (reading.ending, -8, 0),
        (reading.rival, -4, 0),
        (reading.tokens, 1, 3),
        (reading.after, 0, 6),
        (min(map(commonness, spot.phrase.split())), 2, 6),
        (reading.before, 0, 2),
        (spot.first - earlier.max(initial=-1), 0, 20),  # the pause before it: a word said alone is another matter
    ]
    return Evidence(_bounded(figures), is_inside(spot.phrase, reading.written))


def long_figures(before: float, first: Evidence, phrase: str, reading: LongReading) -> list[float]:
    """What the long blend reads: the chance `before` the long look, and that look's evidence."""
    excess = max(1.0, len(phrase) / _LETTERS)
    figures = [
        (reading.own / excess, -15, 0),
        ((reading.own - reading.rival) / excess, -12, 0),
        (reading.going_on, -6, 0),
        (reading.ending, -6, 0),
        (reading.rival / excess, -5, 0),
        (reading.onward, -6, 1),
        (reading.after, -1, 2),
        (reading.before, 0, 6),
    ]
    return [
        float(np.log(before / (1 - before))) / 5,
        *_bounded(figures),
        *_likeness(phrase, reading.written),
        *first.figures,
    ]


def _likeness(phrase: str, written: str) -> list[float]:
    """Whether what Whisper wrote holds the phrase, is a form of it, is one sound away from it, or is further."""
    apart = [Levenshtein.distance(one, other) for one in pronounce(phrase) for other in pronounce(written)]
    if not apart:
        return [0, 0, 0, 0]
    same = bool(check_guess(Card(phrase), written))
    return [is_inside(phrase, written), same, not same and min(apart) <= 1, not same and min(apart) > 1]


def after_a_long_look(before: float, first: Evidence, phrase: str, reading: LongReading) -> float:
    return _as_a_chance(_odds(long_figures(before, first, phrase, reading), "long"), _WARY)


def _bounded(figures: Sequence[tuple[float, float, float]]) -> list[float]:
    return [2 * (min(max(value, low), high) - low) / (high - low) - 1 for value, low, high in figures]


def both(first: Evidence, second: Evidence) -> list[float]:
    """What the second blend reads: the first's verdict, and the larger Whisper's evidence."""
    return [_odds(first.figures, "first") / 5, *second.figures]


def chance(first: Evidence, second: Evidence | None = None) -> float:
    odds = _odds(first.figures, "first") if second is None else _odds(both(first, second), "second")
    return _as_a_chance(odds, INSIDE if first.inside else 1)


def _as_a_chance(log_odds: float, further_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds) / further_odds))


def either(chance: float) -> float:
    """From the chance of a phrase that is `inside`: that it was said, whether by itself or in the longer word."""
    return chance / (chance + INSIDE * (1 - chance))


@cache
def _weights(blend: str) -> dict[str, Matrix]:
    with np.load(folders.bundled("models") / BLENDS[blend]) as weights:
        return dict(weights)


def _odds(figures: list[float], blend: str) -> float:
    weights = _weights(blend)
    return float(np.tanh(figures @ weights["hidden"] + weights["hidden_bias"]) @ weights["out"] + weights["out_bias"])
