"""What the fitted sound network makes of synthetic voices that it never learnt from, in a made-up room."""

from itertools import combinations

import numpy as np
import pytest

from referee.audio import RATE
from referee.listening.activity import stretches
from referee.speakers import detail
from referee.speakers.network import Printer
from tests.talk import PLAYERS, clip, hiss


@pytest.fixture(scope="module")
def printer():
    return Printer(lambda samples: None)


def from_afar(samples, echo_db):
    echo = np.random.default_rng(1).normal(size=RATE // 2) * 10 ** (-3 * np.arange(RATE // 2) / RATE / 0.4)
    response = np.concatenate([[1], np.zeros(40), echo / np.linalg.norm(echo) * 10 ** (echo_db / 20)])
    return np.convolve(samples, response)[: len(samples)].astype(np.float32) + hiss(len(samples))


def prints(printer, samples):
    return [printer.print_of(samples[round(start * RATE) : round(end * RATE)]) for start, end in stretches(samples)]


@pytest.mark.parametrize("player", PLAYERS)
def test_the_echo_tells_a_near_seat_from_a_far_one(printer, player):
    near, far = (prints(printer, from_afar(clip(player, "roll call"), echo)) for echo in (-6, 3))
    assert np.mean([one.echo for one in far]) > np.mean([one.echo for one in near]) + 3


def test_two_voices_at_once_are_noticed(printer):
    said = {player: from_afar(clip(player, "roll call")[: 4 * RATE], -5) for player in PLAYERS}
    alone = [one.two_voices for samples in said.values() for one in prints(printer, samples)]
    mixed = [one.two_voices for pair in combinations(said.values(), 2) for one in prints(printer, sum(pair))]
    assert np.median(alone) < 0 < np.median(mixed)


def test_a_print_does_not_depend_on_how_loud_the_microphone_is(printer):
    samples = from_afar(clip("Ada", "roll call"), -5)[RATE : RATE + 9000]
    loud, quiet = printer.print_of(samples), printer.print_of(samples / 100)
    assert np.allclose(loud.voice, quiet.voice, atol=0.01)
    assert (quiet.echo, quiet.level) == pytest.approx((loud.echo, loud.level - 40), abs=0.01)


@pytest.mark.parametrize("length", [detail.FRAME * 5, 5761, 3 * RATE])
def test_silence_of_any_length_has_a_print(printer, length):
    one = printer.print_of(np.zeros(length, np.float32))
    assert np.isfinite([*one.voice, one.echo, one.echo_spread, one.two_voices, one.level]).all()
