"""A game at one moment. The score is not kept here: it is always the sum of the cards' outcomes."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from referee.cards import Card
from referee.errors import RefereeError
from referee.rules.events import Doubted, Moment, Outcome
from referee.rules.house import House
from referee.rules.setup import Setup, Team, players_of

# Taboo: ready > turn > settle > review > ready ... over
# Relay: ready > (look_away > gap > timer) for each timer > settle > steal > answer > review > ready ... over
Stage = Literal["ready", "turn", "look_away", "gap", "timer", "settle", "steal", "answer", "review", "over"]
BETWEEN_TURNS: tuple[Stage, ...] = ("ready", "review", "over")
SETTLE = 1.0  # seconds after the bell in which words said before it may still arrive


class Refused(RefereeError):
    """The event makes no sense now. The message says why, and gives no card away."""


@dataclass(frozen=True)
class Play:
    """One dealing of a card."""

    deal: int  # its place in State.plays
    turn: int
    card: Card
    outcome: Outcome | None = None  # None until it closes
    moment: Moment | None = None
    timer: int = 0  # Relay: the timer that it was guessed on, from 0
    review: bool = False
    amended: bool = False


@dataclass(frozen=True)
class Turn:
    team: int
    player: str  # the giver or the Chosen One
    round: int  # from 0
    tie_break: bool = False
    performers: tuple[str, ...] = ()  # Relay: one for each timer
    bells: tuple[float, ...] = ()  # when each of its timers ended
    fouls: int = 0  # Relay


@dataclass(frozen=True)
class Step:
    """What an undo needs to know of a ruling."""

    kind: Literal["ruling", "foul", "amendment"]
    before: Play
    left: float = 0.0  # seconds that were on the clock
    timer: int = 0


@dataclass(frozen=True)
class State:
    setup: Setup
    teams: tuple[Team, ...]  # as they are now
    turns: tuple[Turn, ...] = ()  # the last is this one
    stage: Stage = "ready"
    at: float = 0.0  # of the latest event
    ends_at: float | None = None  # when this stage's clock runs out
    paused_at: float | None = None
    paused_why: str = ""
    resting: frozenset[str] = frozenset()
    plays: tuple[Play, ...] = ()
    doubts: tuple[Doubted, ...] = ()
    steps: tuple[Step, ...] = ()
    ruled_at: float | None = None  # this turn's latest ruling
    stopped: bool = False  # the table ended it early

    @property
    def house(self) -> House:
        return self.setup.house

    @property
    def taboo(self) -> bool:
        return self.setup.game == "taboo"

    @property
    def players(self) -> tuple[str, ...]:
        return players_of(self.teams)

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def rivals(self) -> Team:
        """The team whose turn it is not."""
        return self.teams[self.turn.team - 1]

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def turn_plays(self) -> tuple[Play, ...]:
        return tuple(play for play in self.plays if play.turn == len(self.turns) - 1)

    @property
    def live(self) -> Play | None:
        """The card in play. After an undo, others may be open behind it, waiting to come back."""
        return next((play for play in self.turn_plays if play.outcome is None), None)

    @property
    def needs_card(self) -> bool:
        return self.stage in ("turn", "look_away", "gap") and self.live is None

    @property
    def deadline(self) -> float | None:
        """When the game next moves on by itself."""
        waits = self.paused or (self.stage == "gap" and not self.house.auto_start)
        return None if waits else self.ends_at

    def left(self, now: float) -> float | None:
        """Seconds on this stage's clock."""
        if self.ends_at is None:
            return None
        return max(0.0, self.ends_at - (now if self.paused_at is None else self.paused_at))

    def playing(self, team: int) -> tuple[str, ...]:
        return tuple(player for player in self.teams[team].players if player not in self.resting)

    def team_of(self, player: str | None) -> int | None:
        return next((index for index, team in enumerate(self.teams) if player in team.players), None)

    def enter(self, stage: Stage, seconds: float | None = None) -> "State":
        """The given stage, with that long on its clock."""
        start = self.at if self.paused_at is None else self.paused_at
        return replace(self, stage=stage, ends_at=None if seconds is None else start + seconds)

    def length(self, stage: Stage) -> float | None:
        """The seconds with which a stage's clock starts."""
        house, sketch = self.house, self.live is not None and self.live.card.kind == "sketch"
        return {
            "turn": house.turn_seconds,
            "look_away": house.look_away_seconds,
            "gap": house.sketch_gap_seconds if sketch else house.gap_seconds,
            "timer": house.timer_seconds,
            "settle": SETTLE,
            "steal": house.steal_seconds,
            "answer": house.answer_seconds,
            "review": house.review_seconds,
        }.get(stage)

    def start(self, stage: Stage) -> "State":
        """The given stage, with its whole length on the clock."""
        return self.enter(stage, self.length(stage))

    def with_turn(self, **changes: Any) -> "State":
        return replace(self, turns=(*self.turns[:-1], replace(self.turn, **changes)))

    def with_play(self, play: Play) -> "State":
        return replace(self, plays=(*self.plays[: play.deal], play, *self.plays[play.deal + 1 :]))

    def with_step(self, step: Step) -> "State":
        return replace(self, steps=(*self.steps, step))

    def reviewing(self) -> "State":
        """The turn's review. A card still open scores for nobody, and a review that is held stays held."""
        state = self
        while play := state.live:
            state = state.with_play(replace(play, outcome="missed"))
        held = self.stage == "review" and self.ends_at is None
        return state.enter("review") if held else state.start("review")
