# /// script
# dependencies = ["praat-parselmouth", "referee", "scipy", "soxr", "torch"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit a voice network: the sound or the timbre network, for any engine, or the one on Whisper's lowest layers.

Each learns to name the speaker of a moment. All but the timbre network also learn how much echo came with it, and
whether somebody talked over it.
"""

import shutil
from collections.abc import Iterable
from functools import cache

import numpy as np
import torch
from lab import corpus, fitting, rooms
from lab.moments import SPEEDS, Moment, Moments
from lab.voice_nets import PrintNet, SoundNet, TimbreNet, WhisperNet
from lab.whisper import Whisper, train
from torch import Tensor
from torch.nn import functional as F

from referee import folders, models
from referee.ear.sizes import BASE
from referee.speakers.network import ECHO_UNIT, PRINT

STEPS = {"sound": 6000, "timbre": 11000, "whisper": 6000}
FURTHER_STEPS, FURTHER_RATE = 4000, 0.006  # the rate is a share of each weight's usual size
PLACING = 300  # batches by which a further fit finds each speaker's centre, since those are not saved
LENGTHS = (0.4, 0.5, 0.6, 0.8)
ROOMS, IN_A_ROOM = 8, 8
KEPT = 5000  # rooms of each length. Making a moment costs as much as learning from it, so each is used a few times


def losses(net: PrintNet, moments: list[Moment]) -> dict[str, Tensor]:
    sounds, *truths = zip(*moments, strict=True)
    speakers, echoes, twos = (torch.from_numpy(np.array(truth)) for truth in truths)
    out = net([sound.astype(np.float32) for sound in sounds])
    cosines = F.normalize(out[:, :PRINT]) @ F.normalize(net.centres).T
    naming = {"speaker": F.cross_entropy(22 * (cosines - 0.1 * F.one_hot(speakers, len(net.centres))), speakers)}
    if out.shape[1] == PRINT:
        return naming
    echo, log_variance, two = out[:, PRINT:].T
    # Players are only ever compared within one room, so an error that a whole room shares costs little.
    errors = (echo - echoes.float() / ECHO_UNIT).view(ROOMS, IN_A_ROOM)
    own = (errors - errors.mean(1, keepdim=True)).flatten()
    return naming | {
        "echo": 12 * F.smooth_l1_loss(own, torch.zeros_like(own)) + errors.mean(1).square().mean(),
        "spread": F.gaussian_nll_loss(own.detach(), torch.zeros_like(own), log_variance.exp()),
        "two voices": 2 * F.binary_cross_entropy_with_logits(two, twos.float()),
    }


@torch.no_grad()
def place_centres(net: PrintNet, batches: Iterable[list[Moment]]) -> None:
    sums = net.centres * 0.1
    for moments in batches:
        prints = F.normalize(net([moment.samples.astype(np.float32) for moment in moments])[:, :PRINT])
        sums.index_add_(0, torch.tensor([moment.speaker for moment in moments]), prints)
    net.centres.copy_(F.normalize(sums))


def further_rates(net: PrintNet) -> list[dict]:
    """Folded weights differ widely in size."""
    sizes = {part: max(0.01, part.detach().square().mean().sqrt().item()) for part in net.parameters()}
    sizes[net.centres] *= 8
    return [{"params": [part], "lr": FURTHER_RATE * size} for part, size in sizes.items()]


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("network", choices=STEPS)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--further", action="store_true", help="go on from the network in models/")
    args = parser.parse_args()
    torch.manual_seed(0)
    world = rooms.World(args.speech, "fit")
    moments = Moments([clip for clip in corpus.load(args.work) if not clip.held_out], world)
    count = len(moments.speakers) * len(SPEEDS)
    if args.network == "whisper":
        net = WhisperNet(count, Whisper(models.locate(BASE.model), BASE))
    else:
        net = SoundNet(count) if args.network == "sound" else TimbreNet(count)

    @cache
    def sitting(length: int, number: int) -> list[Moment]:
        room = world.room(rng := np.random.default_rng([length, number]), recorded=0.55)
        return [moments.draw(room, LENGTHS[length], rng) for _ in range(IN_A_ROOM)]

    def batch(rng: rooms.Rng) -> list[Moment]:
        length = int(rng.integers(len(LENGTHS)))
        return [one for number in rng.integers(KEPT, size=ROOMS) for one in sitting(length, int(number))]

    file, parts, steps = folders.bundled("models") / f"voice-{args.network}.npz", net.parameters(), STEPS[args.network]
    if args.further:
        start = args.work / f"{file.stem}-start.npz"  # kept, so that a finished run can be run again
        if not start.exists():
            shutil.copyfile(file, start)
        net.restore(start)
        place_centres(net, (batch(np.random.default_rng(number)) for number in range(PLACING)))
        parts, steps = further_rates(net), FURTHER_STEPS
    optimiser = torch.optim.AdamW(parts, 3e-3, (0.9, 0.98), weight_decay=0.1, fused=True)
    checkpoint = args.work / f"{file.stem}{'-further' * args.further}.pt"
    train(net, lambda rng: losses(net, batch(rng)), optimiser, args.steps or steps, checkpoint)
    np.savez_compressed(file, **net.weights())


if __name__ == "__main__":
    main()
