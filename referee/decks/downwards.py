"""Cards that run down the columns, as when they are laid out for printing."""

from collections.abc import Sequence
from itertools import pairwise

from referee.decks import names
from referee.decks.cells import SAMPLE, cut, share, split
from referee.decks.header import is_named
from referee.decks.lists import LONGEST_CARD, Entry, read_entries
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.rows import Row, usual_width
from referee.decks.table import Record, read_table

_CARD_HEIGHTS = range(4, 10)  # an answer and its forbidden words, one above the other


def has_labels(rows: Sequence[Row], at: int) -> bool:
    labels = [row.cells[at] for row in rows[:20]]
    return any(names.role_of(label) is Role.ANSWER for label in labels[:3]) and is_named(labels)


def read_labelled_columns(rows: Sequence[Row], first: int, group: Group, reading: Reading) -> None:
    reading.say("Each column is a card, with labels down the left.")
    for band in cut(rows, [row.cells[first] == rows[0].cells[first] for row in rows]):
        columns = list(zip(*(row.cells for row in band), strict=True))
        records = [
            Record(f"{band[0].place}, column {at + 1}", cells, group)
            for at, cells in enumerate(columns)
            if at > first and any(cells)
        ]
        read_table(columns[first], records, reading)


def _in_capitals(row: Row) -> bool:
    return "".join(row.cells).isupper()


def _printed_bands(rows: Sequence[Row]) -> list[Sequence[Row]]:
    capitals = [_in_capitals(row) for row in rows]
    by_case = capitals[0] and 1 < sum(capitals) <= len(rows) / 3
    return cut(rows, capitals if by_case else [row.after_gap for row in rows])


def cells_are_cards(rows: Sequence[Row]) -> bool:
    return share([cell for row in rows[:SAMPLE] for cell in row.cells if cell], lambda c: c.count("\n") > 1) > 0.8


def read_columns(rows: Sequence[Row], group: Group, reading: Reading) -> None:
    whole = cells_are_cards(rows)
    reading.say(f"Each {'cell' if whole else 'column'} is a card, with the answer on top.")
    entries = []
    for band in [[row] for row in rows] if whole else _printed_bands(rows):
        for at, cells in enumerate(zip(*(row.cells for row in band), strict=True)):
            if any(cells):
                answer, *words = split(cells[0]) if whole else cells
                entries.append(Entry(f"{band[0].place}, column {at + 1}", answer, words, group))
    read_entries(entries, reading)


def sign_of_columns(rows: Sequence[Row]) -> str | None:
    """Why the cards of a table with no header may run downwards."""
    bands = _printed_bands(rows[:SAMPLE])
    if len(bands) > 1 and share(bands, lambda band: len(band) == len(bands[0]) and len(band) in _CARD_HEIGHTS) > 0.7:
        return f"it comes in blocks of {len(bands[0])} rows, like cards laid out for printing"
    if usual_width(rows) > LONGEST_CARD + 1 or (len(rows) in _CARD_HEIGHTS and usual_width(rows) > 9):
        return f"its rows have {usual_width(rows)} cells, which is long for a card"
    if len(rows) not in _CARD_HEIGHTS:
        return None
    lower = [share([cell for cell in row.cells if cell], lambda cell: cell[0].islower()) for row in rows]
    if lower[0] == 0 and min(lower[1:]) > 0.3 and share(rows[1:], lambda row: row.cells[0][:1].islower()) > 0.6:
        return "only the cells of its first row start with capitals"
    if _in_capitals(rows[0]) and not any(map(_in_capitals, rows[1:])):
        return "only its first row is in capitals"
    filled = [at for at, cell in enumerate(rows[0].cells) if cell]
    if len(filled) > 1 and all(right - left > 1 for left, right in pairwise(filled)):
        return "its columns are set apart, like cards laid out for printing"
    last = [bool(rows[-1].cells[at]) for at in filled]
    if last != sorted(last, reverse=True) and all(row.filled == len(filled) for row in rows[:3]):
        return "its columns differ in length"
    return None
