"""What the game tells the caller, and what it gets back. Times are seconds of audio taken in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from referee.cards import Card

Span = tuple[float, float]
Strictness = Literal["lenient", "normal", "strict"]
Command = Literal["ready", "go", "pass", "final answer", "correct", "foul", "undo", "pause", "resume", "score", "time"]
Kind = Literal[
    "correct",
    "buzz",
    "wrong",  # a steal's one guess was a wrong word or a list
    "command",
    "doubt",  # nearly a call: play goes on, and the review shows it
]
Nearly = Literal["correct", "buzz", "teammate"]
Phase = Literal[
    "idle",  # no card can be won: only commands count
    "taboo",
    "relay",  # on a timer or between two
    "steal",  # the other team confers: only the utterance next to "final answer" counts
    "answer",  # the referee has asked "Your answer?": the next utterance counts
]


@dataclass(frozen=True)
class Situation:
    phase: Phase = "idle"
    card: Card | None = None
    deal: int = -1  # the game's number for this dealing of the card
    giver: str | None = None  # Taboo only
    guessers: tuple[str, ...] = ()  # whose answer scores: the giver's team, the Chosen One, or the stealing team
    others: tuple[str, ...] = ()  # everyone else in the room
    commands: frozenset[Command] = frozenset()  # those that mean something now
    starter: str | None = None  # who is to say "I'm ready"; it becomes a sample of their voice


@dataclass(frozen=True)
class Call:
    kind: Kind
    start: float  # when the words were said
    end: float
    decided_at: float
    deal: int = -1  # the card that was in play at `start`
    word: str = ""  # the card's word as written, or the command
    heard: str = ""
    speaker: str | None = None
    confidence: float = 1.0
    why: str = ""
    nearly: Nearly | None = None  # what a doubt might be; in Relay, a teammate's answer
    review: bool = False  # it counts, but the table should look at it, as with the giver's "Yes, pizza!"


SETTLE = 1.0  # seconds after a word's end by which its call, or its doubt, has been made
RINGING = 0.3  # seconds for which the room and the sound card may carry our own sound on
STRANGER = "\0stranger"  # among the voices: nobody who plays
REFEREE = "\0referee"  # our own loudspeaker


def weighed(chance: float, odds: float) -> float:
    """The chance of something that was so many times likelier beforehand than the ear assumes."""
    return chance * odds / (chance * odds + 1 - chance)


@dataclass(frozen=True)
class Said:
    """A phrase that may have been said. The caller gets it again as more is learnt, and a last time as `settled`."""

    text: str
    start: float
    end: float
    confidence: float
    voices: Mapping[str, float]  # the chance that each said it
    speaker: str | None = None  # the likeliest, if their voice is known
    alone: bool = False  # a pause came before it and after it
    settled: bool = False
    longer: tuple[str, float] | None = None  # a word that it may be only part of, and the chance that either was said

    @property
    def span(self) -> Span:
        return self.start, self.end

    def by(self, names: Iterable[str | None]) -> float:
        return sum(self.voices.get(name, 0.0) for name in names if name)
