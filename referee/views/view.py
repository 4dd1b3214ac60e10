"""One seat's view of a game. A card is put in only where the seat may see it, so nothing has to be taken out."""

from typing import Any

from referee.rules import State, relay
from referee.rules.advance import rules_of
from referee.rules.score import points, scores, timer_points
from referee.rules.state import BETWEEN_TURNS, Play
from referee.views.seats import Seat, actions, role, sees_card
from referee.views.sheet import result, score_sheet, show_card

View = dict[str, Any]


def view(state: State, seat: Seat, now: float) -> View:
    live, sees, between = state.live, sees_card(state, seat), state.stage in BETWEEN_TURNS
    sheet = score_sheet(state) if between else []
    return {
        "game": state.setup.game,
        "stage": state.stage,
        "role": role(state, seat),
        "prompt": prompt(state),
        "paused": state.paused,
        "paused_why": state.paused_why,
        "teams": _teams(state),
        "turn": _turn(state),
        "clock": _clock(state, now),
        "deal": live.deal if live else None,
        "card": show_card(live.card) if live and sees else None,
        "rulings": [_ruling(state, play, sees or between) for play in state.turn_plays if play.outcome],
        "review": sheet[-1] if state.stage == "review" else None,
        "sheet": sheet,
        "result": result(state),
        "actions": actions(state, seat),
    }


def prompt(state: State) -> str:
    """What the table should do now, in a line that anyone may read."""
    turn, performer = state.turn, relay.performer(state)
    team, other = state.teams[turn.team].name, state.rivals.name
    match state.stage:
        case "ready" if state.taboo:
            return f"Pass the laptop to {turn.player}. {team}: don't look!"
        case "ready":
            return f"{turn.player} is the Chosen One."
        case "turn":
            return f"{turn.player} gives clues to {team}."
        case "look_away":
            return f"{turn.player}{f' and {other}' if relay.has_steal(state) else ''}: look away!"
        case "gap":
            return f"{performer}: read the card, then go."
        case "timer":
            return f"{performer} {'draws' if _kind(state) == 'sketch' else 'acts'}, and {turn.player} guesses."
        case "settle":
            return "Time!"
        case "steal":
            return f"{other}: confer, and give one final answer."
        case "answer":
            return f"{other}: your answer?"
        case "review":
            return "Any objections?"
    return "Game over."


def _kind(state: State) -> str | None:
    return state.live.card.kind if state.live else None


def _teams(state: State) -> list[View]:
    return [
        {
            "name": team.name,
            "score": score,
            "players": list(team.players),
            "resting": [player for player in team.players if player in state.resting],
        }
        for team, score in zip(state.teams, scores(state), strict=True)
    ]


def _turn(state: State) -> View:
    turn = state.turn
    shown = {
        "number": len(state.turns),
        "round": turn.round + 1,
        "rounds": rules_of(state).rounds(state),
        "tie_break": turn.tie_break,
        "team": turn.team,
        "player": turn.player,
        "points": list(scores(state, len(state.turns) - 1)),
        "kind": _kind(state),
    }
    if state.taboo:
        return shown
    return shown | {
        "performers": list(turn.performers),
        "performer": relay.performer(state),
        "timer": len(turn.bells),
        "fouls": turn.fouls,
        "worth": [timer_points(state, timer) for timer in range(len(turn.performers))],
    }


def _clock(state: State, now: float) -> View | None:
    left = state.left(now)
    if left is None or state.stage == "settle":
        return None
    return {"left": round(left, 2), "total": state.length(state.stage), "running": not state.paused}


def _ruling(state: State, play: Play, sees: bool) -> View:
    """Everyone is told the word that was buzzed, because a buzzed card never comes back. Any other might."""
    moment = play.moment
    shown: View = {"deal": play.deal, "outcome": play.outcome, "points": list(points(state, play))}
    shown |= {"speaker": moment.speaker if moment else None, "by": moment.by if moment else None}
    told = moment if sees or play.outcome == "buzz" else None
    words = {name: getattr(told, name, "") for name in ("word", "heard", "why")}
    return shown | words | {"answer": play.card.answer if sees else ""}
