"""Who is in which team, and who is next to give or to guess."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.rules.events import Joined, Left, SatOut
from referee.rules.setup import check_names, players_of
from referee.rules.state import BETWEEN_TURNS, Refused, State


def suggest(state: State, team: int) -> str:
    """Whoever has waited longest."""
    latest = {turn.player: index for index, turn in enumerate(state.turns)}
    return min(state.playing(team), key=lambda player: latest.get(player, -1))


def change(state: State, event: Joined | SatOut | Left) -> State:
    if state.stage not in BETWEEN_TURNS:
        raise Refused("Players can come and go between turns.")
    if isinstance(event, Joined):
        state = _join(state, event)
    elif state.team_of(event.player) is None:
        raise Refused("Nobody of that name is playing.")
    elif isinstance(event, SatOut):
        state = replace(state, resting=state.resting | {event.player})
    else:
        state = _without(state, event.player)
    for index, team in enumerate(state.teams):
        if len(state.playing(index)) < state.setup.smallest_team:
            raise Refused(f"{team.name} needs at least {state.setup.smallest_team} players.")
    return state


def _join(state: State, event: Joined) -> State:
    if event.team not in range(len(state.teams)):
        raise Refused("There is no such team.")
    if state.team_of(event.player) == event.team:
        return replace(state, resting=state.resting - {event.player})
    state = _without(state, event.player)
    teams = list(state.teams)
    teams[event.team] = teams[event.team].joined_by(event.player)
    try:
        check_names(players_of(teams), "player")
    except RefereeError as error:
        raise Refused(str(error)) from error
    return replace(state, teams=tuple(teams))


def _without(state: State, player: str) -> State:
    teams = tuple(team.without(player) for team in state.teams)
    return replace(state, teams=teams, resting=state.resting - {player})
