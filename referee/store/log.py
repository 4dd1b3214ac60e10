"""A game's log: a line for the set-up, then a line for each event. Only its end is ever written."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee import folders
from referee.errors import RefereeError
from referee.rules import Refused, Setup, State, advance, begin
from referee.rules.events import Event
from referee.store.codec import Misshapen, decode, encode, parse
from referee.store.files import VERSION, without_version

EVENTS = {kind.__name__.lower(): kind for kind in Event.__subclasses__()}
OFFERED = 5  # how many of the latest games are searched for one to resume


@dataclass(frozen=True)
class Header:
    started: str  # ISO 8601, in local time with its offset
    setup: Setup

    def __post_init__(self) -> None:
        datetime.fromisoformat(self.started)


@dataclass(frozen=True)
class Saved:
    path: Path
    started: datetime
    state: State
    size: int  # bytes in whole lines


class GameLog:
    """The one writer of a game. What a full disk refuses waits in memory, and is written when there is room."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""  # why the file is behind the game, if it is
        self._size = 0
        self._waiting = b""
        self._synced = True
        self._lock = _lock(path)

    @classmethod
    def create(cls, setup: Setup) -> "GameLog":
        now = datetime.now().astimezone()
        log = cls(_folder() / f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.jsonl")
        log._add({"version": VERSION, **encode(Header(now.isoformat(timespec="seconds"), setup))})
        return log

    @classmethod
    def reopen(cls, path: Path) -> tuple["GameLog", State]:
        read(path)  # so that no lock file is left beside something that is no game
        log = cls(path)
        with suppress(OSError):  # a folder that cannot be written is reported when we write
            try:
                log._lock.acquire()
            except Timeout:
                raise RefereeError(f"Another referee is playing {path.name}. Close that one first.") from None
        saved = read(path)
        log._size = saved.size
        return log, saved.state

    def append(self, event: Event) -> None:
        """Hand the event to the operating system. It survives our death now, and a power cut after `sync`."""
        self._add({"event": type(event).__name__.lower(), **encode(event)})

    def sync(self) -> None:
        if self._waiting or not self._synced:
            self._write(sync=True)

    def close(self) -> None:
        self.sync()
        self._lock.release()

    def _add(self, values: dict[str, Any]) -> None:
        self._waiting += json.dumps(values).encode() + b"\n"
        self._write(sync=False)

    def _write(self, *, sync: bool) -> None:
        try:
            if not self._lock.is_locked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
            with self.path.open("r+b" if self._size else "wb") as file:
                file.seek(self._size)
                file.truncate()  # a torn line, from a kill or from our own last try
                file.write(self._waiting)
                file.flush()
                if sync:
                    os.fsync(file.fileno())
        except OSError as error:
            self.trouble = (
                f"The game is not being saved in {self.path.parent} ({error.strerror or error}). "
                "Play goes on, and saving catches up once that is put right."
            )
        else:
            self._size += len(self._waiting)
            self._waiting, self._synced, self.trouble = b"", sync, ""


def read(path: Path) -> Saved:
    """The game up to its last whole line."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise RefereeError(f"Cannot read {path}: {error.strerror}. `referee history` lists the games.") from error
    lines = data.split(b"\n")[:-1]
    if len(lines) > 1 and b"\0" in lines[-1]:  # a power cut can leave zeros where the data was to go
        lines.pop()
    number = 1
    try:
        header = decode(Header, without_version(path, parse(lines[0] if lines else b"")))
        state = begin(header.setup)
        for line in lines[1:]:
            number += 1
            if line.strip():
                state = advance(state, _event(parse(line)))
    except (Misshapen, Refused) as error:
        remedy = "Delete from that line on to keep the game up to there." if number > 1 else "It is not a saved game."
        raise RefereeError(f"{path}, line {number}: {str(error).rstrip('.')}. {remedy}") from error
    return Saved(path, datetime.fromisoformat(header.started), state, sum(len(line) + 1 for line in lines))


def paths() -> list[Path]:
    """Every saved game, latest first."""
    with suppress(OSError):
        return sorted(_folder().glob("*.jsonl"), key=lambda path: (path.name[:15], path.stat().st_mtime), reverse=True)
    return []


def find(game: str) -> Path:
    """A game by its number in `referee history`, its name or its file."""
    known = paths()
    if game.isdecimal() and len(game) < 8 and 1 <= int(game) <= len(known):
        return known[int(game) - 1]
    named = [path for path in known if game in (path.name, path.stem)]
    if not named and not os.path.isfile(game):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise RefereeError(f"There is no game {game!r}. `referee history` lists them.")
    return named[0] if named else Path(game)


def unfinished() -> Saved | None:
    """A game to offer at the start: the latest in which a card was dealt, if it was cut off."""
    latest = next((saved for saved in _free(paths()[:OFFERED]) if saved.state.plays), None)
    return latest if latest and latest.state.stage != "over" else None


def resumable() -> Saved | None:
    """The latest game that is not over, however old. One that has begun goes before one that has not."""
    return unfinished() or next((saved for saved in _free(paths()) if saved.state.stage != "over"), None)


def _free(games: list[Path]) -> Iterator[Saved]:
    """Those that can be read, and that no other referee is playing."""
    for path in games:
        with suppress(RefereeError):  # `referee history` reports it
            if not _in_use(path):
                yield read(path)


def _in_use(path: Path) -> bool:
    try:
        with _lock(path):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _event(values: dict[str, Any]) -> Event:
    kind = EVENTS.get(str(values.pop("event", None)))
    if kind is None:
        raise Misshapen("it is not a known event")
    return decode(kind, values)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def _folder() -> Path:
    return folders.home() / "games"
