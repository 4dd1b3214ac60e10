"""How well the voice prints alone tell the giver from the rest, with no help from seats or the talk around."""

from collections.abc import Iterator

import numpy as np

from lab import hearing
from lab.turns import Record, Turn
from referee.audio import RATE, Samples, files
from referee.listening.activity import stretches
from referee.speakers.network import Printer

MOMENT = 0.5  # seconds
WAYS = ("Without Whisper's layers", "With them")


def scores(turn: Turn) -> Record:
    """For each moment: whether it is the giver's, and by how much the giver's sample fits it better than any other."""
    printers = Printer(lambda samples: None), Printer(hearing.fresh_engine().voice_frames)
    return {name: _scores(turn, printer) for name, printer in zip(WAYS, printers, strict=True)}


def _scores(turn: Turn, printer: Printer) -> list[tuple[bool, float]]:
    def voice(samples: Samples, spans: list[tuple[float, float]]) -> np.ndarray:
        mean = np.mean([printer.print_of(samples[round(a * RATE) : round(b * RATE)]).voice for a, b in spans], 0)
        return mean / np.linalg.norm(mean)

    known = {name: voice(sample := files.read(path), stretches(sample)) for name, path in turn.cues.voices.items()}
    giver, samples, found = known.pop(turn.giver), turn.samples(), []
    for speaker, start in _moments(turn):
        heard = voice(samples, [(start, start + MOMENT)])
        found.append((speaker == turn.giver, float(heard @ giver - max(heard @ other for other in known.values()))))
    return found


def _moments(turn: Turn) -> Iterator[tuple[str, float]]:
    """Those in which one player speaks alone."""
    for speaker, first, last, _ in turn.lines:
        for start in np.arange(first, last - MOMENT, MOMENT):
            if not any(who != speaker and a < start + MOMENT and start < b for who, a, b, _ in turn.lines):
                yield speaker, start


def equal_error_rate(trials: list[tuple[bool, float]]) -> float:
    """In percent."""
    givers = np.array([giver for giver, _ in sorted(trials, key=lambda trial: trial[1])])
    refused, accepted = np.cumsum(givers) / givers.sum(), 1 - np.cumsum(~givers) / (~givers).sum()
    return float(50 * (refused + accepted)[np.abs(refused - accepted).argmin()])
