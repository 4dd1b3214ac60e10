"""The `referee` command. Each module named in COMMANDS has `add_to(commands)` and imports heavy things only to run."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from importlib.metadata import version

from referee.cli.terminal.text import stop_printing
from referee.errors import RefereeError

COMMANDS: tuple[str, ...] = ("play", "resume", "history", "demo", "judge", "check", "deck", "models", "doctor")
_ABOUT = "A party-game referee that listens. With no command, it plays."


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="referee", description=_ABOUT)
    parser.add_argument("--version", action="version", version=f"referee {version('referee')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        importlib.import_module(f"referee.cli.{name}").add_to(commands)
    args = parser.parse_args(_with_a_command(sys.argv[1:] if argv is None else argv))
    try:
        status = int(args.run(args) or 0)
        sys.stdout.flush()
        return status
    except RefereeError as error:
        print(f"referee: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        stop_printing()
        return 1
    except KeyboardInterrupt:
        return 130


def _with_a_command(argv: Sequence[str]) -> Sequence[str]:
    bare = not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"))
    return ["play", *argv] if bare else argv
