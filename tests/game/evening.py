"""The whole referee with no threads, devices or real time. The ear is scripted, and the voice only takes notes."""

import numpy as np

from referee.audio import RATE, Played
from referee.calls.terms import Call, Situation
from referee.decks import Deck
from referee.game import Action, Host
from referee.game.announcer import TONES
from referee.game.errands import AtOnce
from referee.game.game import Game
from referee.game.hearing import Hearing
from referee.game.pack import Pack
from referee.views import LAPTOP
from tests.game.table import card

BLOCK = 0.1


class ScriptedListener:
    strictness = "normal"
    level = 0.5

    def __init__(self):
        self.now, self.talking = 0.0, False
        self.calls, self.situations, self.sounds, self.hurried = [], [(0.0, Situation())], [], []
        self.voices, self.unsayable = {}, set()

    def hear(self, block, *, hurry=False):
        self.now += len(block) / RATE
        self.hurried.append(hurry)
        due = [call for call in self.calls if call.decided_at <= self.now]
        self.calls = [call for call in self.calls if call not in due]
        return due

    def expect(self, situation, at=None):
        self.situations.append((at, situation))

    def own_sound(self, start, end, text=""):
        self.sounds.append((start, end, text))

    def enrol(self, name, samples):
        self.voices[name] = len(samples) / RATE
        return True

    def clip(self, start, end):
        return np.full(max(0, round((min(end, self.now) - max(start, 0)) * RATE)), 0.1, np.float32)

    def can_hear(self, card):
        return [card.answer] if card.answer in self.unsayable else []


class NotingVoice:
    busy = False

    def __init__(self, evening):
        self.evening, self.said, self.tones, self.prepared = evening, [], [], []

    def say(self, text, within=None):
        self.said.append(text)
        self.evening.host.played(Played(self.evening.now, self.evening.now + 0.5, text))

    def tone(self, samples):
        self.tones.append(next(name for name, tone in TONES.items() if tone() is samples))
        self.evening.host.played(Played(self.evening.now, self.evening.now + 0.2))

    def prepare(self, texts):
        self.prepared += texts

    def hush(self):
        pass


class Evening:
    def __init__(self, setup=None, cards=None, *, roll_call=False, recorder=None, unsayable=()):
        self.now = 1000.0  # so that the clock, the game and the audio each start from a different time
        self.listener, self.voice = ScriptedListener(), NotingVoice(self)
        self.listener.unsayable = set(unsayable)
        self.hearing = Hearing(self.listener, recorder)
        self.host = Host(self.voice, self.hearing)
        self.cards = cards
        self.host.step(self.now)
        self.wait(3)
        if setup:
            self.host.play(Game.new(setup, self.pack(setup)), roll_call=roll_call)
            self.wait(BLOCK)

    def pack(self, setup):
        cards = self.cards or [card(n, "taboo" if setup.game == "taboo" else "action") for n in range(40)]
        return Pack(setup, AtOnce(), loaded=[Deck("test", tuple(cards))], seed=1, unheard=self.hearing.can_hear)

    @property
    def state(self):
        return self.host.game.state

    @property
    def game(self):
        return self.host.view()["game"]

    @property
    def scores(self):
        return [team["score"] for team in self.game["teams"]]

    @property
    def situation(self):
        return self.listener.situations[-1][1]

    def wait(self, seconds, *, microphone=True, ear=True):
        for _ in range(round(seconds / BLOCK)):
            self.now += BLOCK
            self.host.step(self.now)
            if microphone:
                self.hearing.put(np.zeros(round(BLOCK * RATE), np.float32), self.now)
            while ear and (report := self.hearing.pump(self.now)):
                self.host.take(report)
        return self

    def until(self, stage):
        for _ in range(5000):
            if self.state.stage == stage:
                return self
            self.wait(BLOCK)
        raise AssertionError(f"stuck in {self.state.stage}, waiting for {stage}")

    def press(self, verb, seat=LAPTOP, **details):
        self.host.act(Action(verb, **details), seat)
        return self.wait(BLOCK)

    def script(self, kind, word="", *, start=0.0, lasts=0.4, delay=0.2, **details):
        """Words that start so many seconds from now, about the card now in play."""
        start += self.listener.now
        end = start + lasts
        self.listener.calls.append(Call(kind, start, end, end + delay, self.situation.deal, word, word, **details))
        return self

    def hear(self, kind, word="", **details):
        return self.script(kind, word, **details).wait(0.8)

    def say(self, command):
        assert command in self.situation.commands
        return self.hear("command", command)
