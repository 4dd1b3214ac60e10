"""JSON or YAML objects that each stand for a card, set out as a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.decks import names
from referee.decks.cells import ITEM, as_cell, is_code, share, split, tidy
from referee.decks.documents import Node
from referee.decks.limits import MAX_CARDS, MAX_COLUMNS, MAX_VALUES, hold_to
from referee.decks.lists import Entry, are_headings, read_entries
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.table import Record, read_table

_WORD_LISTS = (Role.TABOO, Role.ACCEPT, Role.ALLOW)


def cell(node: Node) -> str:
    if isinstance(node, str):
        return node
    if isinstance(node, list):
        return as_cell([item if isinstance(item, str) else cell(item) for item in node])
    if isinstance(node, dict):
        named = (key for key in node if key == "en" or names.role_of(key) in (Role.ANSWER, Role.TABOO))
        key = next(named, None)
        return cell(node[key] if key else list(node.values()))
    return "" if node is None else str(node).lower()


def is_flat(node: Node) -> bool:
    """Text, or a list of texts."""
    if isinstance(node, list):
        return sum(isinstance(item, list | dict) for item in node) * 2 < max(len(node), 1)
    return not isinstance(node, dict)


def is_record(mapping: dict[str, Node]) -> bool:
    """Whether its keys name the parts of a card."""
    return any(
        (role := names.role_of(key)) and names.is_exact(key) and (role in _WORD_LISTS or isinstance(value, str))
        for key, value in mapping.items()
    )


def has_forbidden(mapping: dict[str, Node]) -> bool:
    return any(names.role_of(key) is Role.TABOO and is_flat(value) for key, value in mapping.items())


def holds_cards(mapping: dict[str, Node]) -> bool:
    """Whether it is a group or a whole deck, with its cards further in."""
    answered = any(names.role_of(key) is Role.ANSWER and isinstance(value, str) for key, value in mapping.items())
    firm = answered and any(map(names.is_firm_answer, mapping))
    if not firm and sum(isinstance(value, dict) and has_forbidden(value) for value in mapping.values()) > 1:
        return True
    for key, value in mapping.items():
        role = names.role_of(key)
        if firm or not isinstance(value, list | dict) or names.is_aside(key):
            continue
        if names.is_card_list(key):
            return True
        if isinstance(value, dict):
            if role not in (*_WORD_LISTS, Role.ANSWER) and not is_record(value) and not _all_text(value):
                return True
        elif not is_flat(value):
            if role not in _WORD_LISTS or any(isinstance(item, dict) and not _all_text(item) for item in value):
                return True
        elif not answered and names.is_wrapper(key) and role is not Role.TABOO and _names_a_group(mapping):
            return True
    return False


def _all_text(mapping: dict[str, Node]) -> bool:
    return not any(isinstance(value, list | dict) for value in mapping.values())


def _names_a_group(mapping: dict[str, Node]) -> bool:
    roles = [names.role_of(key) for key, value in mapping.items() if isinstance(value, str)]
    return None not in roles and bool({Role.CATEGORY, Role.KIND, Role.DIFFICULTY}.intersection(roles))


def _fields(mapping: dict[str, Node]) -> Iterator[tuple[str, str]]:
    for key, value in mapping.items():
        if isinstance(value, str):
            yield key, value
        elif not isinstance(value, dict):
            yield key, cell(value)
        elif names.role_of(key) in (None, Role.ANSWER) and is_record(value):
            yield from ((inner, text) for inner, text in _fields(value) if inner not in mapping)
        else:
            yield key, cell(value)


def read_records(placed: Sequence[tuple[str, Node]], group: Group, reading: Reading, keys: Sequence[str] = ()) -> None:
    """`keys` are what the objects stood under, if they came from a map."""
    hold_to(MAX_CARDS, len(placed), "cards")
    rows = [dict(_fields(node)) if isinstance(node, dict) else {} for _, node in placed]
    spellings = _spellings(rows)
    if any(key != name for key, name in spellings.items()):
        rows = [{spellings[key]: text for key, text in row.items()} for row in rows]
    header = list(dict.fromkeys(spellings.values()))
    answer = next(
        (name for name in header if names.role_of(name) is Role.ANSWER and names.numbered(name)[1] is None), ""
    )
    if keys and not (answer and share(rows, lambda row: ITEM not in row.get(answer, ITEM)) > 0.5):
        answer = "key"
        if share(keys, is_code) < 0.8:
            header.insert(0, answer)
            rows = [row | {answer: key} for row, key in zip(rows, keys, strict=True)]
    hold_to(MAX_COLUMNS, len(header), "different keys")
    hold_to(MAX_VALUES, len(header) * len(rows), "values")
    records = []
    for (place, node), row in zip(placed, rows, strict=True):
        if isinstance(node, str) and answer and not keys:
            row[answer] = node
        elif not isinstance(node, dict):
            reading.note(place, "this is not a card like the others, so it is left out.")
            continue
        records.append(Record(place, [row.get(name, "") for name in header], group))
    if not _read_as_groups(header, records, reading):
        read_table([tidy(name) for name in header], records, reading)


def _spellings(rows: Sequence[dict[str, str]]) -> dict[str, str]:
    """Each key's column. Keys for one thing that never meet in a card, such as "word" and "Answer", share one."""
    shapes = Counter(tuple(row) for row in rows)
    spellings: dict[str, str] = {}
    firsts: dict[object, str] = {}
    for key in dict.fromkeys(key for shape in shapes for key in shape):
        role = names.role_of(key)
        meaning = (role, names.numbered(key)[1]) if role in (Role.ANSWER, Role.TABOO) else names.tokens(key)
        first = firsts.setdefault(meaning, key)
        apart = first != key and len(shapes) < 100 and not any(first in shape and key in shape for shape in shapes)
        spellings[key] = first if apart else key
    return spellings


def _read_as_groups(header: Sequence[str], records: Sequence[Record], reading: Reading) -> bool:
    """{"name": ..., "words": [...]} may be a card or a category."""
    lists = [at for at, name in enumerate(header) if names.is_wrapper(name) and names.role_of(name) is None]
    titles = [at for at, name in enumerate(header) if names.role_of(name) is Role.ANSWER]
    if not (records and lists and titles) or any(
        names.is_firm_answer(n) or names.role_of(n) is Role.TABOO for n in header
    ):
        return False
    entries = [Entry(r.place, r.cells[titles[0]], split(r.cells[lists[0]]), r.group) for r in records]
    if not are_headings(entries, reading):
        return False
    read_entries(entries, reading)
    return True
