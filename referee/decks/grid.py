"""Finding the table in a sheet or a delimited file: its titles, its header, and which way its cards run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from referee.decks import names
from referee.decks.cells import SAMPLE, as_cell, is_code, is_list, quoted, share, split
from referee.decks.header import Cells, is_named, stands_apart
from referee.decks.limits import MAX_LINES, MAX_VALUES, hold_to
from referee.decks.lines import Line, read_lines
from referee.decks.lists import LONGEST_CARD, Entry, read_entries
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.table import Record, note_left_out, read_table

_TITLE_ROWS = 20
_CARD_HEIGHTS = range(4, 10)  # an answer and its forbidden words, one above the other


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    cells: Cells
    filled: int
    after_gap: bool


def read_grid(grid: Sequence[tuple[str, Cells]], group: Group, reading: Reading) -> None:
    """`grid` has the place and the cells of each row, empty rows included."""
    rows = _rows(grid)
    if not rows:
        return
    used = [at for at in range(len(rows[0].cells)) if any(row.cells[at] for row in rows)]
    if len(used) == 1:
        read_lines([Line(row.place, row.cells[used[0]], row.after_gap) for row in rows], group, reading)
        return
    layout, hinted = reading.hints.layout, reading.hints.header
    named = None if hinted is False else _named_header(rows)
    start = _first_wide(rows) if named is None else named
    for row in rows[:start]:
        if named is None:
            note_left_out(row.place, row.cells, "a title", reading)
        reading.say(f"Above the cards, {quoted(next(filter(None, row.cells)))} is a title.")
    if start and rows[start - 1].filled == 1 and names.is_group(title := "".join(rows[start - 1].cells)):
        group = group.under(title)
    rows = rows[start:]
    if layout == "list" or (not layout and named is None and hinted is not False and _heads_lists(rows[0])):
        _read_lists(rows, group, reading)
    elif layout != "rows" and named is None and _has_labels(rows, used[0]):
        _read_labelled_columns(rows, used[0], group, reading)
    elif layout != "rows" and named is not None and names.are_counted_cards([c for c in rows[0].cells if c]):
        _read_columns(rows[1:], group, reading)
    elif layout in ("columns", "blocks") or (not layout and _cells_are_cards(rows)):
        _read_columns(rows, group, reading)
    else:
        _read_rows(rows, named is not None, group, reading)


def _rows(grid: Sequence[tuple[str, Cells]]) -> list[Row]:
    hold_to(MAX_LINES, len(grid), "rows")
    width = max((len(cells) for _, cells in grid), default=0)
    hold_to(MAX_VALUES, width * sum(any(cells) for _, cells in grid), "cells")
    rows, gap = [], False
    for place, raw in grid:
        cells = [cell.strip(" \t\n\xa0\u3000\ufeff") for cell in raw]
        if filled := len(cells) - cells.count(""):
            rows.append(Row(place, cells + [""] * (width - len(cells)), filled, gap))
        gap = not filled
    return rows


def _usual(rows: Sequence[Row]) -> int:
    return median_high(row.filled for row in rows[:SAMPLE])


def _named_header(rows: Sequence[Row]) -> int | None:
    wide, usual = 0, max(_usual(rows), 3)
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if is_named(row.cells):
            below = rows[at + 1] if at + 1 < len(rows) else row
            return at + 1 if below.filled > row.filled and is_named(below.cells) and _has_answer(below) else at
        wide += row.filled >= usual
        if wide == 2 or (wide and not _spans(row) and not (at + 1 < len(rows) and _has_answer(rows[at + 1]))):
            break
    return None


def _has_answer(row: Row) -> bool:
    return any(names.role_of(cell) is Role.ANSWER for cell in row.cells[:200])


def _spans(row: Row) -> bool:
    return row.filled < len(row.cells)


def _first_wide(rows: Sequence[Row]) -> int:
    """Titles have one cell; details of an export have two, and a gap below them."""
    usual, start = _usual(rows), 0
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if row.filled > 2 or row.filled == usual or at + 1 == len(rows):
            break
        if rows[at + 1].after_gap or (row.filled == 1 and start == at and usual > 2):
            start = at + 1
    return start


def _heads_lists(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and names.is_group(filled[0]) and share(filled, names.is_group) >= 0.6


def _read_lists(rows: Sequence[Row], group: Group, reading: Reading) -> None:
    headed = _heads_lists(rows[0]) if reading.hints.header is None else reading.hints.header
    reading.say("Every cell is a card" + (", under its column's heading." if headed else "."))
    if not reading.hints.layout and not all(names.kind_of(cell) for cell in rows[0].cells if cell):
        reading.note(rows[0].place, "this was read as headings over lists of cards. If it is a card, use --header no.")
    for at, name in enumerate(rows[0].cells):
        under = group.under(name) if headed else group
        for row in rows[headed:]:
            if row.cells[at]:
                reading.add(f"{row.place}, column {at + 1}", under, row.cells[at])


def _has_labels(rows: Sequence[Row], at: int) -> bool:
    labels = [row.cells[at] for row in rows[:_TITLE_ROWS]]
    return any(names.role_of(label) is Role.ANSWER for label in labels[:3]) and is_named(labels)


def _read_labelled_columns(rows: Sequence[Row], first: int, group: Group, reading: Reading) -> None:
    reading.say("Each column is a card, with labels down the left.")
    for band in _bands(rows, [row.cells[first] == rows[0].cells[first] for row in rows]):
        columns = list(zip(*(row.cells for row in band), strict=True))
        records = [
            Record(f"{band[0].place}, column {at + 1}", cells, group)
            for at, cells in enumerate(columns)
            if at > first and any(cells)
        ]
        read_table(columns[first], records, reading)


def _bands(rows: Sequence[Row], starts: Sequence[bool]) -> list[Sequence[Row]]:
    cuts = [at for at, start in enumerate(starts) if start or at == 0]
    return [rows[top:bottom] for top, bottom in pairwise([*cuts, len(rows)])]


def _in_capitals(row: Row) -> bool:
    return "".join(row.cells).isupper()


def _printed_bands(rows: Sequence[Row]) -> list[Sequence[Row]]:
    capitals = [_in_capitals(row) for row in rows]
    by_case = capitals[0] and 1 < sum(capitals) <= len(rows) / 3
    return _bands(rows, capitals if by_case else [row.after_gap for row in rows])


def _cells_are_cards(rows: Sequence[Row]) -> bool:
    return share([cell for row in rows[:SAMPLE] for cell in row.cells if cell], lambda c: c.count("\n") > 1) > 0.8


def _read_columns(rows: Sequence[Row], group: Group, reading: Reading) -> None:
    whole = _cells_are_cards(rows)
    reading.say(f"Each {'cell' if whole else 'column'} is a card, with the answer on top.")
    entries = []
    for band in [[row] for row in rows] if whole else _printed_bands(rows):
        for at, cells in enumerate(zip(*(row.cells for row in band), strict=True)):
            if any(cells):
                answer, *words = split(cells[0]) if whole else cells
                entries.append(Entry(f"{band[0].place}, column {at + 1}", answer, words, group))
    read_entries(entries, reading)


def _sign_of_columns(rows: Sequence[Row]) -> str | None:
    """Why the cards of a table with no header may run downwards."""
    bands = _printed_bands(rows[:SAMPLE])
    if len(bands) > 1 and share(bands, lambda band: len(band) == len(bands[0]) and len(band) in _CARD_HEIGHTS) > 0.7:
        return f"it comes in blocks of {len(bands[0])} rows, like cards laid out for printing"
    if _usual(rows) > LONGEST_CARD + 1 or (len(rows) in _CARD_HEIGHTS and _usual(rows) > 9):
        return f"its rows have {_usual(rows)} cells, which is long for a card"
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


def _read_rows(rows: Sequence[Row], named: bool, group: Group, reading: Reading) -> None:
    first, headed = rows[0], named or reading.hints.header
    if headed is None:
        headed = stands_apart(first.cells, [row.cells for row in rows[1:SAMPLE]])
        if headed:
            reading.note(first.place, "this was read as a header. If it is a card, use --header no.")
    if headed:
        reading.say(f"Each row is a card, under the header in {first.place}.")
        header, body = _header(rows)
        body = _gathered(header, body, reading)
        for left, right in pairwise(_table_edges(header)):
            part = [Row(row.place, row.cells[left:right], row.filled, row.after_gap) for row in body]
            read_table(header[left:right], _records(part, first.cells[left:right], group, reading), reading)
        return
    if not reading.hints.layout and not reading.hints.answer:
        _doubt_rows(rows, reading)
    reading.say("Each row is a card. There is no header.")
    read_table([""] * len(first.cells), _records(rows, (), group, reading), reading)


def _doubt_rows(rows: Sequence[Row], reading: Reading) -> None:
    if share(rows, lambda row: is_code(row.cells[0])) > 0.6:
        return
    if sign := _sign_of_columns(rows):
        raise reading.unclear(
            f"it is unclear which way the cards run, because {sign}.",
            'Give each card a row, under a header such as "answer, taboo 1, taboo 2".',
            "columns",
            "rows",
            "list",
        )
    titled = [share([cell for cell in row.cells if cell], lambda cell: cell[0].isupper()) for row in rows[:SAMPLE]]
    if reading.hints.header is None and titled[0] == 1 and len(rows) > 2 and max(titled[1:]) < 1:
        reading.note(rows[0].place, "this was read as a card. If it is a header, use --header yes.")
    if len(rows) in (5, 6, 7) and rows[0].filled not in (5, 6, 7):
        reading.note("", "each row was read as a card. If each column is one, use --layout columns.")


def _header(rows: Sequence[Row]) -> tuple[Cells, Sequence[Row]]:
    """A second row that only counts the columns under a merged "Forbidden words" belongs to the header."""
    top = rows[0].cells
    if len(rows) > 1 and _spans(rows[0]):
        below = [(name, cell) for name, cell in zip(top, rows[1].cells, strict=True) if cell]
        if len(below) > 1 and all(names.numbered(cell)[1] == at for at, (_, cell) in enumerate(below, 1)):
            return top, rows[2:]
    return top, rows[1:]


def _gathered(header: Cells, body: Sequence[Row], reading: Reading) -> Sequence[Row]:
    """Under "word,taboo,level", a list typed without quotes pushes the level to the right."""
    lists = [at for at, name in enumerate(header) if names.role_of(name) is Role.TABOO]
    named = _length(header)
    if len(lists) != 1 or not all(header[lists[0] : named]) or lists[0] + 1 == named:
        return body
    if share(body, lambda row: _length(row.cells) > named and not is_list(row.cells[lists[0]])) < 0.5:
        return body
    reading.note("", "the rows are longer than the header, so their extra cells were read as forbidden words.")
    rows, start = [], lists[0]
    for row in body:
        spill = max(_length(row.cells) - named, 0)
        words, after = row.cells[start : start + spill + 1], row.cells[start + spill + 1 :]
        rows.append(replace(row, cells=[*row.cells[:start], as_cell(words), *after, *[""] * spill]) if spill else row)
    return rows


def _length(cells: Cells) -> int:
    return max(at for at, cell in enumerate(cells, 1) if cell)


def _table_edges(header: Cells) -> list[int]:
    """Tables may stand side by side, each with the same header."""
    first = next(filter(None, header))
    starts = [at for at, name in enumerate(header) if name == first and names.role_of(name) is not Role.TABOO]
    apart = all(right - left > 1 for left, right in pairwise(starts))
    return [0, *(starts[1:] if apart else []), len(header)]


def _records(rows: Sequence[Row], header: Cells, group: Group, reading: Reading) -> list[Record]:
    """The rows that are cards, without repeated headers, comments and headings."""
    wide = bool(rows) and _usual(rows) > 1
    records, under = [], group
    for row in rows:
        if row.cells == header or not any(row.cells):
            continue
        text = "".join(row.cells)
        if row.cells[0].startswith(("# ", "//")):
            reading.say("Lines that start with # or // are comments.")
        elif wide and row.filled == 1 and row.cells[0] and _is_heading(text, row.after_gap and _usual(rows[:20]) > 2):
            under = group.under(text.strip(":#-=[] "))
            note_left_out(row.place, row.cells, "a heading", reading)
        else:
            records.append(Record(row.place, row.cells, under))
    return records


def _is_heading(text: str, set_apart: bool) -> bool:
    return set_apart or text.endswith(":") or text.startswith(("##", "--", "==")) or names.is_group(text)
