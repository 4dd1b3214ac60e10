"""Finding the cards in JSON or YAML: through wrappers and groups, in lists of records and in maps."""

from collections.abc import Sequence

from referee.decks import names
from referee.decks.cells import is_code, is_list, quoted, share, split
from referee.decks.documents import Node
from referee.decks.grid import read_grid
from referee.decks.header import is_named
from referee.decks.limits import MAX_CARDS, hold_to
from referee.decks.lines import Line, pair_mark, read_lines
from referee.decks.lists import Entry, read_entries
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.records import cell, has_forbidden, holds_cards, is_flat, is_record, read_records
from referee.decks.table import Record, read_table

_MOST_COLUMNS = 20


def read_tree(node: Node, path: str, group: Group, reading: Reading) -> None:
    if isinstance(node, list):
        _read_list(node, path, group, reading)
    elif isinstance(node, dict):
        _read_mapping(node, path, group, reading)


def _within(path: str, step: str) -> str:
    return f"{path}, {step}" if path else step


def _read_list(items: Sequence[Node], path: str, group: Group, reading: Reading) -> None:
    hold_to(MAX_CARDS, len(items), "cards")
    placed = [(_within(path, f"item {number}"), item) for number, item in enumerate(items, 1)]
    if share(items, lambda item: isinstance(item, list)) > 0.5:
        if share(items, lambda item: isinstance(item, list) and any(isinstance(part, dict) for part in item)) > 0.5:
            for place, item in placed:
                read_tree(item, place, group, reading)
        else:
            rows = [(place, [cell(part) for part in item] if isinstance(item, list) else []) for place, item in placed]
            read_grid(rows, group, reading)
    elif not any(isinstance(item, dict) and not _is_phrase(item) for item in items):
        _read_texts([Line(place, _text(item)) for place, item in placed], group, reading)
    elif share(items, lambda item: isinstance(item, dict) and holds_cards(item)) > 0.5:
        for place, item in placed:
            read_tree(item, place, group, reading)
    elif share(items, lambda item: isinstance(item, dict) and (len(item) > 1 or is_record(item))) == 0:
        pairs = [pair for item in items for pair in (item.items() if isinstance(item, dict) else [(cell(item), [])])]
        _read_pairs(pairs, path, group, reading)
    else:
        read_records(placed, group, reading)


def _is_phrase(item: dict[str, Node]) -> bool:
    """YAML makes a mapping of "- Plan B: The Backup"."""
    return len(item) == 1 and all(isinstance(value, str) and not names.role_of(key) for key, value in item.items())


def _text(item: Node) -> str:
    return "".join(f"{key}: {value}" for key, value in item.items()) if isinstance(item, dict) else cell(item)


def _read_texts(lines: Sequence[Line], group: Group, reading: Reading) -> None:
    texts = [line.text for line in lines]
    if reading.hints.layout != "list" and pair_mark(texts):
        read_lines([line for line in lines if line.text.strip()], group, reading)
    elif reading.hints.layout != "list" and share(texts, lambda text: len(split(text)) > 3) > 0.7:
        read_grid([(line.place, split(line.text)) for line in lines], group, reading)
    else:
        reading.say("Each item is a card, with no forbidden words.")
        for line in lines:
            reading.add(line.place, group, line.text)


def _read_mapping(mapping: dict[str, Node], path: str, group: Group, reading: Reading) -> None:
    if _read_by_columns(mapping, path, group, reading):
        return
    if len(mapping) <= _MOST_COLUMNS and _names_one_card(mapping) and not (holds_cards(mapping) or _is_map(mapping)):
        read_records([(path or "the card", mapping)], group, reading)
    else:
        _read_pairs(list(mapping.items()), path, group, reading)


def _is_map(mapping: dict[str, Node]) -> bool:
    return sum(isinstance(value, list | dict) and not names.role_of(key) for key, value in mapping.items()) > 1


def _names_one_card(mapping: dict[str, Node]) -> bool:
    answers = [key for key, value in mapping.items() if names.role_of(key) is Role.ANSWER and isinstance(value, str)]
    firm = any(map(names.is_firm_answer, answers)) and is_named(list(mapping))
    return firm or (bool(answers) and has_forbidden(mapping))


def _read_by_columns(mapping: dict[str, Node], path: str, group: Group, reading: Reading) -> bool:
    """A table as data tools save one: a list for each column, or the column names beside the rows."""
    header = mapping.get("columns") or mapping.get("headers") or mapping.get("header")
    rows = mapping.get("data") or mapping.get("rows")
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        _read_list([header, *rows], path, group, reading)
        return True
    if len(mapping) > _MOST_COLUMNS or share([key.removesuffix("s") for key in mapping], names.role_of) < 0.5:
        return False
    columns = [list(value.values()) if isinstance(value, dict) else value for value in mapping.values()]
    lists = [column for column in columns if isinstance(column, list)]
    keys = [key.removesuffix("s") for key in mapping]
    if len(lists) < len(columns) or len({len(column) for column in lists}) != 1 or not is_named(keys):
        return False
    forbidden = [column for key, column in zip(keys, lists, strict=True) if names.role_of(key) is Role.TABOO]
    if len(forbidden) == 1 and share(forbidden[0], lambda node: is_list(cell(node))) < 0.5:
        return False
    if Role.ANSWER not in map(names.role_of, keys) or any(isinstance(part[0], dict) for part in lists if part):
        return False
    cards = enumerate(zip(*lists, strict=True), 1)
    read_table(keys, [Record(_within(path, f"item {n}"), list(map(cell, row)), group) for n, row in cards], reading)
    return True


