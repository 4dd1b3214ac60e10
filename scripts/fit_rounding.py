# /// script
# dependencies = ["referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Note what each layer of an ear is usually given, by which its weights are rounded."""

import numpy as np
from lab import corpus, fitting, rooms
from lab.unrounded import Unrounded
from lab.windows import Windows

from referee import folders, models
from referee.ear.reading import Reader
from referee.ear.sizes import BASE, SIZES
from referee.words import vocabulary

WINDOWS, LONE = 300, 0.3
UNSAID = 3  # words tried against each window


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("model", choices=SIZES, nargs="?", default=BASE.model)
    args = parser.parse_args()
    size, rng = SIZES[args.model], np.random.default_rng(0)
    network = Unrounded(download := models.locate(size.model), size)
    reader, words = Reader(network, download), vocabulary(30000)
    windows = Windows(corpus.load(args.work), rooms.World(args.speech, "fit"))
    for _ in range(WINDOWS):
        samples, _ = windows.lone_word(rng) if rng.random() < LONE else windows.draw(rng)
        reader.read(network.encode(samples)[1], [words[index] for index in rng.integers(len(words), size=UNSAID)])
    inputs = {name: figures.astype(np.float16) for name, figures in network.inputs().items()}
    np.savez_compressed(folders.bundled("models") / size.inputs, **inputs)


if __name__ == "__main__":
    main()
