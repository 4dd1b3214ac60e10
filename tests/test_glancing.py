"""The encoder's short cut, on synthetic speech. When the engine takes it is in test_looks.py."""

import numpy as np
import pytest

from referee import models
from referee.audio import RATE
from referee.ear.glancing import Glancer
from referee.ear.network import Network
from referee.ear.sizes import BASE, FRAME, WINDOW
from referee.ear.spotting import Spotter
from referee.ear.whisper import HOP, recent_spots
from tests.talk import CLUE, clip

LENGTH, STEP = round(WINDOW * RATE), round(HOP * RATE)


@pytest.fixture(scope="module")
def network():
    return Network(models.locate(BASE.model))


@pytest.fixture(scope="module")
def windows():
    """Each with where it ends."""
    lines = [clip("Ada", CLUE["pizza"]), clip("Ben", "Is it a giraffe?"), clip("Ben", "Is it pizza?")]
    talk = np.pad(np.concatenate(lines), (LENGTH, RATE // 2))
    talk += np.random.default_rng(0).normal(0, talk.std() / 30, len(talk)).astype(np.float32)
    return [(talk[end - LENGTH : end], end) for end in range(LENGTH, len(talk), STEP)]


def glances(glancer, windows):
    glancer.in_full(*windows[0])
    return [glancer.glance(*window) for window in windows[1:]]


def test_a_long_run_of_glances_spots_the_words_that_were_said_and_no_other(network, windows):
    spotter = Spotter(["giraffe", "pizza", "elephant", "umbrella"])
    spots = [spot for phones in glances(Glancer(network), windows) for spot in recent_spots(spotter, phones).ripe]
    assert list(dict.fromkeys(spot.phrase for spot in spots if spot.merit > 0)) == ["giraffe", "pizza"]


def test_the_usual_values_suit_this_ear(network, windows):
    """If this fails after `fit_ear`, run `fit_usual`."""
    exact = np.array([network.encode(window)[0] for window, _ in windows[1:]])
    placeless = Glancer(network)
    placeless._usual = [np.zeros_like(part) for part in placeless._usual]

    def divergence(glancer):
        return (np.exp(exact) * (exact - glances(glancer, windows)))[:, -45:].sum()

    assert divergence(Glancer(network)) < divergence(placeless) / 2


def test_a_full_look_owes_nothing_to_earlier_ones(network, windows):
    glances(glancer := Glancer(network), windows[:5])
    for ours, exact in zip(glancer.in_full(*windows[5]), network.encode(windows[5][0]), strict=True):
        assert np.array_equal(ours, exact)


@pytest.mark.parametrize(("moved", "possible"), [(0.4, True), (1.3, False), (60, False), (0.4 + FRAME / 2, False)])
def test_a_glance_needs_a_window_that_shares_enough_whole_frames(network, windows, moved, possible):
    glancer, (window, end) = Glancer(network), windows[3]
    assert glancer.glance(window, STEP) is None
    glancer.in_full(window, end)
    assert (glancer.glance(window, end + round(moved * RATE)) is not None) == possible
