"""What people ask for, by key, button, phone or spoken command, and the event that each becomes."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.rules import Refused, State, relay
from referee.rules import events as ev

Verb = Literal[
    "ready", "choose", "go", "correct", "buzz", "foul", "pass", "swap", "answer", "stolen", "wrong",
    "undo", "pause", "resume", "hold", "amend", "next", "join", "sit_out", "leave", "end", "rematch",
    "score", "time", "skip_player", "skip_roll_call",
]  # fmt: skip
RECENT_GUESS = 10.0  # seconds for which a doubt is taken to be the guess that a person's "correct" means

_VERDICTS: dict[str, ev.Verdict] = {
    "correct": "correct",
    "buzz": "buzz",
    "foul": "buzz",
    "pass": "pass",
    "swap": "pass",
    "stolen": "stolen",
    "wrong": "missed",
}
_PLAIN: dict[str, type[ev.Event]] = {
    "ready": ev.Readied,
    "go": ev.Continued,
    "answer": ev.Continued,
    "next": ev.Continued,
    "undo": ev.Undid,
    "pause": ev.Paused,
    "resume": ev.Resumed,
    "hold": ev.Held,
    "end": ev.Ended,
}


@dataclass(frozen=True)
class Action:
    do: Verb
    deal: int | None = None  # the card that was on the sender's screen, so that a late press cannot hit the next
    player: str = ""  # choose, join, sit_out, leave
    team: int = 0  # join
    outcome: ev.Outcome | None = None  # amend
    timer: int | None = None  # amend, in Relay


def event_for(action: Action, state: State, now: float, moment: ev.Moment) -> ev.Event:
    if action.do in _PLAIN:
        return _PLAIN[action.do](now)
    if action.do in _VERDICTS:
        return _ruling(action, state, now, moment)
    match action.do:
        case "choose":
            return ev.Chose(now, action.player)
        case "join":
            return ev.Joined(now, action.player.strip(), action.team)
        case "sit_out":
            return ev.SatOut(now, action.player)
        case "leave":
            return ev.Left(now, action.player)
        case "amend" if action.deal is not None and action.outcome:
            return ev.Amended(now, action.deal, action.outcome, action.timer)
        case "amend":
            raise Refused("Say which card, and its new outcome.")
    raise Refused("That cannot be done now.")


def _ruling(action: Action, state: State, now: float, moment: ev.Moment) -> ev.Event:
    verdict = _VERDICTS[action.do]
    if verdict == "correct" and not state.taboo:
        moment = _dated_back(state, moment)
        if relay.has_steal(state) and relay.timer_at(state.turn, moment.end) == len(state.turn.performers):
            verdict = "stolen"
    if state.stage == "review" and state.turn_plays and state.turn_plays[-1].outcome == "missed":
        return ev.Amended(now, state.turn_plays[-1].deal, verdict)  # the card that was open at the bell
    if state.live is None:
        raise Refused("No card is in play.")
    return ev.Ruled(now, state.live.deal if action.deal is None else action.deal, verdict, moment)


def _dated_back(state: State, moment: ev.Moment) -> ev.Moment:
    """To the guess that the ear nearly took, or else by the time that a person takes to react."""
    deal = state.turn_plays[-1].deal if state.turn_plays else None
    for doubt in reversed(state.doubts):
        if doubt.deal == deal and doubt.nearly == "correct" and moment.start - doubt.moment.end < RECENT_GUESS:
            return replace(moment, start=doubt.moment.start, end=doubt.moment.end)
    if state.stage == "timer":  # nobody starts the next timer and then calls the last one's guess
        return replace(moment, end=moment.start)
    then = moment.start - state.house.date_back_seconds
    return replace(moment, start=then, end=then)
