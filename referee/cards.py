"""What a card is."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

Kind = Literal["taboo", "action", "sketch"]
Side = Literal["green", "purple"]


@dataclass(frozen=True)
class Card:
    """An answer and the words that its giver may not say. Text is kept as its author wrote it."""

    answer: str
    taboo: Sequence[str] = ()
    _: KW_ONLY
    accept: Sequence[str] = ()  # further answers that win
    allow: Sequence[str] = ()  # words that never buzz
    kind: Kind = "taboo"
    side: Side = "green"
    category: str = ""
    difficulty: str = ""

    def __post_init__(self) -> None:
        if not self.answer.strip():
            raise ValueError("a card needs an answer")
        for name in ("taboo", "accept", "allow"):
            words = getattr(self, name)
            object.__setattr__(self, name, (words,) if isinstance(words, str) else tuple(words))
