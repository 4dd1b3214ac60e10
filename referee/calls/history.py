"""What was in play, and what we ourselves were sounding, at each recent time."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from referee.calls.own_sounds import OwnSounds
from referee.calls.terms import REFEREE, RINGING, STRANGER, Situation
from referee.words import sounds_in

_READING = 0.4  # a card takes at least this long to read
_FIRST_CLUE, _NEXT_CLUE = 8.0, 1.5  # further odds that the giver speaks first: in a turn, and on each later card


@dataclass
class _Opening:
    """Nobody can guess before the first clue, though they may still be shouting about the last card."""

    readable: float
    odds: float
    spoken: float | None = None


class History:
    def __init__(self) -> None:
        self._situations: deque[tuple[float, Situation]] = deque([(float("-inf"), Situation())], maxlen=100)
        self._sounds = OwnSounds(100)
        self._opening = _Opening(float("inf"), 0.0)
        self._giver: str | None = None

    @property
    def latest(self) -> Situation:
        return self._situations[-1][1]

    def expect(self, situation: Situation, at: float) -> None:
        if situation.phase == "taboo" and situation.deal != self.latest.deal:
            self._opening = (
                _Opening(at + _READING, _NEXT_CLUE) if situation.giver == self._giver else _Opening(at, _FIRST_CLUE)
            )
            self._giver = situation.giver
        self._situations.append((at, situation))

    def at(self, time: float) -> Situation:
        return next((situation for at, situation in reversed(self._situations) if at <= time), Situation())

    def since(self, time: float) -> list[Situation]:
        return [self.at(time), *(situation for at, situation in self._situations if at > time)]

    def began(self, phase: str) -> float:
        """When the latest run of situations in this phase began."""
        began = float("inf")
        for at, situation in reversed(self._situations):
            if situation.phase == phase:
                began = at
            elif began < float("inf"):
                break
        return began

    def own_sound(self, start: float, end: float, text: str) -> None:
        self._sounds.note(start, end, text)

    def own_speech(self, start: float, end: float, slack: float = RINGING) -> list[str]:
        """What we were saying at any point between two times."""
        return [text for first, last, text in self._sounds if text and first < end and start < last + slack]

    def may_be_ours(self, phrase: str, start: float, end: float) -> bool:
        """Whether we were then saying something that could be misheard as the phrase."""
        return any(sounds_in(phrase, line, roughly=True) for line in self.own_speech(start, end))

    def odds(self, time: float, known: Callable[[str], bool]) -> dict[str, float]:
        """Who is likely to start talking at this time, by their part in the game alone."""
        situation = self.at(time)
        groups: list[tuple[tuple[str | None, ...], float]] = [
            ((situation.giver,), 0.45),
            (situation.guessers, 0.5),
            (situation.others, {"taboo": 0.03, "idle": 0.4}.get(situation.phase, 0.12)),
            ((situation.starter,), 1.0),
            ((STRANGER,), 0.002),
        ]
        opening = self._opening
        if situation.phase == "taboo" and time >= opening.readable and not self.own_speech(time, time + 0.2):
            opening.spoken = time if opening.spoken is None else opening.spoken
            if time < opening.spoken + 0.3:
                sampled = known(situation.giver or "")  # then the voice is better evidence than the order
                groups.append(((situation.giver,), _NEXT_CLUE if sampled else opening.odds))
        if self.own_speech(time + 0.15, time + 0.15, slack=0.1):
            groups.append(((REFEREE,), 3))
        odds: dict[str, float] = {}
        for names, share in groups:
            for name in filter(None, names):
                odds[name] = odds.get(name, 0) + share / len(names)
        return odds
