"""What the referee says and sounds at each turn of events. In play it keeps to a word or two, so that it can listen."""

from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Literal

from referee.rules import State, relay
from referee.rules import events as ev
from referee.rules.score import leader, rating, scores

if TYPE_CHECKING:
    import inflect

Tone = Literal["correct", "buzz", "pass", "start", "warning", "bell"]
WARNING_SECONDS = 10


@dataclass(frozen=True)
class Count:
    number: int
    noun: str


class Line:
    """A sentence, as it is shown and as it is spoken."""

    def __init__(self, *parts: str | Count) -> None:
        self._parts = parts
        self.has_numbers = any(isinstance(part, Count) for part in parts)

    def shown(self) -> str:
        return "".join(
            part if isinstance(part, str) else f"{part.number} {part.noun}{'s' * (part.number != 1)}"
            for part in self._parts
        )

    def spoken(self) -> str:
        """The first number needs an import, so keep this off the main path."""
        return "".join(part if isinstance(part, str) else _in_words(part) for part in self._parts)


@cache
def _grammar() -> "inflect.engine":
    """inflect has typeguard recompile it on import: two seconds of Python, in which the ear would fall behind."""
    from unittest.mock import patch

    import typeguard

    with patch.object(typeguard, "typechecked", lambda function: function):
        import inflect
    return inflect.engine()


def _in_words(count: Count) -> str:
    return f"{_grammar().number_to_words(str(count.number))} {_grammar().plural_noun(count.noun, count.number)}"


@dataclass(frozen=True)
class Script:
    tone: Tone | None = None
    lines: tuple[Line, ...] = ()
    interrupts: bool = False  # what is still being said is out of date


WARNING = Script(lines=(Line("Ten seconds."),))
SOUND_CHECK = Script("correct", (Line("This is your referee speaking."),), interrupts=True)
TIME, YOUR_ANSWER, LOOK_AWAY = Line("Time!"), Line("Your answer?"), Line("Look away!")
_TONES: dict[str, Tone] = {"correct": "correct", "stolen": "correct", "buzz": "buzz", "missed": "buzz", "pass": "pass"}


def script(before: State, event: ev.Event, after: State) -> Script:
    moved = (before.stage, len(before.turns)) != (after.stage, len(after.turns))
    lines = arrival(after) if moved else ()
    match event:
        case ev.Ruled(verdict="buzz") if not after.taboo:
            return Script("buzz", (Line("Not allowed!"), *lines), interrupts=True)
        case ev.Ruled():
            return Script(_TONES[event.verdict], lines, interrupts=True)
        case ev.Undid():
            return Script("pass", (Line("Undone."), *(_after_change(after))), interrupts=True)
        case ev.Amended():
            return Script(None, (score(after),), interrupts=True)
        case ev.Paused():
            return Script("pass", (Line("Paused."),), interrupts=True)
        case ev.Resumed():
            return Script("start", interrupts=True)
        case ev.Held():
            return Script()
        case ev.Chose() | ev.Joined() | ev.SatOut() | ev.Left() if before.turn.player != after.turn.player:
            return Script(None, arrival(after), interrupts=True)
    if not moved:
        return Script()
    tone: Tone | None = "start" if after.stage in ("turn", "timer") else None
    if before.stage in ("turn", "timer"):
        tone = "bell"
    return Script(tone, lines, interrupts=tone is not None or not isinstance(event, ev.Elapsed))


def arrival(state: State) -> tuple[Line, ...]:
    """What is said as the stage begins. No line holds a command that is listened for meanwhile."""
    match state.stage:
        case "ready":
            return _whose_turn(state)
        case "look_away":
            return LOOK_AWAY, _next_performer(relay.performer(state) or "")
        case "settle":
            return (TIME,)
        case "steal":
            return (_steal(state.rivals.name),)
        case "answer":
            return (YOUR_ANSWER,)
        case "review":
            return *_closed_card(state), score(state)
        case "over":
            return _result(state), score(state)
    return ()


def coming(state: State) -> list[Line]:
    """The lines of this turn that must not be late, to be rendered beforehand."""
    if state.taboo:
        return [*WARNING.lines, TIME]
    performers = [_next_performer(name) for name in dict.fromkeys(state.turn.performers)]
    return [LOOK_AWAY, *performers, TIME, _steal(state.rivals.name), YOUR_ANSWER]


def score(state: State) -> Line:
    parts: list[str | Count] = []
    for team, total in zip(state.teams, scores(state), strict=True):
        parts += [f"{' ' if parts else ''}{team.name}: ", Count(total, "point"), "."]
    return Line(*parts)


def time_left(seconds: float | None) -> Line:
    return Line("No clock is running.") if seconds is None else Line(Count(ceil(seconds), "second"), ".")


def roll_call(player: str, *, again: bool) -> Line:
    return Line(f"Once more, {player}." if again else f"{player}, please read the line.")


def _whose_turn(state: State) -> tuple[Line, ...]:
    turn = state.turn
    if not state.taboo:
        return (Line(f"{turn.player} is the Chosen One."),)
    yours = Line(f"{turn.player}, your turn.")
    return (Line("It's a tie. One more turn each."), yours) if turn.tie_break and turn.team == 0 else (yours,)


def _next_performer(name: str) -> Line:
    return Line(f"{name} is next.")


def _steal(team: str) -> Line:
    return Line(f"{team} can steal.")


def _closed_card(state: State) -> tuple[Line, ...]:
    if state.taboo or not state.house.announce_answer or not state.turn_plays:
        return ()
    return (Line(f"It was {state.turn_plays[-1].card.answer}."),)


def _after_change(state: State) -> tuple[Line, ...]:
    if state.stage == "review":
        return (score(state),)
    return arrival(state) if state.stage == "look_away" else ()


def _result(state: State) -> Line:
    if len(state.teams) == 1:
        return Line(f"Game over. Your rating: {rating(state)}", "" if rating(state).endswith("!") else "!")
    winner = leader(state)
    return Line("Game over. It's a draw." if winner is None else f"Game over. The winner: {state.teams[winner].name}!")
