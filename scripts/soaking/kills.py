"""A referee is pressed with keys and killed at a random moment. The next must pick up all that it had shown."""

import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from referee.errors import RefereeError
from referee.rules import State, advance, begin
from referee.rules.score import scores, standing
from referee.store import log
from referee.store.codec import decode
from tests.virtual_audio import VirtualRoom

HOUSE = ["--house=same_moment_seconds=0", "--house=turn_seconds=5", "--house=review_seconds=1", "--house=rounds=20"]
GAMES = (["--game=taboo", "--players=Ada,Ben,Cy,Dan"], ["--game=relay", "--players=Ada,Ben,Cy,Dan,Eve,Flo"])
KEYS = ("enter", "enter", "enter", "c", "c", "c", "b", "b", "p", "u", "space")
EARLY = 0.15  # the share of kills that may come while it is still starting


def run(count: int) -> list[str]:
    random, faults, seen = Random(0), [], Counter[str]()
    with VirtualRoom(noise=0) as room:
        for number in range(1, count + 1):
            before = log.resumable()
            command = ["resume"] if before else ["play", *GAMES[len(log.paths()) % 2], *HOUSE]
            known = set(log.paths())
            kept = before.path.read_bytes()[: before.size] if before else b""
            shown = _killed(command, room.env, random)
            path = before.path if before else next(iter(set(log.paths()) - known), None)
            try:
                found = _compare(shown, path, kept, before.state if before else None) if path else []
            except RefereeError as error:
                found = [str(error)]
            faults += [f"kill {number}: {fault}" for fault in found + [line for line in shown if "Traceback" in line]]
            seen.update(scores=sum(line.startswith("Score:") for line in shown), resumes=bool(before and shown))
            seen.update(early=not shown)
            if number % 20 == 0 or number == count:
                print(
                    f"{number} kills ({seen['early']} while starting) in {len(log.paths())} games: "
                    f"{seen['resumes']} resumes and {seen['scores']} scores checked, {len(faults)} faults",
                    flush=True,
                )
    return faults if seen["scores"] else [*faults, "no score was ever shown"]


def _killed(command: list[str], env: dict[str, str], random: Random) -> list[str]:
    """All that it printed. It is first asked for the score."""
    with subprocess.Popen(
        [sys.executable, "-m", "referee", *command, "--terminal", "--keys"],
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as process:
        assert process.stdin and process.stdout
        first = b""
        try:
            process.stdin.write(b"score\n")
            if random.random() < EARLY:
                time.sleep(random.uniform(0, 0.6))
            else:
                while (line := process.stdout.readline()) and b" point" not in (first := first + line):
                    pass
                for _ in range(random.randint(1, 25)):
                    process.stdin.write(random.choice(KEYS).encode() + b"\n")
                    time.sleep(random.expovariate(1 / random.choice([0.002, 0.08])))
        except BrokenPipeError:  # the game came to its end
            pass
        process.kill()
        return (first + process.stdout.read()).decode().split("\n")[:-1]


def _compare(shown: list[str], path: Path, kept: bytes, before: State | None) -> list[str]:
    data, faults = path.read_bytes(), []
    if not data.startswith(kept):
        faults.append("the earlier part of the saved game changed")
    if b"\n" not in data:
        return faults + ["a game was shown and not saved"] * any(line.startswith("Score:") for line in shown)
    setup = log.read(path).state.setup
    state, saved = before or begin(setup), []
    for values in map(json.loads, data[len(kept) :].split(b"\n")[not kept : -1]):
        state = advance(state, decode(log.EVENTS[values.pop("event")], values))
        saved.append(f"Score: {standing(state)}")
    in_order = iter(saved)
    faults += [
        f"{line!r} was shown and not saved" for line in shown if line.startswith("Score:") and line not in in_order
    ]
    asked = next((index for index, line in enumerate(shown) if line.startswith("Referee: Owls: ")), None)
    if before and asked is not None:
        if [int(word) for word in shown[asked].split() if word.isdigit()] != list(scores(before)):
            faults.append(f"it resumed with {shown[asked]!r}, not {scores(before)}")
        if before.ends_at is not None and not any(line.startswith("Paused.") for line in shown[:asked]):
            faults.append("it resumed with its clock running")
    return faults
