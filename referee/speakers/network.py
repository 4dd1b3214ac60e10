"""Voice prints: a moment of speech as a few numbers that stay close for one person in one seat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee import folders
from referee.audio import RATE, Samples
from referee.audio.mel import log_mel
from referee.speakers import detail, timbre

Numbers = NDArray[np.floating[Any]]
Frames = Callable[[Samples], NDArray[np.float32] | None]
DILATIONS = (1, 2, 3)
PRINT = 96  # numbers from each network
ECHO_UNIT = 5  # decibels
_DRY = -10.0  # decibels of echo: a smaller figure says no more about where somebody sits
_USUALLY_ONE = 1.9  # the log-odds against two voices in the moments that the networks learnt from


@dataclass(frozen=True)
class Print:
    voice: Numbers  # scaled so that one person's moments differ by about 1 in each place
    echo: float  # decibels above the direct sound, which grows with distance from the microphone
    level: float  # decibels
    seconds: float
    echo_spread: float = 2.5  # decibels: how far off the echo may be
    two_voices: float = 0.0  # the log of how much likelier this sound is from two voices than from one
    raising: Numbers | float = 0.0  # how the voice would move if it were raised


@cache
def _weights(name: str) -> dict[str, NDArray[np.float32]]:
    with np.load(folders.bundled("models") / f"voice-{name}.npz") as weights:
        return {key: value.astype(np.float32) for key, value in weights.items()}


def mel_frames(mel: NDArray[np.float32]) -> NDArray[np.float32]:
    """Four columns of log-mel in each frame, and a frame for every two."""
    columns = np.lib.stride_tricks.sliding_window_view(np.pad(mel, ((0, 0), (1, 1)), "edge"), 4, 1)[:, ::2]
    return np.asarray(columns.transpose(1, 0, 2).reshape(columns.shape[1], -1) * 4, np.float32)


def _run(name: str, frames: Numbers) -> Numbers:
    weights = _weights(name)

    def layer(index: int, x: Numbers) -> Numbers:
        return np.asarray(np.maximum(x @ weights[f"weight{index}"] + weights[f"bias{index}"], 0))

    x = layer(0, frames)
    for index, reach in enumerate(DILATIONS, 1):
        wide = np.pad(x, ((reach, reach), (0, 0)))
        x = x + layer(index, np.hstack([wide[: -2 * reach], x, wide[2 * reach :]]))
    return _summary(layer(len(DILATIONS) + 1, x), x, weights)


def _timbre(samples: Samples) -> Numbers:
    frames = timbre.frames(samples, weights := _weights("timbre"))
    return _summary(frames, frames, weights)


def _summary(x: Numbers, attended: Numbers, weights: Mapping[str, NDArray[np.float32]]) -> Numbers:
    attention = attended @ weights["attention"]
    shares = np.exp(attention - attention.max())
    shares /= shares.sum()
    mean = shares @ x
    spread = np.sqrt(np.maximum(shares @ (x * x) - mean * mean, 1e-4))
    return np.asarray(np.concatenate([mean, spread]) @ weights["weight_out"] + weights["bias_out"])


def embed(samples: Samples, engine_frames: Frames) -> tuple[Numbers, Numbers]:
    """The voice by the sound and timbre networks, and by the engine if it can; and what else the first makes out."""
    samples = samples[: len(samples) // detail.FRAME * detail.FRAME]
    views = [mel_frames(log_mel(samples)), *(view.frames(samples, _weights("sound")) for view in detail.VIEWS)]
    outputs = [_run("sound", np.hstack(views)), _timbre(samples)]
    if (frames := engine_frames(samples)) is not None:
        outputs.append(_run("whisper", frames))
    return np.concatenate([output[:PRINT] / np.linalg.norm(output[:PRINT]) for output in outputs]), outputs[0][PRINT:]


class Printer:
    def __init__(self, engine_frames: Frames) -> None:
        self._engine_frames = engine_frames
        size = len(embed(np.ones(RATE // 10, np.float32), engine_frames)[0])
        self._centre, self._axes, self._raising, self.variety = (
            _weights("space")[f"{part}{size}"] for part in ("centre", "axes", "raising", "variety")
        )

    def print_of(self, samples: Samples) -> Print:
        voice, (echo, log_variance, two) = embed(samples, self._engine_frames)
        level = 10 * float(np.log10(samples.var() + 1e-14))
        voice, spread = (voice - self._centre) @ self._axes, ECHO_UNIT * float(np.exp(log_variance / 2))
        heard_echo, raising = max(_DRY, ECHO_UNIT * float(echo)), np.append(voice, 1) @ self._raising
        return Print(voice, heard_echo, level, len(samples) / RATE, spread, float(two) + _USUALLY_ONE, raising)
