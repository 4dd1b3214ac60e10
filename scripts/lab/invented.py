"""Invented people, mixed from Kokoro's voices, who read WordNet's examples and definitions and call out words."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import soxr

from lab import corpus, kokoro
from lab.corpus import RATE, Clip, Word
from lab.rooms import Rng

SHORTEST = 140  # symbols in a line
CALLED = 0.22  # the share of lines that are words called out one by one
BRITISH = 0.2
_WEAK = {"a": "ɐ", "an": "ɐn", "the": "ðə", "to": "tə", "i": "ˈI"}
_VOWELS = "AIOQWYaiuæɐɑɒɔəɛɜɪʊʌᵻ"
_EARLY = 1.5  # frames: by PocketSphinx's alignment, each sound comes a symbol and this much before its own frames
_STEP = 160  # samples
_QUIET = 10**-3.5  # of a word's greatest power


def glosses(wordnet: Path) -> list[list[str]]:
    """As words and commas. The examples are more like talk than the definitions, so they come three times."""
    found = []
    for file in sorted(wordnet.glob("data.*")):
        for line in file.read_text(encoding="utf-8").splitlines():
            for part in re.sub(r"\(.*?\)", "", line.partition("|")[2]).lower().replace("-", " ").split(";"):
                if re.fullmatch(r"[a-z', ]+[.!?]?", text := part.strip(' "')):
                    found += [re.findall(r"[a-z']+|,", text)] * (3 if '"' in part else 1)
    return found


def dictionary(country: str) -> dict[str, str]:
    """Misaki's, which Kokoro was trained with."""
    found = {}
    for grade in ("silver", "gold"):
        file = distribution("misaki").locate_file(f"misaki/data/{country}_{grade}.json")
        for word, ways in sorted(json.loads(Path(file).read_text(encoding="utf-8")).items()):
            if word.istitle() or word.islower():
                found[word.lower()] = ways["DEFAULT"] if isinstance(ways, dict) else ways
    for word, sounds in list(found.items()):
        last = sounds[-1]
        if last not in "szʃʒʧʤ":
            found.setdefault(word + "s", sounds + ("s" if last in "ptkfθ" else "z"))
        if last not in "td":
            found.setdefault(word.removesuffix("e") + "ed", sounds + ("t" if last in "pkfθʃsʧ" else "d"))
        if last not in "əː":
            found.setdefault(word.removesuffix("e") + "ing", sounds + "ɪŋ")
    return {word: sounds.replace("ɾ", "T").replace("ʔ", "t") for word, sounds in (found | _WEAK).items()}


def styles(folder: Path) -> dict[str, np.ndarray]:
    """Each voice's timbre and delivery, for a line of our length."""
    return {
        file.stem: np.fromfile(file, np.float32).reshape(-1, 256)[SHORTEST] for file in sorted(folder.glob("*.bin"))
    }


@dataclass
class Line:
    symbols: str
    words: list[tuple[str, int, int]]  # with the first symbol of each, and the one after it and any stop


class Readers:
    def __init__(self, voices: dict[str, np.ndarray], texts: list[list[str]], words: list[str], rng: Rng):
        """Only `words` are said, and they come commonest first."""
        self._rng, self._kokoro = rng, kokoro.Kokoro()
        self._dictionaries = [dictionary(country) for country in ("us", "gb")]
        known = {",", *set(words).intersection(*self._dictionaries)}
        self._texts = [text for text in texts if known.issuperset(text)]
        self._words = [word for word in words[100:] if word in known and len(word) > 2]
        self._voices = np.array(list(voices.values()))
        self._english = np.array([name[0] in "ab" for name in voices])

    def clips(self, batch: int) -> Iterator[Clip]:
        rng, waiting = self._rng, defaultdict(list)
        while True:
            line = self._line(called := rng.random() < CALLED)
            waiting[kind := (called, len(line.symbols))].append(line)
            if len(waiting[kind]) == batch:
                yield from self._spoken(waiting.pop(kind), called=called)

    def _line(self, called: bool) -> Line:
        rng, line = self._rng, Line("", [])
        sounds = self._dictionaries[int(rng.random() < BRITISH)]
        while len(line.symbols) < SHORTEST:
            if called:
                text = [self._words[int(len(self._words) * rng.random() ** 2.5)]]
            else:
                text = self._texts[rng.integers(len(self._texts))]
            for word, after in zip(text, [*text[1:], ""], strict=True):
                if word == ",":
                    line.symbols = line.symbols.rstrip() + ", "
                    continue
                before_vowel = sounds.get(after, "-").lstrip("ˈˌ")[0] in _VOWELS
                said = "ði" if word == "the" and before_vowel else sounds[word]
                line.words.append((word, len(line.symbols), len(line.symbols) + len(said)))
                line.symbols += said + " "
                if len(line.symbols) >= SHORTEST:
                    break
            line.symbols = line.symbols.rstrip(", ") + str(rng.choice(list("..!?" if called else "....,,!?"))) + " "
        line.symbols = line.symbols.rstrip()
        line.words = [(word, first, after + (line.symbols[after] != " ")) for word, first, after in line.words]
        return line

    def _mixed(self, english: float) -> np.ndarray:
        """A mix lies nearer to the mean voice than its parts do, so it is moved out again."""
        rng, odds = self._rng, np.where(self._english, english, 1)
        parts = rng.choice(self._voices, 3, False, odds / odds.sum()) - (mean := self._voices.mean(0))
        shares = rng.dirichlet([0.6] * 3)
        return mean + shares @ parts / np.linalg.norm(shares) * rng.uniform(0.85, 1.15)

    def _spoken(self, lines: list[Line], *, called: bool) -> Iterator[Clip]:
        rng = self._rng
        people = np.array([np.hstack([self._mixed(2)[:128], self._mixed(6)[128:]]) for _ in lines])
        manners = np.column_stack([rng.triangular(-0.3, 0, 0.6, len(lines)), rng.uniform(0.7, 1.6, len(lines))])
        slowness = rng.uniform(1, 1.6) if called else rng.uniform(0.8, 1.2)
        said = self._kokoro.say([line.symbols for line in lines], people, manners, slowness)
        for line, spoken, frames in zip(lines, *said, strict=True):
            speed = rng.triangular(0.86, 1, 1.22)
            samples = soxr.resample(spoken, kokoro.RATE * speed, RATE, "MQ")
            power = np.square(samples[: len(samples) // _STEP * _STEP]).reshape(-1, _STEP).mean(1)
            steps = (np.append(0, frames - _EARLY).clip(0) * kokoro.FRAME / kokoro.RATE / speed * RATE / _STEP).round()
            words = [
                _trimmed(word, power, int(steps[first]), int(steps[after + 1])) for word, first, after in line.words
            ]
            yield Clip("invented", "kokoro calls" if called else "kokoro lines", corpus.levelled(samples), words)


def _trimmed(word: str, power: np.ndarray, first: int, last: int) -> Word:
    span = power[first : max(last, first + 1)]
    loud = first + np.flatnonzero(span >= _QUIET * span.max())
    return word, int(loud[0]) * _STEP / RATE, int(loud[-1] + 1) * _STEP / RATE
