"""Words as the tokens that Whisper's decoder reads and writes."""

from pathlib import Path

from tokenizers import Tokenizer

END = 50257  # <|endoftext|>


class Speller:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def tokens(self, phrase: str) -> tuple[int, ...]:
        """Lower case, except where capitals take fewer tokens, which is how Whisper knows a name."""
        found: list[int] = []
        for word in phrase.split():
            ways = (
                self._tokenizer.encode(f" {way}", add_special_tokens=False).ids for way in (word, word.capitalize())
            )
            shortest: list[int] = min(ways, key=len)
            found += shortest
        return tuple(found)

    def starts_a_word(self, token: int) -> bool:
        return token == END or (self._tokenizer.id_to_token(token) or "").startswith("Ġ")
