"""Which words are forms of, derived from, or made up of which others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from word_data import compounds, sources
from word_data.sources import Pair, corrected_pairs, corrections, zipf
from word_data.wordnet import WordNet

BRITISH = (
    ("our", "or"), ("is(?=[aei])", "iz"), ("ys(?=[ei])", "yz"), ("re(?=s?$)", "er"), ("red$", "ered"), ("ll", "l"),
    ("l(?=s?$|ment|ful)", "ll"), ("ogue", "og"), ("ae|oe", "e"), ("enc", "ens"), ("ould", "old"), ("grey", "gray"),
)  # fmt: skip
PLAIN_SUFFIXES = (
    "ness",
    "ful",
    "fully",
    "ly",
    "ily",
    "ish",
    "like",
    "hood",
    "ship",
    "able",
)  # which seldom end a word by chance
SUFFIXES = (
    "y", "ey", "ie", "er", "or", "ar", "ier", "eer", "ery", "ry", "ary", "ist", "ism", "ian", "an", "ese", "ess",
    "ic", "ical", "al", "ial", "ual", "ous", "ious", "en", "ize", "ise", "ify", "able", "ible", "ive", "ative", "ment",
    "ion", "ation", "ition", "ance", "ence", "ant", "ent", "ity", "ty", "age", "ure", "th", "ship", "dom", "let",
    "ling", "ette", "ee", "ed", "ing", "some", "ern", "ward", "wards", "teen",
)  # fmt: skip
SWAPS = (
    ("omy", "omer"), ("phy", "pher"), ("y", "ist"), ("ism", "ist"), ("ist", "istic"), ("t", "tics"), ("ic", "ics"),
    ("ant", "ance"), ("ent", "ence"), ("ate", "ation"), ("ate", "ator"), ("de", "sion"), ("ar", "ary"),
)  # fmt: skip
PREFIXES = ("un", "re", "dis", "mis", "non", "pre", "in", "im", "ir", "il", "anti", "semi", "sub", "en", "de", "co")


def stems(word: str, suffix: str) -> Iterator[str]:
    """What the word may have been before the suffix changed its spelling."""
    if not word.endswith(suffix) or len(stem := word.removesuffix(suffix)) < 3:
        return
    if suffix[0] in "aeiouy":
        if stem[-1] == stem[-2]:
            yield from (stem, stem[:-1])
            return
        yield stem + "e"
        if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):  # it would have doubled: "corny", but not "pity"
            return
    yield stem
    if stem[-1] == "i":
        yield stem[:-1] + "y"
    elif suffix[0] == "i" and suffix != "ing":
        yield stem + "y"


def inflections(known: set[str], wordnet: WordNet) -> set[Pair]:
    table = sources.inflection_table()
    pairs = {(lemma, form) for lemma, _, forms in table for form in forms if form in known or zipf(form) > 1.5}
    listed = {form for _, form in pairs} | {lemma for lemma, _, _ in table} | wordnet.words
    for form in known - listed:
        endings = ("s", "es", "ed", "ing", "est")
        lemmas = [stem for ending in endings for stem in stems(form, ending) if stem in known]
        if lemmas and not form.endswith("ss"):
            pairs.add((max(lemmas, key=zipf), form))
    return pairs | corrected_pairs("inflections")


def spellings(scowl: Path) -> set[Pair]:
    american = sources.scowl(scowl, "american", 70)
    pairs = corrected_pairs("spellings")
    for word in sources.scowl(scowl, "british", 70):
        tries = {word}
        for pattern, replacement in BRITISH:
            tries |= {re.sub(pattern, replacement, other) for other in tries}
        pairs |= {(word, other) for other in tries & american - {word}}
    return pairs | {(second, first) for first, second in pairs}


def linked(wordnet: WordNet) -> set[Pair]:
    """WordNet's derivations, shorter word first. Links of meaning alone ("solar", "sun") are left out."""
    words = [word for word in wordnet.senses if word.isalpha()]
    return {
        (root, word)
        for word in words
        for root in wordnet.links(word)
        if root.isalpha() and 3 <= len(root) <= len(word) and root != word
        if word.startswith(root[: max(2, min(4, len(root) - 2))])
    }


