"""The confidence that a call or a doubt is reported with. It decides nothing."""

import math

from referee.calls.terms import Nearly

# Logistic curves, from scripts/fit_calibration.py. Calls have one, and doubts another.
_SLOPE, _DOUBTS_SLOPE = 0.39, 0.72
_SHIFT: dict[Nearly, float] = {"buzz": 1.48, "correct": 2.63}
_DOUBTS_SHIFT: dict[Nearly, float] = {"buzz": -1.3, "correct": 0.94}
_MOST = 0.997


def calibrated(chance: float, kind: Nearly, *, doubt: bool = False) -> float:
    if kind not in _SHIFT:
        return chance
    slope, shifts = (_DOUBTS_SLOPE, _DOUBTS_SHIFT) if doubt else (_SLOPE, _SHIFT)
    agreeing = math.exp(shifts[kind]) * math.pow(chance, slope)
    return min(_MOST, agreeing / (agreeing + math.pow(max(0.0, 1 - chance), slope)))
