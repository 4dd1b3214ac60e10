"""Turning the downloaded Whisper and our own changes to it into graphs, once."""

import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from referee import folders, models
from referee.disk import replace_whole
from referee.ear.sizes import EVERY_SIZE, Size
from referee.errors import RefereeError

_RECIPE = ("preparing", "merging", "graphs", "layers", "rounding", "sizes", "spelling")
_DIGITS = 12


def prepared(download: Path, size: Size) -> Path:
    """The folder of graphs. Its name follows our weights and code, so an upgrade prepares again."""
    code = (Path(__file__).with_name(f"{name}.py") for name in _RECIPE)
    sources = (*(folders.bundled("models") / name for name in (size.changes, size.inputs) if name), *code)
    recipe = b"".join(source.read_bytes() for source in sources)
    prefix = "" if size.name == size.model else f"{size.name}-"
    folder = models.prepared_folder(size.model) / (prefix + hashlib.sha256(recipe).hexdigest()[:_DIGITS])
    if not folder.is_dir():
        print(f"Preparing {size.title}. This happens once.", file=sys.stderr)
        # In a process of its own, which hands back the memory that it takes.
        command = [sys.executable, "-m", __name__, str(download), str(folder), size.name]
        done = subprocess.run(command, capture_output=True, text=True)
        if not folder.is_dir():
            reason = (done.stderr.strip().splitlines() or ["it ran out of memory"])[-1]
            raise RefereeError(
                f"Could not prepare the ear in {folder.parent}: {reason}. It needs {size.megabytes} MB of disk and "
                f"1 GB of memory. Make room and try again, or {size.without}."
            )
    return folder


def _prepare(download: Path, folder: Path, size: Size) -> None:
    from referee.ear import graphs
    from referee.ear.layers import Graph
    from referee.ear.merging import Merged

    sources = download / "model.safetensors", folders.bundled("models"), size
    weights, plain = Merged(*sources), Merged(*sources, changed=False)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch) / folder.name
        draft.mkdir()
        for name in size.graphs:
            graph = Graph(plain if name == "voice" else weights, size)
            replace_whole(draft / f"{name}.onnx", getattr(graphs, name)(graph))
        for name, table in weights.tables().items():
            if not (name == "embeddings" and size.lender):
                np.save(saved := io.BytesIO(), table)
                replace_whole(draft / f"{name}.npy", saved.getvalue())
        draft.rename(folder)
    for older in folder.parent.glob(folder.name[:-_DIGITS] + "[0-9a-f]" * _DIGITS):
        if older != folder:
            shutil.rmtree(older, ignore_errors=True)


if __name__ == "__main__":
    _prepare(Path(sys.argv[1]), Path(sys.argv[2]), EVERY_SIZE[sys.argv[3]])
