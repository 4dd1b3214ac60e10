# /// script
# dependencies = ["piper-tts", "praat-parselmouth", "referee", "scipy", "soxr"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Build and judge the cases that the yardstick does not show: odd words, near misses, hard rooms, and idle talk.

Prints Markdown. Results are kept in the referee's cache folder, so a run that was stopped goes on where it was.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path
from types import ModuleType

from lab import hearing, report, results, rooms
from lab.hard.building import TALK_CARD, Builder
from lab.hard.cases import CASES
from lab.hard.people import Crowd
from lab.turns import YARDSTICK, Record, Turn, script

from referee.audio import RATE

TALK = "talk"
TALK_A_CARD = 20  # seconds of idle talk for each card of --size
WAYS = {"verdicts": "with voice samples", "no voices": "with none"}


def build(args: argparse.Namespace, folder: Path) -> dict[str, list[Turn]]:
    crowd, world, built = Crowd(args.speech, args.part), rooms.World(args.speech, args.part), {}
    for name in args.only or [*CASES, TALK]:
        builder = Builder(CASES.get(name, CASES["plain"]), crowd, world)
        if name == TALK:
            folders = builder.talk_turns(folder / name, args.size * TALK_A_CARD)
        elif not CASES[name].plays:
            folders = builder.announced_turns(folder / name, args.size)
        elif CASES[name].lone:
            folders = builder.lone_turns(folder / name, args.size)
        else:
            folders = (builder.scripted_turns if CASES[name].script else builder.turns)(folder / name, args.size)
        built[name] = [Turn(each) for each in folders]
        print(f"{name}: {sum(len(turn.truths) for turn in built[name])} cards", file=sys.stderr, flush=True)
    return built


def print_cases(score: ModuleType, cases: dict[str, list[Turn]], measured: dict[Turn, Record]) -> None:
    sampled, bare = ({turn: result[way] for turn, result in measured.items()} for way in WAYS)
    rows = []
    for name, turns in cases.items():
        cards = report.ruled(sampled, turns)
        figures = [*report.shares(score, cards), report.shares(score, report.ruled(bare, turns))[0]]
        rows.append((CASES[name].title, CASES[name].voices, len(cards), *(figures if cards else [""] * len(figures))))
    head = ("Case", "Voices", "Cards", *report.SHARES, "Right, with no voice samples")
    note = "A card is two short remarks in a simulated room like the yardstick's `table`, and is scored as there."
    report.table("Hard cases", head, rows, note)


def print_second_opinion(score: ModuleType, cases: dict[str, list[Turn]], measured: dict[Turn, Record]) -> None:
    talk, rows = cases.pop(TALK, None), []
    groups = {CASES[name].title: turns for name, turns in cases.items()}
    for game, has_giver in (("Taboo", True), ("Relay", False)):
        groups[f"All {game} cases"] = [one for turns in cases.values() for one in turns if bool(one.giver) == has_giver]
    for title, turns in groups.items():
        for way in hearing.EARS if turns else ():
            cards = report.ruled({turn: measured[turn][way]["verdicts"] for turn in turns}, turns)
            rows.append((title, way, len(cards), *report.shares(score, cards)))
    if rows:
        report.table("Hard cases, with a second opinion", ("Case", "Ear", "Cards", *report.SHARES), rows)
    if talk:
        print_talk(talk, "Ear", {way: [measured[turn][way]["verdicts"] for turn in talk] for way in hearing.EARS})


def print_talk(turns: list[Turn], heading: str, ways: dict[str, list[list[Record]]]) -> None:
    """Each way of listening comes with its verdicts on each turn."""
    minutes, rows = sum(len(turn.samples()) for turn in turns) / RATE / 60, []
    for name, verdicts in ways.items():
        made = [verdict for of_a_turn in verdicts for verdict in of_a_turn]
        kinds = ["doubt" if "doubt" in verdict else verdict.get("ruling") for verdict in made]
        counts = [kinds.count("buzz"), kinds.count("correct"), kinds.count("pass") + kinds.count(None)]
        rates = (f"{count / minutes:.1f}" for count in (sum(counts), kinds.count("doubt")))
        rows.append((name, f"{minutes:.1f}", sum(len(turn.truths) for turn in turns), *counts, *rates))
    head = (heading, "Minutes", "Cards", "Buzzes", "Points", "Commands", "False calls a minute", "Doubts a minute")
    note = f"Recorded readers, half of the time the giver, against a new built-in card every {TALK_CARD} s."
    report.table("Talk that holds no card word", head, rows, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("--part", choices=["fit", "check"], default="check", help="the ear was fitted on `fit`")
    parser.add_argument("--only", action="append", choices=[*CASES, TALK], metavar="CASE", help="%(choices)s")
    parser.add_argument("--size", type=int, default=30, help="cards in each case; 30 gives ten minutes of talk")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the turns, for `referee judge`")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--second-opinion", action="store_true", help="only compare with and without whisper-small")
    parser.add_argument("--yardstick", type=Path, default=YARDSTICK, metavar="FOLDER")
    args = parser.parse_args()
    if not (args.speech / "words.tsv").is_file():
        parser.error(f"{args.speech} has no words.tsv. Name the folder of recorded speech")
    if min(args.size, args.jobs) < 1:
        parser.error("--size and --jobs must be 1 or more")
    score = script(args.yardstick, "score")
    with tempfile.TemporaryDirectory() as scratch:
        cases = build(args, args.keep or Path(scratch))
        turns = [turn for group in cases.values() for turn in group]
        if args.second_opinion:
            return print_second_opinion(score, cases, hearing.measure_both_ways(turns, args.jobs))
        measured = results.measure("hard", partial(hearing.hear, sweep=False), hearing.key(), turns, args.jobs)
        talk = cases.pop(TALK, None)
        if cases:
            print_cases(score, cases, measured)
        if talk:
            print_talk(talk, "Roll call", {name: [measured[turn][way] for turn in talk] for way, name in WAYS.items()})


if __name__ == "__main__":
    main()
