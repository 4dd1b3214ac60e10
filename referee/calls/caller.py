"""Deciding the calls. A card word's chance is the ear's confidence times the chance that the right player said it."""

import re
from collections import deque
from dataclasses import replace
from functools import lru_cache

from referee.calls import commands, steal
from referee.calls.calibration import calibrated
from referee.calls.guesses import Answer, Guess, Guesses, overlap
from referee.calls.history import History
from referee.calls.terms import SETTLE, Call, Kind, Nearly, Said, Situation, Span, Strictness, weighed
from referee.cards import Card
from referee.words import check_clue, check_guess, lone_forms, pronounce, sounds_in, spoken_forms

BUZZ: dict[Strictness, float] = {"lenient": 0.97, "normal": 0.91, "strict": 0.7}
POINT = 0.6
DOUBTFUL: dict[Nearly, float] = {"buzz": 0.4, "correct": 0.2, "teammate": 0.5}
DOUBTFUL_IN_TABOO: dict[Nearly, float] = {**DOUBTFUL, "correct": 0.05}  # even so faint an answer is often right
BLURT = 0.15  # the odds that a giver says the answer, against a guesser who talks as much
# The ear's confidence assumes an ordinary word. These are the further odds that a phrase is said.
CARD_WORD = 2.0  # in Taboo, where the talk is about the card
CLUED_ANSWER = 4.5  # further still from a guesser, whom the clues lead to it
MIMED_ANSWER = 0.4  # in Relay, where a run of wild guesses holds more near misses
OTHER_FORM = 0.4  # one given ending or compound, against the word as printed
OVER_OUR_VOICE, LIKE_OUR_LINE = 0.5, 0.1
_PHRASE = 4.0  # seconds over which a guesser's words may add up to the answer
_JUST_AFTER = 2.5
_CLOSE = 0.002
_YES = ("yes", "yeah")


@lru_cache(16)
def _forms(card: Card, clues: bool) -> tuple[str, ...]:
    return spoken_forms(card, clues=clues) + (() if clues else lone_forms(card))


@lru_cache(16)
def _printed(card: Card) -> set[str]:
    """Each word as it is read out, each of its parts, and the other spellings of their sounds: "hey" for HAY."""
    forms: list[str] = []
    for word in filter(str.strip, (card.answer, *card.taboo, *card.accept)):
        forms += [*spoken_forms(Card(word), clues=False)[:1], *re.findall(r"[\w' ]+", word.lower())]
    parts = {part for form in forms for part in (form.strip(), *form.split())}
    sounds = {sound for part in parts for sound in pronounce(part)}
    return parts | {form for form in spoken_forms(card, clues=False) if sounds.issuperset(pronounce(form))}


