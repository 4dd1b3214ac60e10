"""Deciding what each column of a table holds, by its name where that is known and by its contents where not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from referee.decks import names
from referee.decks.cells import ITEM, SAMPLE, is_code, is_list, is_number, is_sentence, quoted, share
from referee.decks.header import Cells, series
from referee.decks.names import Role
from referee.decks.reading import Reading, Unclear
from referee.errors import RefereeError

_RENAME = 'Name the columns "answer", "taboo 1", "taboo 2" and so on'


@dataclass
class Column:
    at: int
    name: str
    values: list[str]  # the filled cells of the first rows
    filled: float  # their share of those rows
    role: Role | None = None

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"column {self.at + 1}"

    @cached_property
    def variety(self) -> float:
        return len(set(self.values)) / len(self.values) if self.values else 0

    @cached_property
    def lists(self) -> bool:
        return share(self.values, is_list) > 0.5 and share(self.values, _is_prose) < 0.5


def _is_prose(text: str) -> bool:
    return ITEM not in text and text.endswith(".") and is_sentence(text)


def assign(header: Cells, body: Sequence[Cells], reading: Reading) -> list[Column]:
    """Every column that has a name or a value, with its role. Counted columns come in their own order."""
    columns = _survey(header, body)
    if reading.hints.answer:
        _chosen(columns, reading.hints.answer).role = Role.ANSWER
    runs = series(header)
    _by_name(columns, runs)
    for column in _having(columns, None):
        column.role = _by_content(column, columns)
    if not _having(columns, Role.ANSWER):
        _find_answer(columns, reading)
    _find_taboo(columns, reading)
    rank = {at: (min(run), place) for run in runs for place, at in enumerate(run)}
    return sorted(columns, key=lambda column: rank.get(column.at, (column.at, 0)))


def _survey(header: Cells, body: Sequence[Cells]) -> list[Column]:
    columns = []
    for at, name in enumerate(header):
        values = [row[at] for row in body[:SAMPLE] if row[at]]
        filled = len(values) / min(len(body), SAMPLE)
        values = values or [row[at] for row in body if row[at]][:SAMPLE]
        if name or values:
            columns.append(Column(at, name, values, filled))
    return columns


def _having(columns: Sequence[Column], role: Role | None) -> list[Column]:
    return [column for column in columns if column.role is role]


def _chosen(columns: Sequence[Column], wanted: str) -> Column:
    for column in columns:
        if wanted.casefold() in (column.name.casefold(), str(column.at + 1)):
            return column
    raise RefereeError(f"there is no {quoted(wanted)} for --answer. Pick from {', '.join(map(str, columns[:12]))}.")


def _by_name(columns: Sequence[Column], runs: list[list[int]]) -> None:
    counted = {at for run in runs for at in run}
    answers = []
    for column in _having(columns, None):
        role = names.role_of(column.name) if column.name else None
        if role is Role.ANSWER and column.at not in counted and share(column.values, lambda cell: ITEM in cell) < 0.5:
            answers.append(column)
        elif role is Role.KIND and share(column.values, names.kind_of) == 0:
            column.role = Role.EXTRA
        elif role is not Role.ANSWER:
            column.role = role
    if answers and not _having(columns, Role.ANSWER):
        best = max(answers, key=_claim)
        if names.is_firm_answer(best.name) or share(best.values, is_code) < 1 or len(columns) < 3:
            best.role = Role.ANSWER
    taboo = _having(columns, Role.TABOO)
    if runs and len(taboo) == 1 and taboo[0] is columns[0] and not taboo[0].lists and not _having(columns, Role.ANSWER):
        taboo.pop().role = Role.ANSWER
    if not taboo:
        free = {column.at: column for column in _having(columns, None)}
        for at in max(([at for at in run if at in free] for run in runs), key=len, default=[]):
            free[at].role = Role.TABOO


def _claim(column: Column) -> tuple[bool, ...]:
    name = column.name
    return share(column.values, is_code) < 1, names.is_firm_answer(name), names.is_exact(name), column.variety > 0.8


def _by_content(column: Column, columns: Sequence[Column]) -> Role | None:
    """What is plainly neither answers nor forbidden words."""
    values, edge = column.values, column is columns[0]
    if not values:
        return Role.EXTRA
    if not column.name and any(other.name and other.role is Role.TABOO and other.at < column.at for other in columns):
        return None
    if len(values) == 1 and not column.name:
        return Role.EXTRA if edge and values[0] in ("0", "1") and len(columns) > 1 else None
    if column.filled < 0.5 and not column.name and not edge:
        return None
    for role, of in ((Role.DIFFICULTY, names.difficulty_of), (Role.KIND, names.kind_of), (Role.SIDE, names.side_of)):
        if share(values, of) > 0.8:
            return role
    if share(values, is_number) > (0.6 if edge else 0.9) or (edge and _are_codes(values) and len(columns) > 2):
        return Role.EXTRA
    if share(values, lambda cell: cell.casefold() in ("true", "false", "yes", "no", "x") or "://" in cell) > 0.9:
        return Role.EXTRA
    return None


def _are_codes(values: Sequence[str]) -> bool:
    stems = {value.rstrip("0123456789") for value in values}
    return share(values, is_code) == 1 and ((len(stems) == 1 and not _is_word(stems.pop())) or len(values[0]) > 15)


def _is_word(stem: str) -> bool:
    return len(stem.strip()) > 3 and stem[-1] not in "-_#" and stem.strip().casefold() != "card"


def _find_answer(columns: Sequence[Column], reading: Reading) -> None:
    free = [column for column in _having(columns, None) if not column.lists]
    if not free and not _having(columns, Role.TABOO):
        free = [column for column in _having(columns, None)[:1] if ITEM not in column.values[0]]
    if not free and (topics := [column for column in columns if _may_be_answers(column)]):
        free = topics[:1]
        reading.note("", f"no column is named as the answer, so {free[0]} was taken. If wrong, use --answer.")
    if not free:
        _answer_among_taboo(columns, reading)
        return
    if not any(column.name for column in columns):
        _answer_by_place(columns, free, reading)
        return
    marked = [column for column in columns if column.role is Role.TABOO or (column.role is None and column.lists)]
    scores = {column.at: column.variety * column.filled - share(column.values, is_sentence) for column in free}
    rivals = [column for column in free if scores[column.at] >= max(scores.values()) - 0.2]
    if len(rivals) > 1:
        if marked and not rivals[0].at < marked[0].at < rivals[1].at:
            raise _which(rivals, reading)
        reading.note("", f"{rivals[0]} was taken to hold the answers. If another does, rename that or use --answer.")
    rivals[0].role = Role.ANSWER


def _may_be_answers(column: Column) -> bool:
    """A "Topic" or "Activity" that is different on every row."""
    loosely_named = names.role_of(column.name) in (Role.CATEGORY, Role.KIND) and column.role is not Role.KIND
    return loosely_named and column.variety > 0.9 and share(column.values, names.is_group) < 0.5


def _which(rivals: Sequence[Column], reading: Reading) -> Unclear:
    choices = {
        f"The answers are in {column}, like {quoted(column.values[0])}": replace(
            reading.hints, answer=column.name or str(column.at + 1)
        )
        for column in rivals[:6]
    }
    listed = " or ".join(f"{column} ({quoted(column.values[0])})" for column in rivals[:6])
    return Unclear(f"it is unclear whether the answers are in {listed}. {_RENAME}, or use --answer.", choices)


def _answer_among_taboo(columns: Sequence[Column], reading: Reading) -> None:
    """Headers such as "word 1" to "word 6", or "Taboo word" before "Forbidden 1"."""
    taboo = _having(columns, Role.TABOO)
    if len(taboo) > 1 and not taboo[0].lists:
        alone = names.numbered(taboo[0].name)[0] != names.numbered(taboo[1].name)[0]
        if alone or names.role_of(taboo[0].name) is not Role.TABOO:
            taboo[0].role = Role.ANSWER
            reading.note("", f"no column is named as the answer, so {taboo[0]} was taken. If wrong, use --answer.")
            return
    raise RefereeError(f"no column or key holds answers. {_RENAME}, or use --answer.")


def _answer_by_place(columns: Sequence[Column], free: list[Column], reading: Reading) -> None:
    first = free[0]
    if len(free) > 1 and _is_category(first, free[1:], leading=True):
        if len(_having(columns, None)) == 2 and share(first.values, names.is_group) < 0.5:
            raise _which(free, reading)
        first.role = Role.CATEGORY
        reading.note("", f"{first} was read as categories. If it holds the answers, use --answer {first.at + 1}.")
        free = free[1:]
    capitals = [column for column in free if share(column.values, str.isupper) > 0.7 and column.filled > 0.9]
    answer = capitals[0] if len(capitals) == 1 and len(capitals[0].values) > 1 else free[0]
    if answer is not free[0]:
        reading.note("", f"{answer} is in capitals, so it was read as the answers. If wrong, use --answer.")
    elif len(free) > 1 and answer.filled <= 0.75 < free[-1].filled and free[1].filled < 1:
        raise _which([answer, free[-1]], reading)
    answer.role = Role.ANSWER
    numbers = [value for value in columns[0].values if value.isdecimal() and len(value) < 10]
    if columns[0].role is Role.EXTRA and share(list(pairwise(map(int, numbers))), lambda n: n[1] - n[0] != 1) > 0.7:
        reading.note("", f"the numbers in {columns[0]} were left out. If they are the answers, use --answer.")


def _is_category(column: Column, others: Sequence[Column], *, leading: bool) -> bool:
    if len(column.values) > 1 and share(column.values, names.is_group) > 0.6:
        return True
    usual = median(other.variety for other in others)
    if leading:
        return (column.variety <= 0.7 * usual and column.variety < 0.7) or column.filled <= 0.5 < others[0].filled - 0.4
    return column.filled > 0.9 and len(column.values) > 3 and column.variety <= 0.5 * usual


def _find_taboo(columns: Sequence[Column], reading: Reading) -> None:
    free = _having(columns, None)
    if _having(columns, Role.TABOO):
        for before, column in pairwise(columns):
            if column.role is None and not column.name and before.role is Role.TABOO:
                column.role = Role.TABOO
    else:
        for column in _likely_taboo(columns, free, reading):
            column.role = Role.TABOO
    for column in _having(columns, None):
        column.role = Role.EXTRA
        if not column.name:
            reading.note("", f"{column}, with {quoted(column.values[0])}, was left out. {_RENAME} to have it read.")


def _likely_taboo(columns: Sequence[Column], free: list[Column], reading: Reading) -> list[Column]:
    named = any(column.name for column in columns)
    lists = [column for column in free if column.lists and column.filled > 0.5]
    if lists and (named or len(free) <= 3):
        if len(lists) > 1:
            reading.note(
                "", f'{lists[0]} was read as forbidden words, and {lists[1]} was not. Name the right one "taboo".'
            )
        return lists[:1]
    if not named:
        answer = _having(columns, Role.ANSWER)[0]
        free = [column for column in free if column.at > answer.at] or free
    words = [column for column in free if share(column.values, is_sentence) < 0.5]
    if words and _is_category(words[-1], words[:-1] or _having(columns, Role.ANSWER), leading=False):
        last = words.pop()
        last.role = Role.CATEGORY
        reading.note("", f'{last} was read as categories. If it holds forbidden words, name it "taboo" in a header.')
    if named and len(words) == 1 and names.is_hint(words[0].name):
        return []
    if named and words:
        listed = ", ".join(map(str, words[:8]))
        reading.note("", f'{listed} gave the forbidden words. To leave a column out, name it "notes".')
    return words
