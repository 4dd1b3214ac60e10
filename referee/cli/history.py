"""`referee history`: past games, and the score sheet of one."""

import argparse
import sys
from typing import TYPE_CHECKING

from referee.cli.terminal import text
from referee.errors import RefereeError
from referee.rules.score import standing
from referee.views import SCOREBOARD, sheet_csv, view
from referee.views.sheet import score_sheet

if TYPE_CHECKING:
    from referee.store.log import Saved


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "history",
        help="list past games, or print a score sheet",
        description="List past games, latest first, or print one game's score sheet.",
    )
    parser.add_argument("saved", nargs="?", metavar="GAME", help="its number in the list, or its file")
    parser.add_argument("--csv", action="store_true", help="print the score sheet for a spreadsheet")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from referee.store import log

    if args.csv:
        sys.stdout.buffer.write(sheet_csv(log.read(log.find(args.saved or "1")).state).encode("utf-8", "replace"))
    elif args.saved:
        _print_sheet(log.read(log.find(args.saved)))
    elif paths := log.paths():
        for number, path in enumerate(paths, 1):
            try:
                text.say(f"{number:>3}  {_summary(log.read(path))}")
            except RefereeError as error:
                text.say(f"{number:>3}  {error}")
    else:
        text.say("No game has been played yet. `referee play` starts one.")


def _summary(saved: "Saved") -> str:
    game = view(saved.state, SCOREBOARD, saved.state.at)
    ending = game["result"]["text"] if game["result"] else "Unfinished"
    return f"{saved.started:%Y-%m-%d %H:%M}  {game['game'].title()}  {text.score(game)}  {ending}"


def _print_sheet(saved: "Saved") -> None:
    text.say(_summary(saved))
    teams = saved.state.teams
    for team in teams:
        text.say(f"{team.name}: {', '.join(team.players)}")
    for turn in score_sheet(saved.state):
        score = standing(saved.state, turn["totals"])
        text.say("")
        text.say(f"Turn {turn['turn']}: {turn['player']} for {teams[turn['team']].name} (then {score})")
        for play in turn["cards"]:
            earned = text.earned([team.name for team in teams], play["points"])
            text.say(f"  {play['card']['answer']:<28} {text.OUTCOMES[play['outcome']]:<12} {earned}".rstrip())
