# /// script
# dependencies = ["huggingface-hub", "misaki==0.9.4", "referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Add invented readers to the speech that the ear is fitted on. A run that was stopped goes on where it was."""

from pathlib import Path

import numpy as np
from lab import corpus, fitting, invented

from referee.words import vocabulary

WORDS = 16000
LINES = 20  # in each part


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("voices", type=Path, help="the voices folder of the npm package kokoro-js")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--parts", type=int, nargs=2, default=(0, 24), metavar=("FIRST", "END"))
    args = parser.parse_args()
    voices, texts = invented.styles(args.voices), invented.examples(args.wordnet)
    if not voices:
        parser.error(f"{args.voices} holds no .bin files: give the voices folder of the npm package kokoro-js")
    if not texts:
        parser.error(f"{args.wordnet} holds no data files: install Debian's wordnet-base, or give --wordnet")
    (args.work / "readers").mkdir(parents=True, exist_ok=True)
    readers = invented.Readers(voices, texts, list(vocabulary(WORDS)))
    for part in range(*args.parts):
        stem, rng = args.work / "readers" / f"{part:03}", np.random.default_rng(part)
        if not stem.with_suffix(".json").exists():
            corpus.save((readers.clip(rng) for _ in range(LINES)), stem)


if __name__ == "__main__":
    main()
