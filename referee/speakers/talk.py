"""Sharing out a turn's talk among the players.

Each player is a bell curve over voice, echo and level, and each moment is judged by curves that the other moments
shaped. Moments form a chain in which the speaker seldom changes without a pause, so a phrase speaks for its words.
A roll call is calm and play is loud, so a sampled player's curve may slide towards their raised voice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.speakers.network import Numbers, Print

ECHO_SPREAD, LEVEL_SPREAD = 2.0, 4.2  # decibels, between the moments of one player in one seat
ECHO_OWN = 0.85  # how much of the error that a print allows for in its echo differs from moment to moment
ANCHOR = 4.0  # the moments that a guess at the room's usual echo counts for
TRUST = 0.35  # in a print's numbers, which are less independent than the sums assume
TWO_TRUST = 1.0  # in a print's own hearing of two voices
CUTTING_IN = 1.6  # when the speaker changes with no pause: the odds that it is somebody talking over the giver
TWO_VOICES = 3.0  # decibels above one
ODD_MOMENT = 5e-4  # how often a moment sounds like someone else altogether
STAYING = ((0.06, 0.88), (0.14, 0.4), (0.3, 0.06), (0.8, 0.04))  # a pause, and the chance that the speaker goes on


@dataclass
class Moment:
    start: float
    end: float
    print: Print
    odds: Mapping[str, float]  # who is likely to take the floor here, before anything is heard
    pause: float  # the longest silence since the moment before
    shares: dict[str, float] = field(default_factory=dict)  # who is thought to have spoken


@dataclass(frozen=True)
class Beliefs:
    """What was known before the turn. The arrays have a row for each player: voice, then echo and level."""

    names: list[str]
    holder: int | None  # of the card
    firmness: Numbers  # the precision of each centre
    centres: Numbers
    raisings: Numbers  # a line along which each centre may lie, by about this much either way
    head_starts: Numbers  # in log-likelihood
    turn_worth: float  # the most moments that all of a player's talk in this turn can count for
    usual_echo: float | None


@dataclass(frozen=True)
class Sharing:
    """A row for each moment, and a column for each player."""

    alone: Numbers  # the chance that they spoke it alone
    words: Numbers  # the chance that a given word in it was theirs
    merit: float  # the log-likelihood of the whole talk


def worth(seconds: float) -> float:
    return 1 / (0.35 + 0.39 / seconds)


def capped(worths: Numbers, most: float) -> Numbers:
    return np.asarray(worths / (1 + worths / most))


class Talk:
    def __init__(self, chain: Sequence[Moment], beliefs: Beliefs) -> None:
        self._beliefs, self._giver = beliefs, beliefs.holder or 0
        self.shares = np.array([[moment.shares.get(name, 0.0) for name in beliefs.names] for moment in chain])
        prints = [moment.print for moment in chain]
        seats = np.array([(one.echo, one.level) for one in prints])
        usual = np.median(seats, 0)
        if beliefs.usual_echo is not None:
            usual[0] += (beliefs.usual_echo - usual[0]) * ANCHOR / (ANCHOR + len(chain))
        seats = (seats - usual) / (ECHO_SPREAD, LEVEL_SPREAD)
        self._points = np.hstack([[one.voice for one in prints], seats])[:, None]
        self._worths = np.array([worth(one.seconds) for one in prints])[:, None, None].repeat(self._points.shape[2], 2)
        self._worths[:, 0, -2] = [(ECHO_SPREAD / ECHO_OWN / one.echo_spread) ** 2 for one in prints]
        self._trust = np.array([*[TRUST] * len(prints[0].voice), 1, 1])
        self._two_voices = TWO_TRUST * np.array([[one.two_voices] for one in prints])
        self._stays = np.interp([moment.pause for moment in chain], *np.transpose(STAYING))
        odds = np.array([[moment.odds.get(name, 0.0) for name in beliefs.names] for moment in chain])
        cutting_in = odds * (CUTTING_IN * self._stays * (beliefs.holder is not None))[:, None]
        cutting_in[:, self._giver] = 0
        self._odds = np.hstack([odds, cutting_in]) / (odds + cutting_in).sum(1, keepdims=True)

    def share_out(self, shares: Numbers) -> Sharing:
        """A better sharing, by the curves that this one implies."""
        fits = self._fits(shares)
        best = fits.max(1, keepdims=True)
        smoothed, merit = _smooth(np.exp(fits - best) + ODD_MOMENT, self._odds, self._stays)
        alone, across = np.split(smoothed, 2, 1)
        # Of two voices, the ear makes out the stronger one's words, and that is the voice that a print follows.
        by_each = np.split(fits, 2, 1)[0]
        givers = across * (1 + np.tanh((by_each[:, [self._giver]] - by_each) / 2)) / 2
        words = alone + across - givers
        words[:, self._giver] += givers.sum(1)
        return Sharing(alone, words, merit + float(best.sum()))

    def _fits(self, shares: Numbers) -> Numbers:
        """The log-likelihood of each moment: from each player alone, then from each talking over the giver."""
        beliefs, points = self._beliefs, self._points
        own = shares[..., None] * self._worths
        rest = own.sum(0) - own
        seen, counted = ((own * points).sum(0) - own * points) / (rest + 1e-6), capped(rest, beliefs.turn_worth)
        firmness = beliefs.firmness + counted
        believed, sway = self._raised(seen, counted, firmness) if beliefs.raisings.any() else (beliefs.centres, None)
        centres = (beliefs.firmness * believed + counted * seen) / firmness
        spreads = 1 / firmness + 1 / self._worths
        mixed, blurred = ((values + values[:, [self._giver]]) / 2 for values in (centres, spreads))
        mixed[..., -1] += TWO_VOICES / LEVEL_SPREAD

        def fit(centres: Numbers, spreads: Numbers) -> Numbers:
            off = points - centres
            misfit = (off**2 / spreads + np.log(spreads)) @ self._trust
            if sway is not None:
                along = sway / spreads
                give = 1 + _dot(along, sway)  # the curve is wider along the sway (Sherman and Morrison's sum)
                misfit += TRUST * (np.log(give) - _dot(along, off) ** 2 / give)
            return np.asarray(beliefs.head_starts - misfit / 2)

        return np.hstack([fit(centres, spreads), fit(mixed, blurred) + self._two_voices])

    def _raised(self, seen: Numbers, counted: Numbers, firmness: Numbers) -> tuple[Numbers, Numbers]:
        """Each centre, moved by the effort that the player's other moments show, and how far it may still move."""
        beliefs = self._beliefs
        line = beliefs.raisings * beliefs.firmness / firmness
        pull = TRUST * line * counted
        sureness = 1 + _dot(pull, beliefs.raisings)[..., None]
        effort = _dot(pull, seen - beliefs.centres)[..., None] / sureness
        return beliefs.centres + effort * beliefs.raisings, line / np.sqrt(sureness)


def _dot(first: Numbers, second: Numbers) -> Numbers:
    return np.asarray(np.einsum("...i,...i", first, second))


def _smooth(fits: Numbers, odds: Numbers, stays: Numbers) -> tuple[Numbers, float]:
    """The forward-backward sums for a chain in which the speaker stays, or else is drawn afresh by the odds."""
    kept, drawn = stays[:, None] * (odds > 0) * fits, (1 - stays[:, None]) * odds * fits
    ahead, behind, totals = np.empty_like(fits), np.ones_like(fits), np.empty(len(fits))
    belief = odds[0]
    for step in range(len(fits)):
        belief = kept[step] * belief + drawn[step]
        totals[step] = belief.sum()
        ahead[step] = belief = belief / totals[step]
    for step in range(len(fits) - 1, 0, -1):
        behind[step - 1] = (kept[step] * behind[step] + drawn[step] @ behind[step]) / totals[step]
    shares = ahead * behind
    return shares / shares.sum(1, keepdims=True), float(np.log(totals).sum())
