"""A Taboo game: its turns, its rulings and its end."""

from dataclasses import replace

from referee.rules.events import Ruled
from referee.rules.roster import suggest
from referee.rules.score import leader
from referee.rules.state import Play, Refused, State, Step, Turn


def rounds(state: State) -> int:
    """Turns for each team before any tie-break: enough for everyone in the larger team, and those who left it."""
    begun = state.turns[:-1] if state.stage == "ready" else state.turns
    givers = [
        {*state.playing(team), *(turn.player for turn in begun if turn.team == team)}
        for team in range(len(state.teams))
    ]
    return max(map(len, givers)) * state.house.turns_each


def next_turn(state: State, player: str | None = None) -> Turn | None:
    number, team = divmod(len(state.turns), 2)
    extra = number >= rounds(state)
    if extra and team == 0 and leader(state) is not None:
        return None
    tie_break = state.turn.tie_break if team else extra
    return Turn(team, player or suggest(state, team), number, tie_break)


def start(state: State) -> State:
    return state.start("turn")


def elapse(state: State) -> State:
    if state.stage == "turn":
        return state.with_turn(bells=(state.ends_at,)).start("settle")
    return state.reviewing()


def hurry(state: State) -> State:
    raise Refused("The turn is under way.")


def rule(state: State, play: Play, event: Ruled) -> State:
    if event.verdict not in ("correct", "buzz", "pass"):
        raise Refused("Taboo has no steal.")
    bell = state.turn.bells[0] if state.stage == "settle" else None
    # A person's call comes a moment after what it is about; the ear's is dated by the words themselves.
    if bell is not None and event.moment.end > bell and (event.moment.by == "ear" or event.verdict == "pass"):
        raise Refused("That came after the bell.")
    state = state.with_step(Step("ruling", play, left=0.0 if bell is not None else state.left(event.at) or 0.0))
    state = state.with_play(replace(play, outcome=event.verdict, moment=event.moment, review=event.review))
    return replace(state, ruled_at=event.at)


def undo(state: State, step: Step) -> State:
    """A protest gives a buzzed card away, so it is void. Any other card comes back, and the current one waits."""
    play = state.plays[step.before.deal]
    if state.stage == "review":
        return state.with_play(replace(play, outcome="void")).reviewing()
    state = state.with_play(replace(play, outcome="void") if play.outcome == "buzz" else step.before)
    left = (state.left(state.at) or 0.0) if state.stage == "turn" else 0.0
    left = max(left, min(step.left, left + state.house.give_back_seconds))
    return state.with_turn(bells=()).enter("turn", left) if left else state
