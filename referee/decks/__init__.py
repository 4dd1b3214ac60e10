"""Reading and checking decks, and dealing from them."""

from referee.decks.dealer import Dealer, Dealt, card_key
from referee.decks.deck import DIFFICULTIES, Deck, Note
from referee.decks.files import built_in, load, read_bytes, read_text
from referee.decks.limits import MAX_BYTES
from referee.decks.reading import LAYOUTS, Hints, Unclear

__all__ = [
    "DIFFICULTIES",
    "LAYOUTS",
    "MAX_BYTES",
    "Dealer",
    "Dealt",
    "Deck",
    "Hints",
    "Note",
    "Unclear",
    "built_in",
    "card_key",
    "load",
    "read_bytes",
    "read_text",
]
