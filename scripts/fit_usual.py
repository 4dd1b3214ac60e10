# /// script
# dependencies = ["referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit models/ear-usual.npz: what the encoder usually holds at each place in a window, whatever is said."""

import numpy as np
from lab import corpus, fitting, rooms
from lab.windows import Windows

from referee import folders, models
from referee.ear.glancing import USUAL
from referee.ear.network import Network
from referee.ear.sizes import BASE

WINDOWS, RANK = 800, 34


def main() -> None:
    args = fitting.options(__doc__).parse_args()
    network, rng = Network(models.locate(BASE.model)), np.random.default_rng(0)
    windows = Windows(corpus.load(args.work), rooms.World(args.speech, "fit"))
    usual = sum(np.hstack(network.encode_after(windows.draw(rng)[0], None)[1]) for _ in range(WINDOWS)) / WINDOWS
    # Only the differences between places are used.
    places, sizes, patterns = np.linalg.svd(usual - usual.mean(0), full_matrices=False)
    parts = {"places": places[:, :RANK], "patterns": sizes[:RANK, None] * patterns[:RANK]}
    np.savez(folders.bundled("models") / USUAL, **{name: part.astype(np.float16) for name, part in parts.items()})


if __name__ == "__main__":
    main()
