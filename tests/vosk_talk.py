"""The small real Vosk model, and talk made of the synthetic lines that are kept with it."""

import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from referee.audio import RATE
from referee.audio.files import read

MODEL = Path(__file__).parent / "vosk_model"
TIMES = json.loads((MODEL / "speech" / "words.json").read_text())


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """One for all the tests, so that the model has its trial once."""
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path_factory.getbasetemp() / "vosk-cache"))


@cache
def line(text):
    return read(MODEL / "speech" / f"{text.replace(' ', '-')}.ogg")


class Talk:
    """Lines one after another over a faint hiss. A number among them is a pause."""

    def __init__(self, *script, tail=1.2):
        pieces, self.words, now = [], [], 0.0
        for item in (*script, tail):
            if isinstance(item, str):
                self.words += [(word, now + start, now + end) for word, start, end in TIMES[item.replace(" ", "-")]]
            pieces.append(line(item) if isinstance(item, str) else np.zeros(round(item * RATE)))
            now += len(pieces[-1]) / RATE
        samples = np.concatenate(pieces)
        self.samples = (samples + np.random.default_rng(0).normal(0, 3e-4, len(samples))).astype(np.float32)

    def spans(self, word):
        return [(start, end) for text, start, end in self.words if text == word]

    def blocks(self, size=320):
        """Each with the time at which it ends."""
        for first in range(0, len(self.samples), size):
            block = self.samples[first : first + size]
            yield (first + len(block)) / RATE, block


def copy_of_model(folder):
    shutil.copytree(MODEL, folder, ignore=shutil.ignore_patterns("speech", "static"))
    return folder


def static_model(folder):
    """Laid out as the large models are, with a graph that takes no grammar."""
    graph = copy_of_model(folder) / "graph"
    for name in ("HCLr.fst", "Gr.fst"):
        (graph / name).unlink()
    shutil.copytree(MODEL / "static", graph, dirs_exist_ok=True)
    return folder
