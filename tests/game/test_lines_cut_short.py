"""Once the referee has been hushed, players are heard as if the line had been that short."""

import numpy as np
import pytest

from referee import Card
from referee.audio import RATE
from referee.calls.caller import Caller
from referee.calls.terms import REFEREE, Situation
from referee.game.hearing import Hearing
from referee.game.recorder import Recorder
from referee.listening.cues import read_cues
from tests.game.evening import ScriptedListener

TURN = Situation("taboo", Card("lead"), 0, "Ada", ("Ben",))
LINE = "The Owls lead by ten."


def after_a_hush(at, recorder=None):
    """A line from 1 s to 5 s, and a tone that rings on."""
    hearing, caller = Hearing(listener := ScriptedListener(), recorder), Caller()
    listener.own_sound = caller.history.own_sound
    caller.expect(TURN, 0.0)
    hearing.expect(TURN, 1000.0)
    hearing.own_sound(1001.0, 1005.0, LINE)
    hearing.own_sound(1001.5, 1002.5, "")
    hearing.hushed(1000 + at)
    for tenth in range(1, 70):
        hearing.put(np.zeros(RATE // 10, np.float32), now := 1000 + tenth / 10)
        hearing.pump(now)
    hearing.close()
    return caller


@pytest.mark.parametrize(("hush", "counts"), [(0.9, True), (2.0, True), (3.2, False), (6.0, False)])
def test_a_word_of_our_line_counts_once_the_line_has_been_stopped(hush, counts):
    caller = after_a_hush(hush)
    assert caller.cares("lead", 3.0, 3.4) == counts
    assert (REFEREE not in caller.history.odds(3.0, lambda _: True)) == counts


@pytest.mark.parametrize(("hush", "end"), [(0.9, 1.0), (2.0, 2.0), (6.0, 5.0)])
def test_a_recording_has_the_line_once_and_as_long_as_it_was(tmp_path, hush, end):
    after_a_hush(hush, Recorder(tmp_path))
    assert read_cues(tmp_path / "turn-001" / "cues.json").own_sounds == ((1.0, end, LINE), (1.5, 2.5, ""))
