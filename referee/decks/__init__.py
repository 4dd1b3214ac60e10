"""Reading and checking decks, and dealing from them."""

from referee.decks.dealer import Dealer, Dealt, card_key
from referee.decks.deck import DIFFICULTIES, Deck, Note
from referee.decks.files import built_in, load, read_bytes

__all__ = ["DIFFICULTIES", "Dealer", "Dealt", "Deck", "Note", "built_in", "card_key", "load", "read_bytes"]
