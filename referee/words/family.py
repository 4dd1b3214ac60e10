"""The forms of one word: inflected, derived, its parts, and the compounds that hold it."""

import re
from collections.abc import Iterable

from referee.words.lexicon import SMALL_WORDS, commonness, is_known, is_ordinary, kin

_PLAIN_PART = 3.5  # how common each half of an unlisted compound must be


def spellings(word: str) -> set[str]:
    return {word, *kin(word).spellings}


def plural(word: str) -> str:
    if re.search("(s|x|z|ch|sh)$", word):
        return f"{word}es"
    return re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def lemmas(word: str) -> set[str]:
    """The word, and any that it is an inflection of."""
    found = spellings(word)
    found |= {lemma for spelling in found for lemma in kin(spelling).lemmas}
    if not is_ordinary(word) and re.fullmatch(".{3,}[^siu]s", word):
        found.add(word[:-1])
    if not is_known(word) and (stem := re.sub("(ing|ed)$", "", word)) != word and len(stem) > 3:
        found |= {lemma for lemma in (stem, stem[:-1], f"{stem}e") if word in _as_a_verb(lemma) and commonness(lemma)}
    return found


def _as_a_verb(word: str) -> set[str]:
    """Forms that no dictionary has: "vlogging", "photobombed"."""
    stem = word + word[-1] if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word) else word.removesuffix("e")
    return {form for ending in ("ing", "ed", "er") if not is_known(form := stem + ending)}


def _inflect(words: Iterable[str]) -> set[str]:
    found = set()
    for word in words:
        found |= {word, *kin(word).inflections}
        if not word.endswith("s") and len(word) > 2 and not any(kin(word)[:2]):  # a name, or a new word
            found |= {form for form in (plural(word), f"{word}s") if not is_ordinary(form)}
        if len(word) > 3 and not kin(word).lemmas:
            found |= set(filter(commonness, _as_a_verb(word)))
    return found.union(*(kin(form).spellings for form in found))


def inflections(word: str) -> set[str]:
    return _inflect(lemmas(word))


def derivations(word: str) -> set[str]:
    """Up to two steps away: "baker" reaches "bake" and so "bakery"."""
    own = lemmas(word)
    roots = {root for lemma in own for root in kin(lemma).roots}
    derived = {other for lemma in own for other in kin(lemma).derived}
    further = {other for root in roots for other in kin(root).roots}
    further |= {other for root in roots for other in kin(root).derived if other.startswith(root[:-1])}
    further |= {other for first in derived for other in kin(first).derived}
    return _inflect(roots | derived | further)


def split_unknown(word: str) -> tuple[str, ...]:
    """The halves of a compound that no dictionary has, such as "sunhat"."""
    if is_known(word) or len(word) > 24:
        return ()
    splits = [(word[:place], word[place:]) for place in range(3, len(word) - 2)]
    plain = [halves for halves in splits if all(map(_is_plain, halves))]
    return max(plain, key=lambda halves: min(map(commonness, halves)), default=())


def _is_plain(half: str) -> bool:
    return commonness(half) >= _PLAIN_PART and half not in SMALL_WORDS and any(kin(half)[:2])


def parts(word: str) -> set[str]:
    """With their inflections: "ships" for SPACESHIP, "fight" for FIREFIGHTER."""
    own = lemmas(word)
    own |= {root for lemma in own for root in kin(lemma).roots}
    halves = {half for lemma in own for half in kin(lemma).parts or split_unknown(lemma)}
    halves |= {piece for half in halves for piece in (*kin(half).parts, *kin(half).roots)}
    halves -= SMALL_WORDS
    plain = {
        other for half in halves for other in kin(half).derived if re.fullmatch(f"{re.escape(half)}?.?(y|er)", other)
    }
    return plain | {form for half in halves for form in inflections(half)}


def compounds(word: str) -> set[str]:
    forms = inflections(word) | {other for lemma in lemmas(word) for other in kin(lemma).derived}
    wholes = {whole for form in forms for whole in kin(form).wholes}
    return _inflect(wholes | {other for whole in wholes for other in kin(whole).derived})
