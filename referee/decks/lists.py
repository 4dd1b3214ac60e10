"""A name with a list under it: an answer and its forbidden words, or a heading and its cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from referee.decks import names
from referee.decks.cells import SAMPLE, quoted, share
from referee.decks.reading import Group, Reading

LONGEST_CARD = 12  # forbidden words; a typical list that is longer holds cards


@dataclass(frozen=True)
class Entry:
    place: str
    name: str
    items: Sequence[str]
    group: Group


def read_entries(entries: Sequence[Entry], reading: Reading) -> None:
    if not entries:
        return
    if reading.hints.layout != "list" and names.are_counted_cards([entry.name for entry in entries[:20]]):
        reading.note(
            "",
            f"{quoted(entries[0].name)} was read as a card's number. If a heading, use --layout list.",
        )
        for entry in entries:
            reading.add(entry.place, entry.group, next(iter(entry.items), ""), entry.items[1:])
        return
    if not are_headings(entries, reading):
        reading.say("Each answer is followed by its forbidden words.")
        for entry in entries:
            reading.add(entry.place, entry.group, entry.name, entry.items)
        return
    reading.say("The cards are listed under headings, and have no forbidden words.")
    for entry in entries:
        group = entry.group.under(entry.name)
        for number, item in enumerate(entry.items, 1):
            reading.add(f"{entry.place}, item {number}", group, item)


def are_headings(entries: Sequence[Entry], reading: Reading) -> bool:
    if reading.hints.layout:
        return reading.hints.layout == "list"
    first = entries[0]
    known = share(entries, lambda entry: names.is_group(entry.name))
    if known > 0.5 or first.group.kind in ("action", "sketch"):
        return True
    if median(len(entry.items) for entry in entries) > LONGEST_CARD:
        reading.note("", f"the lists are long, so {quoted(first.name)} was read as a heading. If not, --layout rows.")
        return True
    if first.group.kind == "taboo":
        return False
    items = [item for entry in entries[:SAMPLE] for item in entry.items]
    plural = len(entries) > 1 and share(entries, lambda entry: entry.name.endswith("s")) > 0.75
    if known > 1 / 3 or plural or share(items, lambda item: item.strip().count(" ") > 0) > 0.6:
        raise reading.unclear(
            f"it is unclear whether {quoted(first.name)} is an answer with forbidden words, or a heading over cards.",
            'Put "Taboo", "Acting" or "Drawing" in the name of the file.',
            "rows",
            "list",
        )
    return False
