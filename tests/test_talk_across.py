"""With no roll call, a player who keeps talking across the referee is not learnt as the referee, nor it as them."""

from types import SimpleNamespace

import numpy as np
import pytest

from referee import Card
from referee.audio import RATE
from referee.audio.tape import Tape
from referee.calls.history import History
from referee.calls.terms import REFEREE, Situation
from referee.listening import voices
from referee.listening.activity import Activity
from referee.speakers.network import Print

SIZE = 48


class Room:
    """Made-up voice prints, in a turn where Ben guesses."""

    def __init__(self, seed, giver=None):
        self.rng, self.tape, self.history = np.random.default_rng(seed), Tape(5.0), History()
        self.prints, self.variety = {name: self.rng.normal(0, 1, SIZE) for name in ("Ben", REFEREE)}, np.ones(SIZE)
        self.history.expect(Situation("taboo" if giver else "relay", Card("pizza"), 0, giver, ("Ben",), ("Cy",)), 0.0)
        self.engine = SimpleNamespace(voice_frames=None, sounds=lambda *_: None)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(voices, "Printer", lambda _: self)
            self.voices = voices.Voices(self.engine, self.tape, Activity(), self.history)
        self.voices.roster.new_turn(giver, ("Ben",))

    def print_of(self, _):
        return Print(self.prints[self.loudest] + self.rng.normal(0, 1, SIZE), 0.0, -30.0, 0.6, two_voices=-3.0)

    def hear(self, loudest, times, *, across):
        """The chances that each player made the last of these sounds."""
        for _ in range(times):
            self.loudest, start = loudest, self.tape.now + 1
            if across:
                self.history.own_sound(start - 0.2, start + 1, "Look away!")
            self.tape.add(np.zeros(3 * RATE, np.float32))
            chances = self.voices.who(start, start + 0.6)
            self.voices.follow((start, start + 0.6))
        return chances


@pytest.mark.parametrize("seed", range(3))
def test_a_player_who_has_been_heard_alone_is_still_known_across_our_voice(seed):
    room = Room(seed)
    room.hear(REFEREE, 1, across=True)
    room.hear("Ben", 4, across=False)
    assert room.hear("Ben", 12, across=True)["Ben"] > 0.9


@pytest.mark.parametrize(("giver", "familiar"), [(None, {"Ben"}), ("Ada", set())])
def test_talk_makes_a_voice_familiar_only_where_it_cannot_bring_a_buzz(giver, familiar):
    room = Room(0, giver)
    room.hear("Ben", 6, across=False)
    assert set(filter(room.voices.roster.is_familiar, ("Ada", "Ben", "Cy"))) == familiar


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("guesses", [0, 1, 4])
def test_our_voice_stays_ours(seed, guesses):
    room = Room(seed)
    if guesses:
        room.hear("Ben", guesses, across=False)
    assert room.hear(REFEREE, 6, across=True)[REFEREE] > 0.99


@pytest.fixture(params=range(3))
def taboo_room(request, monkeypatch):
    """We have called on Ada before her turn, and she and Ben have talked since. A pause parts every two sounds."""
    monkeypatch.setattr(Activity, "pause", lambda *_: 1.0)
    room = Room(request.param, "Ada")
    room.prints["Ada"] = room.rng.normal(0, 1, SIZE)
    room.hear(REFEREE, 2, across=True)
    for name in ("Ada", "Ben") * 3:
        room.hear(name, 1, across=False)
    return room


@pytest.mark.parametrize("player", ["Ada", "Ben"])
def test_in_taboo_a_player_who_keeps_talking_across_us_does_not_become_our_voice(taboo_room, player):
    assert taboo_room.hear(player, 12, across=True)[player] > 0.6


def test_in_taboo_our_voice_stays_ours_when_it_is_as_loud_as_the_players(taboo_room):
    assert taboo_room.hear(REFEREE, 12, across=True)[REFEREE] > 0.9
