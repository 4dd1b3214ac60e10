"""The two verdicts: is this guess right, and is this clue a foul?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from referee.cards import Card
from referee.words import family
from referee.words.entries import Forms, Tie, foul_forms, phrase_forms, stands_alone, terms, wordings
from referee.words.heard import Heard, Hit
from referee.words.lexicon import Words
from referee.words.text import Reading, readings

BANNED_PHRASES = {
    "sounds like": ("sounded like", "sounding like", "sounds just like", "sounds a bit like", "sounds a lot like"),
    "rhymes with": ("rhyme with", "rhymed with", "rhyming with"),
}
_WHY = {
    Tie.SAME: "the word itself",
    Tie.INFLECTED: "a form of the word",
    Tie.ABBREVIATED: "a short or long form of the word",
    Tie.DERIVED: "from the same root as the word",
    Tie.PART: "part of the word",
    Tie.COMPOUND: "a compound that holds the word",
    Tie.INITIALS: "an abbreviation, or the words behind one",
    Tie.SOUND: "sounds the same as the word",
    Tie.MISSPELT: "another spelling of the word",
}


@dataclass(frozen=True)
class Match:
    heard: str  # the words that counted, in lower case
    word: str  # the card's entry as written, or the banned phrase
    why: str  # for people to read


def check_guess(card: Card, text: str) -> Match | None:
    """How `text` wins the card, or None if it does not."""
    found = []
    for reading in readings(text):
        heard = Heard(reading.words)
        for entry in (card.answer, *card.accept):
            found += [(hit, entry, reading) for ways in wordings(entry) for way in ways for hit in _answers(heard, way)]
    return _closest(found)


def check_clue(card: Card, text: str) -> Match | None:
    """Why a giver who says `text` is buzzed, or None if the clue is fair."""
    found, banned = [], None
    for reading in readings(text):
        heard = Heard(reading.words)
        allowed = [hit for entry in card.allow for hit in heard.find(allowed_forms(entry))]
        fouls = [(hit, entry) for entry in (card.answer, *card.taboo) for hit in _fouls(heard, entry)]
        fouls += [(hit, entry) for entry in card.accept for hit in heard.find(foul_forms(entry, pieces=False))]
        found += [(hit, entry, reading) for hit, entry in fouls if not any(_covers(span, hit) for span in allowed)]
        for phrase, others in BANNED_PHRASES.items():
            for hit in heard.find(dict.fromkeys((phrase, *others), Tie.SAME)):
                if not any(_covers(span, hit) for span in allowed):
                    banned = Match(reading.quote(hit.start, hit.end), phrase, "clues by sound are not allowed")
    return _closest(found) or banned


def allowed_forms(entry: str) -> Forms:
    forms = (form for ways in wordings(entry) for words in ways for form in phrase_forms(words).items())
    return {form: tie for form, tie in forms if tie <= Tie.INFLECTED}


def _covers(allowed: Hit, hit: Hit) -> bool:
    """Allowing "drinking" does not allow the card's own DRINK."""
    inside = allowed.start <= hit.start and hit.end <= allowed.end
    return inside and (hit.tie > Tie.SAME or allowed.tie == Tie.SAME or allowed[1:] != hit[1:])


def _closest(found: list[tuple[Hit, str, Reading]]) -> Match | None:
    if not found:
        return None
    hit, entry, reading = min(found, key=lambda each: (each[0].tie, each[0].start, -each[0].end))
    return Match(reading.quote(hit.start, hit.end), entry, _WHY[hit.tie])


def _fouls(heard: Heard, entry: str) -> Iterator[Hit]:
    yield from heard.find(foul_forms(entry))
    for ways in wordings(entry):
        for term in filter(stands_alone, terms(ways[0])):
            yield from heard.find_inside(term)
            yield from heard.find_misspelt(tuple(term.split()))


def _ways_of_saying(heard: Heard, words: Words) -> list[Hit]:
    return sorted(heard.find(phrase_forms(words))) or [*heard.find_sound(words), *heard.find_misspelt(words)]


def _answers(heard: Heard, words: Words) -> list[Hit]:
    """The whole wording, or else each of its main words somewhere, in any order."""
    main = terms(words)
    if (whole := _ways_of_saying(heard, words)) or len(words) == 1:
        return whole
    used: list[Hit] = []
    joined: set[str] = set()
    for first, second in pairwise(main):  # "ride a motorbike" for RIDING A MOTOR BIKE
        if hit := next(heard.find({f"{first} {form}": Tie.INFLECTED for form in family.inflections(second)}), None):
            used.append(hit)
            joined |= {first, second}
    for term in (term for term in main if term not in joined):
        free = [hit for hit in _ways_of_saying(heard, tuple(term.split())) if not any(map(hit.overlaps, used))]
        if not free:
            return []
        used.append(free[0])
    tie = max(Tie.INFLECTED, *(hit.tie for hit in used))
    return [Hit(tie, min(hit.start for hit in used), max(hit.end for hit in used))]
