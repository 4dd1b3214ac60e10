"""Everyday words that sound the same as a phrase, or nearly."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from referee.words import family
from referee.words.lexicon import Words, commonness, is_ordinary, vocabulary
from referee.words.sounds import Sound, pronounce
from referee.words.tables import look_up
from referee.words.text import bare, readings

_EVERYDAY = 14_000  # words
_MOST = 12
_KINDS = (
    "P B T D K G", "F V TH DH", "S Z SH ZH CH JH", "M N NG", "L R W Y ER",
    "IY IH EY EH", "EH AE AH AA", "AA AO OW AW", "UH UW OW AH", "AY EY OY AA", "AH IH ER",
)  # fmt: skip
_PHONES = sorted({"HH", *" ".join(_KINDS).split()})
_CLOSE = {(one, other) for kind in _KINDS for one in kind.split() for other in kind.split()}


@cache
def _by_sound() -> dict[Sound, list[str]]:
    words = defaultdict(list)
    for word in vocabulary(_EVERYDAY):
        for sound in (look_up("sounds", word) or "").split(","):
            words[tuple(sound.split())].append(word)
    return dict(words)


@cache
def _in_order(step: int) -> list[Sound]:
    return sorted(sound[::step] for sound in _by_sound())


def homophones(phrase: str) -> Words:
    """Other everyday words with the same sound."""
    found = (word for sound in pronounce(phrase) for word in _by_sound().get(sound, ()))
    return tuple(word for word in dict.fromkeys(found) if word != phrase.lower())


def _neighbours(sound: Sound) -> Iterator[tuple[Sound, float]]:
    """Sounds one phone away, or that begin or end with this one, and how far each is in steps of commonness."""
    for place, phone in enumerate(sound):
        before, after = sound[:place], sound[place + 1 :]
        yield before + after, 0.5
        for other in _PHONES:
            yield (*before, other, *after), 0.0 if (phone, other) in _CLOSE else 1.0
            yield (*before, other, phone, *after), 0.5 if place else 0.0
    for step, distance in ((1, -1.0), (-1, -0.5)):
        ordered, start = _in_order(step), sound[::step]
        for longer in ordered[bisect_left(ordered, start) : bisect_left(ordered, (*start, "~"))]:
            yield longer[::step], distance + 0.15 * (len(longer) - len(sound))


@lru_cache(2048)
def sound_alikes(phrase: str) -> Words:
    """Different everyday words that could be mistaken for the phrase, commonest and nearest first."""
    distances: dict[str, float] = {}
    by_sound = _by_sound()
    for sound in pronounce(phrase):
        for other, distance in _neighbours(sound):
            for word in by_sound.get(other, ()):
                distances[word] = min(distance, distances.get(word, distance))
    if not distances:
        return ()
    joined = bare("".join(readings(phrase)[0].words))
    inflected = family.inflections(joined)
    own = inflected | family.derivations(joined) | family.compounds(joined)
    taken = {*pronounce(phrase), *(sound for form in inflected if commonness(form) for sound in pronounce(form))}
    found: list[str] = []
    for word in sorted(distances, key=lambda word: distances[word] - min(commonness(word), 5.5)):
        everyday = is_ordinary(word) or commonness(word) >= 4.5
        if everyday and bare(word) not in own and taken.isdisjoint(pronounce(word)):
            found.append(word)
            taken.update(pronounce(word))
            if len(found) == _MOST:
                break
    return tuple(found)
