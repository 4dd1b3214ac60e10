"""From an entry on a card to every phrase that counts as saying it."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import groupby

from referee.words import family
from referee.words.abbreviations import abbreviations, expansions, initials
from referee.words.lexicon import ARTICLES, FILLERS, SMALL_WORDS, Words
from referee.words.text import bare, is_letter, readings

_LONGEST = 30  # words of an entry; the rest is ignored
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


class Tie(IntEnum):
    """How a phrase is tied to an entry, closest first."""

    SAME = 0
    INFLECTED = 1
    ABBREVIATED = 2
    DERIVED = 3
    PART = 4
    COMPOUND = 5
    INITIALS = 6
    SOUND = 7
    MISSPELT = 8


Forms = dict[str, Tie]


def closest(*groups: tuple[Tie, Iterable[str]]) -> Forms:
    """Each phrase, with its closest tie."""
    forms: Forms = {}
    for tie, phrases in sorted(groups, key=lambda group: group[0]):
        for phrase in sorted(phrases):
            forms.setdefault(phrase, tie)
    return forms


def _alternatives(entry: str) -> list[str]:
    """Either side of a bracket or a slash. The bracket of "Sock(s)" or "(The) Beatles" is no answer by itself."""
    inside = [found[1] for found in _BRACKET.finditer(entry) if not re.fullmatch("e?s|ing|e?d", found[1])]
    inside = [re.sub(r"(?i)^(or|aka|a\.k\.a\.) ", "", text) for text in inside if text.lower() not in FILLERS]
    sides = [_BRACKET.sub(" ", entry), *inside]
    return [text for side in sides for text in re.split(r"(?<=[^\W\d]{3}) ?/ ?(?=[^\W\d]{2})| / ", side)]


@lru_cache(512)
def wordings(entry: str) -> tuple[tuple[Words, ...], ...]:
    """For each alternative that an entry gives, the ways to say it."""
    found = (tuple(each.words[:_LONGEST] for each in readings(text) if each.words) for text in _alternatives(entry))
    return tuple(filter(None, found))


def terms(words: Words) -> list[str]:
    """The main words. A run of letters is one term, and a small word at either end counts: "on time", "turn on"."""
    found: list[str] = []
    for letters, group in groupby(words, is_letter):
        run = list(group)
        if letters and run[0] == "a" and len(found) + len(run) < len(words):  # "eating a t bone"
            found, run = [*found, "a"], run[1:]
        found += [" ".join(run)] if letters and run else run
    ends = {len(found) - 1} | ({0} if found[0] in ("in", "on", "at", "by", "for") else set())
    main = [term for place, term in enumerate(found) if term not in FILLERS or place in ends]
    return [bare(term) if term not in SMALL_WORDS else term for term in main]


def stands_alone(term: str) -> bool:
    return term not in SMALL_WORDS and not is_letter(term)


def _with_endings(phrase: str) -> set[str]:
    *start, last = phrase.split()
    endings = family.inflections(bare(last)) if stands_alone(last) else {last}
    return {phrase} | {" ".join([*start, ending]) for ending in endings}


@lru_cache(512)
def phrase_forms(words: Words) -> Forms:
    """The forms of a whole wording, or of one of its terms."""
    if words[0] in ARTICLES and len(words) > 1 and stands_alone(" ".join(terms(words))) and not is_letter(words[1]):
        words = words[1:]
    phrase, single = " ".join(words), len(words) == 1 and stands_alone(words[0])
    short = abbreviations(words)
    return closest(
        (Tie.SAME, family.spellings(phrase) | {phrase if phrase in SMALL_WORDS else bare(phrase)}),
        (Tie.INFLECTED, _with_endings(phrase)),
        (Tie.ABBREVIATED, {form for name in short for form in _with_endings(name)}),
        (Tie.DERIVED, family.derivations(bare(phrase)) - SMALL_WORDS if single else ()),
        (Tie.INITIALS, {form for name in expansions(words) for form in _with_endings(name)}),
    )


@lru_cache(256)
def foul_forms(entry: str, *, pieces: bool = True) -> Forms:
    """All that the giver may not say for this entry. Without `pieces`, only the whole of it."""
    groups: list[tuple[Tie, Iterable[str]]] = []
    for ways in wordings(entry):
        for words in ways:
            groups += [(tie, [form]) for form, tie in phrase_forms(words).items()]
        if pieces:
            groups += [(Tie.INITIALS, initials(ways[0])), *_pieces(ways[0])]
    return closest(*groups)


def _pieces(words: Words) -> list[tuple[Tie, Iterable[str]]]:
    main = terms(words)
    groups: list[tuple[Tie, Iterable[str]]] = []
    for term in filter(stands_alone, main):
        groups += [
            (Tie.PART, set(phrase_forms(tuple(term.split()))) - SMALL_WORDS),
            (Tie.PART, family.parts(term) - SMALL_WORDS),
            (Tie.COMPOUND, family.compounds(term) - SMALL_WORDS),
        ]
    return groups
