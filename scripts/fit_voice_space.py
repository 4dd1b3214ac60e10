# /// script
# dependencies = ["praat-parselmouth", "referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit models/voice-space.npz: the axes along which people differ more than one person's moments do.

It also holds how a voice moves along them when it is raised.
"""

from collections import defaultdict

import numpy as np
from lab import corpus, fitting, rooms
from lab.corpus import RATE, Clip
from lab.effort import raised
from scipy.linalg import eigh

from referee import folders, models
from referee.ear.network import Network
from referee.speakers.network import PRINT, embed

AXES, MOMENTS, SITTINGS = 72, 10, 700
RAISED_MOMENTS, EFFORT = 6, (3, 20)  # decibels
RIDGE = 50  # sittings' worth of doubt that a voice moves at all
RAISED_SHARE = 0.5  # how much a raised voice's straying from the calm one counts in a person's own spread
UNSEEN = 2.0  # extra spread in every direction: new voices wander in ways that the networks' own speakers do not


def sitting(clips: list[Clip], world: rooms.World, network: Network, rng: rooms.Rng) -> np.ndarray:
    """Moments of one speaker in one seat: calm ones, and then raised ones."""
    seat, speed = rooms.Seat(world.room(rng), rng.uniform(-8, 7), rng), rng.uniform(0.9, 1.12)
    noise, found = world.noise(8 * RATE, rng) * rooms.gain(-rng.uniform(12, 32)), []
    for effort in [*np.zeros(MOMENTS), *rng.uniform(*EFFORT, RAISED_MOMENTS)]:
        clip = clips[rng.integers(len(clips))]
        first = rng.integers(max(1, len(clip.words) - 2))
        speech = raised(rooms.cut(clip, first, first + 3, speed)[0][:RATE], effort, rng)
        heard = seat.heard(speech, rng)[: int(0.6 * RATE)]
        found.append(embed(heard + np.roll(noise, rng.integers(len(noise)))[: len(heard)], network.voice_frames)[0])
    return np.array(found)


def raising(voices: np.ndarray) -> np.ndarray:
    """How a voice moves when it is raised, as a linear map of the calm voice followed by a 1."""
    # The calm moments are halved: with one mean on both sides, the map would learn to undo its noise.
    known, calm, loud = (part.mean(1) for part in np.split(voices, [MOMENTS // 2, MOMENTS], 1))
    known = np.pad(known, ((0, 0), (0, 1)), constant_values=1)
    return np.linalg.solve(known.T @ known + RIDGE * np.eye(AXES + 1), known.T @ (loud - calm))


def spaces(prints: np.ndarray) -> dict[str, np.ndarray]:
    space = {}
    for size in (prints.shape[2] - PRINT, prints.shape[2]):  # without Whisper's layers, and with them
        means = prints[:, :MOMENTS, :size].mean(1)
        calm, loud = (part.reshape(-1, size) for part in np.split(prints[..., :size] - means[:, None], [MOMENTS], 1))
        within = np.cov(calm.T) * MOMENTS / (MOMENTS - 1)
        straying = loud.T @ loud / len(loud) - within * (1 + 1 / MOMENTS)
        within += np.eye(size) * np.trace(within) / size * UNSEEN
        variety, axes = eigh(np.cov(means.T) - within / MOMENTS, within + RAISED_SHARE * straying)
        found = {"centre": means.mean(0), "axes": axes[:, -AXES:], "variety": np.maximum(variety[-AXES:], 0.02)}
        found["raising"] = raising((prints[..., :size] - found["centre"]) @ found["axes"])
        space |= {f"{name}{size}": value.astype(np.float32) for name, value in found.items()}
    return space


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
    np.savez(folders.bundled("models") / "voice-space.npz", **spaces(prints))


if __name__ == "__main__":
    main()