class Caller:
    def __init__(self, strictness: Strictness = "normal") -> None:
        self.strictness = strictness
        self.history = History()
        self._ruled: deque[int] = deque(maxlen=8)  # deals
        self._calls: deque[Call] = deque(maxlen=16)
        self._guesses = Guesses()
        self._asides: deque[Said] = deque(maxlen=30)  # "yes", and a steal's lead-ins
        self._final_answer: Span | None = None

    def expect(self, situation: Situation, at: float) -> None:
        if situation.deal != self.history.latest.deal:
            self._final_answer = None
            if situation.deal in self._ruled:
                self._ruled.remove(situation.deal)
                self._guesses = Guesses()
        self.history.expect(situation, at)

    def phrases(self, now: float) -> set[str]:
        """What to listen for: until it is ruled, a card's words outlast it, for those who began to say them in time."""
        found: set[str] = set()
        for situation in self.history.since(now - SETTLE):
            found.update(commands.phrases(situation))
            if situation.card and self._is_open(situation):
                found.update(_forms(situation.card, situation.phase == "taboo"))
                found.update({"taboo": _YES, "relay": ()}.get(situation.phase, steal.LEAD_INS))
        return found

    def expected(self, now: float) -> set[str]:
        """Of those phrases, the ones that Taboo's clues lead up to: the answer as it is printed."""
        cards = (one.card for one in self.history.since(now - SETTLE) if one.phase == "taboo" and self._is_open(one))
        return {form for card in cards if card for form in _printed(card).intersection(_forms(card, False))}

    def cares(self, text: str, start: float, end: float) -> bool:
        """Whether a phrase could bear on a call, whoever said it. Our own words never do."""
        situation = self.history.at(start)
        if any(_holds(ours, text) for ours in self.history.own_speech(start, end)):
            return False
        return text in commands.PHRASES or self._is_open(situation)

    def only_alone(self, text: str, start: float) -> bool:
        """Whether a phrase is so common in talk that it counts only when it is said by itself."""
        return text in commands.BY_ITSELF or _is_lone_form(text, self.history.at(start))

    def sureness(self, text: str, start: float, confidence: float) -> float:
        """The ear's confidence, allowing for how likely this phrase was to be said at all."""
        situation = self.history.at(start)
        card = situation.card
        if not card or text not in _forms(card, situation.phase == "taboo"):
            return confidence
        odds = CARD_WORD if situation.phase == "taboo" else MIMED_ANSWER
        plain = text in _printed(card) or _is_lone_form(text, situation)
        return weighed(confidence, odds if plain else odds * OTHER_FORM)

    def consider(self, said: Said, now: float) -> Call | None:
        if not self.cares(said.text, said.start, said.end):
            return None
        if self.history.own_speech(said.start, said.end, slack=0.0):
            odds = LIKE_OUR_LINE if self.history.may_be_ours(said.text, *said.span) else OVER_OUR_VOICE
            said = replace(said, confidence=weighed(said.confidence, odds), longer=None)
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
        if not cue:
            return None
        answers = self._guesses.answers(situation.deal, situation.card, cue[0] - 8, now)
        sure = [answer for answer in answers if answer.chance >= POINT]
        talk = steal.with_words(talk, [answer.said.span for answer in sure])
        utterances = steal.guesses(talk, cue, now, asked=not self._final_answer)
        if utterances is None:
            return None
        for answer in sure:
            if any(steal.is_only(answer.said.span, self._asides, span, talk) for span in utterances):
                return self._made(_call("correct", answer, situation, now))
        start, end = utterances[0] if utterances else cue
        why = "a wrong word, a list or silence"
        return self._made(Call("wrong", start, end, now, situation.deal, why=why, review=bool(sure)))

    def _made(self, call: Call) -> Call | None:
        """One moment gets one call, however many phrases fit it and however often it is put to us."""
        rivals = (made for made in self._calls if made.kind != "doubt" or call.kind == "doubt")
        for made in rivals if call.kind != "wrong" else ():
            least = min(0.15, (made.end - made.start) / 2, (call.end - call.start) / 2)
            if overlap((made.start, made.end), (call.start, call.end)) > least:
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
        if not card or not self._is_open(situation) or said.text not in _forms(card, taboo):
            return None
        if _is_lone_form(said.text, situation) and not said.alone:
            return None
        slipped, guessed = check_clue(card, said.text) if taboo else None, check_guess(card, said.text)
        sure = self.sureness(said.text, said.start, said.confidence)
        giver, guessers = said.by([situation.giver]), said.by(situation.guessers)
        if guessed:
            everyone = 1 - (1 - BLURT) * giver
            giver, guessers = BLURT * giver / everyone, guessers / everyone
        if situation.phase in ("steal", "answer"):  # the team speaks as one, and its rivals keep quiet
            self._guesses.note(situation.deal, Guess(said, sure * max(guessers, 0.9 * (guessers > 0.05))))
            return None
        self._guesses.note(situation.deal, Guess(said, weighed(sure, CLUED_ANSWER if taboo else 1) * guessers))
        answers = self._guesses.answers(situation.deal, card, said.end - _PHRASE, said.end)
        answer = max((one for one in answers if one.said.end == said.end), key=lambda one: one.chance, default=None)
        slip = Answer(said, self._sureness_of_a_slip(said, card) * giver, slipped) if slipped else None
        if answer and answer.chance >= POINT:
            return _call("correct", answer, situation, now)
        if guessed and taboo and sure * (giver + guessers) >= POINT and self._confirms(said, situation.deal, card):
            call = _call("correct", Answer(said, sure, guessed), situation, now)
            return replace(call, review=True, why="the giver confirmed a guess that the referee had missed")
        if slip and slip.chance >= BUZZ[self.strictness]:
            return _call("buzz", slip, situation, now)
        if not said.settled:
            return None
        teammate = Answer(said, sure * said.by(situation.others), guessed) if guessed and not taboo else None
        return _doubt({"teammate": teammate, "buzz": slip, "correct": answer}, situation, now)

    def _sureness_of_a_slip(self, said: Said, card: Card) -> float:
        """Whether the giver said "quick" or "quickly" does not matter when both are fouls."""
        word, either = said.longer or ("", 0.0)
        return self.sureness(said.text, said.start, either if word and check_clue(card, word) else said.confidence)

    def _is_open(self, situation: Situation) -> bool:
        return situation.phase != "idle" and situation.deal not in self._ruled

    def _confirms(self, said: Said, deal: int, card: Card) -> bool:
        """Whether the giver's saying the answer is a "Yes, pizza!" to a guesser who said something close to it."""
        missed = self._guesses.answers(deal, card, said.start - _JUST_AFTER, said.start + 0.05)
        yes = any(aside.text in _YES and 0 < said.end - aside.end < 1.5 for aside in self._asides)
        return any(answer.chance > (_CLOSE if yes else DOUBTFUL["correct"]) for answer in missed)


def _doubt(readings: dict[Nearly, Answer | None], situation: Situation, now: float) -> Call | None:
    least = DOUBTFUL_IN_TABOO if situation.phase == "taboo" else DOUBTFUL
    worthy = {nearly: one for nearly, one in readings.items() if one and one.chance >= least[nearly]}
    if not worthy:
        return None
    nearly = max(worthy, key=lambda nearly: worthy[nearly].chance)
    confidence = calibrated(worthy[nearly].chance, nearly, doubt=True)
    return replace(_call("doubt", worthy[nearly], situation, now), nearly=nearly, confidence=confidence)


def _is_lone_form(text: str, situation: Situation) -> bool:
    return situation.phase != "taboo" and situation.card is not None and text in lone_forms(situation.card)


def _holds(ours: str, phrase: str) -> bool:
    card = Card(phrase)
    return sounds_in(phrase, ours) or bool(check_guess(card, ours) or check_clue(card, ours))


def _call(kind: Kind, heard: Answer, situation: Situation, now: float) -> Call:
    said, match = heard.said, heard.match
    speaker = situation.giver if kind == "buzz" else said.speaker
    if kind == "correct" and speaker not in situation.guessers:
        speaker = situation.guessers[0] if len(situation.guessers) == 1 else None
    confidence = calibrated(heard.chance, "buzz" if kind == "buzz" else "correct")
    return Call(kind, *said.span, now, situation.deal, match.word, said.text, speaker, confidence, match.why)
