"""Finding phrases in what was said, however it was spaced or spelt."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from referee.words import family
from referee.words.entries import Forms, Tie
from referee.words.lexicon import ARTICLES, SMALL_WORDS, Words, commonness, is_known, is_ordinary, kin
from referee.words.sounds import pronounce_words
from referee.words.text import bare, is_letter

_LONGEST_RUN = 12  # words


class Hit(NamedTuple):
    tie: Tie
    start: int
    end: int

    def overlaps(self, other: "Hit") -> bool:
        return self.start < other.end and other.start < self.end


class Heard:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._runs: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for start, end in self._spans(_LONGEST_RUN):
            run = words[start:end]
            for joined in {"".join(run), "".join(map(bare, run)), "".join(run).replace("'s", "s")}:
                self._runs[joined].append((start, end))

    def _spans(self, longest: int) -> Iterator[tuple[int, int]]:
        for start in range(len(self.words)):
            for end in range(start + 1, min(start + longest, len(self.words)) + 1):
                yield start, end

    def find(self, forms: Forms) -> Iterator[Hit]:
        for form, tie in forms.items():
            for start, end in self._runs.get(form.replace(" ", "").replace("'s", "s"), ()):
                if _same_but_for_spacing(self.words[start:end], tuple(form.split())):
                    yield Hit(tie, start, end)

    def find_sound(self, words: Words) -> Iterator[Hit]:
        """Homophones. A small word is one only when it is offered as a guess: "a be", but not "it could be"."""
        sounds = set(pronounce_words(words))
        plurals = set(pronounce_words((*words[:-1], f"{words[-1]}'s")))
        for start, end in self._spans(len(words) + 2):
            run = self.words[start:end]
            offered = len(run) == len(self.words) or (start > 0 and self.words[start - 1] in ARTICLES)
            if offered or not SMALL_WORDS.issuperset(run):
                is_plural = run[-1].endswith("s") and run[-1][:-1] in family.lemmas(run[-1])
                if (sounds | plurals if is_plural else sounds).intersection(pronounce_words(run)):
                    yield Hit(Tie.SOUND, start, end)

    def find_misspelt(self, words: Words) -> Iterator[Hit]:
        """A recogniser's spelling: no word that we know, and close in both letters and sound."""
        for start, end in self._spans(len(words) + 1):
            run = self.words[start:end]
            whole = len(run) == 1 or not SMALL_WORDS.intersection((run[0], run[-1]))
            if whole and any(map(_is_strange, run)) and _nearly(run, words):
                yield Hit(Tie.MISSPELT, start, end)

    def find_inside(self, word: str) -> Iterator[Hit]:
        """Compounds made up on the spot."""
        for place, said in enumerate(self.words):
            if (halves := family.split_unknown(bare(said))) and family.inflections(word).intersection(halves):
                yield Hit(Tie.COMPOUND, place, place + 1)


def _same_but_for_spacing(run: Words, form: Words) -> bool:
    """FIREFLY may be said as "fire fly", but ISLAND not as "is land", nor U.S. as "us"."""
    if len(run) == len(form) and all(
        bare(said) == bare(word) or said.replace("'", "") == word.replace("'", "")
        for said, word in zip(run, form, strict=True)
    ):
        return run == form or run[-1] not in SMALL_WORDS or bare(run[-1]) == form[-1]
    if all(map(is_letter, run)):
        return len(run) > 2
    if all(map(is_letter, form)):
        return not any(map(is_ordinary, run))
    if len(form) > 1:
        return True
    compound = any(kin(lemma).parts for lemma in family.lemmas(form[0]))
    return compound or not all(map(is_ordinary, form)) or not all(is_known(bare(word)) for word in run)


def _is_strange(word: str) -> bool:
    word = bare(word)
    return not is_known(word) and commonness(word) < 3 and not is_ordinary(word.removesuffix("s"))


def _nearly(run: Words, words: Words) -> bool:
    from rapidfuzz.distance import Indel, Levenshtein

    said, wanted = "".join(run), "".join(words)
    alike = Indel.normalized_similarity(said, wanted)
    if len(wanted) < 4 or alike < 0.6:
        return False
    if len(wanted) >= 6 and alike >= 0.9:
        return True
    slips = 0 if alike < 0.8 or len(wanted) < 6 else 1 if len(wanted) < 7 else 2
    pairs = ((one, other) for one in pronounce_words(run) for other in pronounce_words(words))
    return any(Levenshtein.distance(one, other) <= slips for one, other in pairs)
