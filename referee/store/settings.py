"""Last time's set-up. People edit this file, so one bad value costs only that value."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee import folders
from referee.errors import RefereeError
from referee.rules import House, Team
from referee.rules.setup import GameName, check_names, players_of
from referee.store.codec import Misshapen, decode, encode, parse
from referee.store.files import TooNew, without_version, write_whole


@dataclass(frozen=True)
class Settings:
    game: GameName = "taboo"
    teams: tuple[Team, ...] = ()
    decks: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()
    house: House = field(default_factory=House)
    microphone: str | None = None  # by name; None is the system's default
    loudspeaker: str | None = None


def load() -> tuple[Settings, list[str]]:
    """The settings, and what to tell the players about any that could not be used."""
    try:
        values = _read()
    except TooNew as error:
        return Settings(), [str(error)]
    except (Misshapen, OSError) as error:
        return Settings(), [f"{path()} was not used: {error}. Correct it or delete it."]
    faults: list[str] = []
    if isinstance(values.get("house"), dict):
        values["house"] = _usable(House, values["house"], "house", faults)
    settings = decode(Settings, _usable(Settings, values, "", faults))
    notes = [f"{path()}: {fault}. That setting was not used." for fault in faults]
    try:
        check_names([team.name for team in settings.teams], "team")
        check_names(players_of(settings.teams), "player")
    except RefereeError as error:  # the teams are kept, so that the one name can be put right
        notes.append(f"{path()}, in teams: {error}")
    return settings, notes


def update(**changes: Any) -> None:
    """Remembering is a convenience, so a failure passes. A file that we could not read in full is kept beside it."""
    with suppress(OSError, TooNew):
        with suppress(Misshapen):
            _read()  # so that a file which is too new, or cannot be read, is left alone
        settings, faults = load()
        if faults:
            shutil.copyfile(path(), path().with_suffix(".old.json"))
        write_whole(path(), encode(replace(settings, **changes)))


def path() -> Path:
    return folders.home() / "settings.json"


def _read() -> dict[str, Any]:
    return without_version(path(), parse(path().read_bytes())) if path().exists() else {}


def _usable(kind: type, values: dict[str, Any], place: str, faults: list[str]) -> dict[str, Any]:
    usable = {}
    for name, value in values.items():
        try:
            decode(kind, {name: value}, place)
            usable[name] = value
        except Misshapen as error:
            faults.append(str(error).rstrip("."))
    return usable
