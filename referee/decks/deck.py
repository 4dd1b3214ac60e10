"""What a deck is."""

from dataclasses import dataclass

from referee.cards import Card

DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Note:
    """Something in a deck that its author should know of, with the remedy."""

    place: str  # such as "row 7"; empty for the file as a whole
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    notes: tuple[Note, ...] = ()  # what was left out, and what was assumed
    account: tuple[str, ...] = ()  # how the file was read, in plain sentences
    places: tuple[str, ...] = ()  # where each card stands in the file
