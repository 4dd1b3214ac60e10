"""Questions before a game in the terminal."""

from collections.abc import Callable
from typing import TypeVar

from referee.cli.terminal import keyboard, text
from referee.errors import RefereeError

T = TypeVar("T")


def ask(question: str, default: str, read: Callable[[str], T], flag: str) -> T:
    """Asks until `read` accepts the answer. `flag` is how to answer on the command line instead."""
    while True:
        text.say(f"{question}{f' [{default}]' if default else ''} ", end="")
        answer = keyboard.read_line() if not keyboard.is_terminal() else _typed()
        if not keyboard.is_terminal():
            text.say("")
        if answer is None and not (default and not keyboard.is_terminal()):
            raise RefereeError(f"No answer came to “{question}”. Give {flag}.")
        try:
            return read(answer or default)
        except RefereeError as error:
            if not keyboard.is_terminal():
                raise
            text.say(str(error))


def choose(question: str, options: tuple[str, ...], flag: str, default: str = "") -> str:
    """Any start of an option picks it."""

    def read(answer: str) -> str:
        found = [option for option in options if option.startswith(answer.lower())]
        if len(found) != 1:
            raise RefereeError(f"Please answer {' or '.join(options)}.")
        return found[0]

    return ask(f"{question} ({', '.join(options)})", default or options[0], read, flag)


def _typed() -> str | None:
    try:
        return input().strip()
    except EOFError:
        return None
    except UnicodeDecodeError:
        return ""
