"""What every speech engine does. Audio is 16 kHz mono float32; times are seconds of audio taken in so far."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Heard:
    text: str  # one of the phrases listened for
    start: float
    end: float
    confidence: float  # the chance that it was said, 0 to 1
    longer: tuple[str, float] | None = None  # a word that it may be only part of, and the chance that either was said


class Engine(Protocol):
    def can_say(self, phrase: str) -> bool:
        """Whether this engine could ever hear the phrase."""

    def listen_for(self, phrases: Collection[str], *, thorough: bool = False, expected: Collection[str] = ()) -> None:
        """Replace the phrases: lower-case words with single spaces. Safe at any moment, even in mid-word.

        `thorough` says that a close call on them is worth hearing again with the talk before it, if this engine can.
        The talk leads up to the `expected` ones, so even a faint chance of them is of use.
        """

    def hear(self, block: NDArray[np.float32], *, hurry: bool = False) -> list[Heard]:
        """Take in a block of any length. A word is reported once, and again only if the engine grows surer of it.

        `hurry` says that more audio is already waiting, so the engine should do the least that it can.
        """

    def sounds(self, start: float, end: float) -> int | None:
        """How many speech sounds anyone made between two recent times, or None if this engine cannot tell."""

    def voice_frames(self, samples: NDArray[np.float32]) -> NDArray[np.float32] | None:
        """Features that help to tell voices apart, if this engine has any."""
