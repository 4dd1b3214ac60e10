# /// script
# dependencies = ["referee", "scipy", "soxr", "torch"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit a blend, on speakers that the ears have never heard: the chance that a spotted phrase was said.

The first blends Whisper base's evidence. The second, for the phrases that the first leaves open, adds Whisper small's.
The long one adds, for those phrases, what unchanged Whisper base makes of a longer stretch.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from lab import corpus, fitting, rooms
from lab.stretches import Stretches
from lab.windows import Windows
from torch import nn

from referee import Card, check_guess, folders, models
from referee.audio import RATE
from referee.ear import confidence, long_look
from referee.ear.network import Network
from referee.ear.reading import Reader
from referee.ear.second import SecondOpinion
from referee.ear.sizes import BASE, SMALL, WINDOW
from referee.ear.spotting import Spotter
from referee.ear.whisper import RECENT, recent_spots
from referee.words import commonness, pronounce, vocabulary

POOL, POOLS, READ = 1500, 8, 6
WINDOWS = {"first": 6000, "second": 5000, "long": 3000}
SEEDS = {"first": (0, 1), "second": (2, 3), "long": (11, 12)}
COMMONEST = 5.8
OPEN = (0.003, 0.995)  # first chances: wider than those at which the engine asks again
LONE = {"first": 0.3, "second": 0.5}  # the share of windows that hold one word alone; Relay has more of them
# What a table is like: the share of the telling words said that are on the card, and how many forms are listened for.
ON_THE_CARD, LISTENED_FOR = 0.15, 60
HALF_SAID, SAID = 0.6, 0.75  # shares of a word: a call on its first half is a gamble, even when it comes off
INSIDE_ANOTHER = 6  # a card word that is the start or end of a spoken one is rare, and must not count


def sound(word: str) -> str:
    return " ".join(pronounce(word)[0]) + " "


def unsaid_words(clips: list[corpus.Clip], rng: rooms.Rng) -> list[str]:
    """As rare as the words that are said, and some rarer still, or the blend would learn to trust a rare word."""
    said = Counter(word[0] for clip in clips if not clip.source.startswith("speech") for word in clip.words)
    words = [word for word in said if commonness(word) < COMMONEST]
    odds = np.array([said[word] for word in words])
    rare = [word for word in vocabulary(45000)[10000:] if word.isalpha() and len(word) > 3]
    drawn = [*rng.choice(words, POOL * 3 // 4, False, odds / odds.sum()), *rng.choice(rare, POOL // 4, False)]
    return [str(word) for word in drawn]


def examples(speech: Path, work: Path, count: int, blend: str, seed: int) -> np.ndarray:
    """Rows of: whether it was said, how much the row weighs, and the evidence."""
    download, rng = models.locate(BASE.model), np.random.default_rng(seed)
    reader = Reader(network := Network(download), download)
    second = SecondOpinion(models.locate(SMALL.model)) if blend == "second" else None
    clips = corpus.load(work)
    held_out, world = [clip for clip in clips if clip.held_out], rooms.World(speech, "fit")
    windows = Stretches(held_out, world) if blend == "long" else Windows(held_out, world)
    pools = [Spotter(unsaid_words(clips, rng)) for _ in range(POOLS)]
    found = []
    for number in range(count):
        lone = blend in LONE and rng.random() < LONE[blend]
        samples, said = windows.lone_word(rng, unsaid=0.65) if lone else windows.draw(rng)
        phones, memory = network.encode(samples[-round(WINDOW * RATE) :])
        told = {
            text: (WINDOW - start) / (end - start)
            for text, start, end in reversed(said)
            if end > WINDOW - RECENT + 0.1 and start < WINDOW and commonness(text) < COMMONEST
        }
        right = recent_spots(Spotter(text for text, share in told.items() if not HALF_SAID < share < SAID), phones).ripe
        near = [text for text, start, end in said if start < WINDOW and end > WINDOW - RECENT - 0.3]
        wrong = recent_spots(pools[number % POOLS], phones).ripe
        odds = np.exp([0.35 * spot.merit for spot in wrong])
        odds = np.minimum(1, READ * odds / (odds.sum() or 1))
        rows = [(spot, told[spot.phrase] >= SAID, ON_THE_CARD) for spot in right]
        for spot, drawn in zip(wrong, odds, strict=True):
            if rng.random() < drawn and not any(check_guess(Card(spot.phrase), text) for text in near):
                inside = any(sound(spot.phrase) in sound(text) for text in near)
                rows.append((spot, 0, LISTENED_FOR / POOL / drawn * (INSIDE_ANOTHER if inside else 1)))
        readings = reader.read(memory, [spot.phrase for spot, _, _ in rows]) if rows else []
        heard = [(row, confidence.evidence(row[0], one, phones)) for row, one in zip(rows, readings, strict=True)]
        close = [(row, first) for row, first in heard if OPEN[0] < confidence.chance(first) < OPEN[1]]
        if blend == "first":
            found += [[label, weight, *first.figures] for (_, label, weight), first in heard]
        elif close and second:
            again = second.evidence(samples, [spot for (spot, _, _), _ in close], readings[0].transcript)
            for ((_, label, weight), first), more in zip(close, again, strict=True):
                found.append([label, weight, *confidence.both(first, more)])
        elif close:
            found += long_rows(long_look.opened(download), samples, phones, close)
    return np.array(found)


def long_rows(look: long_look.LongLook, samples: np.ndarray, phones: np.ndarray, close: list) -> list[list[float]]:
    readings = look.read(samples, {spot.phrase: long_look.words_after(spot, phones) for (spot, _, _), _ in close})
    return [
        [label, weight, *confidence.long_figures(confidence.chance(first), first, spot.phrase, readings[spot.phrase])]
        for (spot, label, weight), first in close
        if readings
    ]


def fit(rows: np.ndarray) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    labels, weights, figures = torch.tensor(rows, dtype=torch.float32).split([1, 1, rows.shape[1] - 2], 1)
    hidden, out = nn.Linear(figures.shape[1], 16), nn.Linear(16, 1)
    net = nn.Sequential(hidden, nn.Tanh(), out)
    optimiser = torch.optim.LBFGS(net.parameters(), max_iter=400, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        misfit = nn.functional.binary_cross_entropy_with_logits(net(figures), labels, weights, reduction="sum")
        total = (misfit + 0.6 * hidden.weight.square().sum() + 0.2 * out.weight.square().sum()) / weights.sum()
        total.backward()
        return total

    optimiser.step(loss)
    found = {"hidden": hidden.weight.T, "hidden_bias": hidden.bias, "out": out.weight[0], "out_bias": out.bias[0]}
    return {name: value.detach().numpy() for name, value in found.items()}


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("blend", choices=confidence.BLENDS, nargs="?", default="first")
    parser.add_argument("--windows", type=int, help="for each of two processes")
    args = parser.parse_args()
    seeds, count = SEEDS[args.blend], args.windows or WINDOWS[args.blend]
    with ProcessPoolExecutor(2) as pool:
        rows = np.vstack(list(pool.map(partial(examples, args.speech, args.work, count, args.blend), seeds)))
    np.save(args.work / f"{args.blend}-rows.npy", rows)
    print(f"{int(rows[:, 0].sum())} phrases said and {int((1 - rows[:, 0]).sum())} not")
    np.savez(folders.bundled("models") / confidence.BLENDS[args.blend], **fit(rows))


if __name__ == "__main__":
    main()
