"""Each miner takes words that somebody was recorded saying, and gives the card words that would make a case of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from referee.words import commonness, homophones, pronounce, vocabulary
from referee.words.lexicon import SMALL_WORDS, is_ordinary, kin

Miner = Callable[[str], list[str]]
_VOWEL = "[AEIOU][A-Z]"
_COUNTING = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = dict(zip(_COUNTING.split(), range(2, 18), strict=True))
_NUMBERS |= dict(zip(_TENS.split(), range(20, 100, 10), strict=True))


def _is_telling(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and word not in SMALL_WORDS and 3.3 <= commonness(word) <= 5.5


def _sound(word: str) -> str:
    return " ".join(next(iter(pronounce(word)), ()))


def _syllables(word: str) -> int:
    return len(re.findall(_VOWEL, _sound(word)))


@cache
def card_words() -> list[str]:
    return [word for word in vocabulary(7000) if _is_telling(word) and is_ordinary(word) and not kin(word).lemmas]


def _rhyme(word: str) -> Iterator[str]:
    yield re.sub(f"^.*?(?={_VOWEL})", "", _sound(word), count=1)


def _all_but_one_sound(word: str) -> Iterator[str]:
    """The first is kept, since rhymes are a case of their own."""
    phones = _sound(word).split()
    return (" ".join([*phones[:place], "_", *phones[place + 1 :]]) for place in range(1, len(phones)))


@cache
def _index(keys: Callable[[str], Iterator[str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for word in card_words():
        for key in keys(word):
            found[key].append(word)
    return found


def _sharing(keys: Callable[[str], Iterator[str]], said: str) -> list[str]:
    others = (word for key in keys(said) for word in _index(keys).get(key, ()))
    return [word for word in others if _is_telling(said) and set(pronounce(word)).isdisjoint(pronounce(said))]


def plain(said: str) -> list[str]:
    return [said] if _is_telling(said) and len(said) > 3 else []


def several_words(said: str) -> list[str]:
    return [said] if all(map(_is_telling, said.split())) else []


def inflected(said: str) -> list[str]:
    return [lemma for lemma in kin(said).lemmas if _is_telling(lemma) and lemma != said]


def derived(said: str) -> list[str]:
    return list(filter(_is_telling, (*kin(said).roots, *kin(said).parts)))


def same_sound(said: str) -> list[str]:
    others = [word for word in homophones(said) if is_ordinary(word) and word not in kin(said).spellings]
    return [word for word in others if _is_telling(word) and said.isalpha() and commonness(said) <= 5.8]


def number(said: str) -> list[str]:
    return [str(_NUMBERS[said])] if said in _NUMBERS else []


def name(said: str) -> list[str]:
    return [said] if said.isalpha() and len(said) > 3 and not is_ordinary(said) and 2.5 < commonness(said) < 4.9 else []


def one_syllable(said: str) -> list[str]:
    return [said] if _is_telling(said) and _syllables(said) == 1 else []


def one_sound_away(said: str) -> list[str]:
    return [word for word in _sharing(_all_but_one_sound, said) if _syllables(word) == _syllables(said) == 1]


def rhyming(said: str) -> list[str]:
    return _sharing(_rhyme, said)


def inside(said: str) -> list[str]:
    """A word that it begins or ends with, in sound and in letters."""
    ends = [*(said[:size] for size in range(3, len(said))), *(said[-size:] for size in range(3, len(said)))]
    words = [word for word in ends if is_ordinary(word) and _is_telling(word) and _syllables(word) < _syllables(said)]
    return [word for word in words if _sound(word) in _sound(said)]
