"""Time the loading of a 50,000-card deck in each format, and the refusal of files that are past a limit.

.venv/bin/python scripts/measure_decks.py
"""

import io
import json
import time
import zipfile
from collections.abc import Iterator
from random import Random

import xlsxwriter

from referee.decks import MAX_BYTES, Dealer, read_bytes
from referee.errors import RefereeError
from referee.words import vocabulary

CARDS = 50_000
HEADER = ["answer", *(f"taboo {number}" for number in range(1, 6))]


def workbook(rows: list[list[str]], stray: str = "") -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        if stray:
            sheet.write(stray, "x")
    return data.getvalue()


def decks() -> Iterator[tuple[str, bytes]]:
    random, words = Random(1), vocabulary(20_000)[500:]
    answers = list(dict.fromkeys(" ".join(random.sample(words, 2)) for _ in range(2 * CARDS)))[:CARDS]
    rows = [[answer, *random.sample(words, 5)] for answer in answers]
    records = [{"word": answer, "taboo": taboo} for answer, *taboo in rows]
    texts = {
        "header.csv": "\n".join(map(",".join, [HEADER, *rows])),
        "quoted.csv": "\n".join(",".join(f'"{cell}"' for cell in row) for row in [HEADER, *rows]),
        "plain.tsv": "\n".join(map("\t".join, rows)),
        "lines.txt": "\n".join(f"{answer}: {', '.join(taboo)}" for answer, *taboo in rows),
        "blocks.txt": "\n\n".join(map("\n".join, rows)),
        "list.json": json.dumps(records, indent=2),
        "map.json": json.dumps({answer: taboo for answer, *taboo in rows}),
        "lines.jsonl": "\n".join(map(json.dumps, records)),
        "list.yaml": "\n".join("\n  - ".join([f"- word: {answer}\n  taboo:", *taboo]) for answer, *taboo in rows),
    }
    yield from ((name, text.encode()) for name, text in texts.items())
    yield "sheet.xlsx", workbook([HEADER, *rows])


def refusals() -> Iterator[tuple[str, bytes]]:
    yield "oversize.csv", b"a,b\n" * (MAX_BYTES // 4 + 1)
    yield "too-many.csv", b"Moat,castle,water\n" * 399_000
    yield "too-many.txt", b"Moat\n" * 399_000
    yield "too-many.yaml", b"- Moat\n" * 900_000
    yield "nested.json", b"[" * 1_000_000
    yield "nested.yaml", b"[" * 1_000_000
    yield "aliases.yaml", ("- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))).encode()
    yield "stray-cell.xlsx", workbook([HEADER], stray="XFD1048576")
    data = io.BytesIO(workbook([HEADER]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/padding.xml", "w") as part:
        part.writelines([bytes(1_000_000)] * 500)
    yield "inflating.xlsx", data.getvalue()


def measure(name: str, data: bytes) -> str:
    """CPU seconds to read the file and deal its first card, or to refuse it."""
    start = time.process_time()
    try:
        deck = read_bytes(data, name)
        Dealer([deck], ["taboo"], random=Random(1)).deal()
        outcome = f"{len(deck.cards):,} cards"
    except RefereeError as error:
        outcome = str(error).removeprefix(f"{name}: ")[:70]
    return f"{name:16} {len(data) / 1e6:5.1f} MB {time.process_time() - start:6.2f} s  {outcome}"


if __name__ == "__main__":
    for files in (decks(), refusals()):
        for file in files:
            print(measure(*file), flush=True)
