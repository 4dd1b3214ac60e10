"""Words as the tokens that Whisper's decoder reads and writes."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from referee.words.lexicon import is_ordinary

END = 50257  # <|endoftext|>
PROMPT = (50258, 50259, 50359, 50363)  # transcribe English, with no times
_SPOKEN = re.compile(r"Ġ?[A-Za-z]+|'[a-z]*|[.,?!]|\.\.\.")
_SHORT = 3  # letters: an unknown word of so few is as likely an abbreviation as a name


@lru_cache(2)
def _tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / "tokenizer.json"))


class Speller:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer(folder)

    def tokens(self, phrase: str) -> tuple[int, ...]:
        """Whisper knows a word best in the case that takes fewer tokens. Where they tie, a name gets its capital."""
        found: list[int] = []
        for word in phrase.split():
            named = word.isalpha() and len(word) > _SHORT and not is_ordinary(word)
            ways = (word.capitalize(), word) if named else (word, word.capitalize())
            shortest = min(map(self._encode, ways), key=len)
            found += shortest
        return tuple(found)

    def ways(self, phrase: str) -> list[tuple[int, ...]]:
        """As Whisper may write it when we have not changed it: in a sentence, at the start of one, or as a name."""
        ways = {phrase, phrase.capitalize(), " ".join(word.capitalize() for word in phrase.split())}
        if not all(map(is_ordinary, phrase.split())):
            ways.add(phrase.upper())
        return sorted({self.tokens(phrase), *(tuple(self._encode(way)) for way in ways)})

    def spoken_tokens(self) -> list[int]:
        """Those of words and stops. Without figures and signs, a transcript has "forty two" for "42", as we do."""
        known = self._tokenizer.get_vocab()
        return sorted([END, *(token for text, token in known.items() if token < END and _SPOKEN.fullmatch(text))])

    def words(self, tokens: Sequence[int]) -> str:
        """As a phrase is written: in lower case, with no stops."""
        return " ".join(re.findall("[a-z']+", self._tokenizer.decode(list(tokens)).lower()))

    def is_a_stop(self, token: int) -> bool:
        return (self._tokenizer.id_to_token(token) or "")[:1] in ".,?!"

    def word_at(self, tokens: tuple[int, ...], place: int) -> str:
        """The whole word, in lower case, that one of the tokens belongs to. Past the last token there is none."""
        if place >= len(tokens):
            return ""
        edges = [0, *(at for at, token in enumerate(tokens) if self.starts_a_word(token)), len(tokens)]
        after = bisect_right(edges, place)
        return self._tokenizer.decode(list(tokens[edges[after - 1] : edges[after]])).strip().lower()

    def starts_a_word(self, token: int) -> bool:
        return token == END or (self._tokenizer.id_to_token(token) or "").startswith("Ġ")

    def _encode(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(f" {word}", add_special_tokens=False).ids)
