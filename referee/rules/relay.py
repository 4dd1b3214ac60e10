"""A Relay game: one card a turn, its timers and the steal."""

from dataclasses import replace
from itertools import cycle, islice

from referee.rules.events import Outcome, Ruled
from referee.rules.roster import suggest
from referee.rules.state import Play, Refused, State, Step, Turn

TIMERS = 4
PERFORMING = ("look_away", "gap", "timer")
STEALING = ("steal", "answer")


def rounds(state: State) -> int:
    return state.house.rounds


def next_turn(state: State, player: str | None = None) -> Turn | None:
    teams = len(state.teams)
    number = len(state.turns) // (teams if state.house.both_teams_each_round else 1)
    if number >= rounds(state):
        return None
    team = len(state.turns) % teams
    player = player or suggest(state, team)
    # The second team gets as many timers as the first did, whoever has come or gone since.
    timers = len(state.turn.performers) if team else _timers(state)
    members = state.playing(team)
    place = members.index(player)
    performers = islice(cycle(members[place + 1 :] + members[:place]), timers)
    return Turn(team, player, number, performers=tuple(performers))


def _timers(state: State) -> int:
    largest = max(len(state.playing(team)) for team in range(len(state.teams)))
    return max(TIMERS, largest - 1) if state.house.extra_timers else TIMERS


def performer(state: State) -> str | None:
    """Who is performing, or is about to."""
    return state.turn.performers[len(state.turn.bells)] if state.stage in PERFORMING else None


def timer_at(turn: Turn, time: float) -> int:
    """The timer whose points a guess earns. One between two timers earns the next one's."""
    return sum(bell < time for bell in turn.bells)


def can_swap(state: State) -> bool:
    swapped = sum(play.outcome == "swapped" for play in state.turn_plays)
    return state.stage in ("look_away", "gap") and not state.turn.bells and swapped < state.house.swaps


def has_steal(state: State) -> bool:
    return len(state.teams) == 2 and state.house.steal_points > 0


def start(state: State) -> State:
    return state.start("look_away")


def elapse(state: State) -> State:
    match state.stage:
        case "look_away":
            return state.start("gap")
        case "gap":
            return state.start("timer")
        case "timer":
            return _end_timer(state, state.ends_at or state.at)
        case "settle" if has_steal(state):
            return state.start("steal")
        case "steal":
            return state.start("answer")
    return state.reviewing()


def hurry(state: State) -> State:
    if state.stage == "look_away" and state.turn.bells:
        return state.start("timer")
    if state.stage not in ("look_away", "gap", "steal"):
        raise Refused("The clock is already running.")
    return elapse(state)


def _end_timer(state: State, bell: float) -> State:
    state = state.with_turn(bells=(*state.turn.bells, bell))
    return start(state) if len(state.turn.bells) < len(state.turn.performers) else state.start("settle")


def rule(state: State, play: Play, event: Ruled) -> State:
    match event.verdict:
        case "correct":
            timer = timer_at(state.turn, event.moment.end)
            if timer == len(state.turn.performers):
                raise Refused("That came after the last timer.")
            return _close(state, replace(play, timer=timer), "correct", event)
        case "buzz":
            return _foul(state, play, event)
        case "pass":
            if not can_swap(state):
                raise Refused("A card can be swapped only before its first timer, and not again.")
            state = replace(state.with_play(replace(play, outcome="swapped")), ruled_at=event.at)
            return state.start("gap") if state.stage == "gap" else state
    if state.stage not in STEALING:
        raise Refused("The steal comes after the last timer.")
    if event.verdict == "missed" and event.moment.by == "ear" and not state.house.wrong_ends_steal:
        raise Refused("They may guess again.")
    return _close(state, play, event.verdict, event)


def _close(state: State, play: Play, outcome: Outcome, event: Ruled) -> State:
    state = replace(state.with_step(Step("ruling", play)), ruled_at=event.at)
    return state.with_play(replace(play, outcome=outcome, moment=event.moment, review=event.review)).reviewing()


def _foul(state: State, play: Play, event: Ruled) -> State:
    if state.stage != "timer":
        raise Refused("No timer is running.")
    state = replace(state, ruled_at=event.at).with_turn(fouls=state.turn.fouls + 1)
    if not state.house.foul_ends_timer:
        return state
    step = Step("foul", play, left=state.left(event.at) or 0.0, timer=len(state.turn.bells))
    return _end_timer(state.with_step(step), event.at)


def undo(state: State, step: Step) -> State:
    play = state.plays[step.before.deal]
    if step.kind == "foul":
        if play.outcome is not None:
            raise Refused("That card has closed. Change it in the review.")
        state = state.with_turn(bells=state.turn.bells[: step.timer], fouls=state.turn.fouls - 1)
        return state.enter("timer", step.left)
    if play.outcome != "correct":
        return state.with_play(replace(play, outcome="missed")).reviewing()
    # Closing the card gave it away, so the Chosen One starts again with another.
    return start(replace(state.with_play(replace(play, outcome="void")), steps=()).with_turn(bells=()))
