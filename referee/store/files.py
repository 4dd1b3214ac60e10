"""What the stored files share: a version, and writing that never leaves half a file."""

import json
from pathlib import Path
from typing import Any

from referee.disk import replace_whole
from referee.errors import RefereeError
from referee.store.codec import decode

VERSION = 1


class TooNew(RefereeError):
    """The file is from a later referee, so we neither read nor change it."""


def without_version(path: Path, values: dict[str, Any]) -> dict[str, Any]:
    version = decode(int, values.get("version", VERSION), "version")
    if version > VERSION:
        raise TooNew(f"{path} is version {version}, and this referee reads up to {VERSION}. Update referee to use it.")
    return {name: value for name, value in values.items() if name != "version"}


def write_whole(path: Path, values: dict[str, Any]) -> None:
    """Replace the file, or raise OSError and leave it as it was."""
    text = json.dumps({"version": VERSION, **values}, indent=2, ensure_ascii=False) + "\n"
    replace_whole(path, text.encode(errors="backslashreplace"))
