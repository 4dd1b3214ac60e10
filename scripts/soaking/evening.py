"""Games of Taboo and Relay, one after another, through the real host and ear: is the end like the start?"""

import statistics
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from random import Random
from unittest.mock import patch

import psutil

from referee.cards import Card
from referee.game import Action, hearing
from referee.game.errands import AtOnce
from referee.game.game import Game
from referee.game.pack import Pack
from referee.rules import Refused, Setup, State, relay
from referee.rules.setup import split
from scripts.soaking.noisy_room import NoisyRoom
from tests.talk import ANSWER, CARDS, CLUE, HARMLESS, PLAYERS, SLIP, clip, word_end

SETUPS = (Setup("taboo", split("taboo", PLAYERS)), Setup("relay", split("relay", PLAYERS[:3])))
PARTS = 12
MOST_GROWTH, MOST_SLOWING = 30, 0.1  # MB and seconds, from the first part to the last


class KnownCards(Pack):
    """Three cards in four are ones that the players have lines for. The rest come from the built-in decks."""

    def deal(self) -> Card:
        card, known = super().deal(), [*CARDS.values(), None][self.dealt % 4]
        return replace(known, kind=card.kind, taboo=known.taboo if card.taboo else ()) if known else card


@dataclass
class Part:
    delays: list[float] = field(default_factory=list)  # of the right rulings
    missed: int = 0
    wrong: int = 0
    keys: int = 0


class Players:
    def __init__(self, room: NoisyRoom) -> None:
        self.part, self._room, self._random = Part(), room, Random(0)

    def moves(self) -> Iterator[None]:
        room = self._room
        for number, setup in enumerate(cycle(SETUPS)):
            room.host.play(Game.new(setup, KnownCards(setup, AtOnce(), seed=number)), roll_call=number == 0)
            while roll := room.host.view()["roll_call"]:
                room.wait(3)
                room.wait(room.sound(clip(roll["player"], "roll call")) + 1.5)
            while self._state.stage != "over":
                room.wait(0.5)
                with suppress(Refused):  # a key came too late
                    self._move(self._state)
                yield

    @property
    def _state(self) -> State:
        assert self._room.host.game
        return self._room.host.game.state

    def _move(self, state: State) -> None:
        player = state.turn.player
        if state.paused:
            self.part.wrong += 1
            self._room.host.act(Action("resume"))
        elif state.stage == "ready":
            self._command(player, "I'm ready.", Action("ready"))
        elif state.stage == "gap":
            self._command(relay.performer(state) or "", "Go!", Action("go"))
        elif state.stage == "turn" and state.live:
            guesser = next(name for name in state.playing(state.turn.team) if name != player)
            answer = state.live.card.answer if state.live.card.answer in CARDS else "pizza"
            last = (
                (guesser, ANSWER[answer], "correct") if self._random.random() < 0.6 else (player, SLIP[answer], "buzz")
            )
            self._card([(player, CLUE[answer]), (guesser, HARMLESS[answer])], *last)
        elif state.stage == "timer" and state.live:
            self._card(
                [(player, "Is it a giraffe?")] * 2, player, ANSWER.get(state.live.card.answer, "Pizza!"), "correct"
            )

    def _command(self, player: str, line: str, key: Action) -> None:
        stage = self._state.stage
        self._room.wait(2)
        self._room.wait(self._room.sound(clip(player, line)) + 1.2)
        if self._state.stage == stage:
            self.part.keys += 1
            self._room.host.act(key)

    def _card(self, talk: list[tuple[str, str]], player: str, line: str, outcome: str) -> None:
        """Talk that should bring no ruling, and then a line that should."""
        room, play = self._room, self._state.live
        assert play
        if (self._state.left(self._state.at) or 0) < 10:
            return
        for speaker, idle in talk:
            room.wait(room.sound(clip(speaker, idle)) + self._random.uniform(0.3, 0.9))
        if play.card.answer not in CARDS:
            if self._state.live == play:
                room.host.act(Action("correct"))
            return
        if self._state.live != play:
            self.part.wrong += 1
            return
        end = room.now + word_end(clip(player, line))
        room.sound(clip(player, line))
        while self._state.live == play and room.now < end + 1.5:
            room.wait(0.02)
        if (ruled := self._state.plays[play.deal].outcome) == outcome:
            self.part.delays.append(room.tone_at - end)
        elif ruled:
            self.part.wrong += 1
        else:
            self.part.missed += 1
            room.host.act(Action("correct"))
        room.wait(0.6)


def _memory() -> tuple[float, float]:
    """MB in all, and without the pages of files: each new card word reads one more of the model's, which is no leak."""
    info = psutil.Process().memory_info()
    return info.rss / 1e6, (info.rss - getattr(info, "shared", 0)) / 1e6  # only Linux tells them apart


def run(minutes: int, *, brisk: bool = False) -> list[str]:
    """When `brisk`, the ear hurries, as on a slow machine, in all but the first and last parts."""
    room, figures = NoisyRoom(), []
    players = Players(room)
    moves = players.moves()
    for number in range(1, PARTS + 1):
        players.part, began, worked = (part := Part()), room.now, room.worked
        with patch.object(hearing, "HURRY", -1.0 if brisk and 1 < number < PARTS else hearing.HURRY):
            while room.now < 60 * minutes * number / PARTS:
                next(moves)
        (memory, own), delay = _memory(), statistics.median(part.delays or [float("nan")])
        figures.append((own, delay))
        print(
            f"to {room.now / 60:3.0f} min: {memory:.0f} MB ({own:.0f} its own), median delay {1000 * delay:.0f} ms, "
            f"{(room.worked - worked) / max(room.now - began, 1):.2f} of a core; {len(part.delays)} right, "
            f"{part.missed} missed, {part.wrong} wrong, {part.keys} commands not heard",
            flush=True,
        )
    growth, slowing = (last - first for first, last in zip(figures[0], figures[-1], strict=True))
    faults = [f"its own memory grew by {growth:.0f} MB"] * (growth > MOST_GROWTH)
    return faults + [f"the delay grew by {1000 * slowing:.0f} ms"] * (not slowing <= MOST_SLOWING)
