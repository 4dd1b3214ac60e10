"""Sound as a picture, and the convolution that the voice networks run over one."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Picture = NDArray[np.float32]  # time, height, channel


def convolved(x: Picture, kernel: NDArray[np.float32], bias: NDArray[np.float32], stride: tuple[int, int]) -> Picture:
    """The kernel's axes are time, height, channel in and channel out. Beyond its edges the picture is zero."""
    (length, height, channels), (long, high) = x.shape, kernel.shape[:2]
    padded = np.zeros((length + long - 1, height + high - 1, channels), np.float32)
    padded[long // 2 : long // 2 + length, high // 2 : high // 2 + height] = x
    # With the channels last, each patch is copied in long runs.
    patches = sliding_window_view(padded, kernel.shape[:3])[:: stride[0], :: stride[1], 0]
    sums = patches.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, len(bias))
    sums += bias
    return np.asarray(sums.reshape(*patches.shape[:2], -1))
