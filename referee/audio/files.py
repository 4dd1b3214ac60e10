"""Reading recordings of any common kind as a stream, and writing WAV."""

import contextlib
import io
import re
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

import numpy as np
import soundfile

from referee.audio.resampling import RATE, Resampler, Samples, to_mono
from referee.errors import RefereeError

_READ = 16_384  # frames
_RATES = range(1_000, 768_001)
_OVERSTATED = re.compile(r"^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", re.MULTILINE)
_UNKNOWN_SIZE = 0x7F00_0000  # a program that writes to a pipe puts this or more in the header
_UNFINISHED_OGG = re.compile(r"lacks an end-of-stream|without an end-of-stream|junk after the last page", re.IGNORECASE)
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
    with _open(path) as sound:
        resampler = Resampler(sound.samplerate)
        count = 0
        try:
            while len(frames := sound.read(_READ, dtype="float32", always_2d=True)):
                count += len(frames)
                yield resampler.feed(to_mono(frames))
        except soundfile.SoundFileError as error:
            raise _cut_off(path, count / sound.samplerate) from error
        if count < sound.frames and _states_length(path, sound.format):
            raise _cut_off(path, count / sound.samplerate)
        if not count:
            raise RefereeError(f"{path} holds no sound. Record it again.")
        yield resampler.finish()


@contextlib.contextmanager
def _open(path: Path) -> Iterator[_Stream]:
    try:
        file = path.open("rb")
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise RefereeError(f"Cannot read the recording {path}: {reason}. {_KINDS}.") from error
    with file:
        if file.seekable() and not path.stat().st_size:
            raise RefereeError(f"{path} is empty. Record or copy it again.")
        try:
            # By content and not by name: soundfile takes a ".raw" name at its word, and fails on undecodable names.
            sound = _Stream(file.fileno(), closefd=False) if not file.seekable() else _Stream(_Nameless(file))
        except soundfile.SoundFileError as error:
            raise RefereeError(
                f"{path} is not a recording that can be read, or it is cut off. {_KINDS}; convert M4A and video first."
            ) from error
        with sound:
            _check_header(path, sound)
            yield sound


class _Nameless:
    def __init__(self, file: io.BufferedReader) -> None:
        self.readinto, self.seek, self.tell = file.readinto, file.seek, file.tell


def _check_header(path: Path, sound: _Stream) -> None:
    """libsndfile reads a short WAV, AIFF or Ogg file without complaint, and notes the fault only in its log."""
    if sound.samplerate not in _RATES:
        raise RefereeError(f"{path} claims {sound.samplerate} samples a second, so it is damaged. Copy it again.")
    sizes = _OVERSTATED.search(sound.extra_info)
    if (sizes and int(sizes[2]) + 1 < int(sizes[1]) < _UNKNOWN_SIZE) or _UNFINISHED_OGG.search(sound.extra_info):
        raise _cut_off(path, None)


def _states_length(path: Path, kind: str) -> bool:
    """An MP3 without a Xing or Info frame has only an estimated length, and a pipe has none."""
    if not path.is_file():
        return False
    if kind != "MP3":
        return True
    with path.open("rb") as file:
        head = file.read(10)
        tag_size = sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:])))
        file.seek(10 + tag_size if head.startswith(b"ID3") else 0)
        return re.search(b"Xing|Info", file.read(64)) is not None


def _cut_off(path: Path, seconds: float | None) -> RefereeError:
    place = "" if seconds is None else f" after {seconds:.1f} s"
    return RefereeError(f"{path} is cut off or damaged{place}. Copy it again, or save it anew from a sound editor.")


def _start_wav(file: IO[bytes], rate: int) -> wave.Wave_write:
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
