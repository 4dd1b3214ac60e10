"""What will go wrong with a deck's cards at the table."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from referee.cards import Card
from referee.decks.cells import quoted, share
from referee.decks.deck import Deck, Note
from referee.words import check_clue, commonness, homophones, in_dictionary, pronounce

_UNAVOIDABLE = 6.35  # Zipf: "like", "can", "one" and "up" are above it; "time" and "good" below
_EVERY_TURN = 5.95  # a homophone as common as "see" or "right" is said in most turns
_FILLERS = frozenset(("thing", "something", "do", "get", "very", "um", "er", "uh", "oh", "yes", "yeah", "no", "okay"))
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_REMEMBERED = 65_536


def check(deck: Deck) -> list[Note]:
    """The faults of the cards, in the deck's order. What was wrong with the file itself is in `deck.notes`."""
    found = []
    firsts: dict[tuple[str, str], str] = {}
    for_taboo = share(deck.cards, lambda card: card.taboo) > 0.5
    places = deck.places or [f"card {number}" for number in range(1, len(deck.cards) + 1)]
    for card, place in zip(deck.cards, places, strict=True):
        faults = list(_faults(card))
        if (key := (card.kind, _plain(card.answer))) in firsts:
            faults.insert(
                0, f"{quoted(card.answer)} is a duplicate of {firsts[key]}. Only one is dealt; remove the other."
            )
        firsts.setdefault(key, place)
        if for_taboo and not card.taboo and card.kind == "taboo":
            faults.append(f"{quoted(card.answer)} has no forbidden words, so Taboo passes over it. Add some.")
        found += [Note(place, fault) for fault in faults]
    return found


def _plain(text: str) -> str:
    return re.sub(r"[\s.,'’!?-]", "", text.casefold())


def _faults(card: Card) -> Iterator[str]:
    for entry in (card.answer, *card.accept, *card.taboo):
        if fault := _unsayable(entry):
            yield fault
    if not card.taboo:
        return
    seen: set[str] = set()
    for entry in (card.answer, *card.taboo):
        if _plain(entry) in seen:
            yield f"{quoted(entry)} is on the card twice. Replace one."
        elif seen and _sound_close(card.answer, entry):
            yield f"{quoted(entry)} sounds so like {quoted(card.answer)} that it may win the card. Replace it."
        seen.add(_plain(entry))
        for word, fault in _risky_words(entry):
            if not card.allow or check_clue(card, word):
                yield fault


@lru_cache(_REMEMBERED)
def _unsayable(entry: str) -> str | None:
    if not pronounce(entry):
        return f"the ear cannot pronounce {quoted(entry)}. Write it in English letters."
    for word in re.findall(r"[^\W\d_]{4,}", entry):
        if word.isascii() and not in_dictionary(word) and not commonness(word) and not commonness(word.rstrip("sS")):
            return f"the ear does not know how to pronounce {quoted(word)}, and will guess. Check its spelling."
    return None


@lru_cache(_REMEMBERED)
def _risky_words(entry: str) -> tuple[tuple[str, str], ...]:
    """Each word of an entry that buzzes by itself and will be heard in ordinary talk, with the fault."""
    risky = []
    for word in _WORD.findall(entry.lower().replace("’", "'")):
        if (reason := _risk(word)) and (word == entry.lower() or check_clue(Card(entry), word)):
            name = quoted(entry) if word == entry.lower() else f"{quoted(word)} in {quoted(entry)}"
            risky.append((word, f'{name} {reason}. Replace it, or list it under "allow".'))
    return tuple(risky)


@lru_cache(_REMEMBERED)
def _risk(word: str) -> str | None:
    if commonness(word) >= _UNAVOIDABLE or word in _FILLERS:
        return "is so common that the giver will be buzzed for ordinary talk"
    for other in homophones(word):
        if commonness(other) >= _EVERY_TURN and _sound(word) == _sound(other):
            return f"sounds like {quoted(other)}, which the giver may say, so it will buzz wrongly"
    return None


def _sound_close(answer: str, entry: str) -> bool:
    """The same sound, a rhyme, or one phone changed in a longer word. An added ending is only a form of the answer."""
    ours, theirs = _sound(answer), _sound(entry)
    if not ours or len(ours) != len(theirs):
        return False
    return ours[1:] == theirs[1:] or (len(ours) > 3 and Levenshtein.distance(ours, theirs) == 1)


@lru_cache(_REMEMBERED)
def _sound(entry: str) -> tuple[str, ...]:
    return next(iter(pronounce(entry)), ())
