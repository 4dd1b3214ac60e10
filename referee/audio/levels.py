"""Telling from its sound whether a microphone that is open is also of any use."""

import math

import numpy as np

from referee.audio.health import Health, describe
from referee.audio.messages import Block

NEVER_HEARD = 3.0  # seconds of silence from the start
GONE_QUIET = 30.0  # and later on: a noise gate gives exact zeros whenever nobody speaks, as through a whole mime
_SILENCE = 2e-4  # peak to peak: a few steps of a 16-bit sample, far under any room
_CLIPPING, _SWAMPED = 0.02, 0.3  # shares of samples at full scale. A shout may clip, and must not pause the game
_MEMORY = 3.0  # seconds over which those shares are taken
_METER_DECIBELS = 60
_METER_FALL = 1.5  # of its length, each second


class Levels:
    def __init__(self) -> None:
        self.level = 0.0  # 0 to 1, for a meter
        self._heard = False
        self._only_zeros = True
        self.silent_for = 0.0
        self._clipped = 0.0

    def add(self, block: Block) -> None:
        sounding = np.ptp(block.samples) > _SILENCE
        self._heard |= bool(sounding)
        self._only_zeros &= not block.samples.any()
        self.silent_for = 0.0 if sounding else self.silent_for + block.seconds
        self._clipped += (block.clipped - self._clipped) * min(1.0, block.seconds / _MEMORY)
        decibels = 20 * math.log10(float(block.samples.std()) + 1e-9)
        self.level = min(1.0, max(0.0, 1 + decibels / _METER_DECIBELS, self.level - _METER_FALL * block.seconds))

    @property
    def fault(self) -> Health | None:
        if self.silent_for >= (GONE_QUIET if self._heard else NEVER_HEARD):
            return describe("refused" if self._only_zeros else "muted", "input", broken=True)
        if self._clipped >= _CLIPPING:
            return describe("clipping", "input", broken=self._clipped >= _SWAMPED)
        return None
