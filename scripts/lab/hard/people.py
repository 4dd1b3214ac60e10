"""The speakers, and remarks cut from what they said."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from lab import corpus, rooms
from lab.corpus import RATE, Clip
from lab.hard.mining import Miner
from referee.audio import Samples

_SAMPLE = 6  # seconds
_LEAST_SPEECH, _SHORTEST_WORD, _PAUSE = 25, 0.25, 0.15
_OLDEST_CHILD = 15


@dataclass(frozen=True)
class Remark:
    samples: Samples
    text: str
    start: float = 0.0  # of the words that matter, within it
    end: float = 0.0


@dataclass(frozen=True)
class Find:
    """Words that were said, and the card words that they bear on."""

    clip: Clip
    first: int
    last: int
    card_words: list[str]

    def remark(self) -> Remark:
        """With up to two words before and one after, short of a pause."""
        words, first, last = self.clip.words, self.first, self.last
        while first > max(0, self.first - 2) and words[first][1] - words[first - 1][2] < _PAUSE:
            first -= 1
        last += last < len(words) and words[last][1] - words[last - 1][2] < _PAUSE
        samples, cut = rooms.cut(self.clip, first, last)
        text = " ".join(word for word, _, _ in cut)
        return Remark(samples, text, cut[self.first - first][1], cut[self.last - first - 1][2])


class Person:
    """What goes into the voice sample is never used in play."""

    def __init__(self, clips: list[Clip]):
        self.name, self.clips, spoken = clips[0].speaker, list(clips), []
        while sum(map(len, spoken)) < _SAMPLE * RATE:
            clip = self.clips.pop()
            spoken.append(np.pad(rooms.cut(clip, 0, len(clip.words))[0], (0, RATE // 4)))
        self.sample = np.concatenate(spoken)[: _SAMPLE * RATE]

    def finds(self, miner: Miner, length: int = 1) -> list[Find]:
        found = []
        for clip in self.clips:
            for first in range(len(clip.words) - length + 1):
                words = clip.words[first : first + length]
                lasts = words[-1][2] - words[0][1]
                unbroken = lasts - sum(end - start for _, start, end in words) < _PAUSE
                if lasts >= _SHORTEST_WORD and unbroken and (cards := miner(" ".join(word for word, _, _ in words))):
                    found.append(Find(clip, first, first + length, cards))
        return found

    def pitch(self) -> float:
        """The median period of the louder frames, in octaves."""
        frames = self.sample[: len(self.sample) // 640 * 640].reshape(-1, 640)
        frames = frames[frames.std(1) > np.quantile(frames.std(1), 0.6)]
        likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1280)) ** 2)
        return float(np.log2(np.median(35 + likeness[:, 35:200].argmax(1))))


class Crowd:
    def __init__(self, speech: Path, part: str):
        self._speech, said = speech, defaultdict(list)
        for clip in corpus.recorded(speech, part):
            said[clip.speaker].append(clip)
        enough = [clips for clips in said.values() if sum(len(clip.samples) for clip in clips) >= _LEAST_SPEECH * RATE]
        self.readers = [Person(clips) for clips in enough if clips[0].source.startswith("librispeech")]
        self._learners = [Person(clips) for clips in enough if clips[0].source.startswith("speechocean")]

    def like_children(self) -> list[Person]:
        """The two whose voices are nearest in pitch."""
        ages = {row["speaker"]: row["age"] for row in corpus.table(self._speech / "speakers.tsv")}
        children = [person for person in self._learners if int(ages[person.name]) <= _OLDEST_CHILD]
        return list(min(combinations(children, 2), key=lambda pair: abs(pair[0].pitch() - pair[1].pitch())))
