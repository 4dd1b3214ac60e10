"""Everything that can happen in a game. Times are seconds on the game clock, which runs on through a pause."""

from dataclasses import dataclass
from typing import Literal

from referee.cards import Card

Verdict = Literal["correct", "buzz", "pass", "stolen", "missed"]  # missed: time ran out, or the steal was wrong
Outcome = Literal["correct", "buzz", "pass", "stolen", "missed", "void", "swapped"]
Source = Literal["ear", "voice", "key", "phone"]  # voice: a person's spoken call, such as "referee, foul"


@dataclass(frozen=True)
class Event:
    at: float


@dataclass(frozen=True)
class Moment:
    """When a call was made, and on what grounds."""

    start: float
    end: float
    by: Source = "key"
    word: str = ""  # the card's word
    heard: str = ""
    speaker: str | None = None
    why: str = ""


@dataclass(frozen=True)
class Chose(Event):
    """The team picked its giver or Chosen One."""

    player: str


@dataclass(frozen=True)
class Readied(Event):
    """The giver or Chosen One is ready."""


@dataclass(frozen=True)
class Dealt(Event):
    card: Card


@dataclass(frozen=True)
class Ruled(Event):
    """In Relay a buzz is a foul, and a pass is a swap."""

    deal: int
    verdict: Verdict
    moment: Moment
    review: bool = False  # it counts, but the table should look at it


@dataclass(frozen=True)
class Doubted(Event):
    deal: int
    nearly: Literal["correct", "buzz", "teammate"]
    moment: Moment


@dataclass(frozen=True)
class Continued(Event):
    """Somebody would not wait: the performer starts, the stealing team answers, or the review ends."""


@dataclass(frozen=True)
class Elapsed(Event):
    """The stage's time ran out."""


@dataclass(frozen=True)
class Ticked(Event):
    """The clock got this far, which a game that was cut off needs to know."""


@dataclass(frozen=True)
class Paused(Event):
    why: str = ""


@dataclass(frozen=True)
class Resumed(Event):
    pass


@dataclass(frozen=True)
class Undid(Event):
    """The latest ruling or amendment is taken back."""


@dataclass(frozen=True)
class Amended(Event):
    deal: int
    outcome: Outcome
    timer: int | None = None  # Relay: the timer of the guess, from 0


@dataclass(frozen=True)
class Held(Event):
    """Somebody objects, so the review stays open until it is ended."""


@dataclass(frozen=True)
class Joined(Event):
    """A new player, one who sat out, or one who changes team."""

    player: str
    team: int


@dataclass(frozen=True)
class SatOut(Event):
    player: str


@dataclass(frozen=True)
class Left(Event):
    player: str


@dataclass(frozen=True)
class Ended(Event):
    """The table stopped early, and the score stands."""
