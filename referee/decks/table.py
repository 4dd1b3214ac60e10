"""Cards from rows whose header, if any, is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from referee.decks import names
from referee.decks.cells import ITEM, as_cell, is_list, quoted, share, split
from referee.decks.columns import Column, assign
from referee.decks.header import Cells
from referee.decks.limits import MAX_CARDS, hold_to
from referee.decks.names import Role
from referee.decks.reading import Group, Reading

_ABOUT = (Role.KIND, Role.SIDE, Role.CATEGORY, Role.DIFFICULTY)


@dataclass(frozen=True, slots=True)
class Record:
    place: str
    cells: Cells  # as many as the header has
    group: Group


def read_table(header: Cells, records: Sequence[Record], reading: Reading) -> None:
    if not records:
        return
    columns = assign(header, [record.cells for record in records], reading)
    having = {role: [column for column in columns if column.role is role] for role in Role}
    reading.say(_account(having))
    answer, taboo = having[Role.ANSWER][0], having[Role.TABOO]
    reading.headed |= names.is_firm_answer(answer.name)
    spaced = len(taboo) == 1 and _is_spaced(taboo[0], reading)
    if len(taboo) == 1 and not spaced and not taboo[0].lists:
        records = _joined(records, answer.at, taboo[0].at, reading)
    hold_to(MAX_CARDS, len(records), "cards")
    listed = len(taboo) == 1 or any(column.lists and column.filled > 0.5 for column in taboo)
    about = [having[role][0].at if having[role] else None for role in _ABOUT]
    given = cache(Group.given)
    for record in records:
        cells = record.cells
        if spaced:
            words = cells[taboo[0].at].split()
        else:
            words = _items(cells, taboo) if listed else [cells[column.at] for column in taboo]
        reading.add(
            record.place,
            given(record.group, *["" if at is None else cells[at] for at in about]),
            split(cells[answer.at])[0] if ITEM in cells[answer.at] else cells[answer.at],
            words,
            accept=_items(cells, having[Role.ACCEPT]),
            allow=_items(cells, having[Role.ALLOW]),
        )


def _items(cells: Cells, columns: Sequence[Column]) -> list[str]:
    return [item for column in columns for item in split(cells[column.at])]


def _is_spaced(column: Column, reading: Reading) -> bool:
    if share(column.values, lambda cell: cell.count(" ") >= 2 and not is_list(cell)) < 0.8:
        return False
    reading.note("", f"{column} was split at its spaces. Put commas between the forbidden words to keep phrases whole.")
    return True


def _joined(records: Sequence[Record], answer: int, taboo: int, reading: Reading) -> Sequence[Record]:
    """A card may run over several rows, with a forbidden word on each."""
    runs: list[list[Record]] = []
    for record in records:
        if runs and record.cells[answer] in ("", runs[-1][0].cells[answer]):
            runs[-1].append(record)
        else:
            runs.append([record])
    if len(runs) > len(records) * 0.6:
        return records
    reading.say("A card runs over several rows, with a forbidden word on each.")
    joined = []
    for run in runs:
        cells = list(run[0].cells)
        cells[taboo] = as_cell(record.cells[taboo] for record in run)
        joined.append(Record(run[0].place, cells, run[0].group))
    return joined


def _account(having: dict[Role, list[Column]]) -> str:
    def listed(columns: list[Column]) -> str:
        return f"{columns[0]} to {columns[-1]}" if len(columns) > 12 else ", ".join(map(str, columns))

    return " ".join(f"{role.value.capitalize()}: {listed(columns)}." for role, columns in having.items() if columns)


def note_left_out(place: str, cells: Cells, what: str, reading: Reading) -> None:
    text = ", ".join(filter(None, cells))
    reading.note(place, f"{quoted(text)} was taken for {what}, not a card.")
