"""Replacing a file so that a kill or a full disk never leaves half of one."""

import os
from pathlib import Path


def replace_whole(path: Path, data: bytes, *, sync: bool = True) -> None:
    """Raises OSError and leaves the file as it was. Without `sync` it is quick, and a power cut may lose it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
