"""Words that the screen, the plain lines and the score sheet share."""

import os
import sys
import unicodedata
from typing import get_args

from referee.rules.events import Outcome
from referee.views import View

OUTCOMES = {outcome: outcome for outcome in get_args(Outcome)} | {"missed": "not guessed"}
_NEARLY = {"correct": "may be right", "buzz": "may be a slip", "teammate": "a teammate said the answer"}


def printable(text: str) -> str:
    """Names and cards must not be able to move the cursor or start a line of their own."""
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter for letter in text)


def say(line: str, end: str = "\n") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(printable(line).encode(encoding, "replace").decode(encoding), end=end, flush=True)
    except BrokenPipeError:  # the reader has gone, as with `| head`
        stop_printing()
        raise SystemExit(1) from None


def stop_printing() -> None:
    """Or Python would complain of the closed pipe as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def score(game: View) -> str:
    return ", ".join(f"{team['name']} {team['score']}" for team in game["teams"])


def earned(teams: list[str], points: list[int]) -> str:
    return ", ".join(f"{team} +{more}" for team, more in zip(teams, points, strict=True) if more)


def ruling(shown: View) -> str:
    line = OUTCOMES[shown["outcome"]].capitalize() + (f": {shown['answer']}" if shown["answer"] else "")
    if shown["by"] == "ear":
        return line + (f" ({_heard(shown)})" if shown["word"] or shown["heard"] else "")
    return line + (f" (called by {shown['speaker']})" if shown["speaker"] else "")


def remarks(play: View) -> list[str]:
    """What the review has to say about a card."""
    moment = play["moment"]
    found = [_heard(moment)] if moment and moment["by"] == "ear" and not play["amended"] else []
    found += ["please check"] if play["review"] else []
    return found + [f"{_NEARLY[doubt['nearly']]}: {_heard(doubt['moment'])}" for doubt in play["doubts"]]


def _heard(moment: View) -> str:
    heard, word = moment["heard"] or moment["word"], moment["word"]
    said = f'{moment["speaker"] or "someone"} said "{heard}"' if heard else "a wrong guess"
    return said + (f" for {word}" if word and word.casefold() != heard.casefold() else "")
