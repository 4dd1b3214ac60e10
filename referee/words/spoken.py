"""What the ear listens for: those forms of a card's words that people are likely to say."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from referee.cards import Card
from referee.words import family
from referee.words.alikes import homophones
from referee.words.entries import Forms, Tie, foul_forms, phrase_forms, stands_alone, terms, wordings
from referee.words.lexicon import ARTICLES, FILLERS, Words, commonness, in_dictionary, kin
from referee.words.matching import BANNED_PHRASES, check_clue, check_guess
from referee.words.sounds import pronounce
from referee.words.text import is_letter

_MOST = 200
_MOST_PHRASES = 24
_MOST_COMPOUNDS = 8  # for one entry
_RAREST = {Tie.INFLECTED: 2.7, Tie.ABBREVIATED: 2.5, Tie.DERIVED: 3.1, Tie.PART: 3.3, Tie.COMPOUND: 3.1}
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
    ranks = dict.fromkeys((form for form, _ in ranked), 0.0)
    for form, rank in ranked:
        ranks[form] = max(rank, ranks[form])
    forms = sorted(ranks, key=lambda form: -ranks[form])
    clear = (form for form in forms if pronounce(form) and (ranks[form] == _OWN or not _mistakable(form, ranks)))
    return tuple(islice(clear, _MOST))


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
    compounds = sorted((form for form, tie in forms.items() if tie == Tie.COMPOUND), key=commonness, reverse=True)
    plurals = {family.plural(form) for form, tie in forms.items() if tie == Tie.SAME}
    for form, tie in forms.items():
        if tie == Tie.SAME:
            yield form, _OWN
        elif tie == Tie.INITIALS:
            joined = form.replace(" ", "")
            if len(joined) > 2 and commonness(joined) >= 3.3 and pronounce(joined) == pronounce(form):
                yield form, commonness(joined)
        elif form in plurals and commonness(form) >= 1.8:
            yield form, max(commonness(form), 3.0)
        elif form not in compounds[_MOST_COMPOUNDS:] and _is_said(form, _RAREST[tie]):
            yield form, _rank(form)


def _is_said(form: str, rarest: float) -> bool:
    last = form.split()[-1]
    if " " in form and not is_letter(last):  # a phrase takes a plural, and seldom another ending
        return not last.endswith(("ed", "ing", "est")) and commonness(last) >= rarest
    return commonness(last) >= rarest


def _fouls(entry: str) -> Ranked:
    for ways in wordings(entry):
        yield from ((term, _OWN) for term in terms(ways[0]) if stands_alone(term))
    yield from _likely(foul_forms(entry))


def _guesses(card: Card, entry: str) -> Ranked:
    for ways in wordings(entry):
        for words in ways:
            yield from _likely(phrase_forms(words))
        main = terms(ways[0])
        if len(ways[0]) > 1:
            for term in filter(stands_alone, main):
                yield from _likely(phrase_forms(tuple(term.split())))
        if len(main) > 1:
            phrases = (phrase for phrase in _rephrasings(ways[0]) if check_guess(card, phrase))
            yield from ((phrase, _rank(phrase)) for phrase in islice(phrases, _MOST_PHRASES // 2))


def _rephrasings(words: Words) -> Iterator[str]:
    """ "Walking the dog" as "walk the dog", "walking a dog" or "dog walking", with the fewest changes first."""
    if words[0] in ARTICLES and not is_letter(words[1]):
        words = words[1:]
    doing = words[0].endswith("ing") and bool(kin(words[0]).lemmas)
    choices = [_choices(word, doing=doing, first=place == 0) for place, word in enumerate(words[:6])]
    if doing and len(words) == 2 and stands_alone(words[1]) and words[1].endswith(("s", "th", "r")):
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
    return [word, *sorted((form for form in sorted(forms - {word}) if commonness(form) >= 3), key=len)[:2]]
