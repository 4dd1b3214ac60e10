"""Everyday words that sound the same as a phrase, or nearly."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from referee.words import family
from referee.words.lexicon import Words, commonness, in_dictionary, is_ordinary, kin, vocabulary
from referee.words.sounds import Sound, pronounce, pronounce_words, with_s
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


def is_inside(phrase: str, word: str) -> bool:
    """Whether another word has all of the phrase's sounds, in order, and more: "carpet" for "car", but not "cars"."""
    sounds, others = pronounce(phrase), pronounce(word)
    same = {*sounds, *map(with_s, sounds)}
    if not same.isdisjoint(others) or family.lemmas(bare(phrase)) & family.lemmas(bare(word)):
        return False
    return any(_has_in_order(other, sound) for sound in sounds for other in others)


def _has_in_order(whole: Sound, part: Sound) -> bool:
    rest = iter(whole)
    return all(phone in rest for phone in part)


@lru_cache(1024)
def sounds_in(phrase: str, line: str, *, roughly: bool = False) -> bool:
    """Whether a stretch of the line sounds like the phrase: "neck" in "Ben is next", and `roughly`, "pen" too."""
    said = [phone for word in line.split() for sound in pronounce(word)[:1] for phone in sound]
    return any(_changes(sound, said) <= roughly * max(1, len(sound) / 3) for sound in pronounce(phrase))


def _changes(sound: Sound, said: list[str]) -> float:
    """How many phones must change for it to be a stretch of what was said. A change to a close one counts half."""
    costs = [0.0] * (len(said) + 1)  # of the phones so far, ending at each place
    for phone in sound:
        before, costs = costs, [costs[0] + 1]
        for place, other in enumerate(said):
            swap = 0 if phone == other else 0.5 if (phone, other) in _CLOSE else 1
            costs.append(min(before[place] + swap, before[place + 1] + 1, costs[-1] + 1))
    return min(costs)


def _one_phone_away(sound: Sound) -> Iterator[tuple[Sound, float]]:
    """With how unlike each is, in steps of commonness."""
    for place, phone in enumerate(sound):
        before, after = sound[:place], sound[place + 1 :]
        yield before + after, 0.5
        for other in _PHONES:
            yield (*before, other, *after), 0.0 if (phone, other) in _CLOSE else 0.8 if place else 0.4
            yield (*before, other, phone, *after), 0.5


def _holding(sound: Sound, step: int) -> Iterator[tuple[Sound, float]]:
    """Longer sounds that begin with this one, or with a step of -1, that end with it."""
    ordered, start = _in_order(step), sound[::step]
    for longer in ordered[bisect_right(ordered, start) : bisect_right(ordered, (*start, "~"))]:
        yield longer[::step], 0.5 * (len(longer) - len(sound) > 1)


def _ranked(near: Iterable[tuple[Sound, float]]) -> list[str]:
    by_sound = _by_sound()
    scored = ((far - min(commonness(word), 5.5), word) for sound, far in near for word in by_sound.get(sound, ()))
    return [word for _, word in sorted(scored)]


@lru_cache(2048)
def sound_alikes(phrase: str) -> Words:
    """Different everyday words that could be mistaken for the phrase, commonest and nearest first."""
    if not (sounds := pronounce(phrase)):
        return ()
    joined = bare("".join(readings(phrase)[0].words))
    inflected = family.inflections(joined)
    own = inflected | family.derivations(joined) | family.compounds(joined)
    taken = {*sounds, *(sound for form in inflected if in_dictionary(form) for sound in pronounce_words((form,)))}

    def fresh(words: list[str]) -> Iterator[str]:
        for word in words:
            everyday = is_ordinary(word) or commonness(word) >= 5
            if everyday and own.isdisjoint((bare(word), *kin(word).lemmas)) and taken.isdisjoint(pronounce(word)):
                own.add(word)
                taken.update(pronounce(word))
                yield word

    near = fresh(_ranked(each for sound in sounds for each in _one_phone_away(sound)))
    begin, end = (fresh(_ranked(_holding(sounds[0], step))) for step in (1, -1))
    in_turn = (next(kind, None) for kind in (near, begin, near, begin, end) * _MOST)
    return tuple(islice(filter(None, in_turn), _MOST))
