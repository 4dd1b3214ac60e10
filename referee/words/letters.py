"""Letter-to-sound for words outside the dictionary: an n-gram model of letter and phone pairs, read right to left."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

ORDER = 6
EDGE = "#"  # either end of a word
PAIRS = "!"  # the row that says which letter and phones each mark stands for
_STEP = 0.15  # costs are kept as one character, in steps of this many nats
_BEAM = 12
_RUNNER_UP = 1.5  # a second or third choice is offered within this cost of the first


def cost_mark(chance: float) -> str:
    return chr(33 + min(round(-math.log(chance) / _STEP), 93))


def _cost(mark: str) -> float:
    return (ord(mark) - 33) * _STEP


class LetterModel:
    """A context's row holds the cost of backing off, then each mark that was seen to follow and its cost."""

    def __init__(self, row: Callable[[str], str]) -> None:
        self._row = lru_cache(4096)(row)
        self._marks: dict[str, list[str]] = defaultdict(list)
        self._phones: dict[str, list[str]] = {EDGE: []}
        for mark, letter, *phones in map(str.split, row(PAIRS).split(",")):
            self._marks[letter].append(mark)
            self._phones[mark] = phones

    def say(self, word: str) -> list[tuple[str, ...]]:
        """Up to three pronunciations, likeliest first."""
        paths = [(0.0, EDGE)]
        for marks in [*(self._marks[letter] for letter in reversed(word) if letter in self._marks), [EDGE]]:
            paths = sorted(
                (cost + extra, path + mark) for cost, path in paths for mark, extra in self._next(path, marks).items()
            )[:_BEAM]
        likely = (path for cost, path in paths if cost <= paths[0][0] + _RUNNER_UP)
        sounds = (tuple(phone for mark in reversed(path) for phone in self._phones[mark]) for path in likely)
        return list(dict.fromkeys(filter(None, sounds)))[:3]

    def _next(self, path: str, marks: list[str]) -> dict[str, float]:
        costs: dict[str, float] = {}
        backed_off = 0.0
        for start in range(max(0, len(path) - ORDER + 1), len(path) + 1):
            if row := self._row(path[start:]):
                seen = row[1::2]
                for mark in marks:
                    if mark not in costs and (place := seen.find(mark)) >= 0:
                        costs[mark] = backed_off + _cost(row[2 + 2 * place])
                backed_off += _cost(row[0])
        return costs
