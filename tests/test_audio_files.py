import io
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.audio import RATE, Resampler, files, resample
from referee.errors import RefereeError


def chord(rate, seconds=2.0):
    t = np.arange(round(rate * seconds)) / rate
    swell = np.sin(np.pi * t / seconds)
    return (swell * sum(0.2 * np.sin(2 * np.pi * pitch * t) for pitch in (310, 1130, 2710))).astype(np.float32)


def write(path, rate=44_100, channels=2, seconds=2.0, **options):
    with soundfile.SoundFile(path, "w", rate, channels, **options) as file:
        for part in np.array_split(chord(rate, seconds), 20):
            file.write(np.tile(part[:, None], channels))
    return path


@pytest.mark.parametrize("rate", [8_000, 11_025, 16_000, 22_050, 44_100, 44_101, 48_000, 192_000])
def test_resampling_keeps_the_sound_and_its_times(rate):
    assert np.abs(resample(chord(rate), rate) - chord(RATE)).max() < 1e-3


@pytest.mark.parametrize("rate", [8_000, 44_100, 48_000])
@pytest.mark.parametrize("size", [1, 7, 441, 5_000])
def test_resampling_is_the_same_whatever_the_block_size(rate, size):
    sound, resampler = chord(rate, 0.15), Resampler(rate)
    pieces = [resampler.feed(sound[at : at + size]) for at in range(0, len(sound), size)]
    assert np.array_equal(np.concatenate([*pieces, resampler.finish()]), resample(sound, rate))


def test_sound_above_the_new_rate_does_not_fold_down():
    whistle = np.sin(2 * np.pi * 9_000 * np.arange(48_000) / 48_000).astype(np.float32)
    assert np.abs(resample(whistle, 48_000)[100:-100]).max() < 1e-3


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 96_000, 6), ("a.flac", 8_000, 1), ("a.ogg", 48_000, 2), ("a.mp3", 44_100, 2), ("a.aiff", 22_050, 1)],
)
def test_every_kind_of_recording_gives_the_same_sound(tmp_path, name, rate, channels):
    path = write(tmp_path / name, rate, channels).rename(tmp_path / "née.dat")
    sound = files.read(path)
    assert np.abs(sound - chord(RATE)).max() < 0.04
    blocks = list(files.read_blocks(path, 333))
    assert {len(block) for block in blocks[:-1]} == {333}
    assert np.array_equal(np.concatenate(blocks), sound)


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg", "a.mp3", "a.aiff", "a.rf64"])
@pytest.mark.parametrize("kept", [0.001, 0.5, 0.9])
def test_a_cut_off_recording_is_named(tmp_path, name, kept):
    path = write(tmp_path / name, seconds=4)
    path.write_bytes(path.read_bytes()[: round(kept * path.stat().st_size)])
    with pytest.raises(RefereeError, match=f"{name} .*cut off"):
        files.read(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (b"answer,taboo\n" * 50, "not a recording"), (files.wav_bytes(np.zeros(0)), "no sound")],
    ids=["empty", "text", "header only"],
)
def test_a_wrong_file_gets_a_message(tmp_path, content, message):
    (tmp_path / "a.mp3").write_bytes(content)
    with pytest.raises(RefereeError, match=message):
        files.read(tmp_path / "a.mp3")


def test_a_missing_file_or_a_folder_gets_a_message(tmp_path):
    with pytest.raises(RefereeError, match="No such file"):
        files.read(tmp_path / "a.wav")
    with pytest.raises(RefereeError, match="is a folder"):
        files.read(tmp_path)


def test_a_wav_that_was_written_to_a_pipe_is_read_whole(tmp_path):
    wav = files.wav_bytes(chord(RATE))
    (tmp_path / "a.wav").write_bytes(wav[:40] + struct.pack("<I", 0xFFFFFFFF) + wav[44:])
    assert len(files.read(tmp_path / "a.wav")) == 2 * RATE


def test_an_mp3_that_does_not_state_its_length_is_read_whole(tmp_path):
    loud_then_quiet = np.concatenate([np.random.default_rng(0).normal(0, 0.2, 44_100), np.zeros(4 * 44_100)])
    soundfile.write(tmp_path / "a.mp3", loud_then_quiet, 44_100)
    mp3 = (tmp_path / "a.mp3").read_bytes()
    (tmp_path / "a.mp3").write_bytes(mp3[mp3.index(b"\xff\xfb", mp3.index(b"Xing")) :])
    assert len(files.read(tmp_path / "a.mp3")) / RATE == pytest.approx(5, abs=0.1)


def test_a_tag_after_an_ogg_is_no_damage(tmp_path):
    path = write(tmp_path / "a.ogg")
    path.write_bytes(path.read_bytes() + b"TAG" + bytes(125))
    assert len(files.read(path)) == 2 * RATE


def test_a_flac_that_was_written_to_a_pipe_is_read_whole(tmp_path):
    flac = write(tmp_path / "a.flac").read_bytes()
    (tmp_path / "a.flac").write_bytes(flac[:22] + bytes(4) + flac[26:])
    assert len(files.read(tmp_path / "a.flac")) == 2 * RATE


def test_samples_that_are_not_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "a.wav", [0.5, np.nan, np.inf], RATE, subtype="FLOAT")
    assert files.read(tmp_path / "a.wav").tolist() == [0.5, 0, 0]


def test_memory_does_not_grow_with_length(tmp_path):
    def peak(seconds):
        path = write(tmp_path / "a.wav", 22_050, 1, seconds)
        tracemalloc.start()
        assert sum(map(len, files.read_blocks(path))) == seconds * RATE
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(60) < 1.2 * peak(5)


def test_wav_bytes_clip_and_do_not_wrap():
    sound, rate = soundfile.read(io.BytesIO(files.wav_bytes(np.array([0.25, 3, -3], np.float32))))
    assert (rate, sound.round(3).tolist()) == (RATE, [0.25, 1, -1])


def test_a_recording_is_whole_before_it_is_closed(tmp_path):
    with files.WavWriter(tmp_path / "a.wav") as writer:
        for block in np.split(chord(RATE), 10):
            writer.write(block)
        assert np.abs(files.read(tmp_path / "a.wav") - chord(RATE)).max() < 1e-4


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_gets_a_message():
    with files.WavWriter(Path("/dev/full")) as writer, pytest.raises(RefereeError, match="No space left"):
        writer.write(chord(RATE))
