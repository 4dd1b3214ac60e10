"""Invented readers, mixed from Kokoro's voices. Most are English, an accent that the recorded speech hardly has."""

import json
import re
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import soxr

from lab import corpus, kokoro
from lab.corpus import RATE, Clip, Word
from lab.rooms import Rng

LINE = 110  # symbols, at least
CALLED = 0.15  # the share of lines that are words called out one by one
ENGLISH = 0.85
VOICE_ODDS = {"b": 10, "h": 3}  # British and Hindi, against any other voice
_WEAK = {"a": "ɐ", "an": "ɐn", "the": "ðə", "to": "tə", "i": "ˈI"}
_VOWELS = "AIOQWYaiuæɐɑɒɔəɛɜɪʊʌᵻ"
_STEP = RATE // 100
_QUIET = 10**-3.5  # of a word's greatest power


def examples(wordnet: Path) -> list[list[str]]:
    """WordNet's example sentences, as words and commas."""
    text = "".join(file.read_text(encoding="utf-8") for file in sorted(wordnet.glob("data.*")))
    quoted = re.findall(r'[|;] "([a-z\', ]+)[.!?]?"', text.lower().replace("-", " "))
    return [re.findall(r"[a-z']+|,", example) for example in quoted]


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
    """Each voice's timbre and then its delivery, for a line of our length."""
    return {file.stem: np.fromfile(file, np.float32).reshape(-1, 256)[LINE] for file in sorted(folder.glob("*.bin"))}


@dataclass
class _Line:
    symbols: str = ""
    words: list[tuple[str, int, int]] = field(default_factory=list)  # with each one's first symbol, and the next

    def add(self, text: list[str], sounds: dict[str, str], stop: str) -> None:
        for word, after in zip(text, [*text[1:], ""], strict=True):
            if word == ",":
                self.symbols = self.symbols.rstrip() + ", "
                continue
            said = sounds[word]
            if sounds.get(after, "-").lstrip("ˈˌ")[0] in _VOWELS:
                said = "ði" if word == "the" else said + "ɹ" * (word.endswith(("r", "re")) and said[-1] != "ɹ")
            self.words.append((word, len(self.symbols), len(self.symbols) + len(said)))
            self.symbols += said + " "
        self.symbols = self.symbols.rstrip(", ") + stop + " "


class Readers:
    def __init__(self, voices: dict[str, np.ndarray], texts: list[list[str]], words: list[str]):
        """Only `words` are said, and they come commonest first."""
        self._kokoro = kokoro.Kokoro()
        self._american, self._english = dictionary("us"), dictionary("gb")
        known = {",", *set(words).intersection(self._american, self._english)}
        self._texts = [text for text in texts if text and known.issuperset(text)]
        self._words = [word for word in words[100:] if word in known and len(word) > 2]
        self._voices = np.array(list(voices.values()))
        self._odds = np.array([VOICE_ODDS.get(name[0], 1) for name in voices])

    def clip(self, rng: Rng) -> Clip:
        """One line, from a new reader."""
        line = self._line(called := rng.random() < CALLED, rng)
        style = np.hstack([self._mixed(self._odds, rng)[:128], self._mixed(self._odds**1.5, rng)[128:]])
        spoken, times = self._kokoro.say(line.symbols.rstrip(), style, rng.uniform(0.9, 1.1 if called else 1.3))
        samples = soxr.resample(spoken, kokoro.RATE, RATE)
        power = np.square(samples[: len(samples) // _STEP * _STEP]).reshape(-1, _STEP).mean(1)
        steps = (times * RATE / _STEP).round().astype(int)
        words = [
            _trimmed(word, power, steps[first], steps[after + 1 + (line.symbols[after] != " ")])
            for word, first, after in line.words
        ]
        return Clip("invented", "kokoro", corpus.levelled(samples), words)

    def _line(self, called: bool, rng: Rng) -> _Line:
        line = _Line()
        sounds = self._english if rng.random() < ENGLISH else self._american
        while len(line.symbols) < LINE:
            if called:
                text = [self._words[int(len(self._words) * rng.random() ** 2.5)]]
            else:
                text = self._texts[rng.integers(len(self._texts))]
            line.add(text, sounds, str(rng.choice(list("..!?" if called else "...,,,!?"))))
        return line

    def _mixed(self, odds: np.ndarray, rng: Rng) -> np.ndarray:
        """A mix lies nearer to the mean voice than its parts do, so it is moved out again."""
        odds = odds / odds.sum()
        parts = rng.choice(self._voices, 3, False, odds) - (mean := odds @ self._voices)
        shares = rng.dirichlet([0.6] * 3)
        return mean + shares @ parts / np.linalg.norm(shares) * rng.uniform(0.85, 1.2)


def _trimmed(word: str, power: np.ndarray, first: int, last: int) -> Word:
    span = power[first : max(last, first + 1)]
    loud = first + np.flatnonzero(span >= _QUIET * span.max())
    return word, int(loud[0]) * _STEP / RATE, int(loud[-1] + 1) * _STEP / RATE
