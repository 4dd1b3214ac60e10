"""Whether a folder holds a model, and whether its files are what they should be."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from referee.errors import RefereeError
from referee.models.manifest import Model

_SUMS = "SHA256SUMS"
_GLIMPSES, _GLIMPSE_BYTES = 64, 4096
_VOSK_LAYOUTS = (
    ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst"),
    ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLG.fst"),
    ("final.mdl", "mfcc.conf", "HCLr.fst", "Gr.fst"),
    ("final.mdl", "mfcc.conf", "HCLG.fst"),
)


def lacking(model: Model, folder: Path) -> list[str]:
    """The files that the folder needs to be this engine's model, by the layout that it comes nearest to."""
    layouts = _VOSK_LAYOUTS if model.engine == "vosk" else (tuple(model.sha256),)
    gaps = {layout: [name for name in layout if not (folder / name).is_file()] for layout in layouts}
    return gaps[min(layouts, key=lambda layout: len(gaps[layout]) / len(layout))]


def model_root(model: Model, folder: Path) -> Path:
    """The folder itself, or the one model just inside it, as unzipping leaves one."""
    inside = sorted(child for child in folder.iterdir() if os.access(child, os.X_OK) and child.is_dir())
    whole = [child for child in inside if not lacking(model, child)]
    if len(whole) > 1 and lacking(model, folder):
        raise RefereeError(f"{folder} holds several models. Give --model one of them, such as {whole[0]}.")
    return min([folder, *inside], key=lambda place: len(lacking(model, place)))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remembered_sha256(model: Model, path: Path, *, afresh: bool = False) -> str:
    """A file is read whole only when its size, its times or a sample of its bytes have changed since it last was."""
    note = model.home / "checked" / hashlib.sha256(os.fsencode(path.absolute())).hexdigest()[:24]
    stamp = _stamp(path)
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        known = json.loads(note.read_bytes())
        if not afresh and known["stamp"] == stamp:
            return str(known["sha256"])
    digest = sha256(path)
    with contextlib.suppress(OSError):  # a lost or torn note only costs the next start a moment
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps({"stamp": stamp, "sha256": digest}))
    return digest


def _stamp(path: Path) -> str:
    status = path.stat()
    glimpses = hashlib.sha256()
    with path.open("rb") as file:
        for place in range(0, status.st_size, max(_GLIMPSE_BYTES, status.st_size // _GLIMPSES)):
            file.seek(place)
            glimpses.update(file.read(_GLIMPSE_BYTES))
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {glimpses.hexdigest()}"


def seal(folder: Path) -> None:
    """Note the checksum of each unpacked file, as `sha256sum` would, since the manifest has only the zip's."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path != folder / _SUMS)
    lines = [f"{sha256(path)}  {path.relative_to(folder).as_posix()}\n" for path in paths]
    (folder / _SUMS).write_text("".join(lines), encoding="utf-8")


def _sealed(folder: Path) -> Mapping[str, str]:
    try:
        lines = (folder / _SUMS).read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return {}
    return {line[66:]: line[:64] for line in lines}


def damaged(model: Model, folder: Path, *, afresh: bool = False) -> list[str]:
    """The files that are missing or wrong, in any Whisper folder or in a Vosk folder that we unpacked."""
    expected = _sealed(folder) if model.engine == "vosk" else model.sha256
    wrong = [
        name
        for name, digest in expected.items()
        if not (folder / name).is_file() or remembered_sha256(model, folder / name, afresh=afresh) != digest
    ]
    return wrong if expected else [_SUMS]
