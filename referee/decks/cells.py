"""The text of one cell: tidying it, and taking apart a cell that holds a list."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

ITEM = "\x1f"  # opens each item of a cell that was a real list in JSON or YAML
SAMPLE = 500

_UNSEEN = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1e\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_BREAKS = re.compile(r"[^\S ]\s*")
_SEPARATORS = ("\n", "|", ";", "；", ",", "，", "、", "•", "·", "\t", " / ", " - ")
_NUMBER = re.compile(r"#?[-+]?\d[\d.,:/ -]*([eE][-+]?\d+)?\)?")
_CODE = re.compile(r"[A-Za-z]{0,8}[-_ #]?\d+|[0-9a-fA-F-]{16,}")
BULLET = re.compile(r"(?:[-*+–]\s+|[•◦·▪❌🚫]\s*|\d{1,6}[.)]\s+)")


def tidy(text: str) -> str:
    """As written, on one line, without outer spaces or anything that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _BREAKS.sub(" ", _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def quoted(text: str) -> str:
    """For a message."""
    text = tidy(text[:200])
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def share(things: Sequence[T], test: Callable[[T], object]) -> float:
    """The share that passes, judged on an even sample when there are many."""
    sample = things if len(things) <= SAMPLE else [things[at * len(things) // SAMPLE] for at in range(SAMPLE)]
    return sum(1 for thing in sample if test(thing)) / len(sample) if sample else 0.0


def cut(things: Sequence[T], starts: Sequence[bool]) -> list[Sequence[T]]:
    """Into runs, a new one wherever `starts` is true."""
    cuts = [at for at, start in enumerate(starts) if start or at == 0]
    return [things[top:bottom] for top, bottom in pairwise([*cuts, len(things)])]


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_code(text: str) -> bool:
    """Such as 12, T001 or a UUID."""
    return is_number(text) or bool(_CODE.fullmatch(text))


def is_sentence(text: str) -> bool:
    words = text.count(" ") + 1
    return words > 7 or (words > 3 and text.endswith((".", ":")))


def is_list(text: str) -> bool:
    return ITEM in text or any(mark in text for mark in _SEPARATORS) or text.count("/") > 1


def as_cell(items: Iterable[str]) -> str:
    return "".join(ITEM + item for item in items)


def split(text: str) -> list[str]:
    """The items of a cell, by the strongest separator in it: "Up, Down; Wire" has two."""
    if ITEM in text:
        return text.split(ITEM)[1:]
    if text[:1] + text[-1:] in ("[]", "{}"):
        text = re.sub(r"(?:^|(?<=,))\s*'([^,]*)'(?=,|$)", r'"\1"', text[1:-1])
    mark = next((mark for mark in _SEPARATORS if mark in text), "/" if text.count("/") > 1 else "\n")
    if mark == "\n":
        return [unbulleted(line.strip()).rstrip(",;") for line in text.split(mark)]
    if '"' in text and len(mark) == 1 and "\r" not in text and len(text) < csv.field_size_limit():
        return next(csv.reader([text], delimiter=mark, skipinitialspace=True))
    return text.split(mark)


def unbulleted(text: str) -> str:
    return text[found.end() :] if (found := BULLET.match(text)) else text
