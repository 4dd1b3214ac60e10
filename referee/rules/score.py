"""Points, winner and rating."""

from collections.abc import Sequence

from referee.rules.state import Play, State


def points(state: State, play: Play) -> tuple[int, ...]:
    """What the card gave each team."""
    own = state.turns[play.turn].team
    team, worth = own, 0
    if play.outcome == "correct":
        worth = 1 if state.taboo else timer_points(state, play.timer)
    elif play.outcome in ("buzz", "pass") and state.taboo:
        team, worth = 1 - own, 1
    elif play.outcome == "stolen":
        team, worth = 1 - own, state.house.steal_points
    return tuple(worth if index == team else 0 for index in range(len(state.teams)))


def timer_points(state: State, timer: int) -> int:
    return state.house.points[min(timer, len(state.house.points) - 1)]


def scores(state: State, turn: int | None = None) -> tuple[int, ...]:
    """Each team's score, in the game or in one turn."""
    earned = [points(state, play) for play in state.plays if turn in (None, play.turn)]
    return tuple(sum(each[team] for each in earned) for team in range(len(state.teams)))


def standing(state: State, totals: Sequence[int] = ()) -> str:
    """Such as "Owls 3, Foxes 2": the score now, or else with these totals."""
    return ", ".join(f"{team.name} {total}" for team, total in zip(state.teams, totals or scores(state), strict=True))


def leader(state: State) -> int | None:
    """The team that is ahead; None on a tie and in a co-operative game."""
    totals = scores(state)
    return totals.index(max(totals)) if len(set(totals)) > 1 else None


def rating(state: State) -> str:
    """The printed bands are for ten rounds of four points, so another length of game is scaled to that."""
    score = scores(state)[0] * 40 / (state.house.rounds * max(*state.house.points, 1))
    if score > 30:
        return "Genius"
    if score >= 25:
        return "Excellent"
    return "Fair" if score >= 20 else "You can do better!"
