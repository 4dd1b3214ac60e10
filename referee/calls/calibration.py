"""The confidence that a call or a doubt is reported with. It decides nothing."""

import math

from referee.calls.terms import Nearly

# Logistic curves, fitted on held-out speakers. The one that holds for calls is too sure of a doubted slip, and not
# sure enough of a doubted guess.
_SLOPE = 1.4
_SHIFT: dict[Nearly, float] = {"buzz": -0.35, "correct": 1.5}
_DOUBTS_SHIFT: dict[Nearly, float] = {"buzz": -1.2, "correct": 2.1}
_MOST = 0.997


def calibrated(chance: float, kind: Nearly, *, doubt: bool = False) -> float:
    if kind not in _SHIFT:
        return chance
    agreeing = math.exp((_DOUBTS_SHIFT if doubt else _SHIFT)[kind]) * math.pow(chance, _SLOPE)
    return min(_MOST, agreeing / (agreeing + math.pow(max(0.0, 1 - chance), _SLOPE)))
