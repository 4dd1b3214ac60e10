"""Simulated rooms, noises and bad microphones."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy import signal

from lab import corpus
from lab.corpus import RATE

Rng = np.random.Generator


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def faster(samples: np.ndarray, speed: float) -> np.ndarray:
    """Quicker and higher, as from a smaller person."""
    samples = samples.astype(np.float32)
    return samples if speed == 1 else soxr.resample(samples, RATE * speed, RATE, "LQ")


def cut(clip: corpus.Clip, first: int, last: int, speed: float = 1) -> tuple[np.ndarray, list[corpus.Word]]:
    """Words `first` to `last` of a clip (less the last), with their times in the cut."""
    words = clip.words[first:last]
    start, end = max(0, words[0][1] - 0.02), words[-1][2] + 0.03
    samples = faster(clip.samples[int(start * RATE) : int(end * RATE)], speed)
    ramp = np.minimum(np.arange(len(samples), dtype=np.float32) / 120, 1)
    return samples * ramp * ramp[::-1], [(text, (a - start) / speed, (b - start) / speed) for text, a, b in words]


def tinted(samples: np.ndarray, decibels: float, rng: Rng) -> np.ndarray:
    bands = 10 ** (rng.uniform(-decibels, decibels, 7) / 20)
    response = np.fft.irfft(np.interp(np.linspace(0, 1, 65) ** 0.7, np.linspace(0, 1, 7), bands))
    return np.convolve(samples, np.roll(response, 16)[:40].astype(np.float32))[16 : 16 + len(samples)]


class World:
    """The recorded rooms of one side of the split, invented rooms, and the noises."""

    def __init__(self, speech: Path, side: str):
        rows = corpus.table(speech / "manifest.tsv")
        read = {row["path"]: row for row in rows if row["kind"] in ("room", "noise")}
        sounds = {path: soundfile.read(speech / path, dtype="float32")[0] for path in read}
        self.rooms = [
            sounds[p][40:9000] for p, row in read.items() if row["kind"] == "room" and corpus.part(row) == side
        ]
        self.noises = {Path(p).stem: sounds[p] / sounds[p].std() for p, row in read.items() if row["kind"] == "noise"}

    def room(self, rng: Rng, recorded: float = 0.45) -> np.ndarray:
        """An echo, without the direct sound."""
        if rng.random() < recorded:
            echo = faster(self.rooms[rng.integers(len(self.rooms))], rng.uniform(0.8, 1.25))
            return echo * 10 ** (-rng.uniform(0, 4) * np.arange(len(echo)) / RATE)
        seconds, lasts = np.arange(8000) / RATE, rng.uniform(0.2, 0.8)
        hiss = rng.standard_normal(8000)
        early = rng.random(8000) < np.minimum(1, 0.02 + (seconds / rng.uniform(0.01, 0.08)) ** 2)
        hiss = hiss * early / np.sqrt(np.convolve(early, np.ones(200) / 200, "same") + 0.01)
        low = signal.lfilter([0.25], [1, -0.75], hiss)
        echo = low * 10 ** (-3 * seconds / lasts) + (hiss - low) * 10 ** (-3 * seconds / lasts / rng.uniform(0.5, 1))
        return tinted(echo.astype(np.float32), 5, rng)

    def noise(self, length: int, rng: Rng, name: str | None = None) -> np.ndarray:
        """A noise at unit loudness."""
        if name is None and rng.random() < 0.25:
            bed = signal.lfilter([1], [1, -rng.uniform(0, 0.99)], rng.standard_normal(length)).astype(np.float32)
            return bed / bed.std()
        source = self.noises[name or rng.choice(sorted(self.noises))]
        return source.take(np.arange(length) + rng.integers(len(source)), mode="wrap")


class Seat:
    """A place in a room. `echo_db` is how much louder the echo is than the direct sound: about -5 at half a metre."""

    def __init__(self, room: np.ndarray, echo_db: float, rng: Rng):
        echo = faster(room, rng.uniform(0.93, 1.07))
        response = np.concatenate([[1], np.zeros(rng.integers(20, 90)), echo / np.linalg.norm(echo) * gain(echo_db)])
        self.response, self.echo_db = (response / np.linalg.norm(response)).astype(np.float32), echo_db

    def heard(self, samples: np.ndarray, rng: Rng, tint: float = 3) -> np.ndarray:
        return signal.fftconvolve(tinted(samples, tint, rng), self.response)


def add(mix: np.ndarray, sound: np.ndarray, at: float) -> None:
    first = round(at * RATE)
    piece = sound[max(0, -first) : max(0, len(mix) - first)]
    mix[max(0, first) : max(0, first) + len(piece)] += piece


def narrowband(samples: np.ndarray) -> np.ndarray:
    return np.resize(soxr.resample(soxr.resample(samples, RATE, 8000), 8000, RATE), len(samples))


def clipped(samples: np.ndarray, over_db: float) -> np.ndarray:
    limit = np.abs(samples).max() / gain(over_db)
    return np.clip(samples, -limit, limit)


def spoiled(mix: np.ndarray, world: World, rng: Rng) -> np.ndarray:
    """Speech at unit loudness, with noise and now and then a bad microphone."""
    if rng.random() < 0.93:
        mix = mix + tinted(world.noise(len(mix), rng), 4, rng) * gain(-rng.triangular(5, 15, 42))
    if rng.random() < 0.85:
        mix = mix + rng.standard_normal(len(mix), np.float32) * gain(-rng.uniform(35, 60))
    if rng.random() < 0.09:
        mix = clipped(mix, rng.uniform(4, 22))
    return (narrowband(mix) if rng.random() < 0.07 else mix).astype(np.float32)
