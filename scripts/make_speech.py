# /// script
# dependencies = ["huggingface-hub", "numpy", "piper-tts", "scipy", "soundfile", "soxr"]
# ///
"""Make the demo's recording or the tests' clips from synthetic voices. Every take differs a little."""

import argparse
import json
import re
import tomllib
from pathlib import Path

import numpy as np
import soundfile
from lab.corpus import RATE
from lab.rooms import add
from lab.synthetic import say

ROOT = Path(__file__).parents[1]
LOUDNESS = 0.06
TAKES = 12

GIVER, GUESSER = "Norman", "Kristin"
SAMPLE = "Hello, I'm {}. I promise to play fair, to shout my guesses and never to peek at the card."
# Each card, the ruling that it should get, and who says what. A note is shown beside its line.
TURN = [
    (
        {"answer": "pizza", "taboo": ["cheese", "Italy", "slice", "oven", "round"]},
        ("correct", "pizza"),
        [
            (GIVER, "You eat it hot with your friends, and it comes in a flat box.", ""),
            (GUESSER, "Is it cheese?", "a guesser may say a forbidden word"),
            (GIVER, "No, but that goes on the top.", ""),
            (GUESSER, "Pizza!", ""),
        ],
    ),
    (
        {"answer": "elephant", "taboo": ["trunk", "grey", "big", "Africa", "ears"]},
        ("buzz", "Africa"),
        [(GIVER, "This animal is very heavy, and it lives in Africa.", "")],
    ),
    (
        {"answer": "rainbow", "taboo": ["colours", "sky", "rain", "sun", "arch"]},
        ("correct", "rainbow"),
        [
            (GIVER, "You see it after a storm, and there is gold at the end of it.", ""),
            (GUESSER, "Is it a rainbow?", ""),
        ],
    ),
]


def spoken(text: str, voice: str) -> np.ndarray:
    """A voice may babble on after a short line, which shows in its length."""
    for _ in range(TAKES):
        samples = say(text, voice)
        if len(samples) / RATE < 0.55 + 0.08 * len(text):
            return samples * min(LOUDNESS, 0.9 / np.abs(samples).max())
    raise SystemExit(f"{voice} cannot say {text!r} without babbling. Give the line to another voice.")


def write(path: Path, samples: np.ndarray) -> None:
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path, samples, RATE, format="OGG", subtype="OPUS", compression_level=0.92)


def demo(folder: Path) -> None:
    mix = np.random.default_rng(0).normal(0, LOUDNESS / 100, 60 * RATE)
    now, cards, lines = 0.3, [], []
    for card, _, talk in TURN:
        cards.append({"at": round(now, 2), **card})
        now += 0.9
        for speaker, text, note in talk:
            samples = spoken(text, speaker.lower())
            add(mix, samples, now)
            end = now + len(samples) / RATE
            lines.append({"start": round(now, 2), "end": round(end, 2), "speaker": speaker, "text": text, "note": note})
            now = end + 0.6
        now += 0.5
    write(folder / "turn.ogg", mix[: round(now * RATE)])
    voices = {name: f"{name.lower()}.ogg" for name in (GIVER, GUESSER)}
    for name, file in voices.items():
        write(folder / file, spoken(SAMPLE.format(name), name.lower()))
    cues = {"version": 1, "game": "taboo", "giver": GIVER, "guessers": [GUESSER], "voices": voices, "cards": cards}
    story = {"lines": lines, "rulings": [ruling for _, ruling, _ in TURN]}
    for name, content in (("cues", cues), ("story", story)):
        (folder / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


def clips(folder: Path) -> None:
    plan = tomllib.loads((folder / "lines.toml").read_text(encoding="utf-8"))
    for player, voice in plan["voices"].items():
        for line in plan["lines"]["everyone"] + plan["lines"][player]:
            name = "roll-call" if "{" in line else "-".join(re.findall("[a-z]+", line.lower().replace("'", "")))
            if not (path := folder / player.lower() / f"{name}.ogg").exists():
                write(path, spoken(line.format(player=player), voice))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("demo", "tests"))
    if parser.parse_args().what == "demo":
        demo(ROOT / "referee" / "demo")
    else:
        clips(ROOT / "tests" / "speech")


if __name__ == "__main__":
    main()
