"""Fit the letter-to-sound model: align each letter with its phones, then count Kneser-Ney n-grams of such pairs."""

import math
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from word_data.sources import Sound, unstressed

sys.path.insert(0, str(Path(__file__).parents[2]))
from referee.words.letters import EDGE, ORDER, PAIRS, LetterModel, cost_mark

Pair = tuple[str, Sound]  # a letter and the none, one or two phones that it makes
DISCOUNT = 0.85


def _align(word: str, sound: Sound, costs: Mapping[Pair, float]) -> list[Pair]:
    paths: dict[int, tuple[float, list[Pair]]] = {0: (0.0, [])}
    for letter in word:
        longer: dict[int, tuple[float, list[Pair]]] = {}
        for start, (cost, path) in paths.items():
            for end in range(start, min(start + 2, len(sound)) + 1):
                pair = (letter, sound[start:end])
                if pair in costs and (end not in longer or cost + costs[pair] < longer[end][0]):
                    longer[end] = (cost + costs[pair], [*path, pair])
        paths = longer
    return paths.get(len(sound), (0.0, []))[1]


def _costs(counts: Mapping[Pair, float], least: float) -> dict[Pair, float]:
    total = sum(counts.values())
    return {pair: math.log(total / count) for pair, count in counts.items() if count >= least}


def _alignments(entries: list[tuple[str, Sound]]) -> list[list[Pair]]:
    guesses: dict[Pair, float] = defaultdict(float)
    for word, sound in entries[::5]:
        for place, letter in enumerate(word):
            near = place * len(sound) // len(word)
            guesses[letter, ()] += 0.2
            guesses[letter, sound[near : near + 1]] += 1 if len(word) == len(sound) else 0.05
            guesses[letter, sound[near : near + 2]] += 0.02
    costs = _costs(guesses, 0)
    for step, least in ((15, 1), (14, 1), (4, 3)):
        costs = _costs(Counter(pair for entry in entries[::step] for pair in _align(*entry, costs)), least)
    return [path for entry in entries if (path := _align(*entry, costs))]


def _counts(texts: Iterable[str]) -> dict[str, Counter[str]]:
    """What follows each context. Shorter contexts count the different ways of reaching them."""
    grams = Counter(text[max(0, end - ORDER) : end] for text in texts for end in range(2, len(text) + 1))
    for length in range(ORDER, 1, -1):
        grams.update([gram[1:] for gram in grams if len(gram) == length])
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for gram, count in grams.items():
        following[gram[:-1]][gram[-1]] = count
    return following


def fit(entries: list[tuple[str, Sound]]) -> dict[str, str]:
    paths = _alignments(entries)
    pairs = sorted({pair for path in paths for pair in path})
    marks = {pair: chr(0x100 + number) for number, pair in enumerate(pairs)}
    following = _counts(EDGE + "".join(marks[pair] for pair in reversed(path)) + EDGE for path in paths)
    rows = {PAIRS: ",".join(" ".join((marks[pair], pair[0], *pair[1])) for pair in pairs)}
    chances: dict[str, float] = {}
    for context in sorted(following, key=len):
        counts = following[context]
        total = counts.total()
        if total == 1 and len(context) > 3:
            continue
        spare = DISCOUNT * len(counts) / total
        rows[context] = cost_mark(spare)
        for mark, count in sorted(counts.items()):
            shorter = chances.get(context[1:] + mark, 1 / len(pairs)) if context else 1 / len(pairs)
            chances[context + mark] = (count - DISCOUNT) / total + spare * shorter
            rows[context] += mark + cost_mark(chances[context + mark])
    return rows


def rows(dictionary: Mapping[str, list[Sound]]) -> dict[str, str]:
    """The model, fitted without one word in a hundred, on which it is then measured."""
    sounds = {word: [unstressed(sound) for sound in listed] for word, listed in dictionary.items() if word.isalpha()}
    held_out = {word for word in sounds if zlib.crc32(word.encode()) % 100 == 0}
    fitted = fit([(word, sound) for word in sounds if word not in held_out for sound in sounds[word]])
    model = LetterModel(lambda key: fitted.get(key, ""))
    right = [[sound in sounds[word] for sound in model.say(word)] for word in held_out]
    first, offered = (sum(any(marks[:limit]) for marks in right) / len(right) for limit in (1, None))
    print(f"{len(right)} held-out words: first choice right {first:.1%}, any choice right {offered:.1%}")
    return fitted
