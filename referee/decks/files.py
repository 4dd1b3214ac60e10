"""Finding and reading decks."""

import csv
from pathlib import Path

from referee.cards import Card
from referee.decks.deck import Deck
from referee.folders import bundled


def built_in() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in bundled("decks").glob("*.csv")))


def load(name_or_path: str | Path) -> Deck:
    path = bundled("decks") / f"{name_or_path}.csv" if name_or_path in built_in() else Path(name_or_path)
    return read_bytes(path.read_bytes(), path.name)


def read_bytes(data: bytes, filename: str) -> Deck:
    cards = []
    for row in csv.DictReader(data.decode().splitlines()):
        taboo = [row.pop(name) for name in list(row) if name.startswith("taboo")]
        cards.append(Card(taboo=taboo, **row))
    return Deck(Path(filename).stem, tuple(cards))
