# /// script
# dependencies = ["referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit models/voice-space.npz: the axes along which people differ more than one person's moments do."""

from collections import defaultdict

import numpy as np
from lab import corpus, fitting, rooms
from lab.corpus import RATE, Clip
from scipy.linalg import eigh

from referee import folders, models
from referee.ear.network import Network
from referee.speakers.network import PRINT, embed

AXES, MOMENTS, SITTINGS = 72, 10, 700
UNSEEN = 2.0  # extra spread in every direction: new voices wander in ways that the networks' own speakers do not


def sitting(clips: list[Clip], world: rooms.World, network: Network, rng: rooms.Rng) -> np.ndarray:
    """Moments of one speaker in one seat."""
    seat, speed = rooms.Seat(world.room(rng), rng.uniform(-8, 7), rng), rng.uniform(0.9, 1.12)
    noise, found = world.noise(8 * RATE, rng) * rooms.gain(-rng.uniform(12, 32)), []
    for _ in range(MOMENTS):
        clip = clips[rng.integers(len(clips))]
        first = rng.integers(max(1, len(clip.words) - 2))
        heard = seat.heard(rooms.cut(clip, first, first + 3, speed)[0], rng)[: int(0.6 * RATE)]
        found.append(embed(heard + np.roll(noise, rng.integers(len(noise)))[: len(heard)], network.voice_frames)[0])
    return np.array(found)


def main() -> None:
    parser = fitting.options(__doc__)
    args = parser.parse_args()
    network, world = Network(models.locate("whisper-base")), rooms.World(args.speech, "fit")
    said, rng = defaultdict(list), np.random.default_rng(0)
    for clip in corpus.load(args.work):
        if not clip.held_out and clip.source not in ("piper", "speech-commands"):
            said[clip.speaker].append(clip)
    speakers = list(said.values())
    odds = np.array([(1 if len(own) < 3 else 8) if own[0].source[0] != "s" else 1 for own in speakers], float)
    drawn = rng.choice(len(speakers), SITTINGS, p=odds / odds.sum())
    prints = np.array([sitting(speakers[index], world, network, rng) for index in drawn])
    np.save(args.work / "voice-prints.npy", prints)
    space = {}
    for size in (prints.shape[2] - PRINT, prints.shape[2]):  # without Whisper's layers, and with them
        means = prints[..., :size].mean(1)
        within = np.cov((prints[..., :size] - means[:, None]).reshape(-1, size).T) * MOMENTS / (MOMENTS - 1)
        within += np.eye(size) * np.trace(within) / size * UNSEEN
        variety, axes = eigh(np.cov(means.T) - within / MOMENTS, within)
        found = {"centre": means.mean(0), "axes": axes[:, -AXES:], "variety": np.maximum(variety[-AXES:], 0.02)}
        space |= {f"{name}{size}": value.astype(np.float32) for name, value in found.items()}
    np.savez(folders.bundled("models") / "voice-space.npz", **space)


if __name__ == "__main__":
    main()
