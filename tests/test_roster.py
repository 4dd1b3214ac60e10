from dataclasses import replace

import numpy as np
import pytest

from referee.speakers.network import Print
from referee.speakers.roster import KEPT, Roster
from referee.speakers.talk import Moment

SIZE = 48
ODDS = {"Ada": 0.45, "Ben": 0.25, "Cy": 0.25}
OPENING = {**ODDS, "Ada": 8}


class Table:
    """Made-up voices, all in the same seat."""

    def __init__(self, seed=0):
        self.rng, self.now = np.random.default_rng(seed), 0.0
        self.voices = {name: self.rng.normal(0, 1, SIZE) for name in ODDS}
        self.roster = Roster(np.ones(SIZE))
        self.roster.new_turn("Ada", ("Ben", "Cy"))

    def print_of(self, *names):
        voice = np.mean([self.voices[name] for name in names], 0)
        alone = len(names) == 1
        return Print(voice + self.rng.normal(0, alone, SIZE), 0.0, -30.0, 0.6, two_voices=-3.0 if alone else 0.0)

    def moment(self, *names, pause=1.0, odds=ODDS):
        self.now += pause + 0.6
        return Moment(self.now - 0.6, self.now, self.print_of(*names), odds, pause)

    def call_the_roll(self):
        for name in ODDS:
            self.roster.learn(name, [self.print_of(name) for _ in range(200)])


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("name", ODDS)
def test_a_player_who_gave_a_sample_is_known(table, name):
    table.call_the_roll()
    assert table.roster.who(table.moment(name))[name] > 0.95


def test_without_samples_the_giver_is_learnt_from_the_opening_clue(table):
    table.roster.add(table.moment("Ada", odds=OPENING))
    for name in ["Ada", "Ben", "Ada", "Cy", "Ben", "Ada", "Cy"] * 3:
        table.roster.add(table.moment(name))
    assert table.roster.who(table.moment("Ada"))["Ada"] > 0.9
    assert table.roster.who(table.moment("Ben"))["Ada"] < 0.05
    assert table.roster.who(table.moment("Cy"))["Ada"] < 0.05


def test_a_giver_who_is_not_the_first_to_speak_is_found_by_talking_most_from_nearest(table):
    def seated(name, **options):
        moment = table.moment(name, **options)
        return replace(moment, print=replace(moment.print, echo=-4.0 if name == "Ada" else 2.0))

    table.roster.add(seated("Ben", odds=OPENING))
    for name in ["Ada", "Ada", "Ben", "Ada", "Cy"] * 4:
        table.roster.add(seated(name))
    assert table.roster.who(seated("Ada"))["Ada"] > 0.9
    assert table.roster.who(seated("Ben"))["Ada"] < 0.05


@pytest.mark.parametrize("name", ["Ada", "Ben"])
def test_the_phrase_speaks_for_an_unclear_word(table, name):
    table.call_the_roll()
    table.roster.add(table.moment(name))
    assert table.roster.who(table.moment("Ada", "Ben", pause=0.0))[name] > 0.7


def test_what_the_microphone_does_to_every_voice_is_not_taken_for_the_one_sampled_player(table):
    microphone = table.rng.normal(0, 1.5, SIZE)
    table.voices = {name: voice + microphone for name, voice in table.voices.items()}
    table.roster.learn("Ada", [table.print_of("Ada") for _ in range(3)])
    assert table.roster.who(table.moment("Ada"))["Ada"] > 0.8
    assert table.roster.who(table.moment("Ben"))["Ada"] < 0.75


def test_without_samples_a_new_voice_through_the_same_microphone_is_seldom_surely_the_givers():
    def chance(table):
        microphone = table.rng.normal(0, 1.5, SIZE)
        table.voices = {name: voice + microphone for name, voice in table.voices.items()}
        table.roster.add(table.moment("Ada", odds=OPENING))
        for _ in range(3):
            table.roster.add(table.moment("Ada", pause=0.0))
        return table.roster.who(table.moment("Ben"))["Ada"]

    assert sum(chance(Table(seed)) > 0.9 for seed in range(40)) <= 10


def test_a_giver_stays_known_in_later_turns_and_unnamed_voices_do_not(table):
    table.roster.add(table.moment("Ada", odds=OPENING))
    for name in ["Ada", "Ben"] * 6:
        table.roster.add(table.moment(name))
    table.roster.new_turn("Ben", ("Ada", "Cy"))
    assert [name for name in ODDS if table.roster.knows(name)] == ["Ada"]


def test_a_long_turn_keeps_its_chances_whole(table):
    table.call_the_roll()
    for step in range(KEPT + 20):
        table.roster.add(table.moment(list(ODDS)[step % 3]))
    chances = table.roster.who(table.moment("Cy"))
    assert sum(chances.values()) == pytest.approx(1)
    assert chances["Cy"] > 0.95


def test_twins_are_told_apart_by_their_seats(table):
    def twin(echo, **options):
        moment = table.moment("Ada", **options)
        return replace(moment, print=replace(moment.print, echo=echo + table.rng.normal()))

    table.roster.add(twin(-6, odds=OPENING))
    for echo in [-6, 2, 2] * 6:
        table.roster.add(twin(echo))
    assert table.roster.who(twin(-6))["Ada"] > 0.8
    assert table.roster.who(twin(2))["Ada"] < 0.1


def test_a_giver_who_sits_furthest_off_is_still_known(table):
    def seated(name):
        moment = table.moment(name)
        return replace(moment, print=replace(moment.print, echo=3.0 if name == "Ada" else -5.0))

    table.call_the_roll()
    for name in ["Ada", "Ben", "Cy"] * 3:
        table.roster.add(seated(name))
    assert table.roster.who(seated("Ada"))["Ada"] > 0.95
    assert table.roster.who(seated("Ben"))["Ada"] < 0.05


def test_a_word_in_which_two_voices_are_heard_is_less_surely_the_givers(table):
    table.call_the_roll()
    table.roster.add(table.moment("Ada"))
    word = table.moment("Ada", "Ben", pause=0.0)
    alone, across = (replace(word, print=replace(word.print, two_voices=odds)) for odds in (-4.0, 4.0))
    assert table.roster.who(alone)["Ada"] > 0.9
    assert table.roster.who(across)["Ada"] < 0.8


@pytest.mark.parametrize(("stronger", "weaker"), [("Ada", "Ben"), ("Ben", "Ada")])
def test_a_word_in_two_voices_goes_to_the_stronger(table, stronger, weaker):
    table.call_the_roll()
    table.roster.add(table.moment(stronger))
    word = table.moment(stronger, stronger, weaker, pause=0.0)
    assert table.roster.who(replace(word, print=replace(word.print, two_voices=4.0)))[stronger] > 0.9
