"""`referee play`: set up a game and referee it."""

import argparse
from pathlib import Path

from referee.cli import game_options
from referee.cli.sessions import add_session_options
from referee.store import settings


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "play",
        help="referee a game",
        description="Referee Taboo or Relay, in the browser. With a game and players given, it starts at once.",
        epilog="Example: referee play --game taboo --players Ada,Ben,Cy,Dee --house turn_seconds=90",
    )
    game_options.add_game_options(parser)
    add_session_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if not args.house_rules:
        return front_end(args)
    for rule in game_options.house(args.house, settings.load()[0].house).describe():
        setting = f"{rule['name']}={game_options.written(rule['value'])}"
        print(f"{setting:<27} {rule['game']:<6} {rule['about']}")
    return 0


def front_end(args: argparse.Namespace, resumed: Path | None = None) -> int:
    """Where `play` and `resume` choose how the game is shown."""
    if args.terminal:
        from referee.cli.terminal.start import play
    else:
        from referee.cli.browser import play

    return play(args, resumed)
