"""Telling a table's header from its titles and its first card."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from referee.decks import names
from referee.decks.cells import is_code, is_list, share
from referee.decks.names import Role
from referee.words import commonness

Cells = Sequence[str]


def series(header: Cells) -> list[list[int]]:
    """Runs of columns with one name, counted (clue 1, clue 2) or simply repeated."""
    stems: dict[str, list[tuple[int, int | None]]] = defaultdict(list)
    for at, name in enumerate(header):
        stem, number = names.numbered(name)
        if stem or number is not None:
            stems[stem].append((at, number))
    runs = []
    for stem, members in stems.items():
        counted = {at: number for at, number in members if number is not None}
        numbers = sorted(counted.values())
        enough = len(numbers) > 1 if stem else len(numbers) > 2 and numbers == list(counted.values())
        if enough and numbers[0] <= 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
            runs.append(sorted(counted, key=counted.__getitem__))
        elif not counted and len(members) >= 3:
            runs.append([at for at, _ in members])
    return runs


def is_named(cells: Cells) -> bool:
    """Whether the words in a row make it a header. A card about words or taboos must not pass."""
    filled = list(islice(filter(None, cells), 200))
    runs = [run for run in series(filled) if names.role_of(filled[run[0]]) or filled[run[0]] != filled[run[1]]]
    counted = {at for run in runs for at in run if names.numbered(filled[at])[0]}
    rest = [cell for at, cell in enumerate(filled) if at not in counted]
    if len(counted) >= 3 and len(counted) >= len(rest):
        return True
    roles = Counter(role for cell in rest if (role := names.role_of(cell)))
    if len(filled) < 2 or (max(roles[Role.TABOO], roles[Role.ANSWER]) > 2 and roles.total() < len(rest)):
        return False
    known = (len(counted) + roles.total()) / len(filled)
    firm = any(names.is_firm_answer(cell) for cell in rest)
    if counted:
        return known > 0.5 and bool(roles or any(names.role_of(filled[at]) for at in counted))
    if roles[Role.TABOO] > 1 and len(filled) > 2 and names.role_of(filled[0]) is Role.TABOO:
        return len({cell for cell in rest if names.role_of(cell) is Role.TABOO}) == 1
    if roles[Role.TABOO]:
        return known > 0.5 or (firm and known > 0.15) or (len(filled) == 2 and names.role_of(filled[1]) is Role.TABOO)
    exact = sum(bool(names.role_of(cell)) and names.is_exact(cell) for cell in rest) / len(filled)
    return bool(roles[Role.ANSWER]) and exact >= (0.6 if firm else 1)


def stands_apart(first: Cells, body: Sequence[Cells]) -> bool:
    """Whether a row of unknown words is built like a header, and unlike the rows below it."""
    filled = [cell for cell in first if cell]
    if len(filled) < 2 or is_code(filled[0]):
        return len(filled) > 2 and names.are_counted_cards(filled)
    if series(first) or share(filled, lambda cell: "_" in cell and " " not in cell) >= 0.5:
        return True
    if names.is_firm_answer(filled[0]) and names.is_exact(filled[0]):
        return True
    if len(body) < 2 or any(is_list(cell) for cell in filled):
        return False
    if (
        len(filled) > 2
        and share(filled, _is_english) == 0
        and share(body, lambda row: share(row, _is_english) > 0.3) > 0.8
    ):
        return True
    for at, name in enumerate(first):
        column = [row[at] for row in body if row[at]]
        if name and len(column) > 1:
            if not any(c.isdigit() for c in name) and share(column, is_code) == 1 and _could_name_codes(name):
                return True
            if share(column, is_list) > 0.75 and len(filled) <= 5:
                return True
            if any(not of(name) and share(column, of) == 1 for of in (names.difficulty_of, names.kind_of)):
                return True
    return False


def _is_english(text: str) -> bool:
    return any(commonness(word) >= 3.5 for word in names.tokens(text))


def _could_name_codes(name: str) -> bool:
    """A first card whose row number is missing or spoilt is still a card."""
    spoilt = name.startswith("#") and len(name) > 1
    return not spoilt and name.casefold() not in ("nan", "n/a", "na", "inf", "infinity", "null", "none", "-")
