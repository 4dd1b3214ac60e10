# /// script
# dependencies = ["referee"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit the curves of referee/calls/calibration.py, and print them: from a call's chance to how often it is true."""

import argparse
from pathlib import Path
from unittest.mock import patch

import numpy as np
from lab import hearing, report, results
from lab.turns import YARDSTICK, Record, Turn, script

from referee.calls import caller
from referee.listening.listener import Listener

KINDS = ("buzz", "correct")
SUREST = 0.999  # chances are printed to three places


def uncalibrated(turn: Turn) -> Record:
    with patch.object(caller, "calibrated", lambda chance, *_, **__: chance):
        return hearing.timed(Listener(hearing.fresh_engine()), turn)


def curve(rows: list[tuple[float, str, bool]]) -> tuple[float, dict[str, float]]:
    """Logistic regression on each row's chance and kind: one slope, and a shift for each kind."""
    chances, kinds, true = map(np.array, zip(*rows, strict=True))
    chances = np.minimum(chances, SUREST)
    figures = np.column_stack([np.log(chances / (1 - chances)), *(kinds == kind for kind in KINDS)])
    weights, prior = np.zeros(figures.shape[1]), 0.1  # it keeps a kind that is always true from running away
    for _ in range(30):
        claimed = 1 / (1 + np.exp(-figures @ weights))
        bend = figures.T * claimed * (1 - claimed) @ figures + prior * np.eye(len(weights))
        weights += np.linalg.solve(bend, figures.T @ (true - claimed) - prior * weights)
    slope, *shifts = weights.round(2).tolist()
    return slope, dict(zip(KINDS, shifts, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="turns of held-out speakers: see held_out.py")
    parser.add_argument("--jobs", type=int, default=2, help="processes")
    parser.add_argument("--yardstick", type=Path, default=YARDSTICK, metavar="FOLDER")
    args = parser.parse_args()
    if not (turns := [Turn(sheet.parent) for sheet in sorted(args.scenes.glob("*/cues.json"))]):
        parser.error(f"there are no turns in {args.scenes}. Make them with the yardstick's scenes.py")
    score = script(args.yardstick, "score")
    measured = results.measure("uncalibrated", uncalibrated, hearing.key(Path(__file__)), turns, args.jobs)
    for name, key in (("calls", "ruling"), ("doubts", "doubt")):
        rows = [
            (verdict["confidence"], verdict[key], report.is_true(score, turn, verdict))
            for turn in turns
            for verdict in measured[turn]["verdicts"]
            if verdict.get(key) in KINDS
        ]
        slope, shifts = curve(rows) if rows else (None, None)
        print(f"{len(rows)} {name}: slope {slope}, shifts {shifts}")


if __name__ == "__main__":
    main()
