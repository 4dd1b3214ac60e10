"""The word times that the ear is fitted on, against synthetic speech whose times are known."""

import importlib
from pathlib import Path

import numpy as np
import pytest

from referee import models
from referee.audio import RATE
from referee.ear.network import Network
from tests.talk import clip

PAUSE = 1.5  # seconds before each word


@pytest.fixture
def retime(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    corpus, retiming = map(importlib.import_module, ("lab.corpus", "lab.retiming"))
    network = Network(models.locate("whisper-base"))

    def retime(samples, words):
        found = retiming.retimed(corpus.Clip("Ben", "piper", corpus.levelled(samples), words), network)
        return found and found.words

    return retime


@pytest.fixture
def hesitant():
    samples, words = np.zeros(0, np.float32), []
    for text in ("pizza", "mice", "pass"):
        start = len(samples) / RATE + PAUSE
        samples = np.concatenate([samples, np.zeros(round(PAUSE * RATE), np.float32), clip("Ben", text)])
        words.append((text, round(start, 2), round(len(samples) / RATE, 2)))
    return np.pad(samples, (0, RATE // 2)), words


def test_times_that_are_right_are_kept(retime, hesitant):
    assert retime(*hesitant) == hesitant[1]


@pytest.mark.parametrize(("early", "late"), [(-1.2, -1.2), (-1.2, 0), (0, 1.2)])
def test_a_word_that_was_put_in_a_pause_is_moved_to_where_it_is_said(retime, hesitant, early, late):
    samples, (first, (text, start, end), last) = hesitant
    before, moved, after = retime(samples, [first, (text, start + early, end + late), last])
    assert (before, moved[0], after) == (first, text, last)
    assert moved[1:] == pytest.approx((start, end), abs=0.2)


def test_a_sentence_with_a_word_that_cannot_be_found_is_dropped(retime, hesitant):
    samples, (first, _, last) = hesitant
    assert retime(samples, [first, ("elephant", 0.1, 0.6), last]) is None
