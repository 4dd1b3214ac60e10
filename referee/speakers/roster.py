"""Telling the players apart. No I/O.

Each player is a bell curve over voice, echo and level. Voice samples start the curves, and every moment of speech in
a turn refines them, so the referee learns players who gave no sample, and how each sounds from their seat. Moments
form a chain in which the speaker seldom changes without a pause, so the phrase around a word speaks for it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.speakers.network import Numbers, Print

KEPT = 200  # moments: about two minutes of talk
# A print's numbers are less independent than the sums assume, and curves learnt with no sample are less sure still.
TRUST, UNSAMPLED_TRUST = 0.3, 0.2
SAMPLE_WORTH, TURN_WORTH = 4.0, 15.0  # the most moments that all samples, and all of a turn's talk, can count for
ECHO_SPREAD, LEVEL_SPREAD = 1.8, 3.8  # decibels, between the moments of one player in one seat
ECHO_VARIETY, LEVEL_VARIETY = 2.4, 3.8  # decibels, between seats
HOLDER_ECHO = -0.7  # against the room's usual: a first guess only, that whoever reads the card is the nearer
CUTTING_IN = 1.0  # when the speaker changes with no pause: the odds that it is somebody talking over the giver
TWO_VOICES = 3.0  # decibels above one
ODD_MOMENT = 1e-3  # how often a moment sounds like someone else altogether
STAYING = ((0.06, 0.88), (0.14, 0.4), (0.3, 0.06), (0.8, 0.04))  # a pause, and the chance that the speaker goes on


@dataclass
class Moment:
    start: float
    end: float
    print: Print
    odds: Mapping[str, float]  # who is likely to take the floor here, before anything is heard
    pause: float  # the longest silence since the moment before
    shares: dict[str, float] = field(default_factory=dict)  # who is thought to have spoken


def _worth(seconds: float) -> float:
    return 1 / (0.35 + 0.39 / seconds)


def _capped(worth: Numbers, most: float) -> Numbers:
    return np.asarray(worth / (1 + worth / most))


class Roster:
    def __init__(self, variety: Numbers) -> None:
        self._size = len(variety)
        seat = [(ECHO_VARIETY / ECHO_SPREAD) ** 2, (LEVEL_VARIETY / LEVEL_SPREAD) ** 2]
        self._variety = np.concatenate([variety, seat])
        self._samples: dict[str, tuple[float, Numbers]] = {}  # worth, and mean voice
        self._moments: list[Moment] = []
        self._holder: str | None = None

    def knows(self, name: str) -> bool:
        return name in self._samples

    def learn(self, name: str, prints: Sequence[Print]) -> None:
        for one in prints:
            worth, mean = self._samples.get(name, (0.0, one.voice))
            worth = min(worth, 60) + _worth(one.seconds)
            self._samples[name] = worth, mean + (one.voice - mean) * _worth(one.seconds) / worth

    def new_turn(self, holder: str | None) -> None:
        """Players change seats between turns. What was surely a known player's voice is kept as a sample."""
        for name in {*self._samples, self._holder or ""} - {""}:
            self.learn(name, [moment.print for moment in self._moments if moment.shares.get(name, 0) > 0.98][-12:])
        self._moments, self._holder = [], holder

    def add(self, moment: Moment) -> None:
        self._moments = [*self._moments[1 - KEPT :], moment]
        for one, shares in zip(self._moments, self._infer(self._moments)[0], strict=True):
            one.shares = shares

    def who(self, word: Moment, after: Moment | None = None) -> dict[str, float]:
        """The chance that each player said a word. `after` is the talk that has followed it."""
        chain = [moment for moment in self._moments if moment.start + 0.6 * (moment.end - moment.start) < word.start]
        return self._infer([*chain, word, *([after] if after else [])])[1][len(chain)]

    def last_before(self, time: float) -> Moment | None:
        earlier = (one for one in reversed(self._moments) if one.start + 0.6 * (one.end - one.start) < time)
        return next(earlier, None)

    def _infer(self, chain: list[Moment]) -> list[list[dict[str, float]]]:
        """For each moment: the chance that each player spoke it alone, and that a given word in it was theirs."""
        names = sorted({name for moment in chain for name in moment.odds})
        odds = np.array([[moment.odds.get(name, 0.0) for name in names] for moment in chain])
        # Players of whom nothing is known would stay alike for ever, so the first is given the benefit of a new voice.
        novel = 0.3 * np.cos(np.arange(len(names)) * 2.4) * [not self.knows(name) for name in names]
        holder = names.index(self._holder) if self._holder in names else None
        alone, across = self._fits(chain, names, holder)
        stays = np.interp([moment.pause for moment in chain], *np.transpose(STAYING))
        cutting_in = odds * (CUTTING_IN * stays * (holder is not None))[:, None]
        cutting_in[:, holder or 0] = 0
        fits, odds = np.hstack([alone + novel, across + novel]), np.hstack([odds, cutting_in])
        fits = np.exp(fits - fits.max(1, keepdims=True)) + ODD_MOMENT
        by_one, by_two = np.split(_smooth(fits, odds / odds.sum(1, keepdims=True), stays), 2, 1)
        either = by_one + by_two / 2
        either[:, holder or 0] += by_two.sum(1) / 2
        return [[dict(zip(names, row, strict=True)) for row in shares.tolist()] for shares in (by_one, either)]

    def _fits(self, chain: list[Moment], names: list[str], holder: int | None) -> tuple[Numbers, Numbers]:
        """Log-likelihoods of each moment, by curves that the others shaped: each player alone, and over the giver."""
        prints = [moment.print for moment in chain]
        seats = np.array([(one.echo / ECHO_SPREAD, one.level / LEVEL_SPREAD) for one in prints])
        points = np.hstack([[one.voice for one in prints], seats - np.median(seats, 0)])[:, None]
        worth = np.array([_worth(one.seconds) for one in prints])[:, None, None]
        own = np.array([[moment.shares.get(name, 0.0) for name in names] for moment in chain])[..., None] * worth
        rest = own.sum(0) - own
        seen = ((own * points).sum(0) - own * points) / (rest + 1e-6)
        firmness, pull = self._beliefs(names)
        firmness = firmness + _capped(rest, TURN_WORTH)
        centres, spreads = (pull + _capped(rest, TURN_WORTH) * seen) / firmness, 1 / firmness + 1 / worth
        mixed, blurred = ((values + values[:, [holder or 0]]) / 2 for values in (centres, spreads))
        mixed[..., -1] += TWO_VOICES / LEVEL_SPREAD
        sampled = sum(map(self.knows, names)) / len(names)
        trust = np.concatenate([np.full(self._size, np.interp(sampled, (0, 0.8), (UNSAMPLED_TRUST, TRUST))), [1, 1]])

        def fit(centres: Numbers, spreads: Numbers) -> Numbers:
            return np.asarray(-0.5 * ((points - centres) ** 2 / spreads + np.log(spreads)) @ trust)

        return fit(centres, spreads), fit(mixed, blurred)

    def _beliefs(self, names: list[str]) -> tuple[Numbers, Numbers]:
        """Before this turn: the precision of each player's centre, and that centre times its precision."""
        firmness, pull = np.tile(1 / self._variety, (len(names), 1)), np.zeros((len(names), len(self._variety)))
        for row, name in enumerate(names):
            pull[row, -2] = firmness[row, -2] * (1 if name == self._holder else -1) * HOLDER_ECHO / ECHO_SPREAD
            if self.knows(name):
                worth, mean = self._samples[name]
                firmness[row, : self._size] += (counted := _capped(np.array(worth), SAMPLE_WORTH))
                pull[row, : self._size] = counted * mean
        return firmness, pull


def _smooth(fits: Numbers, odds: Numbers, stays: Numbers) -> Numbers:
    """The forward-backward sums for a chain in which the speaker stays, or else is drawn afresh by the odds."""
    ahead, behind = np.empty_like(fits), np.ones_like(fits)
    belief = odds[0]
    for step, (fit, stay) in enumerate(zip(fits, stays, strict=True)):
        belief = (stay * belief * (odds[step] > 0) + (1 - stay) * odds[step]) * fit
        ahead[step] = belief = belief / belief.sum()
    for step in range(len(fits) - 1, 0, -1):
        onward = fits[step] * behind[step] * (odds[step] > 0)
        onward = stays[step] * onward + (1 - stays[step]) * (odds[step] @ onward)
        behind[step - 1] = onward / onward.sum()
    shares = ahead * behind
    return np.asarray(shares / shares.sum(1, keepdims=True))
