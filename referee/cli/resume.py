"""`referee resume`: go on with a game that was cut off."""

import argparse

from referee.cli.play import front_end
from referee.cli.sessions import add_session_options
from referee.errors import RefereeError


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "resume",
        help="go on with an unfinished game",
        description="Go on with an unfinished game, with every ruling kept and the clock paused.",
    )
    parser.add_argument("saved", nargs="?", metavar="GAME", help="its number in `referee history`; else the latest")
    add_session_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from referee.store import log

    saved = log.read(log.find(args.saved)) if args.saved else log.resumable()
    if saved is None:
        raise RefereeError(
            "There is no unfinished game, unless it is damaged or open in another referee. See `referee history`."
        )
    if saved.state.stage == "over":
        raise RefereeError(f"That game is over. `referee history {saved.path.stem}` prints its score sheet.")
    return front_end(args, saved.path)
