"""The filled rows of a sheet or a delimited file."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from referee.decks.cells import SAMPLE
from referee.decks.header import Cells
from referee.decks.limits import MAX_COLUMNS, MAX_LINES, MAX_VALUES, hold_to


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    cells: Cells
    filled: int
    after_gap: bool


def as_rows(grid: Sequence[tuple[str, Cells]]) -> list[Row]:
    hold_to(MAX_LINES, len(grid), "rows")
    width = max((len(cells) for _, cells in grid), default=0)
    hold_to(MAX_COLUMNS, width, "columns")
    hold_to(MAX_VALUES, width * sum(any(cells) for _, cells in grid), "cells")
    rows, gap = [], False
    for place, raw in grid:
        cells = [cell.strip(" \t\n\xa0\u3000\ufeff") for cell in raw]
        if filled := len(cells) - cells.count(""):
            rows.append(Row(place, cells + [""] * (width - len(cells)), filled, gap))
        gap = not filled
    return rows


def usual_width(rows: Sequence[Row]) -> int:
    return median_high(row.filled for row in rows[:SAMPLE])
