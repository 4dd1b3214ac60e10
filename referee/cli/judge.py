"""`referee judge`: referee a recording."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from referee.cli.ear_options import add_ear_options
from referee.cli.terminal.text import say

if TYPE_CHECKING:
    from referee.listening.judging import Verdict


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("judge", help="referee a recording", description="Referee a recording.")
    parser.add_argument("recording", type=Path, help="a WAV, FLAC, Ogg or MP3 file")
    parser.add_argument("--cues", type=Path, required=True, metavar="FILE", help="the players, and each card's time")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--no-voices", action="store_true", help="leave out the sheet's voice samples")
    add_ear_options(parser)
    parser.set_defaults(run=run)


def describe(verdict: "Verdict") -> str:
    call = verdict.call
    what = verdict.ruling or (f"doubt ({call.nearly}?)" if call.kind == "doubt" else "command")
    why = f": {call.why}" if call.why and call.heard != call.word.lower() else ""
    return f'{call.decided_at:7.2f} s  {what.upper():8} {call.speaker or "Someone"} said "{call.heard}"{why}'


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from referee.audio import files
    from referee.listening import open_listener
    from referee.listening.cues import read_cues
    from referee.listening.judging import judge

    cues = read_cues(args.cues)
    blocks = files.read_blocks(args.recording)
    listener, silent = open_listener(args.engine, args.model, args.strictness), True
    for verdict in judge(listener, blocks, replace(cues, voices={}) if args.no_voices else cues):
        card = f"card {verdict.call.deal}" if verdict.call.deal >= 0 else ""
        say(json.dumps(verdict.as_json()) if args.json else f"{card:8}{describe(verdict)}")
        silent = False
    if silent and not args.json:
        say("No ruling: none of the cards' words was heard.")
