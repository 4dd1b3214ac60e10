"""The roll call: each player in turn reads a line, which becomes the sample of their voice."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from typing import Any

from referee.game.announcer import Announcer
from referee.game.hearing import Hearing, Report
from referee.voice import lines

ENOUGH = 2.0  # seconds of speech
LONGEST = 8.0
BREATH = 0.7  # seconds of quiet that end the line
GAVE_UP = 2.5  # seconds of quiet after which too little speech is forgotten
PATIENCE = 15.0  # seconds of waiting for a player
TRIES = 2


class RollCall:
    def __init__(self, players: Sequence[str], hearing: Hearing, announcer: Announcer, errands: Executor) -> None:
        self.waiting = list(players)
        self._players = tuple(players)
        self._heard: list[str] = []
        self._hearing, self._announcer, self._errands = hearing, announcer, errands
        self._tries = 0
        self._asked_at: float | None = None
        self._speech: list[float] = []  # when each block of talk ended
        self._enrolling: Future[bool] | None = None

    def step(self, now: float) -> None:
        if self._enrolling and self._enrolling.done():
            if self._enrolling.result():
                self._heard.append(self.waiting[0])
                self._announcer.perform(lines.Script("correct"), now)
                self.skip()
            elif self._tries >= TRIES:
                self.skip()
            self._asked_at = self._enrolling = None
        if self._asked_at is not None and now > self._asked_at + PATIENCE and not self._enrolling:
            self.skip()
        if self._asked_at is None and self.waiting:
            line = lines.roll_call(self.waiting[0], again=self._tries > 0)
            self._announcer.perform(lines.Script(lines=(line,), interrupts=not self._heard), now)
            self._asked_at, self._speech, self._tries = now, [], self._tries + 1

    def take(self, report: Report) -> None:
        if self._asked_at is None or self._enrolling or self._announcer.sounding(report.until):
            self._speech = []  # our own voice must not get into a sample
            return
        if report.talking:
            self._speech.append(report.until)
        if not self._speech:
            return
        first, last = self._speech[0], self._speech[-1]
        if last - first > LONGEST or (last - first >= ENOUGH and report.until - last > BREATH):
            self._enrolling = self._errands.submit(self._hearing.enrol, self.waiting[0], first - 0.1, last)
        elif report.until - last > GAVE_UP:
            self._speech = []

    def skip(self) -> None:
        """Go on to the next player."""
        del self.waiting[:1]
        self._tries, self._asked_at, self._enrolling = 0, None, None

    def view(self) -> dict[str, Any]:
        player = self.waiting[0] if self.waiting else ""
        spoken = self._speech[-1] - self._speech[0] if self._speech else 0.0
        return {
            "player": player,
            "line": f"Hello, I'm {player}. I promise to play fair, to shout my guesses and never to peek at the card.",
            "progress": round(min(1.0, spoken / ENOUGH), 1),
            "players": list(self._players),
            "heard": list(self._heard),
            "waiting": list(self.waiting),
        }
