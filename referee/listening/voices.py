"""Following who has the floor: cuts the talk into moments and keeps the roster up to date."""

from collections import deque

from referee.audio import RATE, Samples
from referee.audio.tape import Tape
from referee.calls.history import History
from referee.calls.terms import REFEREE, Span
from referee.ear.engine import Engine
from referee.listening.activity import Activity, stretches
from referee.speakers.network import Print, Printer
from referee.speakers.roster import Roster
from referee.speakers.talk import Moment

_MARGIN = 0.04  # seconds
_SHORTEST = 0.36
_EAR_LAG = 0.3  # by then the engine knows whether a stretch was speech or a clatter
_FOLLOWING = (0.24, 0.6)  # how much of the talk after a word is worth a print
_LEADING = 0.15  # and before it
_ALIKE = 0.11
_SAME_SOUND = 0.13  # seconds by which two cuts may differ, and share a print
_LEAST_SAMPLE = 0.6
_MISHEARD = 0.003  # the odds that our line is taken for a phrase that is nothing like it


class Voices:
    def __init__(self, engine: Engine, tape: Tape, activity: Activity, history: History) -> None:
        self._engine, self._tape, self._activity, self._history = engine, tape, activity, history
        self._printer = Printer(engine.voice_frames)
        self.roster = Roster(self._printer.variety)
        self._waiting: deque[Span] = deque()
        self._prints: deque[tuple[float, float, Print]] = deque(maxlen=16)
        self._asked: tuple[int, Span, dict[str, float]] | None = None

    def enrol(self, name: str, samples: Samples) -> bool:
        spans = stretches(samples)
        if sum(end - start for start, end in spans) < _LEAST_SAMPLE:
            return False
        cuts = (samples[max(0, round((a - _MARGIN) * RATE)) : round((b + _MARGIN) * RATE)] for a, b in spans[:60])
        self.roster.learn(name, [self._printer.print_of(cut) for cut in cuts])
        return True

    def learn(self, name: str, start: float, end: float) -> None:
        if self.who(start, end).get(REFEREE, 0.0) < 0.5:
            self.roster.learn(name, [self._print(start, end)])

    def follow(self, stretch: Span | None) -> None:
        if stretch:
            self._waiting.append(stretch)
        while self._waiting and self._waiting[0][1] + _EAR_LAG <= self._tape.now:
            self._take(*self._waiting.popleft())

    def who(self, start: float, end: float) -> dict[str, float]:
        """The chance that each player said what lies between two times. A word's several forms share one answer."""
        if self._asked and self._asked[0] == self._tape.length:
            _, (first, last), chances = self._asked
            if abs(first - start) < _ALIKE and abs(last - end) < _ALIKE:
                return chances
        self._asked = self._tape.length, (start, end), self._who(start, end)
        return self._asked[2]

    def who_said(self, phrase: str, start: float, end: float) -> dict[str, float]:
        """A print may be mostly of our own voice, and yet a phrase that is nothing like our line be a player's.

        The giver's words cost points, so in a turn nothing is put down to the giver on that ground.
        """
        chances, situation = self.who(start, end), self._history.at(start)
        if not chances.get(REFEREE) or self._history.may_be_ours(phrase, start, end):
            return chances
        odds = chances | {REFEREE: _MISHEARD * chances[REFEREE]}
        giver = situation.giver if situation.phase == "taboo" else None
        return {name: chance / (1 if name == giver else sum(odds.values())) for name, chance in odds.items()}

    def _who(self, start: float, end: float) -> dict[str, float]:
        while self._waiting and self._waiting[0][0] < start:
            self._take(*self._waiting.popleft())
        word, after = self._moment(start, end), None
        if lead := self._lead(start):
            word.pause = self._activity.pause(start - 0.15, start + 0.1)
        until = min(self._tape.now, end + _FOLLOWING[1])
        if self._activity.talk(end, until) >= _FOLLOWING[0] and self._engine.sounds(end, until) != 0:
            pause = self._activity.pause(end - 0.1, until - 0.1)
            after = Moment(end, until, self._print(end + _MARGIN, until), word.odds, pause)
        return self.roster.who(word, lead, after)

    def _lead(self, start: float) -> Moment | None:
        """The talk that runs into a word, when it shares the word's stretch and so has no moment of its own."""
        before = self.roster.last_before(start)
        since = start - self._activity.talk(max(before.end if before else 0.0, start - _FOLLOWING[1]), start)
        unbroken = start - since >= _LEADING and self._activity.pause(since, start) < 0.17
        return self._moment(since, start) if unbroken and self._engine.sounds(since, start) != 0 else None

    def _take(self, start: float, end: float) -> None:
        # Between turns anyone may chat from anywhere, and would be taken for a player whose voice is not yet known.
        ours, phase = self._history.own_speech(start, end, slack=0.0), self._history.at(start).phase
        if (phase == "idle" and not ours) or self._engine.sounds(start, end) == 0:
            return
        moment = self._moment(start, end)
        if ours:  # so would our own voice be
            known = {name: odds for name, odds in moment.odds.items() if self.roster.is_familiar(name)}
            moment.odds = {**known, REFEREE: moment.odds.get(REFEREE, 1.0)}
            # Taboo's talk goes on across us, and would become our voice, of which the subtraction leaves little.
            if phase == "taboo" and self.roster.is_loud(moment.print, but=REFEREE):
                return
        self.roster.add(moment)

    def _moment(self, start: float, end: float) -> Moment:
        before = self.roster.last_before(start)
        pause = self._activity.pause(min(before.end, start) - 0.15, start + 0.1) if before else 9.0
        return Moment(start, end, self._print(start, end), self._history.odds(start, self.roster.knows), pause)

    def _print(self, start: float, end: float) -> Print:
        end = min(max(end + _MARGIN, start + _SHORTEST), self._tape.now)
        start = min(start - _MARGIN, end - _SHORTEST)
        for first, last, made in self._prints:
            if abs(first - start) + abs(last - end) < _SAME_SOUND:
                return made
        self._prints.append((start, end, made := self._printer.print_of(self._tape.between(start, end))))
        return made
