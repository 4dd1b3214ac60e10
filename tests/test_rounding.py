"""Rounding the ear's weights, on made-up layers, run by this processor's own whole-number code."""

from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest

from referee.ear.layers import Graph
from referee.ear.rounding import Inputs, rounded
from referee.ear.sizes import BASE

WIDTH = 256


@pytest.fixture
def weight():
    return np.random.default_rng(0).laplace(size=(64, WIDTH)).astype(np.float32)


def product(weight, rows, inputs):
    graph = Graph(SimpleNamespace(inputs=lambda _: inputs), BASE)
    model = graph.finish(["rows"], [graph.evened("rows", "layer", weight, None)])
    return onnxruntime.InferenceSession(model).run(None, {"rows": rows.astype(np.float32)})[0]


def error(weight, rows, inputs):
    exact = rows @ weight.T
    return np.sqrt(np.mean((product(weight, rows, inputs) - exact) ** 2) / np.mean(exact**2))


def test_no_two_neighbours_overflow_16_bits_and_yet_all_8_are_used(weight):
    whole = rounded(weight, np.zeros(WIDTH))[0].astype(int)
    assert 255 * np.abs(whole[:, ::2] + whole[:, 1::2]).max() < 2**15
    assert np.median(np.abs(whole).max(1)) > 100


@pytest.mark.parametrize("count", [1, 2, 7, 100])
def test_this_processor_pairs_the_weights_as_we_expect(count):
    """The largest input meets the largest weights, which overflow if they are paired in any other way."""
    weight = np.tile(np.float32([1, 0, 0, 1, 1, 0, 1, 0]), (64, WIDTH // 8)) + np.eye(64, WIDTH, dtype=np.float32) / 1e3
    weight = np.vstack([weight, -weight, np.roll(weight, 2, 1), 1 - weight])
    assert error(weight, np.ones((count, WIDTH)), Inputs(np.zeros(WIDTH), np.ones(WIDTH))) < 0.005


def test_a_few_large_channels_do_not_blur_the_rest(weight):
    sizes = np.where(np.arange(WIDTH) % 64, 1, 40).astype(np.float32)
    rows, zero = np.random.default_rng(1).normal(size=(100, WIDTH)) * sizes, np.zeros(WIDTH)
    assert error(weight / sizes, rows, Inputs(zero, 3 * sizes)) < 0.03
    assert error(weight / sizes, rows, Inputs(zero, 3 / sizes)) > 0.1


def test_what_rounding_loses_of_the_mean_input_is_given_back(weight):
    mean = np.linspace(-1, 3, WIDTH)
    whole, scale, lost = rounded(weight, mean)
    assert np.abs(lost).max() > 0.5
    assert whole @ mean * scale + lost == pytest.approx(weight @ mean, abs=1e-3)
