# /// script
# dependencies = ["referee", "scipy", "soxr", "torch"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit an ear: teach Whisper's encoder two-second windows of a noisy room, and to name their phones.

The encoder learns to serve the decoder and the phone head at once. Of the decoder only its attention to the audio may
change, so it keeps its vocabulary.
"""

import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import torch
from lab import corpus, fitting, rooms
from lab.batches import Batches, masked
from lab.corpus import Clip
from lab.device import DEVICE
from lab.ear_net import EarNet
from lab.lessons import Lesson, Spell, lesson
from lab.plans import Plans
from lab.whisper import Whisper, train
from lab.windows import Windows
from torch import Tensor

from referee import folders, models
from referee.audio.mel import log_mel
from referee.ear.merging import our_weights
from referee.ear.sizes import BASE, SIZES, SMALL
from referee.ear.spelling import END, Speller
from referee.words import vocabulary

BATCH, LONG_BATCH = 16, 512
STEPS, LONG_STEPS = {BASE: 3300, SMALL: 1100}, 10000
RANKS, LONG_RANKS = {BASE: (16, 24, 8), SMALL: (0, 16, 0)}, (96, 96, 32)
FURTHER_RATE = 0.7  # of a first fit's
TAKEN_BACK = 0.4  # of a further fit, which learns its speakers too well: new ones are heard best in between
LONE = 2  # windows in a batch that hold one word and nothing else
ROWDY = 2  # words that are talked over are the hardest, so they get more practice
WORDS = 20000  # the commonest, whose tokens the decoder writes with
MASKS = (10, 6)  # in a long fit: the most bands, and columns, that one mask hides

Draw = Callable[[rooms.Rng], tuple[Tensor, Lesson]]


def one_by_one(clips: list[Clip], world: rooms.World, spell: Spell) -> Draw:
    windows = Windows(clips, world, ROWDY)
    kinds = [windows.lone_word] * LONE + [windows.draw] * (BATCH - LONE)

    def draw(rng: rooms.Rng) -> tuple[Tensor, Lesson]:
        sounds, said = zip(*(kind(rng) for kind in kinds), strict=True)
        return torch.from_numpy(np.stack([log_mel(sound) for sound in sounds])), lesson(said, spell)

    return draw


def in_bulk(clips: list[Clip], world: rooms.World, spell: Spell) -> Draw:
    numbers = np.random.default_rng().integers(2**62, size=10**6).tolist()  # unseeded: a resumed run needs new ones
    loader = torch.utils.data.DataLoader(
        Plans(clips, spell, LONG_BATCH, ROWDY),
        batch_size=None,
        sampler=numbers,
        num_workers=max(1, os.cpu_count() - 4),
        pin_memory=DEVICE != "cpu",
        multiprocessing_context="fork",
    )
    plans, batches = iter(loader), Batches(clips, world, DEVICE)

    def draw(_: rooms.Rng) -> tuple[Tensor, Lesson]:
        plan = next(plans)
        return masked(batches.mel(plan.cuts, LONG_BATCH), *MASKS), plan.lesson

    return draw


def highest_rank(file: Path) -> int:
    return max(len(part) for name, part in our_weights(file).items() if name.endswith(".down"))


def fit(net: EarNet, draw: Draw, rate: float, steps: int, checkpoint: Path) -> None:
    groups = [
        {"params": net.low.parameters(), "lr": rate},
        {"params": [net.prompt], "lr": rate},
        {"params": [p for part in (net.narrow, net.convs, net.out) for p in part.parameters()], "lr": 1.5 * rate},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    train(net, lambda rng: net.losses(*draw(rng)), optimiser, steps, checkpoint)


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("model", choices=SIZES, nargs="?", default=BASE.model)
    parser.add_argument("--steps", type=int)
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--further", action="store_true", help="go on from the ear in models/")
    kinds.add_argument("--long", action="store_true", help="go on from it with the crowd's speech, which needs a GPU")
    args = parser.parse_args()
    size, kind = SIZES[args.model], "-further" * args.further + "-long" * args.long
    torch.manual_seed(0)
    folder, file = models.locate(size.model), folders.bundled("models") / size.changes
    spell = cache(Speller(folder).tokens)
    clips = [clip for clip in corpus.load(args.work, "crowd" if args.long else "corpus") if not clip.held_out]
    if not clips:
        parser.error(f"{args.work} holds no speech: run {'fit_crowd' if args.long else 'fit_corpus'}.py first")
    usual = sorted({END}.union(*map(spell, vocabulary(WORDS))))
    tokens = sorted(set(usual).union(*map(spell, {word[0] for clip in clips for word in clip.words})))
    start, ranks = args.work / f"{size.model}{'-long' * args.long}-start.npz", RANKS[size]
    if kind:
        if not start.exists():  # kept, so that a finished run can be run again
            shutil.copyfile(file, start)
        ranks = LONG_RANKS if args.long or highest_rank(start) > max(ranks) else ranks
    net = EarNet(Whisper(folder, size, DEVICE), ranks, tokens)
    if kind:
        net.move_towards(start, 1)
    draw = (in_bulk if args.long else one_by_one)(clips, rooms.World(args.speech, "fit"), spell)
    steps = args.steps or (LONG_STEPS if args.long else STEPS[size])
    fit(net, draw, 1e-3 * (FURTHER_RATE if args.further else 1), steps, args.work / f"{size.model}{kind}.pt")
    if args.further:
        net.move_towards(start, TAKEN_BACK)
    net.save(file, usual)


if __name__ == "__main__":
    main()
