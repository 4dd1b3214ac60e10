"""The roll call is calm, and play is not."""

from dataclasses import replace

import numpy as np
import pytest

from referee.audio import RATE
from referee.listening.activity import stretches
from referee.speakers.network import Printer
from tests.talk import PLAYERS, clip, hiss
from tests.test_roster import ODDS, OPENING, SIZE, Table


class LoudTable(Table):
    """Ben's calm voice is much like Ada's raised one, as a child's is like a mother's."""

    def __init__(self, seed, *, foreseen=True):
        super().__init__(seed)
        self.raising, self.foreseen, self.effort = self.rng.normal(0, 1, SIZE), foreseen, 0
        self.voices["Ben"] = self.voices["Ada"] + self.raising + self.rng.normal(0, 0.6, SIZE)

    def print_of(self, *names):
        calm = super().print_of(*names)
        return replace(calm, voice=calm.voice + self.effort * self.raising, raising=self.raising * self.foreseen)

    def chances_of_ada(self, effort):
        """For a word of hers and a word of Ben's, after a little talk."""
        self.call_the_roll()
        self.effort = effort
        self.roster.add(self.moment("Ada", odds=OPENING))
        for name in ODDS:
            self.roster.add(self.moment(name))
        return [self.roster.who(self.moment(name))["Ada"] for name in ("Ada", "Ben")]


def chances(effort, **options):
    return np.mean([LoudTable(seed, **options).chances_of_ada(effort) for seed in range(20)], 0)


@pytest.mark.parametrize("effort", [0, 1, 1.5])
def test_the_giver_is_told_from_a_like_voice_however_loud_the_table_gets(effort):
    hers, his = chances(effort)
    assert hers > 0.85
    assert his < 0.1


def test_by_her_calm_sample_alone_the_loud_giver_would_be_taken_for_the_other():
    assert chances(1, foreseen=False)[0] < 0.5


@pytest.mark.parametrize("moments", [0, 1])
def test_the_giver_is_not_thought_to_have_raised_her_voice_while_a_guesser_is_hardly_known(moments):
    def chance(table):
        for name, count in {"Ada": 10, "Ben": moments, "Cy": 10}.items():
            table.roster.learn(name, [table.print_of(name) for _ in range(count)])
        return table.roster.who(table.moment("Ben"))["Ada"]

    assert chance(LoudTable(0)) == pytest.approx(chance(LoudTable(0, foreseen=False)))


@pytest.mark.parametrize("player", PLAYERS)
def test_a_print_foresees_which_way_a_higher_and_brighter_voice_lies(player):
    def mean_print(samples):
        samples, printer = (samples * 0.06 / samples.std()).astype(np.float32), Printer(lambda samples: None)
        samples += hiss(len(samples))
        prints = [printer.print_of(samples[round(a * RATE) : round(b * RATE)]) for a, b in stretches(samples)]
        return np.mean([(one.voice, one.raising) for one in prints], 0)

    calm = clip(player, "roll call")
    higher = np.interp(np.arange(0, len(calm), 1.2), np.arange(len(calm)), calm)
    voice, raising = mean_print(calm)
    moved = mean_print(np.convolve(higher, [1, -0.7], "same"))[0] - voice
    assert moved @ raising > 0.1 * np.linalg.norm(moved) * np.linalg.norm(raising)
