"""Play a whole game by voice through virtual devices, check every ruling and sound, and time it. Linux only."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import psutil

from referee.audio import tones
from referee.audio.files import wav_bytes
from referee.voice.rendering import Renderer
from tests.rehearsal import Rehearsal
from tests.talk import PLAYERS
from tests.virtual_audio import VirtualRoom, outside_pytest

TEAMMATES = {"Ada": "Ben", "Ben": "Ada", "Cy": "Dan", "Dan": "Cy"}
TURNS = {
    "Ada": ("correct", "buzz", "pass", "correct"),
    "Ben": ("buzz", "correct", "correct", "pass"),
    "Cy": ("correct", "pass", "buzz", "buzz"),
    "Dan": ("buzz", "correct", "buzz", "correct"),
}
WINNING_TIMERS = (0, 1, 0, 2, 0, None, 0, 1, 3, 0)
CALLING_ON = (", your turn.", " is the Chosen One.")
UNDER = {"Time!": tones.bell()}  # lines that a tone covers from start to end
FLAGS = {
    "taboo": ["--team=Ada,Ben", "--team=Cy,Dan", "--house=turn_seconds=40", "--house=review_seconds=5"],
    "relay": ["--players=Ada,Ben,Cy", "--house=timer_seconds=7", "--house=review_seconds=5"],
}


def taboo(table: Rehearsal) -> Counter[str]:
    """Each game returns the announcements that it should have brought."""
    table.roll_call(PLAYERS)
    for _ in PLAYERS:
        giver = table.begin_turn()
        for outcome in (*TURNS[giver], "missed"):
            table.taboo_card(giver, TEAMMATES[giver], outcome)
    table.shown(r"Result: .*\(Owls 9, Foxes 7\)")
    said = [line.format(name) for name in PLAYERS for line in ("{}, please read the line.", "{}, your turn.")]
    said += ["Ten seconds.", "Time!"] * 4 + ["Owls: two points. Foxes: two points."]
    return Counter([*said, "Game over. The winner: Owls!", *["Owls: nine points. Foxes: seven points."] * 2])


def relay(table: Rehearsal) -> Counter[str]:
    table.roll_call(PLAYERS[:3])
    said = [f"{name}, please read the line." for name in PLAYERS[:3]]
    for timer in WINNING_TIMERS:
        chosen = table.begin_turn()
        table.relay_card(chosen, timer, blurt=timer == 2)
        said += [f"{chosen} is the Chosen One.", f"It was {table.planned[-1][0]}."]
        said += ["Look away!"] * (4 if timer is None else timer + 1)
    table.shown(r"Result: .*\(Owls 29\)")
    return Counter([*said, "Time!", "Game over. Your rating: Excellent!", *["Owls: twenty-nine points."] * 2])


class Meter(threading.Thread):
    """The resident memory of a process and all its children, summed, ten times a second."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        super().__init__(daemon=True)
        self._process, self.peak = psutil.Process(process.pid), 0
        self.start()

    def run(self) -> None:
        while self._process.is_running():
            try:
                family = [self._process, *self._process.children(recursive=True)]
                self.peak = max(self.peak, sum(one.memory_info().rss for one in family))
            except psutil.Error:
                continue
            time.sleep(0.1)


def faults(table: Rehearsal, announcements: Counter[str]) -> list[str]:
    found = [f"had to be said again: {line}" for line in table.repeated]
    if table.rulings != table.planned:
        found.append(f"the rulings were {table.rulings}, not {table.planned}")
    commands = [line[7:] for _, line in table.transcript if line.startswith("Heard: ")]
    found += [
        f"nobody said {command!r}" for command in commands if command not in ("i'm ready", "i am ready", "go", "pass")
    ]
    outcomes, renderer = Counter(outcome for _, outcome, _ in table.planned), Renderer()
    sounds = [(repr(text), renderer.render(text), UNDER.get(text), count) for text, count in announcements.items()]
    sounds += [("the chime", tones.chime(), None, outcomes["correct"] + len(table.state.players))]
    sounds += [("the buzzer", tones.buzzer(), None, outcomes["buzz"])]
    for name, samples, under, count in sounds:
        if (times := len(table.find(samples, under))) != count:
            found.append(f"{name} sounded {times} times, not {count}")
    return found


