"""The players' own decks: a preview of how a file was read, and a copy that is kept for next time."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from referee import decks, folders
from referee.disk import replace_whole
from referee.errors import RefereeError
from referee.store.files import VERSION
from referee.views.sheet import show_card

SHOWN = 24  # cards, and notes, in a preview
CHECKED = 2000  # a larger deck is left to `referee deck check`, which takes a while

_ABOUT_FLAGS = re.compile(r"(?<=[.?]) [^.?]*--(layout|header|answer|encoding)\b.*", re.DOTALL)
_UNFIT = re.compile(r"[^\w &'(),!+-]+")
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # by Windows


def folder() -> Path:
    return folders.home().absolute() / "decks"


def kept() -> list[str]:
    with suppress(OSError):
        return sorted(map(str, folder().glob("*.json")), key=str.casefold)
    return []


def preview(data: bytes, filename: str, hints: decks.Hints) -> dict[str, Any]:
    """How the file reads, or the question that must be settled first."""
    from referee.decks.check import check

    try:
        deck = decks.read_bytes(data, filename, hints)
    except decks.Unclear as unclear:
        choices = [{"label": label, "hints": asdict(hints)} for label, hints in unclear.choices.items()]
        return {"question": _ABOUT_FLAGS.sub("", str(unclear)) if choices else str(unclear), "choices": choices}
    notes = [*deck.notes, *(check(deck) if len(deck.cards) <= CHECKED else ())]
    return {
        "name": deck.name,
        "count": len(deck.cards),
        "for_taboo": sum(bool(card.taboo) for card in deck.cards),
        "cards": [show_card(card) for card in deck.cards[:SHOWN]],
        "account": list(deck.account),
        "notes": [str(note) for note in notes[:SHOWN]],
        "more_notes": max(0, len(notes) - SHOWN),
    }


def keep(data: bytes, filename: str, hints: decks.Hints) -> str:
    """Save the cards as they were read, so that the file never has to be settled again. Returns the copy's path."""
    deck = decks.read_bytes(data, filename, hints)
    cards = [{name: value for name, value in vars(card).items() if value} for card in deck.cards]
    lines = ",\n".join(json.dumps(card, ensure_ascii=False) for card in cards)
    content = f'{{"version": {VERSION}, "cards": [\n{lines}\n]}}\n'.encode()
    if len(content) > decks.MAX_BYTES:
        raise RefereeError(f"{deck.name} is too large to keep. Split it, or play it with `referee play --deck FILE`.")
    try:
        replace_whole(path := _place_for(deck.name, content), content)
    except OSError as error:
        raise RefereeError(f"The deck cannot be kept in {folder()} ({error.strerror}). Make room there.") from error
    return str(path)


def forget(path: str) -> None:
    if path in kept():
        try:
            Path(path).unlink()
        except OSError as error:
            raise RefereeError(f"{path} cannot be deleted ({error.strerror}).") from error


def _place_for(name: str, content: bytes) -> Path:
    """Other cards under the same name are never overwritten."""
    stem = " ".join(_UNFIT.sub(" ", name).split())[:50].strip()
    stem = f"{stem} cards".strip() if not stem or _RESERVED.fullmatch(stem) else stem
    paths = (folder() / (f"{stem}.json" if number == 1 else f"{stem} {number}.json") for number in count(1))
    return next(path for path in paths if not path.exists() or path.read_bytes() == content)