def _read_pairs(pairs: Sequence[tuple[str, Node]], path: str, group: Group, reading: Reading) -> None:
    hold_to(MAX_CARDS, len(pairs), "cards")
    if not any(isinstance(value, list | dict) for _, value in pairs):
        _read_plain_pairs(pairs, path, group, reading)
        return
    given = len(pairs)
    pairs, group = _without_details(pairs, group, reading)
    if len(pairs) == 1 < given and not names.is_group(pairs[0][0]):
        read_tree(pairs[0][1], _within(path, quoted(pairs[0][0])), group, reading)
        return
    if len(pairs) > 1:
        pairs = [(key, _unwrapped(value)) for key, value in pairs]
    mappings = [value for _, value in pairs if isinstance(value, dict)]
    sides = all(names.side_of(key) for key, _ in pairs)
    if len(mappings) > len(pairs) / 2 and not sides and _are_records(mappings):
        placed = [(_within(path, quoted(key)), value) for key, value in pairs]
        read_records(placed, group, reading, keys=[key for key, _ in pairs])
        return
    entries: list[Entry] = []
    nested = share(pairs, lambda pair: not is_flat(pair[1])) >= 0.5
    for key, value in pairs:
        place = _within(path, quoted(key))
        if is_flat(value) and not (len(pairs) <= 3 and names.is_wrapper(key)):
            if nested and not names.is_group(key):
                reading.note(place, "this stands beside the cards but is not like them, so it is left out.")
            else:
                items = [_text(item) for item in value] if isinstance(value, list) else split(cell(value))
                entries.append(Entry(place, key, items, group))
        else:
            read_entries(entries, reading)
            entries = []
            read_tree(value, place, group.under(key), reading)
    read_entries(entries, reading)


def _unwrapped(node: Node) -> Node:
    """{"words": [...]} says no more than its list does."""
    if isinstance(node, dict) and len(node) == 1:
        ((key, value),) = node.items()
        if names.is_wrapper(key) and not names.is_card_list(key) and not names.role_of(key) and is_flat(value):
            return value
    return node


def _without_details(
    pairs: Sequence[tuple[str, Node]], group: Group, reading: Reading
) -> tuple[Sequence[tuple[str, Node]], Group]:
    """Sets aside the title, version and the like. In a map of cards, "Author" and "Title" may be answers."""
    wrapped = any(names.is_wrapper(key) or not is_flat(value) for key, value in pairs) and len(pairs) < 20
    plain = [value for key, value in pairs if isinstance(value, list | dict) and not names.is_aside(key)]
    wrapped = wrapped and (len(plain) <= 3 or not all(map(is_flat, plain)))
    beside_cards = any(names.is_wrapper(key) and not names.is_index(key) for key, _ in pairs)
    kept = []
    for key, value in pairs:
        role = names.role_of(key) if isinstance(value, str) else None
        if isinstance(value, list | dict):
            aside = names.is_aside(key) or (beside_cards and names.is_index(key))
            detail = bool(plain) and (key.startswith(("_", "$")) or (wrapped and aside and key.islower()))
        else:
            detail = (
                wrapped or role is not None or names.is_aside(key) or len(split(cell(value))) == 1 < len(cell(value))
            )
        if not detail:
            kept.append((key, value))
        elif role in (Role.KIND, Role.SIDE, Role.CATEGORY, Role.DIFFICULTY, Role.ANSWER):
            group = group.under(cell(value))
        else:
            reading.say(f"The key {quoted(key)} holds no cards.")
    return kept, group


def _are_records(mappings: Sequence[dict[str, Node]]) -> bool:
    if share(mappings, holds_cards) > 0.5 or share(mappings, _is_map) > 0.5:
        return False
    alike = len(mappings) > 1 and share(mappings, lambda mapping: mapping.keys() == mappings[0].keys()) > 0.7
    if len(mappings) == 1:
        return has_forbidden(mappings[0])
    return share(mappings, is_record) > 0.5 or (alike and not all(map(names.is_group, mappings[0])))


def _read_plain_pairs(pairs: Sequence[tuple[str, Node]], path: str, group: Group, reading: Reading) -> None:
    rows = [(_within(path, quoted(key)), key, cell(value)) for key, value in pairs]
    if share(rows, lambda row: is_code(row[1])) > 0.8 and share(rows, lambda row: len(split(row[2])) > 2) < 0.5:
        _read_texts([Line(place, text) for place, _, text in rows], group, reading)
    elif share(rows, lambda row: len(split(row[2])) > 1) > 0.5:
        read_entries([Entry(place, key, split(text), group) for place, key, text in rows], reading)
    elif share(rows, lambda row: names.is_aside(row[1]) or names.role_of(row[1])) <= 0.5:
        read_table(["answer", ""], [Record(place, [key, text], group) for place, key, text in rows], reading)
