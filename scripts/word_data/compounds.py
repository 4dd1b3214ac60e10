"""Telling a compound ("sunlight") from chance letters ("carpet"): it is said as its two words, or defined by them."""

from collections.abc import Iterator, Mapping

from word_data.sources import Pair, Sound, cmu, unstressed, zipf
from word_data.wordnet import WordNet

SHORT_PARTS = {"up", "on", "by", "ox"}
NO_PARTS = {
    "able", "ally", "ate", "con", "dis", "dom", "ers", "est", "ful", "her", "ing", "ion", "ism", "less", "let", "ling",
    "mis", "ness", "pro", "per", "self", "selves", "the", "ties", "ton", "ted", "ter", "ward", "some", "any", "every",
    "there", "where", "here", "ever", "with", "for", "not", "who", "what", "how", "are", "was", "imp",
}  # fmt: skip
SUFFIXES = {
    "age", "ant", "hood", "ping", "ting", "ding", "fully", "ship", "wards", "ability", "rally", "tally", "sing",
    "logical", "ade", "ane",
}  # fmt: skip


def _said_as(sound: Sound, first: Sound, second: Sound) -> bool:
    """Both words keep their sounds and their stress."""
    plain, start, end = unstressed(sound), unstressed(first), unstressed(second)
    if plain != start + end and not (start[-1] == end[0] and plain == start + end[1:]):
        return False
    return all(any(phone[-1] in "12" for phone in half) for half in (sound[: len(start)], sound[-len(end) :]))


def sounds_joined(word: str, first: str, second: str) -> bool:
    sounds, starts, ends = (cmu().get(each, []) for each in (word, first, second))
    return any(_said_as(sound, start, end) for sound in sounds for start in starts for end in ends)


def splits(word: str, words: set[str]) -> Iterator[Pair]:
    for place in range(2, len(word) - 1):
        halves = word[:place], word[place:]
        if all(half in words and (len(half) > 2 or half in SHORT_PARTS) and zipf(half) >= 2.5 for half in halves):
            yield halves


def evidence(word: str, halves: Pair, lemmas: Mapping[str, set[str]], wordnet: WordNet) -> int:
    """Two or more makes a compound."""
    if NO_PARTS.intersection(halves) or halves[1] in SUFFIXES:
        return 0
    defining = wordnet.described_by(word)
    defining = defining.union(*(lemmas.get(each, ()) for each in defining))
    defined = sum(bool(defining & {half, *lemmas.get(half, ())}) for half in halves)
    plain = min(map(len, halves)) >= 4 and min(map(zipf, halves)) >= 3.3
    unheard = word not in cmu() and min(map(len, halves)) >= 3 and min(map(zipf, halves)) >= 3.5
    return 2 * sounds_joined(word, *halves) + defined + plain + unheard + (halves[1] == "man" and not plain)


def parts(words: set[str], lemmas: Mapping[str, set[str]], wordnet: WordNet) -> set[Pair]:
    found = set()
    for word in words:
        if word not in wordnet.words and words.intersection(lemmas.get(word, ())):
            continue
        stems = {lemma.rstrip("e") for lemma in lemmas.get(word, ())}  # "starring" is no ring
        tries = (halves for halves in splits(word, words) if halves[0] not in stems)
        scored = [(evidence(word, halves, lemmas, wordnet), min(map(zipf, halves)), halves) for halves in tries]
        if scored and max(scored)[0] >= 2:
            found |= {(half, word) for half in max(scored)[2]}
    return found
