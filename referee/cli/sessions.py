"""The flags for devices and listening, which `play` and `resume` share, and the session that they open."""

import argparse
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from referee.cli.ear_options import add_device_options, add_ear_options
from referee.store.settings import Settings

if TYPE_CHECKING:
    from referee.game import Session
    from referee.game.hearing import Listener
    from referee.listening.second_ear import SecondEar


def add_session_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--terminal", action="store_true", help="show the game here, as text, and not in the browser")
    parser.add_argument("--no-browser", action="store_true", help="print the game's link, but do not open it")
    parser.add_argument("--port", type=_port, help="of the laptop's page; phones use the next (default: 7333 if free)")
    listening = parser.add_mutually_exclusive_group()
    listening.add_argument("--keys", action="store_true", help="do not listen: make every ruling by key")
    listening.add_argument("--record", type=Path, metavar="FOLDER", help="keep each turn's audio for `referee judge`")
    parser.add_argument("--no-voices", action="store_true", help="skip the roll call")
    add_device_options(parser)
    parser.add_argument("--seed", type=int, help="the same seed shuffles the same unseen cards the same way")
    add_ear_options(parser)


def _port(given: str) -> int:
    if not (given.isdecimal() and len(given) <= 5 and int(given) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any that is free")
    return int(given)


def open_session(
    args: argparse.Namespace,
    last: Settings,
    go_ahead: threading.Event | None = None,
    second_ear: "SecondEar | None" = None,
) -> "Session":
    """The listener, which may mean a download, is opened once `go_ahead` is set."""
    from referee.game import Session

    def listener() -> "Listener":
        from referee.listening import open_listener

        if go_ahead:
            go_ahead.wait()
        opened = open_listener(args.engine, args.model, args.strictness)
        if second_ear:
            second_ear.serve(opened.engine)
        return opened

    return Session(
        None if args.keys else listener,
        microphone=args.microphone or last.microphone,
        loudspeaker=args.loudspeaker or last.loudspeaker,
        record=None if args.keys else args.record,
        seed=args.seed,
    )
