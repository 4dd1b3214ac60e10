"""The cards that have been dealt, so that none comes again until its deck is used up."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass

from filelock import FileLock

from referee import folders
from referee.store.codec import Misshapen, decode, parse
from referee.store.files import TooNew, without_version, write_whole


@dataclass(frozen=True)
class _File:
    seen: tuple[str, ...] = ()


class Seen:
    """Changes are merged into the file under a lock, so two referees keep each other's cards."""

    def __init__(self) -> None:
        self._path = folders.home() / "seen.json"
        self._unsaved: list[tuple[str, Set[str]]] = []

    def load(self) -> tuple[set[str], list[str]]:
        """The cards' keys, and what to tell the players if they could not be read."""
        try:
            return self._merged(self._read()), []
        except TooNew as error:
            return self._merged(set()), [str(error)]
        except (Misshapen, OSError) as error:
            return self._merged(set()), [f"{self._path} was not used ({error}), so old cards may come again."]

    def add(self, key: str, forget: Set[str] = frozenset()) -> None:
        """What cannot be written now is written with the next card."""
        self._unsaved.append((key, forget))
        with suppress(OSError, TooNew):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=1):
                try:
                    keys = self._read()
                except Misshapen:
                    keys = set()
                write_whole(self._path, {"seen": sorted(self._merged(keys))})
                self._unsaved = []

    def _read(self) -> set[str]:
        if not self._path.exists():
            return set()
        return set(decode(_File, without_version(self._path, parse(self._path.read_bytes()))).seen)

    def _merged(self, keys: set[str]) -> set[str]:
        for key, forget in self._unsaved:
            keys = (keys - forget) | {key}
        return keys
