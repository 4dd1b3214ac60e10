"""From the two looks at a phrase to its chance, on synthetic speech."""

from dataclasses import replace
from functools import cache

import pytest

from referee import models
from referee.ear import confidence
from referee.ear.network import Network
from referee.ear.reading import Reader
from referee.ear.sizes import BASE
from referee.ear.spotting import Spotter
from tests.talk import ending_in


@cache
def look_for_car(line):
    network = Network(download := models.locate(BASE.model))
    phones, memory = network.encode(ending_in("Ada", line))
    [spot], [reading] = Spotter(["car"]).spots(phones, 30, -40), Reader(network, download).read(memory, ["car"])
    return reading.written, confidence.evidence(spot, reading, phones)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("It is a home for your car.", ("car", False)), ("It is softer than a carpet.", ("carpet", True))],
)
def test_the_decoders_own_word_shows_a_phrase_to_be_inside_a_longer_one(line, expected):
    written, evidence = look_for_car(line)
    assert (written, evidence.inside) == expected


@pytest.mark.parametrize("second_opinion", [False, True])
def test_being_inside_a_longer_word_cuts_the_odds_to_a_fifth_however_many_ears_heard_it(second_opinion):
    def odds(evidence):
        chance = confidence.chance(evidence, evidence if second_opinion else None)
        return chance / (1 - chance)

    _, alone = look_for_car("It is a home for your car.")
    assert odds(replace(alone, inside=True)) == pytest.approx(odds(alone) / 5)


def test_the_chance_of_either_word_has_no_such_cut():
    _, alone = look_for_car("It is a home for your car.")
    assert confidence.either(confidence.chance(replace(alone, inside=True))) == pytest.approx(confidence.chance(alone))
