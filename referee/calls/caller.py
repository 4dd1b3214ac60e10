"""Deciding the calls. A card word's chance is the ear's confidence times the chance that the right player said it."""

from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.calls import commands, steal
from referee.calls.history import History
from referee.calls.terms import SETTLE, Call, Kind, Said, Situation, Strictness
from referee.cards import Card
from referee.words import Match, check_clue, check_guess, spoken_forms

BUZZ: dict[Strictness, float] = {"lenient": 0.96, "normal": 0.85, "strict": 0.6}
POINT = 0.6
DOUBTFUL_BUZZ, DOUBTFUL_POINT = 0.3, 0.1
BLURT = 0.2  # the odds that a giver says the answer, against a guesser who talks as much
OTHER_FORM = 0.4  # the odds that one given form of a word is said, against the word as printed
OVER_OUR_VOICE = 0.1
_PHRASE = 4.0  # seconds over which a guesser's words may add up to the answer
_JUST_AFTER = 2.5
_YES = ("yes", "yeah")


@dataclass(frozen=True)
class _Guess:
    deal: int
    said: Said
    chance: float


@lru_cache(16)
def _forms(card: Card, clues: bool) -> tuple[str, ...]:
    return spoken_forms(card, clues=clues)


def _weighed(chance: float, odds: float) -> float:
    return chance * odds / (chance * odds + 1 - chance)


