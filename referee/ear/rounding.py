"""Rounding a layer's weights to whole numbers, with as little harm as its usual inputs allow."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
_MOST = 127


@dataclass(frozen=True)
class Inputs:
    """What a layer is usually given, channel by channel."""

    mean: Floats
    reach: Floats  # the largest size in a pass


def evening(weight: Floats, reach: Floats) -> Floats:
    """What to multiply each input by, and divide its weights by, so that a few large channels do not blur the rest."""
    sizes = np.sqrt(np.square(weight, dtype=np.float64).mean(0))
    factors = np.sqrt((sizes + 0.05 * sizes.mean()) / (reach + 0.2 * reach.mean()))
    return np.asarray(factors / np.median(factors), np.float32)


def rounded(weight: Floats, mean: Floats) -> tuple[NDArray[np.int8], Floats, Floats]:
    """Whole weights, the scale of each row, and what they lose of the mean input's product.

    Processors without VNNI add each two neighbouring products in 16 bits, so those two weights share one limit.
    """
    largest = np.maximum(np.abs(weight).max(1), np.abs(weight[:, ::2] + weight[:, 1::2]).max(1))
    scale = (largest / _MOST + 1e-12).astype(np.float32)
    whole = np.round(weight / scale[:, None])
    lost = np.einsum("ij,j->i", weight - whole * scale[:, None], mean, dtype=np.float64)
    return whole.astype(np.int8), scale, lost.astype(np.float32)
