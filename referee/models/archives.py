"""Unpacking a zip that somebody else made."""

import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from referee.errors import RefereeError

MOST_BYTES = 8 * 10**9  # the largest Vosk models unpack to about half of this
MOST_FILES = 2_000


def unpack(archive: Path, into: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            _check(archive, zipped.infolist(), room=shutil.disk_usage(into).free)
            zipped.extractall(into)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, FileExistsError, NotADirectoryError) as error:
        raise RefereeError(f"{archive} is not a zip, or it is cut off or damaged. Download it again.") from error
    except RuntimeError as error:
        raise RefereeError(
            f"{archive} has a password or an unusual packing. Unpack it yourself, and give --model the folder."
        ) from error


def _check(archive: Path, entries: list[zipfile.ZipInfo], room: int) -> None:
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # knows both kinds of slash, and drives
        if path.anchor or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16):
            raise RefereeError(
                f"{archive} holds {entry.filename!r}, which points outside the archive, so nothing was unpacked. "
                "Get the model from its makers."
            )
    size = sum(entry.file_size for entry in entries)
    if size > MOST_BYTES or len(entries) > MOST_FILES:
        raise RefereeError(
            f"{archive} unpacks to more than {MOST_BYTES // 10**9} GB or {MOST_FILES} files, so it is no model. "
            "Get the model from its makers."
        )
    if size > room:
        raise RefereeError(f"{archive} needs {size / 1e6:.0f} MB to unpack, and the disk has less. Make room.")