class Caller:
    def __init__(self, strictness: Strictness = "normal") -> None:
        self.strictness = strictness
        self.history = History()
        self._ruled: deque[int] = deque(maxlen=8)  # deals
        self._calls: deque[Call] = deque(maxlen=16)
        self._guesses: deque[_Guess] = deque(maxlen=60)
        self._asides: deque[Said] = deque(maxlen=30)  # "yes", and a steal's lead-ins
        self._final_answer: steal.Span | None = None

    def expect(self, situation: Situation, at: float) -> None:
        if situation.deal != self.history.latest.deal:
            self._final_answer = None
            if situation.deal in self._ruled:
                self._ruled.remove(situation.deal)
                self._guesses.clear()
        self.history.expect(situation, at)

    def phrases(self, now: float) -> set[str]:
        """What to listen for: a card's words outlast it, for those who began to say them in time."""
        found: set[str] = set()
        for situation in self.history.since(now - SETTLE):
            found.update(commands.phrases(situation))
            if situation.card and situation.phase != "idle":
                found.update(_forms(situation.card, situation.phase == "taboo"))
                found.update({"taboo": _YES, "relay": ()}.get(situation.phase, steal.LEAD_INS))
        return found

    def cares(self, text: str, start: float, end: float) -> bool:
        """Whether a phrase could bear on a call, whoever said it. Our own words never do."""
        situation = self.history.at(start)
        if any(_holds(ours, text) for ours in self.history.own_speech(start, end)):
            return False
        return text in commands.PHRASES or (situation.phase != "idle" and situation.deal not in self._ruled)

    def consider(self, said: Said, now: float) -> Call | None:
        if not self.cares(said.text, said.start, said.end):
            return None
        if self.history.own_speech(said.start, said.end, slack=0.0):
            said = replace(said, confidence=_weighed(said.confidence, OVER_OUR_VOICE))
        if said.text in (*_YES, *steal.LEAD_INS) and said.confidence > 0.1:
            self._asides.append(said)
        situation = self.history.at(said.start)
        call = self._on_the_card(said, situation, now) or self._command(said, situation, now)
        return self._made(call) if call else None

    def close_steal(self, talk: steal.Talk, now: float) -> Call | None:
        situation = self.history.at(now)
        if situation.phase not in ("steal", "answer") or situation.deal in self._ruled or not situation.card:
            return None
        asked = self.history.began("answer") - 0.2
        cue = self._final_answer or ((asked, asked) if situation.phase == "answer" else None)
        utterances = cue and steal.guesses(talk, cue, now, asked=not self._final_answer)
        if not cue or utterances is None:
            return None
        answer = self._answer(situation, cue[0] - 8, now)
        if answer and answer[2] >= POINT:
            said, match, chance = answer
            if any(steal.is_only((said.start, said.end), self._asides, span, talk) for span in utterances):
                return self._made(_call("correct", said, situation, match, chance, now))
        start, end = utterances[0] if utterances else cue
        return self._made(Call("wrong", start, end, now, situation.deal, why="a wrong word, a list or silence"))

    def _made(self, call: Call) -> Call | None:
        """One moment gets one call, however many phrases fit it and however often it is put to us."""
        rivals = (made for made in self._calls if made.kind != "doubt" or call.kind == "doubt")
        if (
            any(min(made.end, call.end) - max(made.start, call.start) > 0.15 for made in rivals)
            and call.kind != "wrong"
        ):
            return None
        self._calls.append(call)
        if call.kind in ("correct", "buzz", "wrong"):
            self._ruled.append(call.deal)
        if call.kind == "command" and call.word == "final answer":
            self._final_answer = call.start, call.end
        return call

    def _command(self, said: Said, situation: Situation, now: float) -> Call | None:
        command = commands.command(said, situation)
        if not command:
            return None
        return Call("command", said.start, said.end, now, situation.deal, command, said.text, said.speaker)

    def _on_the_card(self, said: Said, situation: Situation, now: float) -> Call | None:
        card, taboo = situation.card, situation.phase == "taboo"
        if (
            not card
            or situation.phase == "idle"
            or situation.deal in self._ruled
            or said.text not in _forms(card, taboo)
        ):
            return None
        slip = check_clue(card, said.text) if taboo else None
        guess = check_guess(card, said.text)
        printed = any(match and match.word.lower() == said.text for match in (slip, guess))
        sure = said.confidence if printed else _weighed(said.confidence, OTHER_FORM)
        giver, guessers = said.by([situation.giver]), said.by(situation.guessers)
        if guess:
            everyone = 1 - (1 - BLURT) * giver
            giver, guessers = BLURT * giver / everyone, guessers / everyone
        if situation.phase in ("steal", "answer"):
            guessers = max(guessers, 0.9 * (guessers > 0.05))  # the team speaks as one, and its rivals keep quiet
        earlier = [one for one in self._guesses if one.said.text != said.text or one.said.end < said.start + 0.1]
        self._guesses = deque([*earlier, _Guess(situation.deal, said, sure * guessers)], self._guesses.maxlen)
        if situation.phase in ("steal", "answer"):
            return None
        answer = self._answer(situation, said.end - _PHRASE, said.end, ending=said)
        if answer and answer[2] >= POINT:
            return _call("correct", answer[0], situation, answer[1], answer[2], now)
        if guess and taboo and sure >= POINT and self._confirms(said, situation):
            call = _call("correct", said, situation, guess, sure, now)
            return replace(call, review=True, why="the giver confirmed a guess that the referee had missed")
        if slip and sure * giver >= BUZZ[self.strictness]:
            return replace(_call("buzz", said, situation, slip, sure * giver, now), speaker=situation.giver)
        if not said.settled:
            return None
        teammate = sure * said.by(situation.others) if situation.phase == "relay" else 0.0
        if guess and teammate > 0.5:
            return replace(_call("doubt", said, situation, guess, teammate, now), nearly="teammate")
        if slip and sure * giver >= max(DOUBTFUL_BUZZ, answer[2] if answer else 0):
            return replace(_call("doubt", said, situation, slip, sure * giver, now), nearly="buzz")
        if answer and answer[2] >= DOUBTFUL_POINT:
            return replace(_call("doubt", answer[0], situation, answer[1], answer[2], now), nearly="correct")
        return None

    def _answer(
        self, situation: Situation, start: float, end: float, ending: Said | None = None
    ) -> tuple[Said, Match, float] | None:
        """The likeliest way in which the guessers said the answer, in one phrase or word by word."""
        assert situation.card
        recent = [one for one in self._guesses if one.deal == situation.deal and start <= one.said.end <= end + 0.01]
        recent.sort(key=lambda one: one.said.end)
        ways = []
        for last in (one for one in recent if ending in (None, one.said)):
            run = [last]
            for one in sorted(recent, key=lambda one: -one.chance):
                apart = all(min(one.said.end, o.said.end) - max(one.said.start, o.said.start) < 0.12 for o in run)
                if apart and one.said.end < last.said.end and not check_guess(situation.card, _joined(run).text):
                    run = sorted([*run, one], key=lambda one: one.said.start)
            if match := check_guess(situation.card, (said := _joined(run)).text):
                ways.append((said, match, min(one.chance for one in run)))
        # A steal's guess is the last of several sure ones, since the team may have conferred aloud.
        return max(ways, key=lambda way: (min(way[2], POINT), way[0].end), default=None)

    def _confirms(self, said: Said, situation: Situation) -> bool:
        """ "Yes, pizza!": the giver names the answer just after a guesser said something close to it."""
        missed = self._answer(situation, said.start - _JUST_AFTER, said.start + 0.05)
        yes = any(aside.text in _YES and 0 < said.end - aside.end < 1.5 for aside in self._asides)
        return missed is not None and missed[2] > (0.0 if yes else DOUBTFUL_POINT)


def _joined(run: list[_Guess]) -> Said:
    return replace(run[-1].said, text=" ".join(one.said.text for one in run), start=run[0].said.start)


def _holds(ours: str, phrase: str) -> bool:
    card = Card(phrase)
    return f" {phrase} " in f" {ours.lower()} " or bool(check_guess(card, ours) or check_clue(card, ours))


def _call(kind: Kind, said: Said, situation: Situation, match: Match, chance: float, now: float) -> Call:
    speaker = said.speaker if kind != "correct" or said.speaker in situation.guessers else None
    if kind == "correct" and len(situation.guessers) == 1:
        speaker = situation.guessers[0]
    return Call(kind, said.start, said.end, now, situation.deal, match.word, said.text, speaker, chance, match.why)
