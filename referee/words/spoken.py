"""What the ear listens for: those forms of a card's words that people are likely to say."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from referee.cards import Card
from referee.words import family
from referee.words.alikes import homophones
from referee.words.entries import Forms, Tie, foul_forms, phrase_forms, stands_alone, terms, wordings
from referee.words.lexicon import ARTICLES, FILLERS, SMALL_WORDS, Words, commonness, in_dictionary, kin
from referee.words.matching import BANNED_PHRASES, check_clue, check_guess
from referee.words.sounds import pronounce
from referee.words.text import is_letter

_MOST = 200
_MOST_REPHRASINGS = 12
_MOST_HOMOPHONES = 2
_MOST_COMPOUNDS = 10  # for one entry
_RAREST = {Tie.INFLECTED: 2.5, Tie.ABBREVIATED: 2.5, Tie.DERIVED: 3.1, Tie.PART: 3.3, Tie.COMPOUND: 3.0}
_LONG, _RAREST_LONG = 6, 2.5  # phones, and commonness: so long a form seldom fits other talk by chance
_EVERYDAY = 3.6
_SELDOM = 1.6  # steps of commonness below the word itself
_VERY_COMMON = 5.5
_OWN = 10.0  # the rank of the card's own words, above any commonness

Ranked = Iterator[tuple[str, float]]


@lru_cache(64)
def spoken_forms(card: Card, *, clues: bool = False) -> Words:
    """Phrases that win the card or help to, and with `clues` those that are fouls. The card's own words come first."""
    ranked = [each for entry in (card.answer, *card.accept) for each in _guesses(card, entry)]
    if clues:
        fouls = [each for entry in (card.answer, *card.taboo) for each in _fouls(entry)]
        fouls += [(phrase, _OWN) for phrase in BANNED_PHRASES]
        ranked += [(form, rank) for form, rank in fouls if not card.allow or check_clue(card, form)]
    ranked += [(joined, rank) for form, rank in ranked if (joined := _as_written(form))]
    ranks = dict.fromkeys((form for form, _ in ranked), 0.0)
    for form, rank in ranked:
        ranks[form] = max(rank, ranks[form])
    forms = sorted(ranks, key=lambda form: -ranks[form])
    clear = (form for form in forms if pronounce(form) and (ranks[form] == _OWN or not _mistakable(form, ranks)))
    return tuple(islice(clear, _MOST))


@lru_cache(64)
def lone_forms(card: Card) -> Words:
    """Other spellings of a one-word answer that are too common to listen for in talk: "right" for WRITE."""
    answers = (ways[0][0] for entry in (card.answer, *card.accept) for ways in wordings(entry) if len(ways[0]) == 1)
    alike = (word for answer in answers for word in _other_spellings(card, answer))
    return tuple(word for word in dict.fromkeys(alike) if word not in spoken_forms(card, clues=False))


def _as_written(form: str) -> str | None:
    """A recogniser that learnt from text knows "tv" far better than "t v"."""
    letters = form.split()
    joined = "".join(letters)
    spelt = len(letters) > 1 and all(map(is_letter, letters))
    return joined if spelt and pronounce(joined) and set(pronounce(joined)) <= set(pronounce(form)) else None


def _mistakable(form: str, ranks: dict[str, float]) -> bool:
    """Whether a giver who makes this sound most likely means another word: "seas" is heard in "he sees"."""
    if " " in form:
        return False
    limit = min(_VERY_COMMON, max(4.0, commonness(form) + 0.7))
    others = (word for word in homophones(form) if word not in ranks and word.replace("'", "") not in ranks)
    return any(commonness(word) >= limit for word in others)


def _rank(form: str) -> float:
    return min(map(commonness, form.split())) - 0.5 * form.count(" ")


def _likely(forms: Forms) -> Ranked:
    own = [form for form, tie in forms.items() if tie == Tie.SAME]
    plurals = {family.plural(form) for form in own}
    seldom = min(_EVERYDAY, max(map(_rank, own), default=0) - _SELDOM)  # "necked" is rare for so common a word
    compounds = _commonest_compounds(forms)
    for form, tie in forms.items():
        last = form.split()[-1]
        if tie == Tie.SAME:
            yield form, _OWN
        elif tie == Tie.INITIALS:
            if _is_known_acronym(form) or (not is_letter(last) and not kin(last).lemmas):
                yield form, _rank(form)
        elif form in plurals and commonness(last):
            yield form, max(_rank(form), 3.0)
        elif tie == Tie.COMPOUND:
            if form in compounds:
                yield form, _rank(form)
        elif not _is_odd(form):
            rarest = max(_RAREST[tie], 0 if tie == Tie.ABBREVIATED else seldom)
            if commonness(last) >= rarest or (commonness(last) >= _RAREST_LONG and _is_long(last)):
                yield form, _rank(form)


