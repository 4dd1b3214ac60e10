"""How well each phrase's phones fit a window: the quick first look."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.ear.phones import BLANK, GAP, NUMBER, PHONES
from referee.words import pronounce
from referee.words.sounds import Sound

# A path is one whole number, its score times _NAT plus the frame where it began, so that `maximum` carries both.
_FRAMES = 128
_NAT = 64 * _FRAMES
_NEVER = -(2**29)
_BETWEEN, _OPENING, _EITHER_A = range(len(PHONES), len(PHONES) + 3)  # more columns of scores
_INNER_GAP = 1.5  # the cost of hearing "fire fly" for "firefly"
_NO_OPENING = 5.0  # the most that it costs to start inside other speech
_NO_CLOSING = 5.0
_PER_PHONE = 1.6  # of merit
_BEGUN = 2.5  # the merit of a phrase's first phones, such as two that fit well
# The dictionary is American. Before these sounds, many other speakers have the broad A of "pahs" and "plahnt".
_BROADENING = (("F",), ("S",), ("TH",), ("N", "S"), ("N", "T"), ("N", "CH"), ("M", "P"))
_BROAD_A = 0.5  # its cost


@dataclass(frozen=True)
class Spot:
    """Costs are in nats, above the best reading of the same frames: 0 is a perfect fit."""

    phrase: str
    phones: int
    first: int  # frames
    last: int
    cost: float  # of the phones alone
    closing: float  # the extra cost of a word ending after them
    trailing: float  # the extra cost of nothing at all after them

    @property
    def merit(self) -> float:
        """Rough, for choosing what deserves a closer look. A long phrase has more phones to get a little wrong."""
        return _PER_PHONE * self.phones - self.cost - min(self.closing, self.trailing + 1, _NO_CLOSING)


class Spotter:
    """A chain of states for each pronunciation: word gap, blank, then phones with blanks between, blank, word gap."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._chains = [(phrase, way) for phrase in phrases for way in pronounce(phrase)]
        chains = [
            [_OPENING, BLANK, *[label for column in _columns(way) for label in (column, _BETWEEN)][:-1], BLANK, GAP]
            for _, way in self._chains
        ]
        self._labels = np.array([label for chain in chains for label in chain], np.intp)
        lengths = np.array([len(chain) for chain in chains], np.intp)
        self._ends = np.cumsum(lengths) - 1
        self._starts = self._ends - lengths + 1
        self._phones = (lengths - 3) // 2
        may_skip = (self._labels != np.roll(self._labels, 2)) & ~np.isin(self._labels, (BLANK, _BETWEEN))
        self._skips = np.where(may_skip, 0, _NEVER).astype(np.int32)[2:]
        said = (np.arange(len(self._labels)) - np.repeat(self._starts, lengths)) // 2  # phones, by each state
        self._within = (said > 0).astype(np.int32)[2:]
        self._head_starts = np.where(said < np.repeat(self._phones, lengths), _PER_PHONE * said, -np.inf)

    def spots(self, phones: NDArray[np.float32], since: int, least: float) -> list[Spot]:
        """The best fit of each phrase that ends at frame `since` or later and has the `least` merit, best first."""
        return self.survey(phones, since, least)[0]

    def survey(self, phones: NDArray[np.float32], since: int, least: float) -> tuple[list[Spot], bool]:
        """The `spots`, and whether the window ends in the middle of a phrase."""
        if not self._chains:
            return [], False
        paths = self._paths(phones)
        spoken = paths[since:, self._ends - 2] // _FRAMES
        best = spoken.max(0)
        found: dict[str, Spot] = {}
        for chain in np.flatnonzero(_PER_PHONE * self._phones + best * _FRAMES / _NAT >= least):
            for spot in self._readings(int(chain), paths, since):
                if spot.merit >= (found[spot.phrase].merit if spot.phrase in found else least):
                    found[spot.phrase] = spot
        begun = bool((self._head_starts + paths[-1] / _NAT >= _BEGUN).any())
        return sorted(found.values(), key=lambda spot: -spot.merit), begun

    def _readings(self, chain: int, paths: NDArray[np.int32], since: int) -> Iterator[Spot]:
        """The best fit of the phones, and the best that a word's end follows: "carpet, car" has one of each."""
        end = self._ends[chain]
        scores, firsts = np.divmod(paths[:, end - 2 : end + 1].T, _FRAMES)
        spoken, _, closed = scores = scores * (_FRAMES / _NAT)
        for first in {firsts[state, since + scores[state, since:].argmax()] for state in (0, 2)}:
            last = int(np.where(firsts[0] == first, spoken, -np.inf).argmax())
            if last >= since and firsts[0, last] == first:  # or else it is an older word, stretched to look recent
                # The head marks a word's end late: as the next word starts, or as the window ends.
                fit, phrase, count = float(spoken[last]), self._chains[chain][0], int(self._phones[chain])
                closing, trailing = fit - closed[last:].max(), fit - scores[:2, -1].max()
                yield Spot(phrase, count, int(first), last, -fit, closing, trailing)

    def _paths(self, phones: NDArray[np.float32]) -> NDArray[np.int32]:
        fits = np.maximum(phones - phones.max(1, keepdims=True), -12)
        between, opening = np.maximum(fits[:, BLANK], fits[:, GAP] - _INNER_GAP), np.maximum(fits[:, GAP], -_NO_OPENING)
        either_a = np.maximum(fits[:, NUMBER["AE"]], fits[:, [NUMBER["AA"], NUMBER["AO"]]].max(1) - _BROAD_A)
        scores = (np.column_stack([fits, between, opening, either_a]) * (_NAT // _FRAMES)).astype(np.int32) * _FRAMES
        paths: NDArray[np.int32] = scores.take(self._labels, axis=1)
        for state, path in enumerate(_lead_ins(scores[:, _OPENING].tolist(), scores[:, BLANK].tolist())):
            paths[:, self._starts + state] = path[:, None]
        first = np.full(len(self._labels), _NEVER, np.int32)
        first[self._starts + 1] = 0
        for before, row in zip([first, *paths[:-1]], paths[:, 2:], strict=True):
            best = before[:-2] + self._skips
            np.maximum(best, before[1:-1], out=best)
            np.maximum(best, before[2:], out=best)
            best *= self._within
            row += best
        return paths


def new_sounds(phones: NDArray[np.float32]) -> NDArray[np.intp]:
    """The frames at which a speech sound peaks."""
    best = phones.argmax(1)
    return np.flatnonzero((best > GAP) & (best != np.roll(best, 1)))


def _columns(way: Sound) -> Iterator[int]:
    for after, phone in enumerate(way, 1):
        either = phone == "AE" and any(way[after : after + len(sounds)] == sounds for sounds in _BROADENING)
        yield _EITHER_A if either else NUMBER[phone]


def _lead_ins(openings: list[int], blanks: list[int]) -> NDArray[np.int32]:
    """The paths through the first two states, which are the same in every chain. A phrase may begin after any frame."""
    waits, before = [], 0
    for opening, blank in zip(openings, blanks, strict=True):
        waits.append(before + blank)
        before = max(waits[-1], opening)
    return np.asarray(np.array([openings, waits]) + np.arange(1, len(waits) + 1), np.int32)
