"""A party-game referee that listens. The names in `__all__` are the whole public Python surface."""

from referee.cards import Card

__all__ = ["Card"]
