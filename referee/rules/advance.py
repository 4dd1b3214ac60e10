"""The one function that moves a game on, and the rules that both games share."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Protocol

from referee.rules import events as ev
from referee.rules import relay, roster, taboo
from referee.rules.setup import Setup
from referee.rules.state import BETWEEN_TURNS, Play, Refused, State, Step, Turn


class Rules(Protocol):
    """What the modules `taboo` and `relay` each provide."""

    def rounds(self, state: State) -> int: ...
    def next_turn(self, state: State, player: str | None = None) -> Turn | None: ...
    def start(self, state: State) -> State: ...
    def elapse(self, state: State) -> State: ...
    def hurry(self, state: State) -> State: ...
    def rule(self, state: State, play: Play, event: ev.Ruled) -> State: ...
    def undo(self, state: State, step: Step) -> State: ...


def rules_of(state: State) -> Rules:
    return taboo if state.taboo else relay


def begin(setup: Setup) -> State:
    return _next_turn(State(setup, setup.teams))


def replay(setup: Setup, events: Iterable[ev.Event]) -> State:
    return reduce(advance, events, begin(setup))


def advance(state: State, event: ev.Event) -> State:
    """The state after the event. Raises Refused if it makes no sense now."""
    state = replace(state, at=max(state.at, event.at))
    match event:
        case ev.Ticked():
            return state
        case ev.Chose():
            return _choose(state, event.player)
        case ev.Readied():
            _require(state.stage == "ready", "The turn has already begun.")
            return rules_of(state).start(replace(_unpaused(state), steps=(), ruled_at=None))
        case ev.Dealt():
            _require(state.needs_card, "No card is wanted.")
            return state.with_play(Play(len(state.plays), len(state.turns) - 1, event.card))
        case ev.Ruled():
            return _rule(state, event)
        case ev.Doubted():
            return _doubt(state, event)
        case ev.Elapsed():
            _require(state.deadline is not None and state.at >= state.deadline, "There is still time.")
            return _next_turn(state) if state.stage == "review" else rules_of(state).elapse(state)
        case ev.Continued():
            _require(state.stage not in ("ready", "over"), "There is nothing to start.")
            state = _unpaused(state)
            return _next_turn(state) if state.stage == "review" else rules_of(state).hurry(state)
        case ev.Paused():
            _require(not state.paused and state.stage != "over", "No clock is running.")
            return replace(state, paused_at=state.at, paused_why=event.why)
        case ev.Resumed():
            _require(state.paused, "The game is not paused.")
            return _unpaused(state)
        case ev.Undid():
            return _undo(state)
        case ev.Amended():
            return _amend(state, event)
        case ev.Held():
            return _last_review(state).enter("review")
        case ev.Joined() | ev.SatOut() | ev.Left():
            state = roster.change(state, event)
            return _choose_again(state) if state.stage == "ready" else state
        case ev.Ended():
            _require(state.stage != "over", "The game is over.")
            state = replace(_unpaused(state), stopped=True)
            return (_last_review(state) if state.stage == "ready" and state.plays else state).reviewing().enter("over")
    raise TypeError(event)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def _unpaused(state: State) -> State:
    left = state.left(state.at)
    return replace(state, paused_at=None, paused_why="").enter(state.stage, left) if state.paused else state


def _next_turn(state: State, player: str | None = None) -> State:
    state = state.enter("review")
    turn = None if state.stopped else rules_of(state).next_turn(state, player)
    if turn is None:
        return _unpaused(state).enter("over")
    return replace(state, turns=(*state.turns, turn)).enter("ready")


def _choose(state: State, player: str) -> State:
    _require(state.stage == "ready", "The turn has already begun.")
    _require(player in state.playing(state.turn.team), f"Choose a player from {state.teams[state.turn.team].name}.")
    return _next_turn(replace(state, turns=state.turns[:-1]), player)


def _choose_again(state: State) -> State:
    """The teams changed, which may change the performers, the suggestion, or whether a turn is due at all."""
    player = state.turn.player if state.turn.player in state.playing(state.turn.team) else None
    return _next_turn(replace(state, turns=state.turns[:-1]), player)


def _rule(state: State, event: ev.Ruled) -> State:
    play = state.live
    if play is None or play.deal != event.deal:
        raise Refused("That card is no longer in play.")
    if state.ruled_at is not None and event.moment.start < state.ruled_at + state.house.same_moment_seconds:
        # The guess that a Relay foul interrupts is about the same card, and stands.
        _require(not state.taboo and event.verdict == "correct", "That moment already has its ruling.")
    if state.paused_at is not None and event.moment.by == "ear":
        _require(event.moment.start < state.paused_at, "The game is paused.")
    return rules_of(state).rule(state, play, event)


def _doubt(state: State, event: ev.Doubted) -> State:
    _require(event.deal in (play.deal for play in state.turn_plays), "That turn is over.")
    _require(event.nearly != "teammate" or state.house.review_teammates, "Teammates are not reviewed.")
    same = (event.deal, event.nearly, event.moment.word)
    _require(all((old.deal, old.nearly, old.moment.word) != same for old in state.doubts), "Already in doubt.")
    return replace(state, doubts=(*state.doubts, event))


def _last_review(state: State) -> State:
    """Open the latest review again, since a change there may decide whether another turn is due."""
    _require(state.stage in BETWEEN_TURNS, "The review comes after the turn.")
    _require(state.plays, "No card has been played yet.")
    return (replace(state, turns=state.turns[:-1]) if state.stage == "ready" else state).reviewing()


def _undo(state: State) -> State:
    _require(state.steps, "There is nothing to undo.")
    step = state.steps[-1]
    state = replace(state, steps=state.steps[:-1], ruled_at=None)
    if state.stage in BETWEEN_TURNS:
        state = _last_review(state)
    return state.with_play(step.before) if step.kind == "amendment" else rules_of(state).undo(state, step)


def _amend(state: State, event: ev.Amended) -> State:
    state = _last_review(state)
    _require(event.deal in range(len(state.plays)), "There is no such card.")
    _require(event.outcome != "stolen" or (not state.taboo and relay.has_steal(state)), "This game has no steal.")
    play = state.plays[event.deal]
    timer = _amended_timer(state, play) if event.timer is None else event.timer
    _require(timer in range(len(state.turns[play.turn].performers) or 1), "There is no such timer.")
    amended = replace(play, outcome=event.outcome, timer=timer, review=False, amended=True)
    return state.with_step(Step("amendment", play)).with_play(amended)


def _amended_timer(state: State, play: Play) -> int:
    """The timer of the guess: as ruled, or else that of the first doubt, or else the last."""
    turn = state.turns[play.turn]
    if state.taboo or play.amended or play.outcome == "correct":
        return play.timer
    guesses = [doubt.moment.end for doubt in state.doubts if doubt.deal == play.deal and doubt.nearly == "correct"]
    return min(relay.timer_at(turn, min(guesses, default=state.at)), len(turn.performers) - 1)
