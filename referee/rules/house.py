"""House rules: our choices where the printed rules are silent. Each is a setting that describes itself."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from referee.errors import RefereeError

T = TypeVar("T")


def _setting(default: T, game: str, about: str, least: float = 0, most: float = 600) -> T:
    return field(default=default, metadata={"game": game, "about": about, "least": least, "most": most})


@dataclass(frozen=True)
class House:
    turn_seconds: float = _setting(60.0, "taboo", "Seconds in a turn", least=5)
    turns_each: int = _setting(1, "taboo", "Times that each player gives clues", least=1, most=20)
    give_back_seconds: float = _setting(10.0, "taboo", "Most seconds given back when a ruling is undone")
    yes_scores: bool = _setting(True, "taboo", "The giver's “Yes, pizza!” after a near guess scores")

    rounds: int = _setting(10, "relay", "Rounds in a game", least=1, most=100)
    both_teams_each_round: bool = _setting(True, "relay", "Each team plays a card in every round")
    timer_seconds: float = _setting(15.0, "relay", "Seconds for each performer", least=2)
    extra_timers: bool = _setting(True, "relay", "A further timer for each team member past five")
    lone_performer: bool = _setting(True, "relay", "In a team of two, the one performer takes every timer")
    look_away_seconds: float = _setting(3.0, "relay", "Seconds to look away before the card shows")
    gap_seconds: float = _setting(4.0, "relay", "Seconds to read an Action card between timers")
    sketch_gap_seconds: float = _setting(8.0, "relay", "Seconds to read a Sketch card and wipe the sheet")
    auto_start: bool = _setting(False, "relay", "The timer starts by itself after the gap")
    points: tuple[int, ...] = _setting((4, 3, 2, 1), "relay", "Points on each timer; the last goes for later ones")
    swaps: int = _setting(1, "relay", "Free swaps of a card before its first timer", most=10)
    foul_ends_timer: bool = _setting(True, "relay", "A called foul ends that timer")
    steal_points: int = _setting(1, "relay", "Points for a steal; 0 plays without steals")
    steal_seconds: float = _setting(15.0, "relay", "Seconds to confer for a steal", least=1)
    answer_seconds: float = _setting(6.0, "relay", "Seconds to reply to “Your answer?”", least=1)
    wrong_ends_steal: bool = _setting(True, "relay", "A wrong word or a list ends the steal")
    review_teammates: bool = _setting(True, "relay", "A teammate who says the answer is raised in the review")
    announce_answer: bool = _setting(True, "relay", "The answer is spoken when the card closes")
    date_back_seconds: float = _setting(3.0, "relay", "How far a person's “correct” is dated back", most=30)

    same_moment_seconds: float = _setting(1.0, "both", "A second call this soon belongs to the same card", most=10)
    review_seconds: float = _setting(8.0, "both", "Seconds that the review waits for an objection", least=1)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, least, most = getattr(self, setting.name), setting.metadata["least"], setting.metadata["most"]
            numbers = value if isinstance(value, tuple) else (value,)
            if not numbers or not all(least <= number <= most for number in numbers):
                raise RefereeError(f"the house rule {setting.name} must be from {least} to {most}, not {value}")

    def describe(self) -> list[dict[str, Any]]:
        """Each setting with its value, default, limits and meaning, for a form or for help."""
        return [
            {"name": each.name, "value": getattr(self, each.name), "default": each.default, **each.metadata}
            for each in fields(self)
        ]
