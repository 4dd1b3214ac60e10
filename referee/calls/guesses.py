"""What the guessers have lately said, and whether it adds up to the answer."""

from collections import deque
from dataclasses import dataclass, replace

from referee.calls.terms import Said, Span
from referee.cards import Card
from referee.words import Match, check_guess

_SHARED = 0.12  # seconds that two words of one phrase may seem to overlap


@dataclass(frozen=True)
class Guess:
    said: Said
    chance: float  # that a guesser said it


@dataclass(frozen=True)
class Answer(Guess):
    match: Match


def overlap(one: Span, other: Span) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


class Guesses:
    def __init__(self) -> None:
        self._made: deque[tuple[int, Guess]] = deque(maxlen=60)

    def note(self, deal: int, guess: Guess) -> None:
        """It replaces what was thought before of the same words at the same time."""
        for entry in list(self._made):
            if entry[1].said.text == guess.said.text and overlap(entry[1].said.span, guess.said.span) > 0.1:
                self._made.remove(entry)
        self._made.append((deal, guess))

    def answers(self, deal: int, card: Card, start: float, end: float) -> list[Answer]:
        """Each way in which the answer was said between two times, in one phrase or word by word."""
        recent = [guess for made_on, guess in self._made if made_on == deal and start <= guess.said.end <= end]
        recent.sort(key=lambda guess: -guess.chance)
        return [answer for last in recent if (answer := _ending_with(last, recent, card))]


def _ending_with(last: Guess, recent: list[Guess], card: Card) -> Answer | None:
    run, earlier = [last], (guess for guess in recent if guess.said.end < last.said.end)
    while not (match := check_guess(card, text := " ".join(guess.said.text for guess in run))):
        apart = (one for one in earlier if all(overlap(one.said.span, other.said.span) < _SHARED for other in run))
        if (more := next(apart, None)) is None:
            return None
        run = sorted([*run, more], key=lambda guess: guess.said.start)
    return Answer(replace(last.said, text=text, start=run[0].said.start), min(guess.chance for guess in run), match)
