import numpy as np
import pytest

from referee.audio import RATE
from referee.audio.mel import BANDS, log_mel, mel_power, mel_power_after
from referee.audio.tape import Tape


def test_the_tape_gives_back_what_it_still_holds():
    tape, ramp = Tape(1.0), np.arange(3 * RATE, dtype=np.float32)
    for block in np.split(ramp, [7, 400, 2 * RATE + 5]):
        tape.add(block)
    assert tape.now == 3
    assert np.array_equal(tape.between(2.25, 2.5), ramp[36000:40000])
    assert np.array_equal(tape.between(-5, 9), ramp[-RATE:])
    assert len(tape.between(0, 1)) == len(tape.between(4, 5)) == 0


def test_a_clip_may_span_the_tapes_join_and_is_not_recorded_over():
    tape, ramp = Tape(1.0), np.arange(3 * RATE, dtype=np.float32)
    tape.add(ramp[:24000])
    across, within = tape.between(0.75, 1.25), tape.between(1.1, 1.2)
    tape.add(ramp[24000:])
    assert np.array_equal(across, ramp[12000:20000])
    assert np.array_equal(within, ramp[17600:19200])


@pytest.mark.parametrize("known", [0, 1, 2, 60, 99])
def test_known_columns_of_mel_power_are_continued_without_a_seam(known):
    noise = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    whole = mel_power(noise)
    assert np.allclose(mel_power_after(whole[:, :known], noise), whole, rtol=1e-4, atol=0)


def test_log_mel_is_the_same_from_a_far_quieter_microphone():
    noise = np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32)
    assert log_mel(noise).shape == (BANDS, 100)
    assert np.allclose(log_mel(noise), log_mel(noise / 1000), atol=1e-4)


def test_a_kilohertz_falls_in_the_band_where_whisper_expects_it():
    tone = np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE).astype(np.float32)
    assert log_mel(tone)[:, 50].argmax() == 26
