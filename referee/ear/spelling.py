"""Words as the tokens that Whisper's decoder reads and writes."""

from bisect import bisect_right
from pathlib import Path

from tokenizers import Tokenizer

from referee.words.lexicon import is_ordinary

END = 50257  # <|endoftext|>
_SHORT = 3  # letters: an unknown word of so few is as likely an abbreviation as a name


class Speller:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def tokens(self, phrase: str) -> tuple[int, ...]:
        """Whisper knows a word best in the case that takes fewer tokens. Where they tie, a name gets its capital."""
        found: list[int] = []
        for word in phrase.split():
            named = word.isalpha() and len(word) > _SHORT and not is_ordinary(word)
            ways = (word.capitalize(), word) if named else (word, word.capitalize())
            shortest = min(map(self._encode, ways), key=len)
            found += shortest
        return tuple(found)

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
