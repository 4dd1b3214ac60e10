"""Excel workbooks: checking what one unpacks to, and choosing the sheets that hold cards."""

import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from referee.decks import names
from referee.decks.cells import is_code, is_sentence, quoted, share
from referee.decks.grid import read_grid
from referee.decks.limits import MAX_UNPACKED, MAX_VALUES, MEGABYTE, TooBig, hold_to
from referee.decks.reading import Group, Reading
from referee.errors import RefereeError

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})[^<>]*+(?<!/)>""")
_STRING_START = re.compile(rb"<(?:\w+:)?si[ >]")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]*+>\s*<(?:\w+:)?v>\s*(\d{1,12})""")
_UNNAMED = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha|arkusz|sayfa|лист) ?\d*", re.IGNORECASE)
_DAMAGED = "it is damaged, locked, or not an xlsx workbook. Open it in a spreadsheet and save it as xlsx or CSV."

Rows = Sequence[Sequence[object]]


def read_workbook(data: bytes, group: Group, reading: Reading) -> None:
    _hold_to_limits(data)
    sheets = [(name, rows) for name, rows in _sheets(data, reading) if rows]
    graded: list[tuple[int, str, Reading]] = []
    failures: list[tuple[str, RefereeError]] = []
    for name, rows in sheets:
        sheet, prefix = Reading(reading.hints), f"sheet {quoted(name)}, " if len(sheets) > 1 else ""
        under = group.under(name) if names.is_group(name) or (prefix and not _UNNAMED.fullmatch(name)) else group
        try:
            read_grid(_grid(rows, prefix), under, sheet)
        except TooBig:
            raise
        except RefereeError as error:
            failures.append((name, error))
        else:
            graded.append((_grade(name, sheet), name, sheet))
    best = max((grade for grade, _, _ in graded), default=0)
    for name, failure in failures:
        if best < 2 and not names.is_aside(name):
            failure.args = (f"sheet {quoted(name)}: {failure}",)
            raise failure
        reading.note(f"sheet {quoted(name)}", f"left out, because {failure}")
    for grade, name, sheet in graded:
        if grade == best and (grade or len(sheets) == 1):
            reading.say(f"Sheet {quoted(name)} has {len(sheet.cards):,} of the cards.")
            reading.take(sheet)
        else:
            reading.note(f"sheet {quoted(name)}", 'left out, as it is unlike cards. If it is, head a column "answer".')


def _grade(name: str, sheet: Reading) -> int:
    """2 for a sheet that is plainly cards, 1 for one that may be, 0 for notes and sums."""
    if not sheet.cards:
        return 0
    if sheet.headed:
        return 2
    if names.is_aside(name) or share(sheet.cards, lambda card: is_sentence(card.answer) or is_code(card.answer)) >= 0.5:
        return 0
    return 2 if names.is_group(name) or share(sheet.cards, lambda c: len(c.taboo) > 2 or c.kind != "taboo") > 0.5 else 1


def _hold_to_limits(data: bytes) -> None:
    """The workbook library fills in every cell up to the last, and copies a shared text into each that uses it."""
    cells = area = 0
    lengths: list[int] = []
    uses: Counter[bytes] = Counter()
    for part in _parts(data):
        if b"sheetData" in part:
            places = _FILLED_CELL.findall(part)
            width = max((_column_number(letters) for letters in {letters for letters, _ in places}), default=0)
            area += width * max((int(row) for _, row in places), default=0)
            cells += part.count(b"c>")
            if max(area, cells) > MAX_VALUES:
                raise TooBig(
                    f"its sheets span more than {MAX_VALUES:,} cells, which is the limit. "
                    "Delete any stray cell far from the cards, or split the deck."
                )
            uses.update(_SHARED_USE.findall(part))
        lengths += map(len, _STRING_START.split(part)[1:])
    copied = sum(lengths[int(index)] * count for index, count in uses.items() if int(index) < len(lengths))
    hold_to(MAX_UNPACKED, copied, "characters in its cells")


def _parts(data: bytes) -> Iterator[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if "xl/workbook.xml" not in archive.namelist():
                raise RefereeError(_DAMAGED)
            if sum(part.file_size for part in parts) > MAX_UNPACKED:
                limit = MAX_UNPACKED // MEGABYTE
                raise TooBig(f"it unpacks to more than {limit} MB, which is the limit. Save the cards alone as CSV.")
            for part in parts:
                with archive.open(part) as opened:
                    yield opened.read(part.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise RefereeError(_DAMAGED) from None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:8].upper())))


def _sheets(data: bytes, reading: Reading) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                reading.note(f"sheet {quoted(sheet.name)}", "left out, as it is hidden. Unhide it to have it read.")
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                yield sheet.name, workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
    except (CalamineError, ValueError, OverflowError):
        raise RefereeError(_DAMAGED) from None


def _grid(rows: Rows, prefix: str) -> list[tuple[str, list[str]]]:
    return [
        (f"{prefix}row {number}", [cell if isinstance(cell, str) else _text(cell) for cell in row])
        for number, row in enumerate(rows, 1)
    ]


def _text(value: object) -> str:
    """Much as a spreadsheet shows it: 13 and not 13.0."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    return str(value)
