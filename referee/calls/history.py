"""What was in play, and what we ourselves were sounding, at each recent time."""

from collections import deque

from referee.calls.terms import REFEREE, STRANGER, Situation

_ECHO = 0.3  # seconds for which the room and the sound card may carry our sound on
_FIRST_WORD = 0.25  # a card takes at least this long to read


class History:
    def __init__(self) -> None:
        self._situations: deque[tuple[float, Situation]] = deque([(float("-inf"), Situation())], maxlen=100)
        self._sounds: deque[tuple[float, float, str]] = deque(maxlen=100)
        self._opening: tuple[float, float | None] = (float("inf"), None)  # a turn's start, and its first speech

    @property
    def latest(self) -> Situation:
        return self._situations[-1][1]

    def expect(self, situation: Situation, at: float) -> None:
        turn_starts = situation.phase == "taboo" and not any(
            earlier.phase == "taboo" and earlier.giver == situation.giver for _, earlier in list(self._situations)[-2:]
        )
        if turn_starts:
            self._opening = at + _FIRST_WORD, None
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
        self._sounds.append((start, end, text))

    def own_speech(self, start: float, end: float, slack: float = _ECHO) -> list[str]:
        """What we were saying at any point between two times."""
        return [text for first, last, text in self._sounds if text and first < end and start < last + slack]

    def odds(self, time: float) -> dict[str, float]:
        """Who is likely to start talking at this time, by their part in the game alone."""
        situation = self.at(time)
        groups: list[tuple[tuple[str | None, ...], float]] = [
            ((situation.giver,), 0.45),
            (situation.guessers, 0.5),
            (situation.others, {"taboo": 0.03, "idle": 0.4}.get(situation.phase, 0.12)),
            ((situation.starter,), 1.0),
            ((STRANGER,), 0.002),
        ]
        opened, first = self._opening
        if situation.phase == "taboo" and time >= opened and not self.own_speech(time, time + 0.2):
            self._opening = opened, (first := time if first is None else first)
            if time < first + 0.3:  # nobody can guess before the first clue
                groups.append(((situation.giver,), 15))
        if self.own_speech(time + 0.15, time + 0.15, slack=0.1):
            groups.append(((REFEREE,), 3))
        odds: dict[str, float] = {}
        for names, share in groups:
            for name in filter(None, names):
                odds[name] = odds.get(name, 0) + share / len(names)
        return odds
