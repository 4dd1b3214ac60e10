"""The confidence that a call or a doubt is reported with. It decides nothing."""

import math

from referee.calls.terms import Nearly

# Logistic curves, from scripts/fit_calibration.py. A doubt's chance says much less than a call's does.
_SLOPE, _DOUBTS_SLOPE = 0.54, 0.28
_SHIFT: dict[Nearly, float] = {"buzz": 0.66, "correct": 1.96}
_DOUBTS_SHIFT: dict[Nearly, float] = {"buzz": -0.77, "correct": 0.81}
_MOST = 0.997


def calibrated(chance: float, kind: Nearly, *, doubt: bool = False) -> float:
    if kind not in _SHIFT:
        return chance
    slope, shifts = (_DOUBTS_SLOPE, _DOUBTS_SHIFT) if doubt else (_SLOPE, _SHIFT)
    agreeing = math.exp(shifts[kind]) * math.pow(chance, slope)
    return min(_MOST, agreeing / (agreeing + math.pow(max(0.0, 1 - chance), slope)))
