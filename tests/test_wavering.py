"""Our own sounds, through an amplifier that turns its loud bands down."""

from itertools import accumulate

import numpy as np
import pytest

from referee.audio import RATE, tones
from referee.audio.wavering import steadied
from tests.test_echo import FIRST, PLAYER, SECOND, cleaned, echo_of, left_of_the_last, loud, recording


def compressed(sound):
    """In three bands. Each is turned down within 10 ms of growing loud, and up again within 0.1 s."""
    spectrum, hertz, result = np.fft.rfft(sound), np.fft.rfftfreq(len(sound), 1 / RATE), 0
    below = [0, 1 / (1 + (hertz / 600) ** 4), 1 / (1 + (hertz / 2000) ** 4), 1]
    for share in np.diff(np.broadcast_arrays(*below), axis=0):
        band = np.fft.irfft(spectrum * share, len(sound))
        held = accumulate(np.abs(band), lambda old, new: old + (new - old) / (160 if new > old else 1600))
        result += band * (0.05 / np.maximum(list(held), 0.05)) ** 0.7
    return result.astype(np.float32)


SOUNDS = {"a line": loud(SECOND), "the bell": tones.bell(), "the buzzer": tones.buzzer(), "the chime": tones.chime()}


@pytest.mark.parametrize("block", [97, 320, 1600])
@pytest.mark.parametrize(("name", "most"), list(zip(SOUNDS, [-12.4, -16, -13.5, -11], strict=True)))
def test_a_compressed_sound_is_subtracted_from_under_a_player(name, most, block):
    first, echo = (echo_of(compressed(sound), volume=10) for sound in (loud(FIRST), SOUNDS[name]))
    talk = recording([], 0.3 * PLAYER[: 3 * RATE])
    after = cleaned(recording(first, echo) + talk, loud(FIRST), SOUNDS[name], block=block)
    assert left_of_the_last(after - talk, echo) < most


@pytest.mark.parametrize(("louder", "most"), [(0.1, -50), (1, -38), (10, -15)])
def test_a_steady_loudspeaker_costs_a_player_little_of_their_voice(louder, most):
    player, ours = PLAYER[: len(SECOND)].astype(float), SECOND[: len(PLAYER)].astype(float)
    lost = steadied(ours * louder * player.std() / ours.std(), player, len(player)) - player
    assert 10 * np.log10(lost.var() / player.var()) < most


def test_where_nothing_is_foreseen_nothing_is_taken():
    player = PLAYER[:RATE].astype(float)
    assert np.array_equal(steadied(np.zeros(RATE), player, RATE), player)