def replayed(table: Rehearsal, folder: Path) -> list[str]:
    """Whether `referee judge` rules on each recorded turn as the live game did."""
    judged = []
    for turn in sorted(folder.glob("turn-*")):
        command = [sys.executable, "-m", "referee", "judge", turn / "turn.wav", "--cues", turn / "cues.json", "--json"]
        cards = json.loads((turn / "cues.json").read_text(encoding="utf-8"))["cards"]
        for verdict in map(json.loads, subprocess.check_output(command).splitlines()):
            if "ruling" in verdict:
                judged.append((cards[verdict["card"]]["answer"], verdict["ruling"], verdict["speaker"]))
    live = [ruling for ruling in table.rulings if ruling[1] != "missed"]
    print(f"Replayed with `referee judge`: {len(judged)} rulings, against {len(live)} live")
    return [] if judged == live else [f"the replay ruled {judged}, not {live}"]


def report(table: Rehearsal, announcements: Counter[str], peak: int) -> None:
    delays = sorted(1000 * delay for cue in table.cues if (delay := table.delay(cue)) is not None)
    print(f"{len(table.planned)} cards, {announcements.total()} announcements, {len(table.state.doubts)} doubts")
    print(f"Word's end to tone: median {statistics.median(delays):.0f} ms, of {' '.join(f'{n:.0f}' for n in delays)}")
    print(f"Peak memory, with child processes: {peak / 1e6:.0f} MB")


def starts(folder: Path) -> int:
    """The first start is left out, since it may read everything from the disk, and compile it."""
    seconds = []
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # with it, no start would be warm
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    with VirtualRoom() as room:
        for _ in range(6):
            with Rehearsal(room, folder, "taboo", *FLAGS["taboo"]) as table:
                table.shown("Listening.")
                seconds.append(time.monotonic() - table.began)
    print(f"Start to listening: median {statistics.median(seconds[1:]):.1f} s, of", *(f"{n:.1f}" for n in seconds[1:]))
    return 0


@outside_pytest()
def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[*FLAGS, "start"], help="start only times warm starts")
    parser.add_argument("--echo", type=float, default=0.0, help="gain from loudspeaker to microphone; 1 is loud")
    parser.add_argument("--eager", action="store_true", help="players say that they are ready across the referee")
    parser.add_argument("--record", action="store_true", help="also record the game, and replay it with `judge`")
    args = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="rehearsal-"))
    if args.game == "start":
        return starts(folder)
    print(f"The saved game and all that the referee prints and sounds go to {folder}", flush=True)
    flags = FLAGS[args.game] + [f"--record={folder}"] * args.record
    with VirtualRoom(echo=args.echo) as room, Rehearsal(room, folder, args.game, *flags, eager=args.eager) as table:
        meter = Meter(table.process)
        try:
            announcements = (taboo if args.game == "taboo" else relay)(table)
            found = [f"it ended with status {status}"] if (status := table.process.wait(60)) else []
        finally:
            lines = (f"{at - table.began:6.1f}  {line}\n" for at, line in table.transcript)
            (folder / "transcript.txt").write_text("".join(lines), encoding="utf-8")
        time.sleep(0.5)
    (folder / "loudspeaker.wav").write_bytes(wav_bytes(room.heard()))
    if args.eager:  # those lines are cut short
        announcements = Counter({text: n for text, n in announcements.items() if not text.endswith(CALLING_ON)})
    report(table, announcements, meter.peak)
    found += faults(table, announcements) + (replayed(table, folder) if args.record else [])
    print("\n".join(f"FAULT: {fault}" for fault in found) or "Every ruling was right, and every sound was found.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
