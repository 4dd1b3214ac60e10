"""What WordNet knows about which words belong together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
Key = tuple[str, str]  # part of speech and offset


@dataclass(frozen=True)
class Synset:
    words: list[str]
    pointers: list[tuple[str, Key, int, int]]  # symbol, target, and the numbers of the two words that it joins
    gloss: str


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    listed = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    pointers = [
        (symbol, (part.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
        for symbol, offset, part, ends in zip(*[iter(listed)] * 4, strict=True)
    ]
    return Synset([word.partition("(")[0] for word in fields[4:end:2]], pointers, gloss.partition('"')[0])


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[Key, Synset] = {}
        self.senses: dict[str, dict[str, list[Key]]] = defaultdict(dict)
        for name, part in PARTS.items():
            self.synsets |= {(part, line[:8]): _synset(line) for line in _lines(folder / f"data.{name}")}
            for fields in map(str.split, _lines(folder / f"index.{name}")):
                self.senses[fields[0]][part] = [(part, offset) for offset in fields[-int(fields[2]) :]]
        self.uses: dict[str, Counter[Key]] = defaultdict(Counter)
        for sense, number, count in map(str.split, _lines(folder / "cntlist.rev")):
            word, _, kind = sense.partition("%")
            for key in self.senses.get(word, {}).get("nvara"[int(kind[0]) - 1], [])[int(number) - 1 : int(number)]:
                self.uses[word][key] += int(count)
        self.words = {word for synset in self.synsets.values() for word in synset.words if re.fullmatch("[a-z]+", word)}

    def main_senses(self, word: str) -> list[Key]:
        """The meanings that people think of: BUTTER is not "one who butts"."""
        uses = self.uses[word]
        written = word if word in self.words else word.title()
        senses = [[key for key in keys if written in self.synsets[key].words] for keys in self.senses[word].values()]
        if uses.total() < 5:
            return [key for keys in senses for key in keys[:2]]
        return [key for keys in senses for key in keys if uses[key] >= 0.15 * uses.total()]

    def links(self, word: str) -> Iterator[str]:
        """Words that this one is derived from, or gives rise to. Short words need a main sense to be linked."""
        every_sense = [key for keys in self.senses[word].values() for key in keys]
        for key in every_sense if len(word) >= 9 else self.main_senses(word):
            synset = self.synsets[key]
            for symbol, target, source, number in synset.pointers:
                if symbol in "+\\" and source and synset.words[source - 1].lower() == word:
                    yield self.synsets[target].words[number - 1].lower()

    def described_by(self, word: str) -> set[str]:
        """The words in the definitions, synonyms and broader terms of a word's main senses."""
        texts = []
        for key in self.main_senses(word):
            synset = self.synsets[key]
            broader = [self.synsets[target] for symbol, target, _, _ in synset.pointers if symbol in "@!"]
            texts += [synset.gloss, *synset.words, *(name for other in broader for name in other.words)]
        return set(re.findall("[a-z]+", " ".join(texts).lower()))

    def acronyms(self) -> dict[str, str]:
        """Capitals, and the synonyms whose initials they are."""
        found = defaultdict(set)
        for synset in self.synsets.values():
            for short in (word.replace(".", "").lower() for word in synset.words if word.isupper()):
                for words in (re.split("[_-]", phrase.lower()) for phrase in synset.words):
                    initials = {"".join(word[0] for word in words if len(word) > least) for least in (0, 2, 3)}
                    if len(short) > 1 and short in initials and "".join(words).isalpha():
                        found[short].add(" ".join(words))
        return {short: ",".join(sorted(phrases)) for short, phrases in found.items()}
