"""Text that is not JSON or YAML: finding what, if anything, separates its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from referee.decks.cells import BULLET, share, unbulleted
from referee.decks.grid import read_grid
from referee.decks.header import is_named
from referee.decks.limits import MAX_LINES, MAX_VALUES, hold_to
from referee.decks.lines import Line, is_labelled, pair_mark, read_lines
from referee.decks.reading import Group, Reading

_ALIGNED = "  "
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "commas", _ALIGNED: "spaces"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_MARKDOWN_RULE = re.compile(r"[|: ]*-[-|: ]*")
_CELL_LINES = 30  # a quotation mark still open after this many lines was a slip


def read_text_rows(text: str, suffix: str, group: Group, reading: Reading) -> None:
    hold_to(MAX_LINES, text.count("\n"), "lines")
    lines = text.split("\n")
    spreadsheet = suffix in (".csv", ".tsv")
    delimiter: str | None
    if declared := _DECLARED.fullmatch(lines[0].strip(" ")):
        delimiter, lines[0] = declared[1], ""
    else:
        delimiter = _delimiter(text[:50_000], spreadsheet, reading)
    word = "row" if spreadsheet else "line"
    if delimiter is None:
        read_lines(list(_lines(lines, word, spreadsheet)), group, reading)
        return
    hold_to(MAX_VALUES, text.count(delimiter), "cells")
    reading.say(f"Cells are separated by {_DELIMITERS.get(delimiter, repr(delimiter))}.")
    if share([line for line in lines[:200] if line.strip()], BULLET.match) > 0.7:
        lines = [unbulleted(line) for line in lines]
    if delimiter == "|":
        lines = ["" if _MARKDOWN_RULE.fullmatch(line) else line.strip().removeprefix("|") for line in lines]
    if delimiter == _ALIGNED:
        lines, delimiter = [re.sub(" {2,}", "\t", line.strip()) for line in lines], "\t"
    read_grid(list(_rows(lines, delimiter, word, reading)), group, reading)


def _lines(lines: Sequence[str], word: str, spreadsheet: bool) -> Iterator[Line]:
    gap = False
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if (spreadsheet or "," in line) and len(line) > 1 and line[0] == line[-1] == '"':
            line = line[1:-1].replace('""', '"').strip()
        if line:
            yield Line(f"{word} {number}", line, gap)
        gap = not line


def _delimiter(start: str, spreadsheet: bool, reading: Reading) -> str | None:
    """The mark that gives a header, or else the one that comes first in most lines; the others are within cells."""
    lines = [line for line in _QUOTED.sub("q", start).split("\n") if line.strip() and not line.startswith("# ")][:200]
    if reading.hints.layout in ("list", "blocks") and not spreadsheet:
        return "\t" if share(lines, lambda line: "\t" in line.strip()) > 0.5 else None
    shares = {mark: _share_with(mark, lines) for mark in _DELIMITERS}
    if shares["\t"] <= 0.5 and is_labelled(lines) and not spreadsheet:
        return None
    for line in start.split("\n", 20)[:20]:
        mark = next((mark for mark in _DELIMITERS if shares[mark] > 0.3 and mark in line), None)
        if mark and ":" not in line and is_named([cell.strip('" ') for cell in line.split(mark)]):
            return mark
    common = [mark for mark in _DELIMITERS if shares[mark] > 0.5]
    if shares["\t"] > 0.3:
        return "\t"
    if not common:
        tight = [mark for mark in "\t;," if re.search(f"{mark}(?! )", "\n".join(lines))]
        return max(tight, key=shares.__getitem__) if tight and spreadsheet else None
    marks = [mark for mark in common if mark != _ALIGNED] or common
    pair = pair_mark(lines)
    if pair and pair.strip() not in marks:
        marks.append(pair)
    firsts = Counter(min(found, key=line.index) for line in lines if (found := [m for m in marks if m in line]))
    first = firsts.most_common(1)[0][0]
    if first == "," and pair == ": ":
        return None
    if first == "," and shares[";"] > 0.9 and share(lines, lambda line: re.search(",(?! )", line)) < 0.5:
        return ";"
    return first if first in common else None


def _share_with(mark: str, lines: Sequence[str]) -> float:
    return share(lines, lambda line: mark in (line.strip() if mark.isspace() else line))


def _rows(lines: Sequence[str], delimiter: str, word: str, reading: Reading) -> Iterator[tuple[str, list[str]]]:
    """Row by row, so that a quotation mark left open spoils only its own."""
    at = number = 0
    while at < len(lines):
        number += 1
        place, line = f"{word} {number if word == 'row' else at + 1}", lines[at]
        cells, taken = line.split(delimiter), 1
        if '"' in line:
            cells, taken = _quoted_row(lines[at : at + _CELL_LINES], delimiter)
        if not taken:
            reading.note(place, "a quotation mark is not closed, so it was read as text. Check this card.")
        yield place, cells
        at += taken or 1


def _quoted_row(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """The cells, and how many lines they took: none if the quoting is broken."""
    for tidied in (False, True):
        feed = (re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', line) if tidied else line for line in lines)
        reader = csv.reader((line + "\n" for line in feed), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return lines[0].split(delimiter), 1 - lines[0].count('"') % 2
