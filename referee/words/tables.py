"""The shipped tables: sorted lines, searched in place, so that opening one costs little more than reading it."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path


@cache
def lines(table: str) -> list[str]:
    return gzip.decompress((Path(__file__).parent / "data" / f"{table}.tsv.gz").read_bytes()).decode().split("\n")


def look_up(table: str, key: str) -> str | None:
    rows, start = lines(table), f"{key}\t"
    place = bisect_left(rows, start)
    return rows[place].removeprefix(start) if place < len(rows) and rows[place].startswith(start) else None
