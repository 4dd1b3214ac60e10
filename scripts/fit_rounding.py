# /// script
# dependencies = ["referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Note what each layer of an ear is usually given, by which its weights are rounded."""

from pathlib import Path

import numpy as np
from lab import corpus, fitting, rooms
from lab.stretches import Stretches
from lab.unrounded import Unrounded
from lab.windows import Windows
from scipy.special import log_softmax

from referee import folders, models
from referee.audio import Samples
from referee.ear.decoding import follow
from referee.ear.long_look import LongLook
from referee.ear.network import Matrix, Network
from referee.ear.reading import Reader
from referee.ear.sizes import BASE, EVERY_SIZE, LONG
from referee.words import vocabulary

WINDOWS, STRETCHES, LONE = 300, 80, 0.3
UNSAID = 3  # words tried against each window


def draw(windows: Windows, rng: rooms.Rng) -> Samples:
    return (windows.lone_word(rng) if rng.random() < LONE else windows.draw(rng))[0]


def divergence(exact: Matrix, rounded: Matrix) -> float:
    """Kullback and Leibler's, in nats, summed over the rows of scores."""
    exact, rounded = log_softmax(exact, 1), log_softmax(rounded, 1)
    return float((np.exp(exact) * (exact - rounded)).sum())


def print_divergence(exact: Network, rounded: Network, download: Path, windows: list[Samples]) -> None:
    reader, found = Reader(exact, download), []
    for samples in windows:
        (phones, memory), (rounded_phones, rounded_memory) = exact.encode(samples), rounded.encode(samples)
        transcript = reader.read(memory, ["a"])[0].transcript
        words = follow(exact, transcript, exact.remember(memory)).scores
        rounded_words = follow(rounded, transcript, rounded.remember(rounded_memory)).scores
        found.append((divergence(phones, rounded_phones), divergence(words, rounded_words)))
    print("Nats a window: {:.2f} for phones, {:.2f} for words".format(*np.mean(found, 0)))


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("model", choices=EVERY_SIZE, nargs="?", default=BASE.model)
    parser.add_argument("--measure", action="store_true", help="only compare the rounded ear with the exact one")
    args = parser.parse_args()
    size, rng = EVERY_SIZE[args.model], np.random.default_rng(0)
    network = Unrounded(download := models.locate(size.model), size)
    clips = [clip for clip in corpus.load(args.work) if clip.held_out or not args.measure]
    windows = Windows(clips, rooms.World(args.speech, "fit"))
    if args.measure and size == LONG:
        parser.error("--measure compares phones, and the long look has none")
    if args.measure:
        return print_divergence(
            network, Network(download, size), download, [draw(windows, rng) for _ in range(WINDOWS)]
        )
    words = vocabulary(30000)

    def unsaid() -> list[str]:
        return [words[index] for index in rng.integers(len(words), size=UNSAID)]

    if size == LONG:
        look, stretches = LongLook(network, download), Stretches(clips, windows.world)
        for _ in range(STRETCHES):
            look.read(stretches.draw(rng)[0], dict.fromkeys(unsaid(), 2))
    else:
        reader = Reader(network, download)
        for _ in range(WINDOWS):
            reader.read(network.encode(draw(windows, rng))[1], unsaid())
    inputs = {name: figures.astype(np.float16) for name, figures in network.inputs().items()}
    np.savez_compressed(folders.bundled("models") / size.inputs, **inputs)


if __name__ == "__main__":
    main()
