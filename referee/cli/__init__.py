"""The `referee` command. Each module named in COMMANDS has `add_to(commands)` and imports heavy things only to run."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from referee.errors import RefereeError

COMMANDS: tuple[str, ...] = ("play", "resume", "history", "judge", "check", "deck", "models", "doctor")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="referee", description="A party-game referee that listens.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        importlib.import_module(f"referee.cli.{name}").add_to(commands)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args) or 0)
    except RefereeError as error:
        print(f"referee: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
