"""A sound in which the ear hears no speech is left out of the talk, but only once the ear has had its look."""

import numpy as np
import pytest

from referee.audio import RATE
from referee.ear.whisper import IDLE_HOP
from tests.test_talk_across import Room

START, END = 1.0, 1.2  # the shortest stretch of talk
TOO_SOON = 0.06  # a look this far into a word hears nothing of it yet


@pytest.mark.parametrize(("sounds", "kept"), [(3, True), (0, False)], ids=["a short word", "a clatter"])
def test_a_sound_between_two_idle_looks(sounds, kept):
    room = Room(0)
    room.loudest = "Ben"
    room.engine.sounds = lambda *_: sounds if room.tape.now >= START + TOO_SOON + IDLE_HOP else 0
    room.tape.add(np.zeros(round(END * RATE), np.float32))
    room.voices.follow((START, END))
    for _ in range(50):
        room.tape.add(np.zeros(RATE // 50, np.float32))
        room.voices.follow(None)
    assert (room.voices.roster.last_before(room.tape.now) is not None) == kept
