"""A party-game referee that listens. The names in `__all__` are the whole public Python surface."""

from referee.cards import Card
from referee.words import Match, check_clue, check_guess

__all__ = ["Card", "Match", "check_clue", "check_guess"]
