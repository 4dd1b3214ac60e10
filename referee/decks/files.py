"""Finding a deck, and sending it to the reader for its format."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from referee.decks import names
from referee.decks.cells import quoted, tidy
from referee.decks.deck import Deck
from referee.decks.documents import Node, parse_json, parse_yaml
from referee.decks.encoding import decode
from referee.decks.limits import MAX_BYTES, MEGABYTE, TooBig
from referee.decks.reading import Group, Hints, Reading
from referee.decks.text import read_text_rows
from referee.decks.tree import read_tree
from referee.decks.workbook import read_workbook
from referee.errors import RefereeError
from referee.folders import bundled

_NO_HINTS = Hints()
_FENCE = re.compile(r"^```[\w ]*$", re.MULTILINE)
_JSON_START = re.compile(r"""\s*(//[^\n]*\n\s*)*(\{|\[\s*["\[{\]])""")
_YAML_SIGN = re.compile(r"\A---\n|^ *- \w+: .*\n +\w+:|^[^\n:]{1,80}: *\n(?: *- | +[^\n:]{1,80}:)|: \[", re.MULTILINE)


def built_in() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in bundled("decks").glob("*.csv")))


def load(name_or_path: str | Path, hints: Hints = _NO_HINTS) -> Deck:
    """A built-in deck by name, or a file."""
    path = bundled("decks") / f"{name_or_path}.csv" if name_or_path in built_in() else Path(name_or_path)
    shown = tidy(str(name_or_path))
    if path.is_dir():
        raise RefereeError(f"{shown}: this is a folder. Name a file in it.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RefereeError(f"{shown}: there is no such file. The built-in decks are {', '.join(built_in())}.") from None
    except OSError as error:
        raise RefereeError(f"{shown}: it cannot be opened ({error.strerror}). Try a copy of it.") from None
    return read_bytes(data, path.name, hints)


def read_text(text: str, name: str = "Typed cards", hints: Hints = _NO_HINTS) -> Deck:
    """Cards that were typed or pasted, in any of the shapes that a text file may have."""
    return read_bytes(text.encode(errors="replace"), name, hints)


def read_bytes(data: bytes, filename: str, hints: Hints = _NO_HINTS) -> Deck:
    """A deck with at least one card. The error is an `Unclear` when other hints would settle it."""
    path, reading = PurePath(tidy(filename)), Reading(hints)
    try:
        with _no_collecting():
            _read(data, path.suffix.lower(), Group(kind=names.kind_in(path.stem)), reading)
        if not reading.cards:
            why = f" ({reading.notes[0]})" if reading.notes else "."
            raise RefereeError(f'it has no cards{why} Write one to a line, such as "Moat: castle, water, ditch".')
    except RefereeError as error:
        error.args = (f"{path.name}: {error}",)
        raise
    _note_dates(reading)
    return Deck(
        path.stem, tuple(reading.cards), tuple(reading.notes), tuple(reading.account)[:30], tuple(reading.places)
    )


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading makes many objects and no cycles, so the collector would only slow a large deck down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(data: bytes, suffix: str, group: Group, reading: Reading) -> None:
    if len(data) > MAX_BYTES:
        raise TooBig(f"it is over {MAX_BYTES // MEGABYTE} MB, which is the limit. Split it into smaller decks.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        read_workbook(data, group, reading)
        return
    text = _unfenced(decode(data, reading))
    if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"</\w+>\s*\Z", text[-100:]):
        raise RefereeError("it is a web page or XML. Copy the cards into a spreadsheet or a plain text file.")
    tree = _tree(text, suffix, reading)
    if isinstance(tree, list | dict):
        read_tree(tree, "", group, reading)
    else:
        read_text_rows(text, suffix, group, reading)


def _unfenced(text: str) -> str:
    """What stands in a code fence, as copied from a chat, on the same lines as before."""
    parts = _FENCE.split(text) if "```" in text else [text]
    if len(parts) < 3:
        return text
    return "".join(part if at % 2 else "\n" * part.count("\n") for at, part in enumerate(parts))


def _tree(text: str, suffix: str, reading: Reading) -> Node:
    """A file that calls itself JSON or YAML must be valid. Other text is tried as what it looks like."""
    is_yaml = suffix in (".yaml", ".yml")
    is_json = not is_yaml and (suffix.startswith(".json") or suffix == ".ndjson" or bool(_JSON_START.match(text)))
    if not (is_json or is_yaml or (suffix not in (".csv", ".tsv") and _YAML_SIGN.search(text[:5000]))):
        return None
    try:
        tree = parse_json(text, reading) if is_json else parse_yaml(text)
    except RefereeError as error:
        if is_json or is_yaml or isinstance(error, TooBig):
            raise
        return None
    if isinstance(tree, list | dict):
        reading.say(f"It is {'JSON' if is_json else 'YAML'}.")
    return tree


def _note_dates(reading: Reading) -> None:
    """A spreadsheet turns 9/11 or 4 July into a date, and what was typed is lost."""
    for card, place in zip(reading.cards, reading.places, strict=True):
        for word in (card.answer, *card.taboo):
            if word[4:5] == "-" and re.fullmatch(r"\d{4}-\d\d-\d\d", word):
                reading.note(place, f"{quoted(word)} is a date. Write it as it is said, in a cell formatted as text.")
