"""Cards from plain lines, or from a single column: one to a line, or one to a block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.decks import names
from referee.decks.cells import BULLET, SAMPLE, as_cell, cut, is_list, is_sentence, quoted, share, split, unbulleted
from referee.decks.limits import MAX_CARDS, hold_to
from referee.decks.lists import LONGEST_CARD, Entry, read_entries
from referee.decks.names import Role
from referee.decks.reading import Group, Reading
from referee.decks.table import Record, note_left_out, read_table

_PAIRS = (": ", "：", "\t", " = ", " => ", " -> ", " → ", " — ", " – ", " - ", " | ", " / ", ":", "=")
_BRACKETED = re.compile(r"([^(\[]+)[(\[]([^()\[\]]+)[)\]]")
_HEADING = re.compile(r"#+ (.+)|\[(.+)\]|[-=*]{2,}([^-=*].*?)[-=*]{2,}|(.+):")
_RULE = re.compile(r"[-=_*~#]{3,}|[,;]+")
_LABEL = re.compile(r"([^:：]{1,30})[:：](.*)", re.DOTALL)


class Line(NamedTuple):
    place: str
    text: str  # with its indent
    after_gap: bool = False


def read_lines(lines: Sequence[Line], group: Group, reading: Reading) -> None:
    lines, layout = _without_rules(lines), reading.hints.layout
    if not lines:
        return
    if layout != "list" and is_labelled([line.text for line in lines]):
        _read_labelled(lines, group, reading)
    elif layout not in ("list", "blocks") and (mark := pair_mark([line.text for line in lines], bool(layout))):
        _read_pairs(lines, mark, group, reading)
    elif layout not in ("list", "rows") and (blocks := _blocks(lines, group, reading)):
        _read_blocks(blocks, group, reading)
    else:
        _read_answers(lines, group, reading)


def _without_rules(lines: Sequence[Line]) -> list[Line]:
    kept, ruled = [], False
    for line in lines:
        if _RULE.fullmatch(line.text.strip()):
            ruled = True
        else:
            kept.append(line._replace(after_gap=True) if ruled else line)
            ruled = False
    return kept


def _bare(text: str) -> str:
    text = unbulleted(text.strip())
    return text[2:-2] if text.startswith("**") and text.endswith("**") else text


def _heading(text: str) -> str | None:
    found = _HEADING.fullmatch(text.strip()[:200])
    return next(filter(None, found.groups())).strip(" *") if found else None


def _label(text: str) -> tuple[str, str] | None:
    found = _LABEL.match(_bare(text).replace("**", ""))
    return (found[1].strip(), found[2].strip()) if found and names.role_of(found[1]) else None


def is_labelled(texts: Sequence[str]) -> bool:
    """Lines such as "Word: Moat" and "Taboo: castle, water"."""
    roles = [names.role_of(label[0]) for text in texts[:60] if (label := _label(text))]
    common = max(roles.count(Role.TABOO), roles.count(Role.ANSWER))
    return common > 0 and (common >= max(2, len(texts[:60]) / 12) or len(roles) == len(texts) > 1)


def _read_labelled(lines: Sequence[Line], group: Group, reading: Reading) -> None:
    reading.say("Each card is a block of labelled lines.")
    labels = [_label(line.text) for line in lines]
    has_answers = any(label and names.role_of(label[0]) is Role.ANSWER and label[1] for label in labels[:60])
    cards: list[tuple[str, dict[str, list[str]]]] = []
    key = ""
    for line, label in zip(lines, labels, strict=True):
        listing = bool(key) and not cards[-1][1][key][0] and not line.after_gap
        if not label and listing:
            cards[-1][1][key].append(_bare(line.text))
        elif not label and has_answers:
            note_left_out(line.place, [line.text], "a remark", reading)
        else:
            name, value = label or ("answer", _heading(line.text) or _bare(line.text))
            key = " ".join(names.tokens(name))
            if not cards or key in cards[-1][1]:
                cards.append((line.place, {}))
            cards[-1][1][key] = [value]
    header = list(dict.fromkeys(key for _, fields in cards for key in fields))[:100]
    records = [Record(place, [_cell(fields.get(key, [""])) for key in header], group) for place, fields in cards]
    read_table(header, records, reading)


def _cell(values: Sequence[str]) -> str:
    return values[0] if len(values) == 1 else as_cell(values[1:])


def _pair(text: str, mark: str) -> tuple[str, str] | None:
    """ "Plan B: The Backup: spare, second" parts at the last mark before the list."""
    if mark == "(":
        found = _BRACKETED.fullmatch(text)
        return (found[1], found[2]) if found else None
    answer, found_mark, rest = text.partition(mark)
    if mark.startswith(":") and mark in (opening := re.split("[,;|]", rest, maxsplit=1)[0]):
        at = opening.rindex(mark)
        answer, rest = answer + mark + rest[:at], rest[at + len(mark) :]
    return (answer.strip("* "), rest.strip("* ")) if found_mark else None


def pair_mark(texts: Sequence[str], sure: bool = False) -> str | None:
    """What stands between the answer and its list, where most lines are like "Moat: castle, water"."""
    texts = [_bare(text) for text in texts[:200] if not _heading(text)]

    for mark in (*_PAIRS, "("):
        if share([_pair(text, mark) for text in texts], lambda pair: pair and (sure or is_list(pair[1]))) > 0.5:
            return mark
    return None


def _read_pairs(lines: Sequence[Line], mark: str, group: Group, reading: Reading) -> None:
    entries: list[Entry] = []
    under = group
    for line in lines:
        text = _bare(line.text)
        pair = _pair(text, mark) or _pair(text, mark.strip() if ":" in mark and is_list(text) else mark)
        if text.startswith(("# ", "//")) or (not pair and (_heading(text) or names.is_group(text))):
            under = group.under(_heading(text) or text)
            reading.say("Headings are not cards.")
        elif not pair and not entries:
            note_left_out(line.place, [text], "a title", reading)
        elif pair and not entries and [names.role_of(part) for part in pair] == [Role.ANSWER, Role.TABOO]:
            reading.say(f"The header is in {line.place}.")
        else:
            entries.append(Entry(line.place, pair[0] if pair else text, split(pair[1]) if pair else (), under))
    read_entries(entries, reading)


def _is_under(text: str) -> bool:
    return text[0].isspace() or bool(BULLET.match(text) and not text[0].isdigit())


def _is_card_sized(block: Sequence[Line]) -> bool:
    return 3 <= len(block) <= LONGEST_CARD + 1 or (len(block) == 2 and block[1].text.count(",") > 1)


def _blocks(lines: Sequence[Line], group: Group, reading: Reading) -> list[Sequence[Line]] | None:
    """The lines as blocks with a name on top, if indents, bullets, capitals or gaps mark them so."""
    for is_top in (lambda text: not _is_under(text), str.isupper, lambda text: text.count(",") < 2):
        start = cut(lines[:SAMPLE], [is_top(line.text) for line in lines[:SAMPLE]])
        if is_top(lines[0].text) and len(start) > 1 and share(start, _is_card_sized) > 0.6:
            return cut(lines, [is_top(line.text) for line in lines])
    blocks = cut(lines, [line.after_gap for line in lines])
    if reading.hints.layout:
        return blocks
    sized = blocks[1:] if len(blocks[0]) < 3 and not _is_card_sized(blocks[0]) else blocks
    if len(sized) < 2 or share(sized, _is_card_sized) < 0.7:
        return None
    if share(sized, lambda block: names.is_group(block[0].text)) > 0.5:
        return blocks
    if group.kind in ("action", "sketch"):
        return None
    if (
        share(
            [line.text for block in sized[:SAMPLE] for line in block[1:]], lambda text: " " in text and "," not in text
        )
        > 0.6
    ):
        raise reading.unclear(
            "it is unclear whether each block of lines is one card, or each line is.",
            'Write each card as "answer: word, word", or take out the blank lines.',
            "blocks",
            "list",
        )
    reading.note("", "each block of lines was read as one card. If each line is a card, use --layout list.")
    return blocks


def _read_blocks(blocks: Sequence[Sequence[Line]], group: Group, reading: Reading) -> None:
    entries: list[Entry] = []
    under = group
    for top, *rest in blocks:
        name = _heading(top.text) or _bare(top.text)
        if not rest and (not entries or _heading(top.text) or names.is_group(name)):
            under = group.under(name) if names.is_group(name) else group
            note_left_out(top.place, [name], "a heading", reading)
            continue
        items = [_bare(line.text) for line in rest]
        entries.append(Entry(top.place, name, split(items[0]) if len(items) == 1 else items, under))
    reading.say("The lines come in blocks.")
    read_entries(entries, reading)


def _read_answers(lines: Sequence[Line], group: Group, reading: Reading) -> None:
    hold_to(MAX_CARDS, len(lines), "cards")
    reading.say("Each line is a card, with no forbidden words.")
    bulleted = share(lines, lambda line: BULLET.match(line.text.strip())) > 0.5
    under = group
    for at, line in enumerate(lines):
        text = line.text.strip()
        opens = (at == 0 or line.after_gap) and at + 1 < len(lines)
        if at == 0 and _is_header(text, reading):
            reading.headed |= names.is_firm_answer(text)
            reading.say(f"{quoted(text)} is the header.")
            if reading.hints.header is None and not (reading.headed or names.is_wrapper(text)):
                reading.note(line.place, f"{quoted(text)} was read as a header. If it is a card, use --header no.")
        elif heading := _heading(text) or (opens and names.is_group(text) and text):
            under = under.under(heading)
            note_left_out(line.place, [text], "a heading", reading)
        elif at == 0 and _is_title(lines, bulleted) and reading.hints.header is None:
            reading.note(line.place, f"{quoted(text)} was taken for a title. If it is a card, use --header no.")
        else:
            if not reading.hints.layout and text.count(",") > 2:
                reading.note(line.place, f"{quoted(text)} was read as one answer, since most lines list no words.")
            reading.add(line.place, under, _bare(text) if bulleted else text)


def _is_header(text: str, reading: Reading) -> bool:
    if reading.hints.header is not None:
        return reading.hints.header
    return (names.role_of(text) is Role.ANSWER and names.is_exact(text)) or names.is_wrapper(text)


def _is_title(lines: Sequence[Line], bulleted: bool) -> bool:
    if len(lines) < 3:
        return False
    if bulleted:
        return not BULLET.match(lines[0].text.strip())
    alone = lines[1].after_gap and share(lines[2:], lambda line: line.after_gap) < 0.3
    return alone or (is_sentence(lines[0].text) and share(lines, lambda line: " " in line.text) < 0.3)