def _is_long(word: str) -> bool:
    return in_dictionary(word) and min(map(len, pronounce(word))) >= _LONG


def _commonest_compounds(forms: Forms) -> list[str]:
    """One form of each, since the ear hears "snowflake" in "snowflakes"."""
    said = {form for form, tie in forms.items() if tie == Tie.COMPOUND and commonness(form) >= _RAREST[tie]}
    plain = (form for form in sorted(said) if said.isdisjoint((*kin(form).lemmas, *kin(form).roots)))
    return sorted(plain, key=commonness, reverse=True)[:_MOST_COMPOUNDS]


def _is_known_acronym(letters: str) -> bool:
    joined = letters.replace(" ", "")
    return len(joined) > 2 and commonness(joined) >= 3.3 and pronounce(joined) == pronounce(letters)


def _is_odd(form: str) -> bool:
    """A phrase takes a plural, and seldom another ending."""
    return " " in form and form.endswith(("ed", "ing", "est"))


def _fouls(entry: str) -> Ranked:
    for ways in wordings(entry):
        yield from ((term, _OWN) for term in terms(ways[0]) if stands_alone(term))
    yield from _likely(foul_forms(entry))


def _guesses(card: Card, entry: str) -> Ranked:
    for ways in wordings(entry):
        for words in ways:
            yield from _likely(phrase_forms(words))
        main = terms(ways[0])
        if len(ways[0]) == 1:
            yield from _same_sound(card, ways[0][0])
        else:
            for term in filter(stands_alone, main):
                yield from _likely(phrase_forms(tuple(term.split())))
        if len(main) > 1:
            phrases = (phrase for phrase in _rephrasings(ways[0]) if check_guess(card, phrase))
            yield from ((phrase, _rank(phrase)) for phrase in islice(phrases, _MOST_REPHRASINGS))


def _same_sound(card: Card, answer: str) -> Ranked:
    """A guess has no sentence to show its spelling, so a recogniser may write BOARD as "bored"."""
    for word in _other_spellings(card, answer):
        if commonness(word) < _VERY_COMMON and word not in SMALL_WORDS:
            yield word, _rank(word)


def _other_spellings(card: Card, answer: str) -> Iterator[str]:
    return (word for word in homophones(answer)[:_MOST_HOMOPHONES] if check_guess(card, word))


def _rephrasings(words: Words) -> Iterator[str]:
    """WALKING THE DOG as "walk the dog", "walking a dog" or "dog walking", with the fewest changes first."""
    if words[0] in ARTICLES and not is_letter(words[1]):
        words = words[1:]
    doing = words[0].endswith("ing") and bool(kin(words[0]).lemmas)
    choices = [_choices(word, doing=doing, first=place == 0) for place, word in enumerate(words[:6])]
    if doing and len(words) == 2 and stands_alone(words[1]):
        choices.insert(1, ["", "your", "the"])
    main = terms(words)
    if doing and len(main) == 2 and stands_alone(main[1]) and len(words) > 2:
        yield f"{main[1]} {main[0]}"
    for picks in sorted(product(*map(enumerate, choices)), key=lambda picks: sum(rank for rank, _ in picks))[:40]:
        yield " ".join(filter(None, [*(word for _, word in picks), *words[6:]]))


def _choices(word: str, *, doing: bool, first: bool) -> list[str]:
    if word in FILLERS:
        swaps = ("a", "the") if word in ARTICLES else ("your", "my") if word in ("my", "your", "his", "her") else ()
        return list(dict.fromkeys([word, *(swaps if doing else ()), ""]))
    if not stands_alone(word) or not in_dictionary(word):
        return [word]
    forms = family.inflections(word) if doing and first else family.lemmas(word) if not first else set()
    common = (form for form in sorted(forms - {word}) if commonness(form) >= 3 and not form.endswith("ed"))
    return [word, *sorted(common, key=len)[:2]]