def suffixed(words: set[str], suffixes: Iterable[str]) -> set[Pair]:
    return {(stem, word) for suffix in suffixes for word in words for stem in stems(word, suffix) if stem in words}


def swapped(words: set[str]) -> set[Pair]:
    """Long words that differ only in a learned ending: "astronomy" and "astronomer"."""
    pairs = {(word, word.removesuffix(old) + new) for old, new in SWAPS for word in words if word.endswith(old)}
    return {(root, word) for root, word in pairs if word in words and len(root) >= 7}


def prefixed(words: set[str]) -> set[Pair]:
    pairs = {(word.removeprefix(prefix), word) for prefix in PREFIXES for word in words if word.startswith(prefix)}
    return {(stem, word) for stem, word in pairs if stem in words and len(stem) > 2}


def by_first(pairs: Iterable[Pair]) -> dict[str, set[str]]:
    grouped = defaultdict(set)
    for first, second in pairs:
        grouped[first].add(second)
    return grouped


def by_second(pairs: Iterable[Pair]) -> dict[str, set[str]]:
    return by_first((second, first) for first, second in pairs)


def relations(wordnet: WordNet, known: set[str]) -> tuple[set[Pair], set[Pair], set[Pair]]:
    """Inflections, derivations and parts, each with the simpler word first."""
    unrelated = corrected_pairs("unrelated")
    inflected = inflections(known, wordnet) - unrelated
    forms = by_first(inflected)
    used = {word for word in known if zipf(word) >= 1.5}
    heads = used - ({form for _, form in inflected} - wordnet.words)

    def explained(pairs: set[Pair]) -> set[Pair]:
        return {(stem, word) for stem, word in pairs if wordnet.described_by(word) & {stem, *forms[stem]}}

    derived = linked(wordnet) | swapped(heads) | suffixed(heads, PLAIN_SUFFIXES) | explained(suffixed(heads, SUFFIXES))
    derived |= {(stem, word) for stem, word in suffixed(heads, SUFFIXES) if len(stem) >= 5 and zipf(stem) >= 3.4}
    derived = {pair for pair in derived if min(map(zipf, pair)) >= 1.5}
    affixed = prefixed(heads)
    parts = explained(affixed) | {(stem, word) for stem, word in affixed if word == f"un{stem}"}
    parts |= suffixed(heads, ["less"]) | compounds.parts(known, by_second(inflected), wordnet)
    whole_words = {word for group in corrections("whole_words") for word in group}
    parts = {pair for pair in parts - unrelated if pair[1] not in whole_words}
    parts |= {(part, whole) for whole, part in corrected_pairs("parts")}
    derived = {pair for pair in derived - unrelated - parts if pair[1] not in whole_words}
    return inflected, (derived | corrected_pairs("derivations")) - inflected, parts


def rows(wordnet: WordNet, scowl: Path) -> dict[str, str]:
    """A row for every real word, in the order of `referee.words.lexicon.Kin`."""
    known = set().union(*(sources.scowl(scowl, spelling, 60) for spelling in ("english", "american", "british")))
    known |= {word for word in wordnet.words if zipf(word) >= 1.5}
    inflected, derived, parts = relations(wordnet, known)
    one_way = corrected_pairs("one_way")
    columns = [
        by_second(inflected - one_way),
        by_first(inflected),
        by_second(derived - one_way),
        by_first(derived),
        by_second(parts),
        by_first(parts),
        by_first(spellings(scowl)),
    ]
    return {
        word: "\t".join(" ".join(sorted(column.get(word, ()))) for column in columns).rstrip("\t")
        for word in known.union(*columns)
    }
