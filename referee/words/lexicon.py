"""What the dictionary says of one lower-case word."""

from functools import cache, lru_cache
from typing import NamedTuple

from referee.words.tables import lines, look_up

Words = tuple[str, ...]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
# A guess may leave these out or change them.
FILLERS = ARTICLES | word_set(
    "my your his her its our their one's someone's some of and or to in on at for with from by into as is are"
)
# These are no part of a longer entry: the giver may say them.
SMALL_WORDS = FILLERS | word_set(
    "i me you he him she it we us they them this that these those am be was were been being do does did has have had"
    " not no but if so than then up out off one oh who what when where how there here all yourself about"
    " i'm it's that's let's don't can't won't isn't you're"
)


class Kin(NamedTuple):
    lemmas: Words = ()  # "mouse" for "mice"
    inflections: Words = ()
    roots: Words = ()  # "pay" for "payment"
    derived: Words = ()
    parts: Words = ()  # "sun" and "light" for "sunlight"; "happy" for "unhappy"
    wholes: Words = ()
    spellings: Words = ()  # "color" for "colour"


@lru_cache(8192)
def kin(word: str) -> Kin:
    return Kin(*(tuple(column.split()) for column in (look_up("kin", word) or "").split("\t")))


def is_ordinary(word: str) -> bool:
    """A real word, as against most names, acronyms and misspellings."""
    return look_up("kin", word) is not None


def in_dictionary(word: str) -> bool:
    """Whether its pronunciation is listed, and need not be worked out from its letters."""
    return look_up("sounds", word.lower()) is not None


def is_known(word: str) -> bool:
    return in_dictionary(word) or is_ordinary(word)


def commonness(word: str) -> float:
    """On the Zipf scale: 7 is "the", 4 an everyday word, 3 once in a million words, and 0 too rare to be listed."""
    return float(look_up("commonness", word.lower()) or 0)


def vocabulary(count: int) -> Words:
    """The commonest words of the dictionary, commonest first."""
    found: list[str] = []
    for line in _by_commonness():
        if len(found) >= count:
            break
        word = line.partition("\t")[0]
        if (len(word) > 1 or word in "ai") and in_dictionary(word):
            found.append(word)
    return tuple(found)


@cache
def _by_commonness() -> list[str]:
    return sorted(lines("commonness"), key=lambda line: line[-4:], reverse=True)
