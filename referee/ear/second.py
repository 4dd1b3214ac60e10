"""A second opinion from a larger Whisper. It costs several times as much, so it is asked only about close calls."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from referee import models
from referee.audio import Samples
from referee.ear import confidence
from referee.ear.confidence import Evidence
from referee.ear.network import Matrix, Network
from referee.ear.reading import Reader
from referee.ear.sizes import SMALL
from referee.ear.spotting import Spot, Spotter
from referee.errors import RefereeError

_SLACK = 10  # frames by which the two may differ on where a phrase ends
_NO_FIT = 40.0  # nats: beyond the range of any figure that is blended


class SecondOpinion:
    def __init__(self, download: Path) -> None:
        self._network = Network(download, SMALL)
        self._reader = Reader(self._network, download)

    def chances(self, window: Samples, first: Mapping[Spot, Evidence], draft: tuple[int, ...]) -> dict[Spot, float]:
        """That each phrase was said, given the first look's evidence for it and its transcript."""
        second = self.evidence(window, list(first), draft)
        return {spot: confidence.chance(first[spot], more) for spot, more in zip(first, second, strict=True)}

    def evidence(self, window: Samples, spots: Sequence[Spot], draft: tuple[int, ...]) -> list[Evidence]:
        """The same figures as the first look gave for each spot, as this Whisper hears them."""
        phones, memory = self._network.encode(window)
        readings = self._reader.read(memory, [spot.phrase for spot in spots], draft)
        return [
            confidence.evidence(_again(spot, phones), reading, phones)
            for spot, reading in zip(spots, readings, strict=True)
        ]


def if_downloaded() -> SecondOpinion | None:
    """It is never fetched unasked, and a game goes on without it if it will not load."""
    if not models.find(SMALL.model).installed.is_dir():
        return None
    try:
        return SecondOpinion(models.locate(SMALL.model))
    except RefereeError as error:
        print(f"Listening without a second opinion. {error}", file=sys.stderr)
        return None


def _again(spot: Spot, phones: Matrix) -> Spot:
    found = Spotter([spot.phrase]).spots(phones, max(0, spot.last - _SLACK), -_NO_FIT)
    return found[0] if found else replace(spot, cost=_NO_FIT, closing=_NO_FIT, trailing=_NO_FIT)
