"""The forms of a card's words, and how they are pronounced. Tables are read when first needed."""

from referee.words.alikes import homophones, is_inside, sound_alikes, sounds_in
from referee.words.lexicon import commonness, in_dictionary, vocabulary
from referee.words.matching import Match, check_clue, check_guess
from referee.words.sounds import pronounce
from referee.words.spoken import lone_forms, spoken_forms

__all__ = [
    "Match",
    "check_clue",
    "check_guess",
    "commonness",
    "homophones",
    "in_dictionary",
    "is_inside",
    "lone_forms",
    "pronounce",
    "sound_alikes",
    "sounds_in",
    "spoken_forms",
    "vocabulary",
]
