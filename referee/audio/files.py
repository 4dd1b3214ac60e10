"""Reading recordings of any common kind as a stream, and writing WAV."""

import contextlib
import io
import os
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
import soundfile

from referee.audio import headers
from referee.audio.resampling import RATE, Resampler, Samples, to_mono
from referee.errors import RefereeError

_READ = 16_384  # frames
_RATES = range(1_000, 768_001)
_UNKNOWN_LENGTH = 2**62  # frames, for a file that was written to a pipe
_KINDS = "Give a WAV, FLAC, Ogg or MP3 file"


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Otherwise soundfile seeks after every read, and a seek in an MP3 garbles the frames that follow.
        return False


def read_blocks(path: Path | str, size: int = RATE // 50) -> Iterator[Samples]:
    """The recording in blocks of `size` samples; the last may be shorter. Memory does not grow with its length."""
    held = np.zeros(0, np.float32)
    for piece in _decode(Path(path)):
        held = np.concatenate([held, piece])
        whole = len(held) - len(held) % size
        yield from held[:whole].reshape(-1, size)
        held = held[whole:]
    if len(held):
        yield held


def read(path: Path | str) -> Samples:
    return np.concatenate(list(_decode(Path(path))))


def _decode(path: Path) -> Iterator[Samples]:
    with _checked(path) as (sound, promised):
        resampler = Resampler(sound.samplerate)
        count = 0
        try:
            while len(frames := sound.read(_READ, dtype="float32", always_2d=True)):
                count += len(frames)
                yield resampler.feed(to_mono(frames))
        except soundfile.SoundFileError as error:
            raise _cut_off(path, count / sound.samplerate) from error
        if count < promised:
            raise _cut_off(path, count / sound.samplerate)
        if not count:
            raise RefereeError(f"{path} holds no sound. Record it again.")
        yield resampler.finish()


def _open(path: Path) -> _Stream:
    try:
        if not path.is_fifo():
            with path.open("rb") as file:
                if not file.read(1):
                    raise RefereeError(f"{path} is empty. Record or copy it again.")
        # A name that is not valid text must go as bytes, but Windows gets Unicode names right only from text.
        return _Stream(str(path) if os.name == "nt" else os.fsencode(path))
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise RefereeError(f"Cannot read the recording {path}: {reason}. {_KINDS}.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # the second is for a name that ends in .raw
        raise RefereeError(
            f"{path} is not a recording that can be read, or it is cut off. {_KINDS}; convert M4A and video first."
        ) from error


@contextlib.contextmanager
def _checked(path: Path) -> Iterator[tuple[_Stream, int]]:
    """The open recording, and how many frames it promises."""
    with _open(path) as sound:
        if sound.samplerate not in _RATES:
            raise RefereeError(f"{path} claims {sound.samplerate} samples a second, so it is damaged. Copy it again.")
        if not path.is_file() or sound.frames >= _UNKNOWN_LENGTH:
            yield sound, 0
        elif sound.format == "MP3" and not headers.mp3_states_length(path):
            with path.open("rb") as file, _reopen_mp3(path, file) as whole:
                yield whole, 0
        elif headers.ogg_is_cut_off(path) if sound.format == "OGG" else headers.wav_is_cut_off(sound.extra_info):
            raise _cut_off(path, None)
        else:
            yield sound, sound.frames


def _reopen_mp3(path: Path, file: BinaryIO) -> _Stream:
    try:
        return _Stream(headers.Endless(file))
    except soundfile.SoundFileError as error:  # junk before the first frame
        raise _cut_off(path, None) from error


def _cut_off(path: Path, seconds: float | None) -> RefereeError:
    place = "" if seconds is None else f" after {seconds:.1f} s"
    return RefereeError(f"{path} is cut off or damaged{place}. Copy it again, or save it anew from a sound editor.")


def _start_wav(file: BinaryIO, rate: int) -> wave.Wave_write:
    wav = wave.open(file, "wb")  # noqa: SIM115
    wav.setparams((1, 2, rate, 0, "NONE", ""))
    return wav


def _pcm(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16).tobytes()


def wav_bytes(samples: Samples, rate: int = RATE) -> bytes:
    buffer = io.BytesIO()
    with _start_wav(buffer, rate) as wav:
        wav.writeframes(_pcm(samples))
    return buffer.getvalue()


class WavWriter:
    """A 16-bit WAV file that is whole after every write, so that a killed game still leaves its recording."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explained():
            self._file = path.open("wb")
        self._wav = _start_wav(self._file, RATE)

    def write(self, block: Samples) -> None:
        with self._explained():
            self._wav.writeframes(_pcm(block))
            self._file.flush()

    def close(self) -> None:
        # Every write was flushed, so a failure here has been reported already.
        with contextlib.suppress(OSError), self._file:
            self._wav.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RefereeError(
                f"Cannot write the recording {self._path}: {error.strerror}. Make room, or choose another folder."
            ) from error
