"""What the voice networks make of synthetic voices that they never learnt from, in a made-up room."""

from itertools import combinations

import numpy as np
import onnxruntime
import pytest

from referee import folders, models
from referee.audio import RATE
from referee.audio.mel import log_mel
from referee.ear import graphs
from referee.ear.layers import Graph
from referee.ear.merging import Merged
from referee.ear.network import Network
from referee.ear.sizes import BASE
from referee.listening.activity import stretches
from referee.speakers import detail
from referee.speakers.network import Printer
from referee.speakers.pictures import convolved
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


@pytest.mark.parametrize("player", PLAYERS)
def test_a_players_moments_are_nearest_to_their_own_sample_from_another_seat(printer, player):
    def voices(name, part, echo):
        halves = np.array_split(clip(name, "roll call"), 2)
        return [one.voice for one in prints(printer, from_afar(halves[part], echo))]

    samples = {name: np.mean(voices(name, 0, -6), 0) for name in PLAYERS}
    named = [min(samples, key=lambda name: np.linalg.norm(samples[name] - voice)) for voice in voices(player, 1, 3)]
    assert set(named) == {player}


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (5, 3)])
@pytest.mark.parametrize("stride", [(1, 1), (2, 2), (1, 2)])
def test_a_convolution_is_the_weighted_sum_around_each_place(size, stride):
    rng = np.random.default_rng(0)
    picture, kernel, bias = (rng.normal(size=shape).astype(np.float32) for shape in ((7, 6, 2), (*size, 2, 3), 3))

    def around(time, height):
        places = ((a, b, time + a - size[0] // 2, height + b - size[1] // 2) for a, b in np.ndindex(size))
        return bias + sum(picture[t, h] @ kernel[a, b] for a, b, t, h in places if 0 <= t < 7 and 0 <= h < 6)

    expected = [[around(time, height) for height in range(0, 6, stride[1])] for time in range(0, 7, stride[0])]
    np.testing.assert_allclose(convolved(picture, kernel, bias, stride), expected, atol=1e-5)


def test_the_third_network_reads_whisper_as_it_was_fitted_on_it_without_the_ears_changes():
    download, samples = models.locate(BASE.model), clip("Ada", "roll call")[:RATE]

    def frames(changed):
        weights = Merged(download / "model.safetensors", folders.bundled("models"), BASE, changed=changed)
        session = onnxruntime.InferenceSession(graphs.voice(Graph(weights, BASE)))
        return session.run(None, {"mel": log_mel(samples)})[0]

    read = Network(download).voice_frames(samples)
    assert np.abs(read - frames(changed=False)).mean() < np.abs(read - frames(changed=True)).mean() / 10
