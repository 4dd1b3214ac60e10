"""From what a peer heard to its rulings."""

from collections.abc import Iterator
from typing import NamedTuple

from lab.turns import Record, Turn
from referee import Card, check_clue, check_guess
from referee.audio import RATE


class Found(NamedTuple):
    card: int
    text: str
    start: float  # it was said between these times
    end: float
    decided_at: float
    score: float = 0.0


def cards_in_play(turn: Turn, length: int) -> Iterator[tuple[int, Card, int, int]]:
    """Each card, with its first sample and the one after its last."""
    firsts = [round(at * RATE) for at, _ in turn.cues.situations]
    for (_, situation), first, last in zip(turn.cues.situations, firsts, [*firsts[1:], length], strict=True):
        yield situation.deal, situation.card, first, last


def verdicts(turn: Turn, heard: list[Found], least: float = float("-inf")) -> list[Record]:
    cards, rulings = {situation.deal: situation.card for _, situation in turn.cues.situations}, {}
    for found in map(Found._make, heard):
        if found.score < least or found.card in rulings:
            continue
        card = cards[found.card]
        # One transcript may hold a guesser's forbidden word and then the giver's.
        for text in dict.fromkeys([*found.text.split(), found.text]):
            for ruling, match in (("correct", check_guess(card, text)), ("buzz", check_clue(card, text))):
                speaker = match and turn.speaker_of(match.heard, found.start, found.end)
                if speaker and (speaker == turn.giver) == (ruling == "buzz"):
                    verdict = {"card": found.card, "ruling": ruling, "word": match.word, "decided_at": found.decided_at}
                    rulings.setdefault(found.card, verdict)
    return list(rulings.values())
