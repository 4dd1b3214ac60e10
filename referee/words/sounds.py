"""How words are pronounced, in ARPAbet without stress."""

from functools import cache, lru_cache

from referee.words.family import split_unknown
from referee.words.letters import LetterModel
from referee.words.lexicon import Words, in_dictionary, kin
from referee.words.tables import look_up
from referee.words.text import LETTER_NAMES, bare, is_letter, readings

Sound = tuple[str, ...]
_MOST = 4
_LONGEST_WORD = 45
_HISSING = ("S", "Z", "SH", "ZH", "CH", "JH")
_VOICELESS = ("P", "T", "K", "F", "TH")


@lru_cache(4096)
def pronounce(phrase: str) -> tuple[Sound, ...]:
    """At most four pronunciations, likeliest first; none if a word of it cannot be said."""
    ways = [pronounce_words(reading.words) for reading in readings(phrase)]
    ranked = (sounds[rank] for rank in range(_MOST) for sounds in ways if rank < len(sounds))
    return tuple(dict.fromkeys(ranked))[:_MOST]


def pronounce_words(words: Words) -> tuple[Sound, ...]:
    best: list[tuple[int, Sound]] = [(0, ())]
    for place, word in enumerate(words):
        sounds = [("EY",)] if word == "a" and _is_the_letter(words, place) else _word(word)
        best = sorted(
            ((cost + rank, start + sound) for cost, start in best for rank, sound in enumerate(sounds)),
            key=lambda path: path[0],
        )[:_MOST]
    return tuple(sound for _, sound in best if sound)


def _is_the_letter(words: Words, place: int) -> bool:
    if place == len(words) - 1 or (place > 0 and is_letter(words[place - 1])):
        return True
    return all(map(is_letter, words))


@lru_cache(8192)
def _word(word: str) -> list[Sound]:
    if not word.isascii() or len(word) > _LONGEST_WORD:
        return []
    if word in LETTER_NAMES and word not in "az":
        return [tuple(LETTER_NAMES[word].split())]
    for spelling in (word, *kin(word).spellings):
        if listed := look_up("sounds", spelling):
            return [tuple(sound.split()) for sound in listed.split(",")]
    if word != bare(word):
        return [with_s(sound) for sound in _word(bare(word))]
    if word.endswith("s") and not word.endswith("ss") and len(word) > 3 and in_dictionary(word[:-1]):
        return [with_s(sound) for sound in _word(word[:-1])]
    parts = kin(word).parts or split_unknown(word)
    for halves in (parts, parts[::-1]):
        if "".join(halves) == word:
            return list(pronounce_words(halves))
    return _letter_model().say(word)


def with_s(sound: Sound) -> Sound:
    return sound + (("IH", "Z") if sound[-1] in _HISSING else ("S",) if sound[-1] in _VOICELESS else ("Z",))


@cache
def _letter_model() -> LetterModel:
    return LetterModel(lambda context: look_up("letters", context) or "")
