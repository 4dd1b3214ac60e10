"""`referee demo`: a short recorded turn of Taboo, refereed by the real ear."""

import argparse
import json
import sys
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.calls.terms import Strictness
from referee.cli.ear_options import add_ear_options
from referee.cli.terminal.text import say
from referee.errors import RefereeError

if TYPE_CHECKING:
    from referee.audio import Samples
    from referee.listening.cues import Cues
    from referee.listening.judging import Verdict

FOLDER = Path(__file__).parents[1] / "demo"


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    about = "referee a short recorded turn, with no microphone or loudspeaker"
    parser = commands.add_parser("demo", help=about, description=f"{about.capitalize()}.")
    add_ear_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    show(args.engine, args.model, args.strictness)


def show(engine: str, model: Path | None, strictness: Strictness = "normal") -> None:
    from referee.listening import open_listener
    from referee.listening.cues import read_cues
    from referee.listening.judging import judge

    cues, story = read_cues(FOLDER / "cues.json"), json.loads((FOLDER / "story.json").read_text(encoding="utf-8"))
    listener, roles = open_listener(engine, model, strictness), cues.situations[0][1]
    say(f"A recorded turn of Taboo. {roles.giver} gives the clues and {roles.guessers[0]} guesses, for the Owls.")
    say("The voices are synthetic. The referee gets the sound, the cards and a sample of each voice, not the words.")
    rulings: dict[int, list[str]] = {}
    for verdict in judge(listener, _told(_captions(cues, story["lines"])), cues):
        if verdict.ruling:
            rulings[verdict.call.deal] = [verdict.ruling, verdict.call.word]
            say(_ruling(verdict))
    points = sum(ruling == "correct" for ruling, _ in rulings.values())
    say("")
    say(f"Score: Owls {points}, Foxes {len(rulings) - points}.")
    for deal, expected in enumerate(story["rulings"]):
        if (made := rulings.get(deal, ["nothing"])) != expected:
            raise RefereeError(
                f"Card {deal + 1} should have been ruled {': '.join(expected)}, and got {': '.join(made)}. "
                "Try the default engine and strictness, and `referee doctor`."
            )
    say("Every ruling was right. `referee play` starts a game of your own.")


def _captions(cues: "Cues", lines: list[dict[str, Any]]) -> list[tuple[float, str]]:
    captions = []
    for at, situation in cues.situations:
        if card := situation.card:
            captions += [(at, ""), (at, f"{card.answer.upper()}  (do not say: {', '.join(card.taboo)})")]
    for line in lines:
        note = f"  ({line['note']})" if line["note"] else ""
        captions.append((line["start"], f'  {line["speaker"] + ":":9}"{line["text"]}"{note}'))
    return sorted(captions, key=lambda caption: caption[0])


def _told(captions: list[tuple[float, str]]) -> Iterator["Samples"]:
    """The recording, with each caption shown as its time comes. For someone watching, it goes at the pace of talk."""
    from referee.audio import RATE, files

    waiting, now, began = deque(captions), 0.0, time.monotonic()
    for block in files.read_blocks(FOLDER / "turn.ogg"):
        now += len(block) / RATE
        if sys.stdout.isatty():
            time.sleep(max(0.0, began + now - time.monotonic()))
        while waiting and waiting[0][0] <= now:
            say(waiting.popleft()[1])
        yield block


def _ruling(verdict: "Verdict") -> str:
    call, team = verdict.call, "Owls" if verdict.ruling == "correct" else "Foxes"
    return (
        f'  >> {str(verdict.ruling).upper()}! {call.speaker or "Someone"} said "{call.heard}". A point to the {team}.'
    )
