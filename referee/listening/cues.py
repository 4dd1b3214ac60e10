"""Cue sheets: which card was in play when in a recording, and who was playing."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.calls.commands import ADDRESSED
from referee.calls.terms import Command, Phase, Situation
from referee.cards import Card
from referee.errors import RefereeError

VERSION = 1
_LARGEST = 20_000_000  # bytes
_COMMANDS: frozenset[Command] = frozenset(ADDRESSED.values())


@dataclass(frozen=True)
class Cues:
    situations: tuple[tuple[float, Situation], ...]  # in order of time; a card's deal is its place in the sheet
    voices: dict[str, Path]
    own_sounds: tuple[tuple[float, float, str], ...]


class _Fault(Exception):
    pass


def read_cues(path: Path) -> Cues:
    try:
        if path.stat().st_size > _LARGEST:
            raise _Fault("it is too large for a cue sheet. Give the recording first, and the JSON file after --cues")
        data = path.read_bytes()
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
        return _cues(_fields(json.loads(text), "the sheet"), path.parent)
    except OSError as error:
        raise RefereeError(f"Cannot read the cue sheet {path}: {error.strerror}. Check its name.") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RefereeError(f"{path}, {place}: this is not JSON ({error.msg}). Mend it, or name a cue sheet.") from error
    except (RecursionError, ValueError) as error:
        raise RefereeError(f"{path} is nested too deeply or holds too long a number. Name a cue sheet.") from error
    except _Fault as fault:
        raise RefereeError(f"{path}: {fault}.") from fault


def _cues(sheet: dict[str, Any], folder: Path) -> Cues:
    if sheet.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise _Fault(f"its version is {sheet['version']!r}, and this referee reads {VERSION}. Upgrade the referee")
    game = str(sheet.get("game", "")).strip().lower()
    if game not in ("taboo", "relay"):
        raise _Fault('"game" must be "taboo" or "relay"')
    phase: Phase = "taboo" if game == "taboo" else "relay"
    giver = _text(sheet.get("giver"), '"giver"') if phase == "taboo" else None
    guessers = _texts(sheet.get("guessers"), '"guessers"')
    if not guessers or (giver and giver.casefold() in map(str.casefold, guessers)):
        raise _Fault('"guessers" must name those whose guess counts, and not the giver, as in ["Ben", "Cy"]')
    files = sheet.get("voices") or {}
    if not isinstance(files, dict):
        raise _Fault('"voices" must map names to sound files, as in {"Ada": "ada.wav"}')
    playing = [giver, *guessers] if giver else guessers
    names: dict[str, str] = {}  # each as it was first written
    for name in (*playing, *_texts(sheet.get("others"), '"others"'), *map(str.strip, files)):
        names.setdefault(name.casefold(), name)
    voices = {
        names[name.strip().casefold()]: folder / _text(file, f"the voice of {name}") for name, file in files.items()
    }
    others = tuple(name for name in names.values() if name not in playing)
    commands: frozenset[Command] = _COMMANDS | {"pass"} if giver else _COMMANDS
    if sheet.get("cards") is None:
        raise _Fault('it has no "cards". List them, each with "at", "answer" and "taboo"')
    starts: dict[float, Situation] = {}
    ends = []
    for deal, entry in enumerate(_list(sheet["cards"], '"cards"')):
        place = f"card {deal} (counting from 0)"
        entry = _fields(entry, place)
        words = {key: _texts(entry.get(key), f'"{key}" of {place}') for key in ("taboo", "accept", "allow")}
        answer = _text(entry.get("answer"), f'"answer" of {place}')
        card = Card(answer, words["taboo"], accept=words["accept"], allow=words["allow"])
        at = _seconds(entry.get("at"), f'"at" of {place}')
        if at in starts:
            raise _Fault(f'cards {starts[at].deal} and {deal} (counting from 0) have the same "at". Give each its own')
        starts[at] = Situation(phase, card, deal, giver, guessers, others, commands)
        if entry.get("until") is not None:
            ends.append((at, _seconds(entry["until"], f'"until" of {place}', least=at)))
    idle = Situation(giver=giver, guessers=guessers, others=others, commands=_COMMANDS)
    breaks = [(until, idle) for at, until in ends if not any(at < other <= until for other in starts)]
    own = [_own_sound(*entry) for entry in enumerate(_list(sheet.get("own_sounds"), '"own_sounds"'))]
    return Cues(tuple(sorted([*starts.items(), *breaks], key=lambda cue: cue[0])), voices, tuple(sorted(own)))


def _own_sound(number: int, entry: Any) -> tuple[float, float, str]:
    place = f"own sound {number} (counting from 0)"
    entry = _fields(entry, place)
    start = _seconds(entry.get("start"), f'"start" of {place}')
    return start, _seconds(entry.get("end"), f'"end" of {place}', least=start), str(entry.get("text") or "")


def _fields(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _Fault(f"{place} must be an object, in curly brackets")
    return {key.strip().lower(): item for key, item in value.items()}


def _list(value: Any, place: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise _Fault(f"{place} must be a list, in square brackets")
    return value or []


def _text(value: Any, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or not str(value).strip():
        raise _Fault(f"{place} is missing or is not text. Write it in quotes")
    if "\0" in str(value):
        raise _Fault(f"{place} holds a null character. Type it again")
    return str(value).strip()


def _texts(value: Any, place: str) -> tuple[str, ...]:
    items = re.split("[,;]", value) if isinstance(value, str) else _list(value, place)
    return tuple(_text(item, f"an entry in {place}") for item in items if item is not None and str(item).strip())


def _seconds(value: Any, place: str, least: float = 0.0) -> float:
    clock = re.fullmatch(r"(?:(?:(\d+):)?(\d+):)?((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)", str(value).strip())
    parts = [float(part) for part in clock.groups("0")] if clock else [math.nan] * 3
    if not math.isfinite(seconds := 3600 * parts[0] + 60 * parts[1] + parts[2]):
        raise _Fault(f"{place} is {json.dumps(value)}. Give seconds from the recording's start, such as 12.5")
    if seconds < least:
        raise _Fault(f"{place} comes before its start, {least:g}. Give seconds from the recording's start")
    return seconds
