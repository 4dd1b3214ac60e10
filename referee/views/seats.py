"""Who is looking: whether they may see the card, and what they may do."""

from dataclasses import dataclass
from typing import Literal

from referee.rules import State, relay
from referee.rules.state import BETWEEN_TURNS

Role = Literal["laptop", "watcher", "giver", "guesser", "chosen", "performer", "opponent"]


@dataclass(frozen=True)
class Seat:
    kind: Literal["laptop", "scoreboard", "phone"]
    player: str | None = None  # whose phone


LAPTOP = Seat("laptop")
SCOREBOARD = Seat("scoreboard")

_ANY_PLAYER = {"pause", "resume"}
_PHONES: dict[tuple[str, Role], set[str]] = {
    ("taboo", "giver"): {"ready", "choose", "correct", "pass", "buzz"},
    ("taboo", "guesser"): {"choose"},
    ("taboo", "opponent"): {"buzz"},
    ("relay", "chosen"): {"ready", "choose"},
    ("relay", "performer"): {"choose", "go", "swap", "correct", "foul"},
    ("relay", "opponent"): {"foul", "answer"},
}


def role(state: State, seat: Seat) -> Role:
    if seat.kind == "laptop":
        return "laptop"
    team = state.team_of(seat.player) if seat.kind == "phone" else None
    if team is None or seat.player in state.resting:
        return "watcher"
    if team != state.turn.team:
        return "opponent"
    if seat.player == state.turn.player:
        return "giver" if state.taboo else "chosen"
    return "guesser" if state.taboo else "performer"


def sees_card(state: State, seat: Seat) -> bool:
    """Whether the seat may see this turn's cards before the review. In a pause anyone may be at the laptop."""
    if state.paused or state.stage in BETWEEN_TURNS:
        return False
    if state.taboo:
        return role(state, seat) in ("laptop", "giver", "opponent")
    return role(state, seat) == "performer" or (seat.kind == "laptop" and state.stage == "gap")


def actions(state: State, seat: Seat) -> list[str]:
    """What the seat can usefully do now, the obvious thing first."""
    possible = _of_the_stage(state)
    if state.stage != "over":
        possible += ["resume" if state.paused else "pause", "end"]
    if state.steps:
        possible.append("undo")
    if state.stage in BETWEEN_TURNS:
        possible += ["join", "sit_out", "leave"] + (["hold", "amend"] if state.plays else [])
    who = role(state, seat)
    if who == "laptop":
        return possible
    allowed = set() if who == "watcher" else _ANY_PLAYER | _PHONES[state.setup.game, who]
    return [action for action in possible if action in allowed]


def _of_the_stage(state: State) -> list[str]:
    match state.stage:
        case "ready":
            return ["ready", "choose"]
        case "turn":
            return ["correct", "buzz", "pass"]
        case "look_away" | "gap":
            return ["go", "correct"] + (["swap"] if relay.can_swap(state) else [])
        case "timer":
            return ["correct", "foul"]
        case "settle":
            return [] if state.live is None else ["correct", "buzz"] if state.taboo else ["correct"]
        case "steal":
            return ["answer", "stolen", "wrong"]
        case "answer":
            return ["stolen", "wrong"]
        case "review":
            return ["next"]
    return ["rematch"]
