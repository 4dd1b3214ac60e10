"""The confidence that a call or a doubt is reported with. It decides nothing."""

import math

from referee.calls.terms import Nearly

# A logistic fit to how often doubts were true, on held-out speakers. It holds for calls too.
_SLOPE = 1.4
_SHIFT: dict[Nearly, float] = {"buzz": -0.35, "correct": 1.5}
_MOST = 0.997


def calibrated(chance: float, kind: Nearly) -> float:
    if kind not in _SHIFT:
        return chance
    agreeing = math.exp(_SHIFT[kind]) * math.pow(chance, _SLOPE)
    return min(_MOST, agreeing / (agreeing + math.pow(max(0.0, 1 - chance), _SLOPE)))
