# /// script
# dependencies = [
#     "kokoro==0.9.4", "praat-parselmouth", "referee", "scipy", "soxr", "torch", "transformers>=4.40",
# ]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Make the speech for the ear's long fit: invented readers, and the corpus said again in other voices and paces."""

from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from lab import corpus, fitting, invented, rooms
from lab.corpus import RATE, Clip
from lab.effort import raised
from lab.pace import paced
from lab.windows import PACED

from referee.words import vocabulary

COPIES = {"speechocean": 5, "piper": 4, "": 24}  # of each clip, by the start of its source
RAISED, LOUDEST = 0.3, 16  # the share of copies in a raised voice, and the most decibels of effort
WORDS = 30000
PARTS = 12


def varied(clips: list[Clip], rng: rooms.Rng) -> Iterator[Clip]:
    for clip in clips:
        for _ in range(next(count for source, count in COPIES.items() if clip.source.startswith(source))):
            samples, words = rooms.cut(clip, 0, len(clip.words), rng.triangular(0.82, 1, 1.28))
            if rng.random() < RAISED:
                samples = raised(samples, rng.uniform(0, LOUDEST), rng)
            if rng.random() < PACED:
                samples, words = paced(samples, words, np.exp(rng.uniform(-0.25, 0.55 if len(words) == 1 else 0.3)))
            yield Clip(clip.speaker, clip.source, corpus.levelled(samples), words)


def save_varied(work: Path, part: int) -> None:
    clips = [clip for clip in corpus.load(work) if not clip.held_out][part::PARTS]
    corpus.save(varied(clips, np.random.default_rng(part)), work / "crowd" / f"varied-{part}")


def lasting(clips: Iterator[Clip], seconds: float) -> Iterator[Clip]:
    while seconds > 0:
        yield (clip := next(clips))
        seconds -= len(clip.samples) / RATE


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("--voices", type=Path, help="Kokoro's voices folder: invent readers, in place of the copies")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--hours", type=float, default=20, help="of invented speech")
    parser.add_argument("--seed", type=int, default=0, help="each seed adds more of it")
    parser.add_argument("--batch", type=int, default=32, help="lines spoken at once")
    args = parser.parse_args()
    (args.work / "crowd").mkdir(parents=True, exist_ok=True)
    if not args.voices:
        with get_context("spawn").Pool() as pool:
            pool.map(partial(save_varied, args.work), range(PARTS))
        return
    voices, texts = invented.styles(args.voices), invented.glosses(args.wordnet)
    if not voices:
        parser.error(f"{args.voices} holds no .bin files: give the voices folder of the npm package kokoro-js")
    if not texts:
        parser.error(f"{args.wordnet} holds no data files: install Debian's wordnet-base, or give --wordnet")
    torch.manual_seed(args.seed)
    readers = invented.Readers(voices, texts, list(vocabulary(WORDS)), np.random.default_rng(args.seed))
    corpus.save(lasting(readers.clips(args.batch), args.hours * 3600), args.work / "crowd" / f"invented-{args.seed}")


if __name__ == "__main__":
    main()
