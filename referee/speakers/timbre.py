"""A voice's timbre, from convolutions that slide along pitch as well as time.

What they learn at one pitch holds at every other, so they carry over from few voices to new ones.
"""

from collections.abc import Mapping

import numpy as np

from referee.audio import Samples
from referee.audio.mel import log_mel
from referee.speakers.pictures import Picture, convolved

STEM = 32  # channels
BLOCKS = ((32, (1, 1)), (64, (2, 2)), (96, (1, 2)))  # of each: channels, and its stride in time and in pitch


def picture(samples: Samples) -> Picture:
    return np.asarray(4 * log_mel(samples).T[..., None] - 1, np.float32)


def frames(samples: Samples, weights: Mapping[str, Picture]) -> Picture:
    def convolve(x: Picture, name: str, stride: tuple[int, int] = (1, 1)) -> Picture:
        return convolved(x, weights[name], weights[f"{name}_bias"], stride)

    x = np.maximum(convolve(picture(samples), "stem", (2, 2)), 0)
    for index, (_, stride) in enumerate(BLOCKS):
        inner = np.maximum(convolve(x, f"first{index}", stride), 0)
        around = convolve(x, f"around{index}", stride) if f"around{index}" in weights else x
        x = np.maximum(around + convolve(inner, f"second{index}"), 0)
    return np.asarray(np.maximum(x.reshape(len(x), -1) @ weights["weight0"] + weights["bias0"], 0))
