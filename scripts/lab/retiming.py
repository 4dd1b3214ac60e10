"""Checking a sentence's word times with the ear. PocketSphinx often loses its place when a learner hesitates."""

from dataclasses import dataclass, replace

import numpy as np

from lab.corpus import Clip, Word
from referee.ear.network import Network
from referee.ear.phones import BLANK, GAP, NUMBER
from referee.ear.sizes import FRAME, FRAME_SAMPLES, FRAMES
from referee.words import pronounce

EDGE = 20  # frames at each end of a window that only give context
LEAD = 0.11  # seconds by which a word usually reaches beyond its first and last phones
TIGHTEST, LOOSEST = -0.06, 0.4  # and the range in which its given times are believed
WORST_FRAME, WORST_WORD = 10.0, 2.0  # nats below the best phone: in one frame, and for each phone of a word
SLOWEST = 0.3  # seconds for each phone


@dataclass(frozen=True)
class Found:
    """When a word's first and last phones were heard."""

    first: float
    last: float
    clear: bool

    def agrees_with(self, word: Word) -> bool:
        return all(TIGHTEST <= lead <= LOOSEST for lead in (self.first - word[1], word[2] - self.last))


def retimed(clip: Clip, network: Network) -> Clip | None:
    """None if the ear disputes a word's times, and cannot place it clearly itself."""
    found = find([text for text, _, _ in clip.words], phones_of(clip.samples, network))
    words = mended(clip.words, found)
    return replace(clip, words=words) if words else None


def mended(words: list[Word], found: list[Found]) -> list[Word] | None:
    kept: list[Word] = []
    for at, (word, heard) in enumerate(zip(words, found, strict=True)):
        if not (heard.agrees_with(word) or heard.clear):
            return None
        text, start, end = word if heard.agrees_with(word) else (word[0], heard.first - LEAD, heard.last + LEAD)
        if kept and start < kept[-1][2]:
            start = (found[at - 1].last + heard.first) / 2
            kept[-1] = (*kept[-1][:2], start)
        kept.append((text, max(0, start), end))
    kept = [(text, round(start, 2), round(end, 2)) for text, start, end in kept]
    return kept if all(start < end for _, start, end in kept) else None


def phones_of(samples: np.ndarray, network: Network) -> np.ndarray:
    """The log-probability of each phone in each frame of a clip of any length."""
    frames, size = len(samples) // FRAME_SAMPLES, FRAMES * FRAME_SAMPLES
    padded = np.pad(samples.astype(np.float32), (EDGE * FRAME_SAMPLES, size))
    padded += 0.003 * np.random.default_rng(0).standard_normal(len(padded), np.float32)  # it never meets true silence
    starts = range(0, frames * FRAME_SAMPLES, (FRAMES - 2 * EDGE) * FRAME_SAMPLES)
    return np.vstack([network.encode(padded[start : start + size])[0][EDGE:-EDGE] for start in starts])[:frames]


def find(texts: list[str], phones: np.ndarray) -> list[Found]:
    sounds = [[NUMBER[phone] for phone in pronounce(text)[0]] for text in texts]
    states = np.array([BLANK, *(state for word in sounds for phone in (*word, GAP) for state in (phone, BLANK))])
    owners = np.array([-1, *(at for at, word in enumerate(sounds) for _ in range(2 * len(word) + 2))])
    costs = np.minimum(phones.max(1, keepdims=True) - phones[:, states], WORST_FRAME)
    path, found = _cheapest(costs, states), []
    for at, word in enumerate(sounds):
        frames = np.flatnonzero((owners[path] == at) & (states[path] > GAP))
        first, last = FRAME * (frames[[0, -1]] + 0.5)
        clear = costs[frames, path[frames]].sum() <= WORST_WORD * len(word) and last - first <= SLOWEST * len(word)
        found.append(Found(float(first), float(last), bool(clear)))
    return found


def _cheapest(costs: np.ndarray, states: np.ndarray) -> np.ndarray:
    """Each frame's state. They come in order, and only the blanks and the last word's end may be left out."""
    leap = np.where((states != BLANK) & (states != np.roll(states, 2)), 0, np.inf)
    total, moves = np.where(np.arange(len(states)) < 2, costs[0], np.inf), []
    for row in costs[1:]:
        before = np.pad(total, (2, 0), constant_values=np.inf)
        ways = np.stack([total, before[1:-1], before[:-2] + leap])
        moves.append(ways.argmin(0))
        total = ways.min(0) + row
    path = [len(states) - 4 + int(total[-4:].argmin())]
    for move in reversed(moves):
        path.append(path[-1] - move[path[-1]])
    return np.array(path[::-1])
