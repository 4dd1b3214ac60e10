# /// script
# dependencies = ["piper-tts", "referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Have the ear hear every answer of the built-in decks from a synthetic voice, and list those that it cannot.

A synthetic voice may say a word badly, so two more try those that were missed. Exits with 1 if any is missed from all.
"""

import argparse
import re
import sys

import numpy as np
from lab import rooms
from lab.takes import take

from referee import Card, decks
from referee.audio import RATE
from referee.calls.terms import SETTLE, Situation
from referee.errors import RefereeError
from referee.listening import open_listener
from referee.listening.activity import STEP

# The ear was fitted on none of these. Each has its sentence and slowness: norman gabbles, and garbles a lone word.
VOICES = {"kristin": ("{}.", 1.0), "norman": ("Is it {}?", 1.3), "cori": ("Is it {}?", 1.0)}
ECHO_SECONDS, ECHO_DB, NOISE_DB = 0.4, -3, -30
LOUDNESS = 0.04
GAP = round(0.3 * RATE)


class Room:
    """One guesser, who calls out an answer for each card."""

    def __init__(self) -> None:
        self._rng, self._listener, self._deal = np.random.default_rng(0), open_listener(), 0
        fading = 10 ** (-3 * np.arange(RATE // 2) / RATE / ECHO_SECONDS)
        self._seat = rooms.Seat(self._rng.standard_normal(len(fading)) * fading, ECHO_DB, self._rng)

    def wins(self, card: Card, said: np.ndarray) -> bool:
        self._deal += 1
        self._listener.expect(Situation("relay", card, self._deal, guessers=("guesser",)))
        sound = np.zeros(GAP + len(said) + round(SETTLE * RATE), np.float32)
        rooms.add(sound, self._seat.heard(said, self._rng), GAP / RATE)
        sound = LOUDNESS * (sound + self._rng.standard_normal(len(sound), np.float32) * rooms.gain(NOISE_DB))
        # The ear is hurried until half is said, and nothing more is played once the card is won.
        return any(
            call.kind == "correct" and call.deal == self._deal
            for at in range(0, len(sound), STEP)
            for call in self._listener.hear(sound[at : at + STEP], hurry=at < GAP + len(said) / 2)
        )


def answers(names: list[str]) -> dict[str, Card]:
    """Each way of saying an answer, once: a bracket gives a second."""
    found: dict[str, tuple[str, Card]] = {}
    for card in (card for name in names for card in decks.load(name).cards):
        for form in filter(None, map(str.strip, re.split("[()]", card.answer))):
            found.setdefault(form.lower(), (form, card))
    return dict(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", nargs="*", help="only these")
    parser.add_argument("--deck", action="append", metavar="NAME_OR_FILE", help="in place of the built-in ones")
    args = parser.parse_args()
    try:
        due = answers(args.deck or list(decks.built_in()))
    except RefereeError as error:
        parser.error(str(error))
    if wanted := {answer.lower() for answer in args.answers}:
        due = {form: card for form, card in due.items() if form.lower() in wanted}
        if unknown := wanted - {form.lower() for form in due}:
            parser.error(f"no card has the answer {', '.join(sorted(unknown))}")
    for voice, (sentence, slowness) in VOICES.items():
        room, said = Room(), {form: take(sentence.format(form), voice, slowness) for form in due}
        missed = {form: card for form, card in due.items() if not room.wins(card, said[form])}
        print(
            f"{voice}: heard {len(due) - len(missed)} of {len(due)}. Missed: {', '.join(missed) or 'none'}", flush=True
        )
        if not (due := missed):
            return
    sys.exit(1)


if __name__ == "__main__":
    main()
