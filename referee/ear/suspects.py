"""The phrases that may lately have been said, and which of them are worth another close look."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from referee.ear.sizes import FRAME, WINDOW
from referee.ear.spotting import Spot

KEEN_HOP = 0.1  # seconds between looks, just after a phrase that may have been said
LEAST_CHANCE = 0.01
_LIKELY, _CERTAIN = 0.1, 0.98
_POOR = 0.0  # merit
_KEEN_FOR = 0.35  # seconds after a likely phrase's end
_JUST_HEARD = 0.7  # as long as it takes to tell whether a word was said by itself
_LEAD, _TAIL = 0.05, 0.07  # seconds from a word's start to its first phone's peak, and from its last to its end


@dataclass
class Suspect:
    """A phrase at one place in the audio, over the several looks that take it in."""

    start: float
    end: float
    spot: Spot  # the latest
    best: float = 0.0  # chance, before any second opinion
    reported: float = 0.0
    rests_until: float = 0.0
    watched: bool = False

    def judged(self, chance: float, now: float) -> None:
        self.rests_until = now + _rest(chance, now - self.end, ended=self.spot.closing < 1)
        self.watched |= chance > _LIKELY

    def explains(self, other: "Suspect") -> bool:
        """A certain word leaves no room for a worse fit to the same sound, as "talk" for "talked".

        But "effect" may be certain inside "effective", so a longer phrase is ruled out only if it fits poorly, and
        one of more words never is.
        """
        if self.best <= _CERTAIN or other.spot.phrase.count(" ") > self.spot.phrase.count(" "):
            return False
        bar = self.spot.merit if other.spot.phones <= self.spot.phones else min(self.spot.merit, _POOR)
        shared = min(self.end, other.end) - max(self.start, other.start)
        return other.spot.merit < bar and shared > (other.end - other.start) / 2


class Suspects:
    def __init__(self) -> None:
        self._known: dict[str, Suspect] = {}
        self._now = 0.0

    def move_on(self, now: float) -> None:
        """To the window that ends now."""
        self._known, self._now = {phrase: one for phrase, one in self._known.items() if one.end > now - WINDOW}, now

    def watch_only(self, phrases: Collection[str]) -> None:
        for phrase, one in self._known.items():
            one.watched &= phrase in phrases

    def note(self, spot: Spot) -> Suspect:
        self._known[spot.phrase] = self._placed(spot)
        return self._known[spot.phrase]

    def wants(self, spot: Spot) -> bool:
        """Whether judging this spot might tell us something new."""
        return self._is_open(self._placed(spot), self._now)

    def keen(self) -> bool:
        """Whether a likely phrase has only just ended, and is still in question."""
        recent = (one for one in self._known.values() if one.watched and self._now < one.end + _KEEN_FOR)
        return any(self._is_open(one, self._now + KEEN_HOP) for one in recent)

    def just_heard(self) -> bool:
        return any(one.reported > _LIKELY and self._now < one.end + _JUST_HEARD for one in self._known.values())

    def _is_open(self, suspect: Suspect, at: float) -> bool:
        return suspect.rests_until <= at and not any(other.explains(suspect) for other in self._known.values())

    def _placed(self, spot: Spot) -> Suspect:
        """The suspect that this spot is another sight of, with its new times, or else a new one."""
        origin = self._now - WINDOW
        start, end = origin + spot.first * FRAME - _LEAD, origin + spot.last * FRAME + _TAIL
        known = self._known.get(spot.phrase)
        if known is None or start > (known.start + known.end) / 2:
            return Suspect(start, end, spot)
        return replace(known, start=start, end=end, spot=spot)


def _rest(chance: float, since_its_end: float, *, ended: bool) -> float:
    """The close look is the costly one, so it is repeated only while it may change a call."""
    if chance > _CERTAIN or chance < LEAST_CHANCE * (5 if ended and since_its_end >= 0.25 else 0.2):
        return WINDOW
    if ended and since_its_end > 0.45:
        return WINDOW
    return 0.0 if chance > _LIKELY and since_its_end < 0.25 else 0.15
