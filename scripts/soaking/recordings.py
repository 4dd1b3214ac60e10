"""The peak memory of `referee judge` against the length of its recording."""

import json
import os
import subprocess
import sys
from pathlib import Path

from referee import folders
from referee.audio import RATE
from referee.audio.files import WavWriter
from tests.talk import ANSWER, CLUE, PIZZA, SPEECH, scene

MOST_GROWTH = 10  # MB, once the four minutes that are held for the review have filled


def run(minutes: int) -> list[str]:
    peaks = []
    for length in (1, 5, minutes):
        peak, ruled, cards = _judged(folders.home(), length)
        print(f"{length} min: {peak:.0f} MB at the peak; {ruled} of {cards} cards ruled correct", flush=True)
        peaks.append(peak)
    return [f"judging grew by {peaks[2] - peaks[1]:.0f} MB"] * (peaks[2] > peaks[1] + MOST_GROWTH)


def _judged(folder: Path, minutes: int) -> tuple[float, int, int]:
    talk = scene(f"Ada: {CLUE['pizza']}", 10, f"Ben: {ANSWER['pizza']}")
    seconds = len(talk) / RATE
    cards = [{"at": n * seconds, "answer": "pizza", "taboo": PIZZA.taboo} for n in range(round(60 * minutes / seconds))]
    with WavWriter(folder / "long.wav") as recording:
        for _ in cards:
            recording.write(talk)
    voices = {name: str(SPEECH / name.lower() / "roll-call.ogg") for name in ("Ada", "Ben")}
    sheet = {"game": "taboo", "giver": "Ada", "guessers": ["Ben"], "voices": voices, "cards": cards}
    (folder / "cues.json").write_text(json.dumps(sheet), encoding="utf-8")
    command = [sys.executable, "-m", "referee", "judge", "long.wav", "--cues=cues.json", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        assert process.stdout
        ruled = sum(json.loads(line).get("ruling") == "correct" for line in process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("`referee judge` failed")
    return usage.ru_maxrss * 1024 / 1e6, ruled, len(cards)
