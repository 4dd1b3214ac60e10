"""Finding the table in a sheet or a delimited file: its titles, its header, and which way its cards run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from referee.decks import names
from referee.decks.cells import SAMPLE, as_cell, is_code, is_list, quoted, share
from referee.decks.downwards import cells_are_cards, has_labels, read_columns, read_labelled_columns, sign_of_columns
from referee.decks.header import Cells, is_named, stands_apart
from referee.decks.lines import Line, read_lines
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.rows import Row, as_rows, usual_width
from referee.decks.table import Record, note_left_out, read_table

_TITLE_ROWS = 20


def read_grid(grid: Sequence[tuple[str, Cells]], group: Group, reading: Reading) -> None:
    """`grid` has the place and the cells of each row, empty rows included."""
    rows = as_rows(grid)
    if not rows:
        return
    used = [at for at in range(len(rows[0].cells)) if any(row.cells[at] for row in rows)]
    if len(used) == 1:
        read_lines([Line(row.place, row.cells[used[0]], row.after_gap) for row in rows], group, reading)
        return
    layout, hinted = reading.hints.layout, reading.hints.header
    named = None if hinted is False else _named_header(rows)
    start = _first_wide(rows) if named is None else named
    if named is None and hinted is not False:
        start = next((at for at, row in enumerate(rows[:6]) if _names_kinds(row)), start)
    for row in rows[:start]:
        if named is None:
            note_left_out(row.place, row.cells, "a title", reading)
        reading.say(f"Above the cards, {quoted(next(filter(None, row.cells)))} is a title.")
    if start and rows[start - 1].filled == 1 and names.is_group(title := "".join(rows[start - 1].cells)):
        group = group.under(title)
    rows = rows[start:]
    if layout == "list" or (not layout and named is None and hinted is not False and _heads_lists(rows[0])):
        _read_lists(rows, group, reading)
    elif layout != "rows" and named is None and has_labels(rows, used[0]):
        read_labelled_columns(rows, used[0], group, reading)
    elif layout != "rows" and named is not None and names.are_counted_cards([c for c in rows[0].cells if c]):
        read_columns(rows[1:], group, reading)
    elif layout in ("columns", "blocks") or (not layout and cells_are_cards(rows)):
        read_columns(rows, group, reading)
    else:
        _read_rows(rows, named is not None, group, reading)


def _named_header(rows: Sequence[Row]) -> int | None:
    wide, usual = 0, max(usual_width(rows), 3)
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
    usual, start = usual_width(rows), 0
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if row.filled > 2 or row.filled == usual or at + 1 == len(rows):
            break
        if rows[at + 1].after_gap or (row.filled == 1 and start == at and usual > 2):
            start = at + 1
    return start


def _names_kinds(row: Row) -> bool:
    """Such as "Acting, Drawing" or "Easy, Medium, Hard"."""
    meanings = {names.kind_of(cell) or names.difficulty_of(cell) for cell in row.cells[:20]} - {None}
    return len(meanings) > 1 and _heads_lists(row)


def _heads_lists(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and names.is_group(filled[0]) and share(filled, names.is_group) >= 0.6


def _read_lists(rows: Sequence[Row], group: Group, reading: Reading) -> None:
    headed = _heads_lists(rows[0]) if reading.hints.header is None else reading.hints.header
    reading.say("Every cell is a card" + (", under its column's heading." if headed else "."))
    if not reading.hints.layout and not all(names.kind_of(cell) for cell in rows[0].cells if cell):
        reading.note(rows[0].place, "this was read as headings over lists of cards. If it is a card, use --header no.")
    for at, name in enumerate(rows[0].cells):
        if headed and names.role_of(name) is Role.EXTRA:
            reading.say(f"Left out: {quoted(name)}.")
            continue
        under = group.under(name) if headed else group
        for row in rows[headed:]:
            if row.cells[at]:
                reading.add(f"{row.place}, column {at + 1}", under, row.cells[at])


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
    if not reading.hints.layout and usual_width(rows) > 2 and share(rows, lambda row: ": " in row.cells[0]) > 0.9:
        reading.note("", "the first cells were split at their colons. If each is one answer, use --layout rows.")
        rows = as_rows([(row.place, [*row.cells[0].rsplit(": ", 1), *row.cells[1:]]) for row in rows])
    reading.say("Each row is a card. There is no header.")
    read_table([""] * len(rows[0].cells), _records(rows, (), group, reading), reading)


def _doubt_rows(rows: Sequence[Row], reading: Reading) -> None:
    if share(rows, lambda row: is_code(row.cells[0])) > 0.6:
        return
    if sign := sign_of_columns(rows):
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
    wide = bool(rows) and usual_width(rows) > 1
    records, under = [], group
    for row in rows:
        if row.cells == header or not any(row.cells):
            continue
        text = "".join(row.cells)
        alone = wide and row.filled == 1 and bool(row.cells[0])
        if row.cells[0].startswith(("# ", "//")):
            reading.say("Lines that start with # or // are comments.")
        elif alone and _is_heading(text, row.after_gap and usual_width(rows[:20]) > 2):
            under = group.under(text.strip(":#-=[] "))
            note_left_out(row.place, row.cells, "a heading", reading)
        else:
            records.append(Record(row.place, row.cells, under))
    return records


def _is_heading(text: str, set_apart: bool) -> bool:
    return set_apart or text.endswith(":") or text.startswith(("##", "--", "==")) or names.is_group(text)
