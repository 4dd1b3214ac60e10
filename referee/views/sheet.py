"""The score sheet: every finished turn, card by card."""

import csv
import io
from typing import Any

from referee.cards import Card
from referee.rules import State
from referee.rules.score import leader, points, rating
from referee.rules.state import Play


def score_sheet(state: State) -> list[dict[str, Any]]:
    """The turn under way is left out, since an undo can bring any of its cards back."""
    finished = len(state.turns) - (state.stage not in ("review", "over"))
    totals = [0] * len(state.teams)
    cards: list[list[dict[str, Any]]] = [[] for _ in state.turns]
    for play in state.plays:
        cards[play.turn].append(show_play(state, play))
    sheet = []
    for number, turn in enumerate(state.turns[:finished]):
        earned = [sum(card["points"][team] for card in cards[number]) for team in range(len(totals))]
        totals = [total + more for total, more in zip(totals, earned, strict=True)]
        sheet.append(
            {
                "turn": number + 1,
                "round": turn.round + 1,
                "tie_break": turn.tie_break,
                "team": turn.team,
                "player": turn.player,
                "timers": len(turn.performers),
                "points": earned,
                "totals": totals,
                "cards": cards[number],
            }
        )
    return sheet


def show_card(card: Card) -> dict[str, Any]:
    shown = {"answer": card.answer, "taboo": list(card.taboo), "accept": list(card.accept)}
    return shown | {"kind": card.kind, "side": card.side, "category": card.category}


def show_play(state: State, play: Play) -> dict[str, Any]:
    return {
        "deal": play.deal,
        "card": show_card(play.card),
        "outcome": play.outcome,
        "points": list(points(state, play)),
        "timer": play.timer,
        "moment": vars(play.moment).copy() if play.moment else None,
        "review": play.review,
        "amended": play.amended,
        "doubts": [
            {"nearly": doubt.nearly, "moment": vars(doubt.moment).copy()}
            for doubt in state.doubts
            if doubt.deal == play.deal
        ],
    }


def result(state: State) -> dict[str, Any] | None:
    """The winning team's number, or a co-operative game's rating. A game that was ended early can be a draw."""
    if state.stage != "over":
        return None
    if len(state.teams) == 1:
        return {"winner": None, "rating": rating(state), "text": f"Your rating: {rating(state)}"}
    winner = leader(state)
    text = "It's a draw" if winner is None else f"The winner: {state.teams[winner].name}"
    return {"winner": winner, "rating": None, "text": text}


def sheet_csv(state: State) -> str:
    """A row for each card, with what it gave each team."""
    out = io.StringIO()
    writer = csv.writer(out)
    names = [_as_text(team.name) for team in state.teams]
    writer.writerow(["turn", "team", "player", "card", "outcome", *names])
    for turn in score_sheet(state):
        for play in turn["cards"]:
            who = [names[turn["team"]], _as_text(turn["player"])]
            writer.writerow([turn["turn"], *who, _as_text(play["card"]["answer"]), play["outcome"], *play["points"]])
    return out.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
