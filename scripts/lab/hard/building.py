"""Making a case's turns. Every card is first ruled on as text, so that only the hearing is measured."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from lab import rooms
from lab.corpus import RATE
from lab.hard import mining
from lab.hard.cases import GUESS, Case, Play
from lab.hard.people import Crowd, Find, Remark
from lab.hard.stage import Cast, Conditions, Stage
from lab.takes import take
from referee import Card, check_clue, check_guess, decks
from referee.words import sound_alikes

CARDS_A_TURN = 10
TALK_TURN, TALK_CARD = 60, 10  # seconds
_READING, _BETWEEN, _AFTER = 0.35, 0.3, 0.45  # seconds of quiet before, between and after a card's two remarks
_GIVING_VOICES = ("kristin", "cori")  # norman cannot say one word without babbling
_STUCK = "This one is very hard."
_ROLL_CALL = "Hello there, I am ready to play, and this is how I sound when I am guessing at a party with my family."
_IS_IT = 0.3  # seconds, roughly. A voice that is given one word alone may babble
Spoken = tuple[str, Remark]


def _is_clear(card: Card, text: str) -> bool:
    return not (check_clue(card, text) or check_guess(card, text))


class Builder:
    """Cases with the same words and players get the same cards."""

    def __init__(self, case: Case, crowd: Crowd, world: rooms.World):
        self.case, self.world, self.rng = case, world, np.random.default_rng(0)
        self.people = {person.name: person for person in (crowd.like_children() if case.children else crowd.readers)}
        self.unused = {name: self._shuffled(one.finds(case.miner, case.length)) for name, one in self.people.items()}
        self.chat = {name: person.finds(mining.plain) for name, person in self.people.items()}
        self.queue = self._shuffled(list(self.people))

    def turns(self, stem: Path, size: int) -> Iterator[Path]:
        """Up to `size` cards: fewer, if the speech holds too few such words."""
        plays = cycle(self.case.plays)
        for number in range(2 * -(-size // CARDS_A_TURN)):
            stage = Stage(self.world, self._cast(), self.case.conditions, np.random.default_rng(number))
            for play in islice(plays, min(size, CARDS_A_TURN)):
                self._mined_card(stage, play)
            if stage.cards:
                size -= len(stage.cards)
                stage.save(folder := Path(f"{stem}-{number:02}"), {n: self.people[n].sample for n in stage.seats})
                yield folder

    def scripted_turns(self, stem: Path, size: int) -> Iterator[Path]:
        """A recorded giver, and synthetic guessers."""
        entries = [entry.strip().split("=") for entry in self.case.script.split(";")][:size]
        for number, first in enumerate(range(0, len(entries), CARDS_A_TURN)):
            guesses, giver = list(zip(entries[first:][:CARDS_A_TURN], cycle(self.case.guessing))), self.queue[number]
            samples = {voice: take(_ROLL_CALL, voice) for voice in sorted({voice for _, voice in guesses})}
            stage = Stage(self.world, Cast(giver, list(samples), []), Conditions(), np.random.default_rng(number))
            for entry, voice in guesses:
                sound = take(f"Is it {entry[-1]}?", voice)
                guess = Remark(sound, entry[-1], _IS_IT, len(sound) / RATE)
                card, opening = next(filter(None, (self._card(GUESS, entry[0], guess, giver) for _ in range(100))))
                _act(stage, card, GUESS.ruling, entry[0], [(giver, opening), (voice, guess)])
            stage.save(folder := Path(f"{stem}-{number:02}"), samples | {giver: self.people[giver].sample})
            yield folder

    def lone_turns(self, stem: Path, size: int) -> Iterator[Path]:
        """A synthetic giver says one word, after a remark of their own or a recorded guesser's."""
        words, paces = cycle(self.case.lone.split()), iter(np.linspace(0.85, 1.3, size).round(3).tolist())
        for number, first in enumerate(range(0, size, CARDS_A_TURN)):
            voice, guesser = _GIVING_VOICES[number % len(_GIVING_VOICES)], self.queue[number % len(self.queue)]
            stage = Stage(self.world, Cast(voice, [guesser], []), Conditions(), np.random.default_rng(number))
            for word in islice(words, min(CARDS_A_TURN, size - first)):
                sound = take(f"{word.title()}.", voice, next(paces))
                remark = Remark(sound, word, 0.0, len(sound) / RATE)
                opener, opening = voice, Remark(np.pad(take(_STUCK, voice), (0, RATE // 3)), _STUCK)
                if len(stage.cards) % 3:
                    opener, opening = guesser, self._small_talk(guesser).remark()
                cards = (Card(str(one)) for one in self.rng.permutation(mining.card_words()))
                card = next(card for card in cards if _is_clear(card, f"{opening.text} {word}"))
                ruling = None if self.case.near_miss else "pass"
                _act(stage, card, ruling, "pass", [(opener, opening), (voice, remark)])
            samples = {voice: take(_ROLL_CALL, voice), guesser: self.people[guesser].sample}
            stage.save(folder := Path(f"{stem}-{number:02}"), samples)
            yield folder

    def announced_turns(self, stem: Path, size: int) -> Iterator[Path]:
        """Only the referee speaks, and each answer sounds like one of its words."""
        for number, first in enumerate(range(0, size, CARDS_A_TURN)):
            stage = Stage(self.world, self._cast(), self.case.conditions, np.random.default_rng(number))
            lines = dict.fromkeys(stage.own_voice.lines)
            alikes = [(line, Card(alike)) for line in lines for word in line.split() for alike in sound_alikes(word)]
            clear = [(line, card) for line, card in self._shuffled(alikes) if _is_clear(card, line)]
            for line, card in clear[: min(CARDS_A_TURN, size - first)]:
                stage.deal(card, stage.now, {"ruling": None})
                stage.now = stage.own_voice.say(line, stage.now + _READING) + 1
            stage.save(folder := Path(f"{stem}-{number:02}"), {n: self.people[n].sample for n in stage.seats})
            yield folder

    def talk_turns(self, stem: Path, seconds: int) -> Iterator[Path]:
        """Whole sentences, against built-in cards of which they hold no word."""
        cards = iter(self._shuffled(list(decks.load("taboo").cards)))
        for number, first in enumerate(range(0, seconds, TALK_TURN)):
            stage = Stage(self.world, self._cast(), Conditions(), np.random.default_rng(number))
            said = self._talk(stage, length := min(TALK_TURN, seconds - first))
            for at in range(0, length, TALK_CARD):
                text = " ".join(word for word, time in said if at - 1 < time < at + TALK_CARD + 1)
                stage.deal(next(card for card in cards if _is_clear(card, text)), at, {"ruling": None})
            stage.save(folder := Path(f"{stem}-{number:02}"), {n: self.people[n].sample for n in stage.seats})
            yield folder

    def _talk(self, stage: Stage, length: int) -> list[tuple[str, float]]:
        clips = {name: cycle(self._shuffled(self.people[name].clips)) for name in stage.seats}
        guessers, givers_lead, said = cycle(stage.cast.guessers), 0, []
        while stage.now < length:
            name = stage.cast.giver if givers_lead <= 0 else next(guessers)
            samples, words = rooms.cut(next(clips[name]), 0, 14)
            givers_lead += len(samples) if name == stage.cast.giver else -len(samples)
            stage.now += _BETWEEN
            began = stage.say(name, samples)
            said += [(word, began + start) for word, start, _ in words]
        stage.now = length - 0.5
        return said

    def _shuffled(self, items: list) -> list:
        return [items[index] for index in self.rng.permutation(len(items))]

    def _small_talk(self, name: str) -> Find:
        return self.chat[name][self.rng.integers(len(self.chat[name]))]

    def _cast(self) -> Cast:
        """People take turns, those with nothing left to say last."""
        givers, guessers, others = self.case.players
        self.queue.sort(key=lambda name: len(self.unused[name]) < 2)
        names = self.queue[: givers + guessers + others]
        self.queue = self.queue[(step := min(3, len(self.queue) - 1)) :] + self.queue[:step]
        return Cast(names[0] if givers else None, names[givers : givers + guessers], names[givers + guessers :])

    def _mined_card(self, stage: Stage, play: Play) -> None:
        cast = stage.cast
        names = {"giver": [cast.giver], "guesser": cast.guessers, "other": cast.others}[play.who]
        while left := [name for name in names if self.unused[name]]:
            find: Find = self.unused[name := str(self.rng.choice(left))].pop()
            word, remark = str(self.rng.choice(find.card_words)), find.remark()
            a_guess_first = not cast.giver or (play.who == "giver" and stage.cards)
            opener = str(self.rng.choice(cast.guessers)) if a_guess_first else cast.giver
            if made := self._card(play, word, remark, opener, trap=play.trap and opener != cast.giver):
                return _act(stage, made[0], play.ruling, word, [(opener, made[1]), (name, remark)])

    def _card(
        self, play: Play, word: str, remark: Remark, opener: str, trap: bool = False
    ) -> tuple[Card, Remark] | None:
        """A card and its opening remark, or None if these words would leave the ruling unclear."""
        alone, chat = Card(word), self._small_talk(opener)
        opening, unsaid = chat.remark(), [str(one) for one in self.rng.choice(mining.card_words(), 5, replace=False)]
        counts = (check_guess if play.bears_on == "answer" else check_clue)(alone, remark.text)
        rest = [*unsaid[:4], chat.card_words[0] if trap else unsaid[4]]
        clear = _is_clear(alone, opening.text) and all(_is_clear(Card(one), opening.text) for one in unsaid)
        clear = clear and all(_is_clear(Card(one), remark.text) for one in rest)
        if not clear or not (_is_clear(alone, remark.text) if self.case.near_miss else counts):
            return None
        answer, *taboo = [word, *rest] if play.bears_on == "answer" else [*rest, word]
        return Card(answer, taboo if self.case.players[0] else ()), opening


def _act(stage: Stage, card: Card, ruling: str | None, word: str, remarks: list[Spoken]) -> None:
    dealt, said = stage.now, []
    for (name, remark), quiet in zip(remarks, (_READING, _BETWEEN), strict=True):
        stage.now += quiet
        began = stage.say(name, remark.samples)
        said.append((name, round(began, 2), round(stage.now, 2), remark.text))
    moment = {"start": round(began + remark.start, 2), "end": round(began + remark.end, 2)}
    stage.deal(card, dealt, {"ruling": ruling, "word": word.lower(), **moment, "said": said})
    if stage.own_voice:
        stage.now = max(stage.now, stage.own_voice.talk_across(card, began + (remark.start + remark.end) / 2))
    stage.now += _AFTER
