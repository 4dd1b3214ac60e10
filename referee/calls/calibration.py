"""The confidence that a call or a doubt is reported with. It decides nothing."""

import math

from referee.calls.terms import Nearly

# Logistic fits to how often calls and doubts were true, on held-out speakers. A doubt has had every look that it will
# get, while a call is made at the first that is good enough, so each has its own curve.
_SLOPE = 1.4
_SHIFT: dict[Nearly, float] = {"buzz": -0.35, "correct": 1.5}
_DOUBTS_SHIFT: dict[Nearly, float] = {"buzz": -1.2, "correct": 2.1}
_MOST = 0.997


def calibrated(chance: float, kind: Nearly, *, doubt: bool = False) -> float:
    if kind not in _SHIFT:
        return chance
    agreeing = math.exp((_DOUBTS_SHIFT if doubt else _SHIFT)[kind]) * math.pow(chance, _SLOPE)
    return min(_MOST, agreeing / (agreeing + math.pow(max(0.0, 1 - chance), _SLOPE)))
