"""Short forms, and the words behind them."""

from functools import cache
from pathlib import Path

from referee.words.family import lemmas
from referee.words.lexicon import FILLERS, Words, commonness, is_ordinary
from referee.words.tables import look_up
from referee.words.text import bare, is_letter, readings


@cache
def _listed() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for line in (Path(__file__).parent / "data" / "abbreviations.txt").read_text().splitlines():
        if not line.startswith("#"):
            names = [" ".join(readings(name)[0].words) for name in line.split(",")]
            for name, written in zip(names, line.split(","), strict=True):
                if not written.endswith("*"):
                    found.setdefault(name, set()).update(names)
    return found


def abbreviations(words: Words) -> set[str]:
    """The everyday short forms of a phrase, or the long ones if it is short."""
    *start, last = words
    phrases = {" ".join([*start, lemma]) for lemma in lemmas(bare(last))}
    found = {name for phrase in phrases for name in _listed().get(phrase, ())}
    return found - phrases


def expansions(words: Words) -> set[str]:
    """Whatever else an acronym is known to stand for."""
    joined = bare("".join(words))
    if all(map(is_letter, words)) or (len(words) == 1 and not is_ordinary(joined)):
        return set(filter(None, (look_up("acronyms", joined) or "").split(",")))
    return set()


def initials(words: Words) -> set[str]:
    """Any phrase's initials, spelt out, and as one word where that is known to be its acronym."""
    if any(map(is_letter, set(words) - {"a"})):
        return set()
    main = [word for word in words if word not in FILLERS]
    found = set()
    for letters in ("".join(word[0] for word in chosen) for chosen in (words, main)):
        if len(main) > 1 and set(letters) - set("ai"):
            found.add(" ".join(letters))
            if not is_ordinary(letters) and commonness(letters) < 5 and " ".join(words) in expansions((letters,)):
                found.add(" ".join(readings(letters)[0].words))
    return found
