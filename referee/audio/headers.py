"""What a sound file says of its own length. libsndfile reads most cut-off files without complaint."""

import os
import re
from pathlib import Path
from typing import BinaryIO

_OVERSTATED = re.compile(r"^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", re.MULTILINE)
_UNKNOWN_SIZE = 0x7F00_0000  # a program that writes to a pipe puts this or more in the header
_OGG_HEADER, _LARGEST_OGG_PAGE = 27, 65_307  # bytes
_MP3_RATE_RATIO = 40  # of its highest bit rate to its lowest


def wav_is_cut_off(log: str) -> bool:
    """From libsndfile's log of opening a WAV, RF64 or AIFF file."""
    sizes = _OVERSTATED.search(log)
    return (
        bool(sizes and int(sizes[2]) + 1 < int(sizes[1]) < _UNKNOWN_SIZE) or "does not match value from 'ds64'" in log
    )


def ogg_is_cut_off(path: Path) -> bool:
    """Whether it ends within a page. Its end-of-stream mark is no guide, since some recorders leave that out."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _LARGEST_OGG_PAGE))
        tail = file.read()
    page = tail[tail.rfind(b"OggS\0") :]
    segments = page[_OGG_HEADER - 1] if len(page) >= _OGG_HEADER else 0
    return len(page) < _OGG_HEADER + segments + sum(page[_OGG_HEADER : _OGG_HEADER + segments])


def mp3_states_length(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(10)
        tag_size = sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:])))
        file.seek(10 + tag_size if head.startswith(b"ID3") else 0)
        return re.search(b"Xing|Info", file.read(64)) is not None


class Endless:
    """An MP3 that does not state its length, made to look huge: libsndfile guesses a length and stops reading there."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = os.fstat(file.fileno()).st_size
        self.tell = file.tell

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            return self._file.seek(_MP3_RATE_RATIO * self._size + offset)
        return self._file.seek(offset, whence)

    def read(self, count: int) -> bytes:
        """The decoder looks for a tag at the pretended end."""
        return bytes(count) if self._file.tell() > self._size else self._file.read(count)
