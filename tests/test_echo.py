"""Our own sounds, subtracted from a simulated microphone. Dan's voice stands in for the referee's."""

from itertools import accumulate

import numpy as np
import pytest

from referee.audio import RATE, Played, resample, tones
from referee.audio.echo import Echo
from referee.game import Host
from referee.game.hearing import Hearing
from tests.game.evening import ScriptedListener
from tests.talk import CLUE, clip, hiss

FIRST, SECOND, THIRD = (10 * clip("Dan", line) for line in CLUE.values())
PLAYER = clip("Ada", "roll call")
APART = 4  # seconds between sounds


def response(seed=0):
    """A tinny loudspeaker, and a room that rings for a fifth of a second."""
    taps = np.random.default_rng(seed).normal(size=3000)
    return 0.1 * taps * (np.exp(-np.arange(3000) / 4) + np.exp(-np.arange(3000) / 600) / 40)


def echo_of(sound, late=0.06, volume=1.0, seed=0):
    """It starts between two samples, as from a loudspeaker with a higher rate."""
    moved = resample(np.pad(resample(sound, RATE, 3 * RATE), (round(3 * RATE * late) + 1, 0)), 3 * RATE)
    return volume * np.convolve(moved, response(seed))


def recording(*echoes):
    mix = hiss(len(echoes) * APART * RATE)
    for stretch, echo in zip(mix.reshape(len(echoes), -1), echoes, strict=True):
        stretch[RATE // 2 :][: len(echo)] += echo
    return mix


def cleaned(mix, *sounds, block=320):
    echo = Echo()
    for number, sound in enumerate(sounds):
        echo.expect(sound, number * APART + 0.5, speech=sound.flags.writeable)  # a tone is read-only
    return np.concatenate([echo.clean(part) for part in np.split(mix, range(block, len(mix), block))])


def left_of_the_last(after, echo):
    """In decibels."""
    return 10 * np.log10((after[-APART * RATE :] ** 2).sum() / (echo**2).sum())


@pytest.mark.parametrize("sound", [SECOND, tones.buzzer(), tones.bell(), tones.chime()], ids=range(4))
@pytest.mark.parametrize("late", [0.0, 0.06, 0.35])
def test_after_one_line_any_sound_is_subtracted(sound, late):
    mix = recording(echo_of(FIRST, late), echo := echo_of(sound, late + 0.0213))
    assert left_of_the_last(cleaned(mix, FIRST, sound), echo) < -15


@pytest.mark.parametrize("block", [97, 320, 1600])
@pytest.mark.parametrize("volume", [0.5, 1, 2])
def test_a_player_who_talks_over_us_is_left_whole(block, volume):
    talk = recording([], PLAYER[: 3 * RATE])
    mix = recording(echo_of(FIRST), echo := echo_of(SECOND, volume=volume)) + talk
    assert left_of_the_last(cleaned(mix, FIRST, SECOND, block=block) - talk, echo) < -10


def test_a_line_that_was_talked_over_does_not_spoil_what_a_clear_one_taught():
    mix = recording(echo_of(FIRST), echo_of(SECOND), echo := echo_of(THIRD)) + recording([], 3 * PLAYER[: 3 * RATE], [])
    assert left_of_the_last(cleaned(mix, FIRST, SECOND, THIRD), echo) < -18


@pytest.mark.parametrize("rate", [RATE - 4, RATE + 2])
def test_a_loudspeaker_with_a_clock_of_its_own_is_followed(rate):
    first, second, echo = (echo_of(resample(line, RATE, rate)) for line in (FIRST, SECOND, THIRD))
    assert left_of_the_last(cleaned(recording(first, second, echo), FIRST, SECOND, THIRD), echo) < -25


def limited(sound):
    """Turned down at each peak, and up again within a twentieth of a second."""
    peaks = list(accumulate(np.abs(sound), lambda held, new: max(held * (1 - 20 / (3 * RATE)), new)))
    return sound * 0.3 / np.maximum(peaks, 0.3)


def loud(line):
    return line * (0.8 / np.abs(line).max())


LOUDSPEAKERS = {
    "soft peaks": lambda sound: np.sin(1.4 * sound),
    "clipped peaks": lambda sound: sound.clip(-0.3, 0.3),
    "uneven": lambda sound: sound + 0.4 * sound**2,
    "a limiter": limited,
}


def echo_through(loudspeaker, sound):
    played = LOUDSPEAKERS[loudspeaker](resample(sound, RATE, 3 * RATE).clip(-1, 1))
    return echo_of(resample(played.astype(np.float32), 3 * RATE), volume=10)  # well above the hiss


@pytest.mark.parametrize(
    ("loudspeaker", "most"), [("soft peaks", -28), ("clipped peaks", -24), ("uneven", -26), ("a limiter", -17)]
)
def test_what_a_loudspeaker_adds_is_subtracted_too(loudspeaker, most):
    lines = [loud(line) for line in (FIRST, SECOND, THIRD)]
    echoes = [echo_through(loudspeaker, line) for line in lines]
    assert left_of_the_last(cleaned(recording(*echoes), *lines), echoes[-1]) < most


@pytest.mark.parametrize("lag", [0.02, 0.2])
def test_a_line_and_a_tone_that_distort_each_other_are_subtracted(lag):
    first, line, bell = loud(FIRST), loud(SECOND)[:RATE], tones.bell()
    both = np.pad(line, (round(lag * RATE), 0))
    both[: len(bell)] += bell
    mix = recording(echo_through("soft peaks", first), sounded := echo_through("soft peaks", both))
    echo = Echo()
    for sound, start in ((first, 0.5), (bell, APART + 0.5), (line, APART + 0.49 + lag)):
        echo.expect(sound, start, speech=sound is not bell)
    assert left_of_the_last(np.concatenate([echo.clean(block) for block in mix.reshape(-1, 320)]), sounded) < -27


def test_a_loudspeaker_that_is_turned_down_and_stops_distorting_is_followed():
    lines = [loud(line) for line in (FIRST, SECOND, THIRD, FIRST)]
    echoes = [echo_through("clipped peaks", lines[0]), *(echo_of(line, volume=4) for line in lines[1:])]
    assert left_of_the_last(cleaned(recording(*echoes), *lines), echoes[-1]) < -28


@pytest.mark.parametrize("moved", [0.3, 1.0])
def test_a_laptop_that_is_moved_is_followed_within_two_lines(moved):
    elsewhere = response()
    elsewhere[40:] += moved * (response(1) - elsewhere)[40:]
    lines = [FIRST, SECOND, THIRD] * 2
    echoes = [np.convolve(line, response() if number < 3 else elsewhere) for number, line in enumerate(lines)]
    assert left_of_the_last(cleaned(recording(*echoes), *lines), echoes[-1]) < -25


def test_a_line_under_a_tone_does_not_spoil_what_a_clear_one_taught():
    first, line, third, buzzer = loud(FIRST), loud(SECOND)[: RATE // 2], loud(THIRD), tones.buzzer()
    both = line + np.pad(buzzer, (0, len(line) - len(buzzer)))
    echoes = [echo_of(sound.clip(-1, 1), volume=10) for sound in (first, both, third)]
    echo = Echo()
    for number, sound in ((0, first), (1, buzzer), (1, line), (2, third)):
        echo.expect(sound, number * APART + 0.5, speech=sound is not buzzer)
    after = np.concatenate([echo.clean(block) for block in recording(*echoes).reshape(-1, 320)])
    alone = cleaned(recording(echoes[0], echoes[2]), first, third)
    assert left_of_the_last(after, echoes[2]) < left_of_the_last(alone, echoes[2]) + 0.5


def test_a_microphone_without_treble_is_no_distortion():
    def narrow(sound):
        spectrum = np.fft.rfft(sound)
        return np.fft.irfft(spectrum / (1 + (np.linspace(0, 8000, len(spectrum)) / 2500) ** 20)).astype(np.float32)

    lines = [loud(line) for line in (FIRST, SECOND, THIRD)]
    echoes = [echo_of(line, volume=10) for line in lines]
    assert left_of_the_last(cleaned(narrow(recording(*echoes)), *lines), narrow(echoes[-1])) < -25


def test_when_the_echo_breaks_off_nothing_is_added_in_its_place():
    mix = recording(echo_of(FIRST), echo_of(SECOND)[: RATE // 2])
    after = slice(round((APART + 1) * RATE), None)
    assert cleaned(mix, FIRST, SECOND)[after].std() < 1.2 * mix[after].std()


def test_another_loudspeaker_is_learnt():
    other = {"late": 0.3, "seed": 1}
    mix = recording(echo_of(FIRST), echo_of(SECOND, **other), echo := echo_of(THIRD, **other))
    assert left_of_the_last(cleaned(mix, FIRST, SECOND, THIRD), echo) < -15


@pytest.mark.parametrize("heard", [PLAYER[: 3 * RATE], []], ids=["a player", "hiss"])
def test_with_headphones_the_audio_is_untouched(heard):
    mix = recording(heard, heard, heard)
    assert np.array_equal(cleaned(mix, FIRST, SECOND, THIRD), mix)


def test_a_muted_microphone_stays_silent():
    assert not cleaned(np.zeros(3 * APART * RATE, np.float32), FIRST, SECOND, THIRD).any()


def test_one_line_after_the_loudspeaker_is_muted_the_audio_is_untouched():
    mix = recording(echo_of(FIRST), [], PLAYER[: 3 * RATE])
    assert np.array_equal(cleaned(mix, FIRST, SECOND, THIRD)[-APART * RATE :], mix[-APART * RATE :])


def test_a_line_that_is_stopped_before_it_starts_is_forgotten():
    mix, echo = recording(echo_of(FIRST), PLAYER[: 3 * RATE]), Echo()
    echo.expect(FIRST, 0.5, speech=True)
    echo.expect(SECOND, APART + 0.5, speech=True)
    echo.cut(APART)
    assert np.array_equal(np.concatenate([echo.clean(block) for block in mix.reshape(-1, 320)]), mix)


def test_between_our_sounds_the_audio_is_untouched():
    mix = recording(echo_of(FIRST), echo_of(SECOND), PLAYER[: 3 * RATE])
    assert np.array_equal(cleaned(mix, FIRST, SECOND)[-APART * RATE :], mix[-APART * RATE :])


class Keeping(ScriptedListener):
    def __init__(self):
        super().__init__()
        self.blocks = []

    def hear(self, block, *, hurry=False):
        self.blocks.append(block)
        return super().hear(block, hurry=hurry)


class Mute:
    busy = False
    say = tone = prepare = hush = staticmethod(lambda *_, **__: None)


def heard_by_the_listener(mix, *lines, hush_at=None):
    """Through the host, on a clock that starts at 1000 s."""
    host = Host(Mute(), hearing := Hearing(listener := Keeping()))
    for number, block in enumerate(mix.reshape(-1, RATE // 50)):
        host.step(now := 1000 + number / 50)
        if number == hush_at:
            host.leave_game()
        if number % (50 * APART) == 25:
            line = lines[number // (50 * APART)]
            host.played(Played(now, now + len(line) / RATE, "A line.", line))
        hearing.put(block, now + 0.02)
        hearing.pump(now + 0.02)
    return np.concatenate(listener.blocks)


def test_the_listener_gets_the_audio_without_our_voice():
    mix = recording(echo_of(FIRST), echo := echo_of(SECOND))
    assert left_of_the_last(heard_by_the_listener(mix, FIRST, SECOND), echo) < -18


def test_the_rest_of_a_line_that_was_cut_short_is_not_looked_for():
    talk = recording([], np.pad(PLAYER[: 2 * RATE], (RATE, 0)))
    long_line = np.concatenate([SECOND, THIRD])[: 3 * RATE]
    mix = recording(echo_of(FIRST), echo_of(long_line[: RATE // 5])) + talk
    heard = heard_by_the_listener(mix, FIRST, long_line, hush_at=50 * APART + 35)
    assert np.array_equal(heard[round(5.5 * RATE) :], mix[round(5.5 * RATE) :])


@pytest.mark.parametrize("played", [1, 2, 3, 5, 17, 300])
@pytest.mark.parametrize("tone", [[], [tones.chime()]], ids=["alone", "under a tone"])
def test_a_line_may_be_cut_short_at_any_sample(played, tone):
    mix, echo = recording(echo_of(FIRST), echo_of(tone[0]) if tone else []), Echo()
    echo.expect(FIRST, 0.5, speech=True)
    for sound in (*tone, SECOND):
        echo.expect(sound, APART + 0.5, speech=sound is SECOND)
    echo.cut(APART + 0.5 + played / RATE)
    after = np.concatenate([echo.clean(block) for block in mix.reshape(-1, 320)])
    assert after[-APART * RATE :].std() < 1.2 * hiss(RATE).std()
