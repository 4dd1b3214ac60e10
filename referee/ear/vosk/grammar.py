"""The phrases to listen for, in the model's own words, among the everyday words that they must beat."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from referee.ear.vosk.library import UNKNOWN, Model
from referee.words import commonness, homophones, in_dictionary, pronounce, sound_alikes, vocabulary
from referee.words.lexicon import kin

Spelling = tuple[str, ...]
_MOST_SOUNDS = 60
_BACKGROUND, _EVERYDAY, _MOST_LONGER = 2000, 14_000, 60  # words
# Listing a word several times is the only weight that Vosk has. The rarest background word is listed once.
_ONCE_AT = 4.6  # on the Zipf scale
_LISTENED = 6
_RIVAL = 3
_UNKNOWN = 40


def count_sounds(words: Iterable[str]) -> int:
    return sum(len(ways[0]) if (ways := pronounce(word)) else len(word) for word in words)


def stem(phrase: str) -> str:
    """The same for "cheese" and "cheeses"."""
    return " ".join(min(kin(word).lemmas, default=word) for word in phrase.split())


class Vocabulary:
    """The words of one model."""

    def __init__(self, model: Model):
        self.knows = model.knows
        self.spell = lru_cache(4096)(self._spell)
        self.homophones = lru_cache(4096)(homophones)
        self._everyday = vocabulary(_EVERYDAY)
        self.background = {
            word: max(1, round(10 ** ((commonness(word) - _ONCE_AT) / 2)))
            for word in filter(model.knows, self._everyday[:_BACKGROUND])
        }
        if model.knows_unknown:
            self.background[UNKNOWN] = _UNKNOWN
        homophones("one")  # its table is built now, and not when the first card is shown

    def rivals(self, word: str) -> list[str]:
        """Its sound-alikes, and words with it inside them: with no "carpet" to choose, Vosk hears "car but"."""
        longer = (other for other in self._everyday if word in other and stem(other) != stem(word))
        return list(filter(self.knows, (*sound_alikes(word), *islice(longer, _MOST_LONGER))))

    def _spell(self, phrase: str) -> Spelling:
        """Words of the model that sound as the phrase does; none if it has no such words."""
        words = phrase.split()
        if len(words) > _MOST_SOUNDS:
            return ()
        parts = [next((way for way in _ways(word) if all(map(self.knows, way))), ()) for word in words]
        spelling = tuple(word for part in parts for word in part)
        return spelling if all(parts) and count_sounds(spelling) <= _MOST_SOUNDS else ()


def _ways(word: str) -> Iterator[Spelling]:
    """As it is, as another word of the same sound ("colors" for "colours"), or in two halves ("snow man")."""
    yield (word,)
    if word.isascii() and word.replace("'", "").isalpha() and (sounds := set(pronounce(word))):
        yield from ((other,) for other in (*kin(word).spellings, *homophones(word)))
        splits = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
        for halves in (split for split in splits if all(map(in_dictionary, split))):
            if set(halves) == set(kin(word).parts) or sounds.intersection(pronounce(" ".join(halves))):
                yield halves


class Grammar:
    """Each sound is listed under one word only, since two would share its confidence between them."""

    def __init__(self, words: Vocabulary, phrases: Collection[str]):
        self._words = words
        spellings = {phrase: spelling for phrase in sorted(phrases) if (spelling := words.spell(phrase))}
        used = sorted({word for spelling in spellings.values() for word in spelling})
        by_sound: dict[object, str] = {}
        chosen = {word: by_sound.setdefault(pronounce(word)[:1] or word, word) for word in used}
        self._listed_as = {other: chosen[word] for word in used for other in words.homophones(word)} | chosen
        self.spellings = {phrase: tuple(map(chosen.__getitem__, spelling)) for phrase, spelling in spellings.items()}
        self._starting_with: dict[str, list[str]] = {}
        for phrase, spelling in self.spellings.items():
            self._starting_with.setdefault(spelling[0], []).append(phrase)

    def entries(self, doubted: Collection[str] = ()) -> list[str]:
        """What Vosk is given. The `doubted` phrases must beat their rivals, but not their own other forms."""
        counts = Counter(self._words.background)
        for word in {word for phrase in doubted for word in (phrase, *self.spellings[phrase])}:
            counts |= dict.fromkeys(self._words.rivals(word), _RIVAL)
        for other, word in self._listed_as.items():
            counts[word] = max(counts[word], counts.pop(other, 0), _LISTENED)
        wanted = {word for phrase in doubted for word in self.spellings[phrase]}
        stems = set(map(stem, wanted))
        other_forms = {
            word for spelling in self.spellings.values() for word in spelling if stem(word) in stems
        } - wanted
        several = {" ".join(words) for words in self.spellings.values() if words[1:] and other_forms.isdisjoint(words)}
        return [*(word for word in counts.elements() if word not in other_forms), *several, *several]

    def find(self, words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """Each phrase in these words, with the place of its first word and the place after its last."""
        listed = tuple(self._listed_as.get(word, word) for word in words)
        for first, word in enumerate(listed):
            for phrase in self._starting_with.get(word, ()):
                after = first + len(self.spellings[phrase])
                if listed[first:after] == self.spellings[phrase]:
                    yield phrase, first, after
