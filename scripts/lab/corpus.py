"""Speech with word times, and which side of each split it is on."""

import csv
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

RATE = 16000
Word = tuple[str, float, float]  # text, start, end
HELD_OUT_VOICE = "kristin"
HELD_OUT_ONE_IN = {
    "librispeech-test-clean": 6,
    "librispeech-test-other": 6,
    "speechocean762": 3,
    "speechocean762 extra": 12,
    "common-voice": 6,
    "speech-commands": 6,
}


@dataclass(frozen=True)
class Clip:
    speaker: str
    source: str
    samples: np.ndarray  # float16, at unit loudness
    words: list[Word]

    @property
    def held_out(self) -> bool:
        """Never seen by the networks, so that confidence and thresholds can be set on it."""
        one_in = HELD_OUT_ONE_IN.get(self.source)
        return self.speaker == HELD_OUT_VOICE or (
            bool(one_in) and zlib.crc32(f"hold {self.speaker}".encode()) % one_in == 0
        )


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def part(row: dict[str, str]) -> str:
    """The yardstick's split."""
    key = row["text"] if row["source"] == "art4apps" else row["speaker"] or row["path"]
    return "fit" if zlib.crc32(key.encode()) % 5 >= 2 else "check"


def levelled(samples: np.ndarray) -> np.ndarray:
    return (samples / (samples.std() + 1e-9)).astype(np.float16)


def recorded(speech: Path, side: str) -> Iterator[Clip]:
    """The recordings that come with word times, less the share-alike ones."""
    times = defaultdict(list)
    for row in table(speech / "words.tsv"):
        times[row["path"]].append((row["word"], float(row["start"]), float(row["end"])))
    for row in table(speech / "manifest.tsv"):
        if row["path"] in times and row["source"] != "art4apps" and part(row) == side:
            samples = levelled(soundfile.read(speech / row["path"])[0])
            yield Clip(row["speaker"], row["source"], samples, times[row["path"]])


def save(clips: Iterable[Clip], stem: Path) -> None:
    index = []
    with stem.with_suffix(".f16").open("wb") as file:
        for clip in clips:
            file.write(clip.samples.tobytes())
            index.append([clip.speaker, clip.source, len(clip.samples), clip.words])
    stem.with_suffix(".json").write_text(json.dumps(index))


def load(work: Path, folder: str = "corpus") -> list[Clip]:
    clips = []
    for index in sorted((work / folder).glob("*.json")):
        samples, first = np.asarray(np.memmap(index.with_suffix(".f16"), np.float16, "r")), 0
        for speaker, source, length, words in json.loads(index.read_text()):
            clips.append(Clip(speaker, source, samples[first : first + length], [tuple(word) for word in words]))
            first += length
    return clips
