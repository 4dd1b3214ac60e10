import os
import subprocess
import sys
import time

import numpy as np
import pytest

from referee.audio import RATE, Block, Loudspeaker, Microphone, device_names, health, microphone, resample, tones
from referee.audio.levels import Levels
from referee.audio.messages import Cut, Play
from referee.audio.mixer import Mixer
from tests.virtual_audio import until

BUILT_IN = {"name": "Built-in", "rate": 48_000, "channels": 1}
STEREO = {"name": "USB Stéréo", "rate": 44_100, "channels": 2}


def becomes(thing, state):
    return until(lambda: (now := thing.health).state == state and now)


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def likeness(sound, wanted):
    """The best correlation of `wanted` with any stretch of `sound`."""
    if len(sound) < len(wanted):
        return 0.0
    at = np.correlate(sound, wanted).argmax()
    return np.corrcoef(sound[at : at + len(wanted)] + 1e-6 * wanted[::-1], wanted)[0, 1]


def test_a_microphone_with_only_44_1_khz_stereo(hardware):
    hardware(STEREO)
    with Microphone() as mic:
        blocks = [mic.read(30) for _ in range(50)]
        assert (mic.health.state, mic.name, mic.opened.rate) == ("ok", "USB Stéréo", 44_100)
        assert 0.6 < mic.level < 0.8
    assert pitch(np.concatenate([block.samples for block in blocks])) == pytest.approx(440, abs=2)
    assert (np.diff([block.end for block in blocks]) >= 0).all()


@pytest.mark.parametrize("kind", [Microphone, Loudspeaker])
def test_a_missing_device_is_found_once_it_is_plugged_in(hardware, kind):
    hardware()
    with kind() as thing:
        assert thing.wait(30).broken
        assert f"No {kind.__name__.lower()} can be opened" in thing.health.message
        hardware(BUILT_IN)
        assert not becomes(thing, "ok").broken


def test_without_portaudio_nothing_raises(hardware):
    hardware(fault="no library")
    with Microphone() as mic, Loudspeaker() as loudspeaker:
        assert "PortAudio" in mic.wait(30).message
        assert (mic.read(0), mic.level, loudspeaker.play(tones.buzzer()), device_names("input")) == (None, 0, None, [])


@pytest.mark.parametrize(("kind", "fault"), [(Microphone, "abort"), (Microphone, "hung"), (Loudspeaker, "hung")])
def test_a_driver_that_dies_or_hangs_is_reported_and_reopened(hardware, kind, fault):
    hardware(BUILT_IN)
    with kind() as thing:
        becomes(thing, "ok")
        hardware(BUILT_IN, fault=fault)
        assert becomes(thing, "unplugged").broken
        hardware(STEREO)
        becomes(thing, "ok")
        assert thing.name == STEREO["name"]


@pytest.mark.parametrize(("gain", "state"), [(0, "refused"), (3e-5, "muted"), (20, "clipping")])
def test_a_useless_signal_pauses_the_game_until_it_mends(hardware, gain, state):
    hardware(BUILT_IN, gain=gain)
    with Microphone() as mic:
        until(lambda: mic.health.broken)
        assert mic.health.state == state
        hardware(BUILT_IN)
        becomes(mic, "ok")


def test_a_silent_microphone_is_given_up_for_one_plugged_in_later(hardware, monkeypatch):
    monkeypatch.setattr(microphone, "REOPEN", 1.0)
    hardware(BUILT_IN, gain=0)
    with Microphone() as mic:
        becomes(mic, "refused")
        hardware(STEREO, BUILT_IN, gain=0)
        until(lambda: mic.name == STEREO["name"])


def test_devices_are_listed_once_and_chosen_by_part_of_a_name(hardware):
    hardware({**BUILT_IN, "name": "Built-i"}, {**BUILT_IN, "system": 1}, {**STEREO, "system": 1})
    assert device_names("input") == ["Built-in", "USB Stéréo"]
    with Microphone("usb") as mic:
        assert (mic.wait(30).state, mic.name) == ("ok", "USB Stéréo")
        mic.choose("last week's headset")
        assert (mic.wait(30).state, mic.health.broken, mic.name) == ("stand-in", False, "Built-in")


def test_the_backlog_is_told_and_bounded(hardware, monkeypatch):
    monkeypatch.setattr(microphone, "MOST_BACKLOG", 0.5)
    hardware(BUILT_IN, gain=0)
    with Microphone() as mic:
        becomes(mic, "refused")  # so three seconds have come
    assert mic.backlog == pytest.approx(0.5, abs=0.03)
    mic.drain()
    assert (mic.backlog, mic.read(0)) == (0, None)


