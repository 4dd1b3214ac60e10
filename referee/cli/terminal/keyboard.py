"""Keys as they are pressed, or lines from a pipe, on any system."""

import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Keys = Callable[[float], list[str]]  # waits at most that many seconds
_NAMES = {
    "\r": "enter",
    "\n": "enter",
    " ": "space",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x1b": "escape",
}
_LONGEST_LINE = 4096


def is_terminal() -> bool:
    """On Windows NUL passes for a terminal on input, so output must be one too."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def read_line() -> str | None:
    """None at the end of input. Unbuffered, so that a thread can still be waiting here as we exit."""
    line = b""
    with suppress(OSError):
        while not line.endswith(b"\n") and (byte := os.read(0, 1)):
            line = line[:_LONGEST_LINE] + byte
    return line.decode("utf-8-sig", "replace").strip() if line else None


def follow_lines(on_line: Callable[[str | None], None]) -> None:
    def follow() -> None:
        while (line := read_line()) is not None:
            on_line(line)
        on_line(None)

    threading.Thread(target=follow, name="referee input", daemon=True).start()


def split_keys(typed: str) -> list[str]:
    """Escape sequences are one key each, or Left, which ends in D, and Right, in C, would make rulings."""
    keys = re.findall(r"\x1b\[[0-9;]*[~A-Za-z]|\x1bO.|.", typed, flags=re.DOTALL)
    arrows = {"A": "up", "B": "down"}
    return [_NAMES.get(key, key) if len(key) == 1 else arrows.get(key[-1], "other") for key in keys]


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def raw_keys() -> Iterator[Keys]:
        def keys(timeout: float) -> list[str]:
            deadline = time.monotonic() + timeout
            while not msvcrt.kbhit():
                if time.monotonic() > deadline:
                    return []
                time.sleep(0.01)
            key = msvcrt.getwch()
            if key == "\x03":
                raise KeyboardInterrupt
            if key == "\x00" or (key == "\xe0" and msvcrt.kbhit()):  # an arrow comes in two parts; "à" does not
                return [{"H": "up", "P": "down"}.get(msvcrt.getwch(), "other")]
            return split_keys(key)

        yield keys

else:
    import select
    import termios
    import tty

    @contextmanager
    def raw_keys() -> Iterator[Keys]:
        def keys(timeout: float) -> list[str]:
            if not select.select([0], [], [], timeout)[0]:
                return []
            if not (typed := os.read(0, 1024)):  # the terminal has gone
                raise KeyboardInterrupt
            return split_keys(typed.decode(errors="ignore"))

        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield keys
        finally:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, before)
