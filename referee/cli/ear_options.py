"""The flags of every command that listens."""

import argparse
from pathlib import Path
from typing import get_args

from referee.calls.terms import Strictness


def add_device_options(parser: argparse.ArgumentParser) -> None:
    about = "any part of its name, as `referee doctor` lists them (default: as in the last game)"
    parser.add_argument("--microphone", metavar="NAME", help=about)
    parser.add_argument("--loudspeaker", metavar="NAME", help="likewise")


def add_ear_options(parser: argparse.ArgumentParser) -> None:
    ear = parser.add_argument_group("hearing")
    ear.add_argument(
        "--engine", choices=("whisper", "vosk"), default="whisper", help="vosk is lighter (default: whisper)"
    )
    ear.add_argument("--model", type=Path, metavar="FOLDER", help="use this copy of the model, and download nothing")
    ear.add_argument(
        "--strictness", choices=get_args(Strictness), default="normal", help="how readily to buzz (default: normal)"
    )