def test_a_killed_referee_lets_go_of_the_microphone(hardware):
    hardware(BUILT_IN, fault="hung")
    command = [sys.executable, "-m", "referee.audio.portaudio", "input", "open"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert os.read(holder.stdout.fileno(), 1)
        holder.stdin.close()
        assert holder.wait(30) == 0


def fault_after(*stretches):
    levels, noise = Levels(), np.random.default_rng(0).normal(size=RATE // 10).astype(np.float32)
    for seconds, loudness, clipped in stretches:
        for _ in range(round(seconds * 10)):
            levels.add(Block(noise * loudness, 0.0, clipped))
    return levels.fault and (levels.fault.state, levels.fault.broken)


@pytest.mark.parametrize(
    ("stretches", "fault"),
    [
        ([(2, 0, 0)], None),
        ([(1, 0.1, 0), (20, 0, 0)], None),  # a noise gate, through a mime
        ([(1, 0.1, 0), (31, 0, 0)], ("muted", True)),
        ([(60, 1e-4, 0)], None),  # a quiet room on a quiet microphone
        ([(5, 0.1, 0), (0.5, 0.9, 0.1)], None),  # one shout
        ([(5, 0.9, 0.1)], ("clipping", False)),
        ([(5, 0.9, 0.6)], ("clipping", True)),
    ],
)
def test_levels_do_not_cry_wolf(stretches, fault):
    assert fault_after(*stretches) == fault


@pytest.mark.parametrize(
    ("system", "remedy"), [("darwin", "allow your terminal"), ("win32", "desktop apps"), ("freebsd14", "pavucontrol")]
)
def test_the_remedy_fits_the_system(monkeypatch, system, remedy):
    monkeypatch.setattr(sys, "platform", system)
    assert remedy in health.describe("refused", "input", broken=True).message


def test_a_tone_sounds_over_speech_and_outlives_a_cut():
    mixer, level = Mixer(RATE), np.full(RATE, 0.25, np.float32)
    mixer.take(Play(level, start=10.005, speech=True))
    mixer.take(Play(level, start=12.0, speech=True))
    assert mixer.mix(160, 10.0).tolist() == [0] * 80 + [0.25] * 80
    mixer.take(Play(2 * level, start=9.0, speech=False))
    assert set(mixer.mix(160, 10.01)) == {0.75}
    mixer.take(Cut())
    assert (np.diff(mixer.mix(160, 10.02)) < 0).all()
    assert mixer.mix(RATE, 12.0).tolist() == [0.5] * (RATE - 320) + [0] * 320


def test_a_sound_comes_out_whole_at_the_devices_rate():
    mixer = Mixer(44_100)
    mixer.take(Play(tones.chime(), start=0.0, speech=False))
    played = np.concatenate([mixer.mix(441, 0.0) for _ in range(50)])
    wanted = resample(tones.chime(), RATE, 44_100)
    assert np.array_equal(played, np.pad(wanted, (0, len(played) - len(wanted))))


def test_the_tones_are_short_and_unlike_and_the_buzzer_is_the_loudest():
    sounds = [make() for make in (tones.buzzer, tones.chime, tones.passed, tones.tick, tones.warning, tones.bell)]
    assert all(len(sound) < RATE and np.abs(sound).max() < 1 and sound[0] == sound[-1] == 0 for sound in sounds)
    assert len({round(pitch(sound), -2) for sound in sounds}) == len(sounds)
    assert sounds[0].std() > 1.5 * max(sound.std() for sound in sounds[1:])


def test_real_portaudio_hears_and_sounds_and_survives_unplugging(room):
    def works():
        becomes(mic, "ok"), becomes(loudspeaker, "ok")
        # A busy machine may drop part of any one sound, so each is repeated until it comes through whole.
        until(lambda: likeness(said(), tones.tick()) > 0.9)
        until(lambda: likeness(sounded(), tones.tick()) > 0.7)

    def sounded():
        loudspeaker.play(tones.tick())
        time.sleep(0.3)
        return room.heard()[-RATE:]

    def said():
        room.say(np.pad(tones.tick(), RATE // 10))
        return np.concatenate([[], *(block.samples for block in iter(lambda: mic.read(0), None))])

    with Microphone() as mic, Loudspeaker() as loudspeaker:
        works()
        room.unplug()
        becomes(mic, "unplugged"), becomes(loudspeaker, "unplugged")
        assert loudspeaker.play(tones.buzzer()) is None
        room.plug()
        works()


def test_speech_is_queued_and_tones_are_not(hardware):
    hardware(BUILT_IN)
    with Loudspeaker() as loudspeaker:
        loudspeaker.wait(30)
        minute = np.zeros(60 * RATE, np.float32)
        first, second = loudspeaker.queue(minute, "one"), loudspeaker.queue(minute, "two")
        assert first.end == pytest.approx(first.start + 60)
        assert loudspeaker.play(tones.buzzer()).end < first.end < second.start
        loudspeaker.cut()
        assert loudspeaker.queue(minute, "three").start < first.end
