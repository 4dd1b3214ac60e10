"""The referee's own verdicts on a turn: as `referee judge` hears it, and then in other ways."""

import copy
import time
from collections import deque
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from lab import results
from lab.turns import Record, Turn
from referee import Card, models
from referee.audio import RATE, Samples
from referee.calls.caller import BUZZ, Caller
from referee.calls.terms import Call, Said, Situation
from referee.ear.long_look import LongLook
from referee.ear.network import Network
from referee.ear.reading import Reader
from referee.ear.second import SecondOpinion
from referee.ear.sizes import SMALL
from referee.listening import open_engine
from referee.listening.cues import Cues
from referee.listening.judging import judge
from referee.listening.listener import Listener

THRESHOLDS = sorted({0.1, 0.2, 0.35, 0.5, 0.7, 0.8, 0.9, 0.98, 0.995, *BUZZ.values()})
EARS = {"default": False, "second opinion": True}  # and whether it is asked
_NEVER = 2.0


def key(*more: Path) -> str:
    ours = [Path(__file__), results.LAB / "turns.py"]
    return results.fingerprint([*results.REFEREE, *ours, *more], ["numpy", "onnxruntime"])


@cache
def _unused_engine(second_opinion: bool) -> Any:
    engine = open_engine(second_opinion=second_opinion)
    Listener(engine).can_hear(Card("lighthouse", ["beam"]))  # reads the word tables, which is part of loading
    return engine


def fresh_engine(*, second_opinion: bool = False) -> Any:
    """One that has heard nothing. The networks hold no state, so they are loaded once."""
    engine = _unused_engine(second_opinion)
    parts = [part for part in vars(engine).values() if isinstance(part, Network | Reader | SecondOpinion | LongLook)]
    return copy.deepcopy(engine, {id(part): part for part in parts})


def verdicts(listener: Any, samples: Samples, cues: Cues) -> list[Record]:
    return [verdict.as_json() for verdict in judge(listener, [samples], cues)]


def timed(listener: Listener, turn: Turn) -> Record:
    samples, began = turn.samples(), time.process_time()
    found = verdicts(listener, samples, turn.cues)
    return {"verdicts": found, "cpu": time.process_time() - began, "seconds": len(samples) / RATE}


def hear(turn: Turn, *, sweep: bool) -> Record:
    samples, cues, result = turn.samples(), turn.cues, timed(Listener(fresh_engine()), turn)

    def again(cues: Cues) -> list[Record]:
        return verdicts(Listener(fresh_engine()), samples, cues)

    result["no voices"] = again(replace(cues, voices={})) if cues.voices else result["verdicts"]
    if sweep and turn.giver:
        # A caller that never buzzes is put all that any threshold would be, so only the caller need be run again.
        spying = patch.object(Caller, "consider", autospec=True, side_effect=Caller.consider)
        with patch.dict(BUZZ, normal=_NEVER), spying as spy:
            again(cues)
        put = [call.args[1:] for call in spy.call_args_list]
        result["thresholds"] = {str(bar): _called(put, bar, samples, cues) for bar in THRESHOLDS}
        result["told"] = _called(_with_true_speakers(put, turn), BUZZ["normal"], samples, cues)
    return result


def hear_in_a_hurry(turn: Turn) -> Record:
    listener = Listener(fresh_engine())
    with patch.object(listener, "hear", partial(listener.hear, hurry=True)):
        return timed(listener, turn)


def hear_both_ways(turn: Turn) -> Record:
    """One after the other, so that both meet the same load on the machine."""
    return {way: timed(Listener(fresh_engine(second_opinion=asked)), turn) for way, asked in EARS.items()}


def measure_both_ways(turns: list[Turn], jobs: int) -> dict[Turn, Record]:
    SecondOpinion(models.locate(SMALL.model))  # the engine would go on without one that does not load
    return results.measure("second", hear_both_ways, key(), turns, jobs)


def hear_with_vosk(turn: Turn, model: Path) -> Record:
    return timed(Listener(open_engine("vosk", model)), turn)


def _with_true_speakers(put: list[tuple[Said, float]], turn: Turn) -> list[tuple[Said, float]]:
    """As the peers have them: what is heard in a pause is left out."""
    spoken = ((said, now, turn.speaker_of(said.text, *said.span)) for said, now in put)
    return [(replace(said, voices={who: 1.0}, speaker=who), now) for said, now, who in spoken if who]


def _called(put: list[tuple[Said, float]], threshold: float, samples: Samples, cues: Cues) -> list[Record]:
    with patch.dict(BUZZ, normal=threshold):
        return verdicts(_CallerAlone(put), samples, replace(cues, voices={}))


class _CallerAlone:
    """Stands in for a listener, with what was said and by whom already known."""

    def __init__(self, put: list[tuple[Said, float]]):
        self._put, self._caller, self._length = deque(put), Caller(), 0
        self.own_sound = self._caller.history.own_sound

    def expect(self, situation: Situation, at: float | None = None) -> None:
        self._caller.expect(situation, self._length / RATE if at is None else at)

    def hear(self, block: np.ndarray) -> list[Call]:
        self._length += len(block)
        calls = []
        while self._put and self._put[0][1] <= self._length / RATE:
            calls.append(self._caller.consider(*self._put.popleft()))
        return [call for call in calls if call]
