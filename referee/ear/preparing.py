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
from referee.errors import RefereeError

GRAPHS = ("encoder", "voice", "memory", "decoder")


def prepared(download: Path) -> Path:
    """The folder of graphs. Its name follows our weights and code, so an upgrade prepares again."""
    sources = (folders.bundled("models") / "ear.npz", Path(__file__), Path(__file__).with_name("graphs.py"))
    recipe = b"".join(source.read_bytes() for source in sources)
    folder = models.prepared_folder("whisper-base") / hashlib.sha256(recipe).hexdigest()[:12]
    if not folder.is_dir():
        print("Preparing the ear. This happens once.", file=sys.stderr)
        # In a process of its own, which hands back the gigabyte that it takes.
        done = subprocess.run([sys.executable, "-m", __name__, download, folder], capture_output=True, text=True)
        if not folder.is_dir():
            reason = (done.stderr.strip().splitlines() or ["it ran out of memory"])[-1]
            raise RefereeError(
                f"Could not prepare the ear in {folder.parent}: {reason}. It needs 150 MB of disk and 1 GB of memory. "
                "Make room and try again, or use --engine vosk."
            )
    return folder


def _prepare(download: Path, folder: Path) -> None:
    from safetensors.numpy import load_file

    from referee.ear import graphs

    weights = {name.removeprefix("model."): value for name, value in load_file(download / "model.safetensors").items()}
    with np.load(folders.bundled("models") / "ear.npz") as ours:
        weights |= {name: value if name == "tokens" else value.astype(np.float32) for name, value in ours.items()}
    for name in [name.removesuffix(".up") for name in weights if name.endswith(".up")]:
        # In double precision, so that every machine rounds to the same whole numbers.
        change = weights[f"{name}.up"].astype(np.float64) @ weights[f"{name}.down"]
        weights[f"{name}.weight"] = (weights[f"{name}.weight"] + change).astype(np.float32)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch) / folder.name
        draft.mkdir()
        for name in GRAPHS:
            replace_whole(draft / f"{name}.onnx", getattr(graphs, name)(weights))
        for name, table in {
            "embeddings": weights["decoder.embed_tokens.weight"].astype(np.float16),
            "places": weights["decoder.embed_positions.weight"],
            "prompt": weights["prompt"],
            "tokens": weights["tokens"],
        }.items():
            np.save(saved := io.BytesIO(), table)
            replace_whole(draft / f"{name}.npy", saved.getvalue())
        draft.rename(folder)
    for older in folder.parent.glob("[0-9a-f]" * len(folder.name)):
        if older != folder:
            shutil.rmtree(older, ignore_errors=True)


if __name__ == "__main__":
    _prepare(Path(sys.argv[1]), Path(sys.argv[2]))
