"""Audio in, calls out: the ear, the voices and the caller, joined. A live game and a recording both come this way."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.audio import Samples
from referee.audio.tape import Tape
from referee.calls import commands
from referee.calls.caller import Caller
from referee.calls.guesses import overlap
from referee.calls.terms import SETTLE, Call, Said, Situation, Span, Strictness
from referee.cards import Card
from referee.ear.engine import Engine, Heard
from referee.listening.activity import STEP, Activity
from referee.listening.voices import Voices
from referee.words import check_clue, check_guess, spoken_forms

REMEMBERED = 240.0  # seconds of audio held for the review
_WORTH_A_VOICE = 0.2  # a less likely phrase is put to the caller only once, when it has settled
_AGAIN = 0.2  # seconds until a phrase is put to the caller again, with more of the talk around it
_PAUSE = 0.36  # before and after a word that is said by itself


@dataclass
class _Open:
    heard: Heard
    sureness: float
    due: float


class Listener:
    """For one thread at a time. Times are seconds of audio taken in."""

    def __init__(self, engine: Engine, strictness: Strictness = "normal") -> None:
        self._engine, self._caller = engine, Caller(strictness)
        self._tape, self._activity = Tape(REMEMBERED), Activity()
        self._voices = Voices(engine, self._tape, self._activity, self._caller.history)
        self._unframed = np.zeros(0, np.float32)
        self._wanted: tuple[set[str], set[str]] = set(), set()  # the phrases, and those that are expected
        self._changing_until = 0.0
        self._roles: tuple[str | None, tuple[str, ...]] = (None, ())
        self._open: list[_Open] = []
        self._short: deque[Span] = deque(maxlen=12)  # the latest words that count only by themselves

    @property
    def engine(self) -> Engine:
        return self._engine

    @property
    def strictness(self) -> Strictness:
        return self._caller.strictness

    @strictness.setter
    def strictness(self, strictness: Strictness) -> None:
        self._caller.strictness = strictness

    @property
    def now(self) -> float:
        return self._tape.now

    @property
    def level(self) -> float:
        return self._activity.level

    @property
    def talking(self) -> bool:
        return (
            self._activity.talk(self.now - 0.4, self.now) > 0.08 and self._engine.sounds(self.now - 0.8, self.now) != 0
        )

    def enrol(self, name: str, samples: Samples) -> bool:
        """Learn a player's voice. False if the sample holds too little speech."""
        return self._voices.enrol(name, samples)

    def clip(self, start: float, end: float) -> Samples:
        return self._tape.between(start, end)

    def can_hear(self, card: Card) -> list[str]:
        """The card's words that this engine cannot say."""

        def sayable(word: str) -> bool:
            alone = Card(word)
            forms = [form for form in spoken_forms(alone, clues=False) if self._engine.can_say(form)]
            return bool(
                check_guess(alone, " ".join(forms)) or (word != card.answer and check_clue(alone, " ".join(forms)))
            )

        return [word for word in (card.answer, *card.taboo) if word.strip() and not sayable(word)]

    def expect(self, situation: Situation, at: float | None = None) -> None:
        """Say what is in play from `at` on."""
        at = self.now if at is None else at
        self._caller.expect(situation, at)
        self._changing_until = max(at, self.now) + SETTLE + 0.1
        if situation.guessers and (situation.giver, situation.guessers) != self._roles:
            self._roles = situation.giver, situation.guessers
            self._voices.roster.new_turn(*self._roles)

    def own_sound(self, start: float, end: float, text: str = "") -> None:
        """Say what our loudspeaker plays, and when. A tone has no text. Say it again if it ends early."""
        self._caller.history.own_sound(start, end, text)

    def hear(self, block: Samples, *, hurry: bool = False) -> list[Call]:
        """The calls do not depend on how the audio is cut into blocks."""
        finite = block if np.isfinite(block).all() else np.nan_to_num(block)
        samples = np.concatenate([self._unframed, finite], dtype=np.float32)
        whole = len(samples) // STEP * STEP
        frames, self._unframed = samples[:whole], samples[whole:]
        return [call for frame in frames.reshape(-1, STEP) for call in self._hear_frame(frame, hurry)]

    def _hear_frame(self, frame: Samples, hurry: bool) -> list[Call]:
        self._tape.add(frame)
        if self.now <= self._changing_until:
            self._tell_the_engine()
        for heard in self._engine.hear(frame, hurry=hurry):
            self._open = [
                one for one in self._open if one.heard.text != heard.text or one.heard.end < heard.start + 0.1
            ]
            sureness = self._caller.sureness(heard.text, heard.start, heard.confidence)
            self._open.append(_Open(heard, sureness, self.now if sureness >= _WORTH_A_VOICE else float("inf")))
            if heard.confidence >= _WORTH_A_VOICE and self._caller.only_alone(heard.text, heard.start):
                self._short.append((heard.start, heard.end))
        self._voices.follow(self._activity.add(frame))
        calls = [self._put(one, hurry) for one in sorted(self._open, key=lambda one: -one.sureness)]
        if self._tape.length % (5 * STEP) == 0:
            calls.append(self._caller.close_steal(self._players_talk, self.now))
        if made := [call for call in calls if call]:
            self._changing_until = max(self._changing_until, self.now + 0.1)  # a ruled card's words are dropped
        return made

    def _tell_the_engine(self) -> None:
        phrases, expected = wanted = self._caller.phrases(self.now), self._caller.expected(self.now)
        if wanted != self._wanted:
            self._wanted = wanted
            # In Taboo a long look was measured to gain nothing.
            taboo = any(one.phase == "taboo" for one in self._caller.history.since(self.now - SETTLE))
            self._engine.listen_for(phrases, thorough=not taboo, expected=expected)

    def _put(self, one: _Open, hurry: bool) -> Call | None:
        heard = one.heard
        settled = self.now >= heard.end + SETTLE - 0.1
        if self.now < one.due and not settled:
            return None
        only_alone = self._caller.only_alone(heard.text, heard.start)
        if only_alone and one.due < heard.end + _PAUSE < self.now + _AGAIN:
            one.due = max(heard.end + _PAUSE, self.now + 0.01)
        else:
            one.due = self.now + _AGAIN * (1 + hurry)
        if settled:
            self._open.remove(one)
        if not self._caller.cares(heard.text, heard.start, heard.end) or self._may_be_another(heard):
            return None
        voices = self._voices.who_said(heard.text, heard.start, heard.end)
        likeliest = max(voices, key=voices.__getitem__)
        speaker = likeliest if self._voices.roster.knows(likeliest) else None
        alone = only_alone and self._alone(heard, likeliest)
        said = Said(heard.text, heard.start, heard.end, heard.confidence, voices, speaker, alone, settled, heard.longer)
        call = self._caller.consider(said, self.now)
        starter = self._caller.history.at(heard.start).starter
        if call and call.kind == "command" and call.word == "ready" and starter:
            self._voices.learn(starter, heard.start, heard.end)
        return call

    def _may_be_another(self, heard: Heard) -> bool:
        """The commands to the referee all begin alike, so each waits for its rivals, and the likeliest wins."""
        return heard.text in commands.ADDRESSED and (
            self.now < heard.end + _PAUSE
            or any(
                one.heard.text in commands.ADDRESSED
                and one.heard.confidence > heard.confidence
                and abs(one.heard.start - heard.start) < _PAUSE
                for one in self._open
            )
        )

    def _alone(self, heard: Heard, speaker: str) -> bool:
        """Other people may shout across a word, and it may be repeated: it is still said by itself."""
        if self.now < heard.end + _PAUSE:
            return False
        word = heard.start, heard.end
        for start, end in ((heard.start - _PAUSE, heard.start - 0.02), (heard.end + 0.02, heard.end + _PAUSE)):
            sounds = self._engine.sounds(start, end)
            quiet = self._activity.talk(start + 0.08, end - 0.08) < 0.1 if sounds is None else sounds == 0
            repeated = any(overlap(one, (start, end)) > 0 and overlap(one, word) < 0.1 for one in self._short)
            bar = 0.5 if self._caller.history.own_speech(start, end, slack=0.0) else 0.01
            if not (quiet or repeated or (start > 0 and self._voices.who(start, end).get(speaker, 0) < bar)):
                return False
        return True

    def _players_talk(self, start: float, end: float) -> float:
        if self._caller.history.own_speech(start, end) or self._engine.sounds(start - 0.2, end + 0.2) == 0:
            return 0.0
        return self._activity.talk(start, end)
