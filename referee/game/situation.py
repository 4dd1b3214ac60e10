"""Between the rules and the ear: what to listen for, and the event that each call becomes."""

from typing import cast

from referee.calls.terms import Call, Command, Phase, Situation
from referee.game.actions import Action, Verb, event_for
from referee.rules import State, relay
from referee.rules import events as ev

_PHASES: dict[str, Phase] = {
    "turn": "taboo",
    "look_away": "relay",
    "gap": "relay",
    "timer": "relay",
    "steal": "steal",
    "answer": "answer",
}
_COMMANDS: dict[str, set[Command]] = {
    "ready": {"ready"},
    "turn": {"pass", "correct", "foul", "time"},
    "look_away": {"correct"},
    "gap": {"go", "correct"},
    "timer": {"correct", "foul", "time"},
    "settle": {"correct", "foul"},
    "steal": {"final answer", "correct", "time"},
    "answer": {"correct"},
    "review": {"ready", "correct", "foul"},
    "over": set(),
}
_RULING: set[Verb] = {"ready", "go", "pass", "correct", "foul", "undo", "pause", "resume"}  # the rest change nothing


def situation(state: State) -> Situation:
    turn, live = state.turn, state.live
    phase = _PHASES.get(state.stage, "idle") if live and not state.paused else "idle"
    giver = turn.player if state.taboo else None
    if state.taboo:
        guessers = tuple(player for player in state.playing(turn.team) if player != giver)
    else:
        guessers = state.playing(1 - turn.team) if state.stage in relay.STEALING else (turn.player,)
    return Situation(
        phase=phase,
        card=live.card if live and phase != "idle" else None,
        deal=live.deal if live and phase != "idle" else -1,
        giver=giver,
        guessers=guessers,
        others=tuple(player for player in state.players if player != giver and player not in guessers),
        commands=frozenset(_commands(state)),
        starter=turn.player if state.stage == "ready" else None,
    )


def _commands(state: State) -> set[Command]:
    commands: set[Command] = {"score", *_COMMANDS[state.stage]}
    if state.stage == "look_away" and state.turn.bells:
        commands.add("go")
    if state.paused:
        commands &= {"score", "time", "ready", "correct", "foul"}
    if state.stage != "over":
        commands.add("resume" if state.paused else "pause")
    if state.steps:
        commands.add("undo")
    return commands


def event_of(call: Call, state: State, now: float) -> ev.Event | None:
    """The call's times are on the game clock."""
    if call.kind == "command":
        return _command(call, state, now)
    if call.kind == "doubt" or (call.review and state.taboo and not state.house.yes_scores):
        return doubt_of(call, now)
    verdict: ev.Verdict = "missed" if call.kind == "wrong" else call.kind
    if verdict == "correct" and state.stage in relay.STEALING and call.start > state.turn.bells[-1]:
        verdict = "stolen"
    return ev.Ruled(now, call.deal, verdict, _moment(call, "ear"), call.review)


def doubt_of(call: Call, now: float) -> ev.Doubted:
    return ev.Doubted(
        now, call.deal, call.nearly or ("buzz" if call.kind == "buzz" else "correct"), _moment(call, "ear")
    )


def _command(call: Call, state: State, now: float) -> ev.Event | None:
    if call.word not in _RULING or call.word not in _commands(state):  # things may have moved on since it was said
        return None
    verb = "next" if call.word == "ready" and state.stage == "review" else cast(Verb, call.word)
    action = Action(verb, deal=call.deal if call.deal >= 0 else None)
    return event_for(action, state, now, ev.Moment(call.start, call.end, "voice", speaker=call.speaker))


def _moment(call: Call, by: ev.Source) -> ev.Moment:
    return ev.Moment(call.start, call.end, by, call.word, call.heard, call.speaker, call.why)
