"""JSON, JSON Lines and YAML as a tree of text. Nothing is converted, so no, on and 1.10 stay as written."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from referee.decks.limits import MAX_DEPTH, MAX_UNPACKED, MAX_VALUES, TooBig, hold_depth, hold_to
from referee.decks.reading import Reading
from referee.errors import RefereeError

Node: TypeAlias = "str | bool | list[Node] | dict[str, Node] | None"

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])")
_TAB_INDENT = re.compile(r"^ *\t[ \t]*", re.MULTILINE)
_VALUE_START = re.compile(r"[^\s,]")


def _mapping(pairs: list[tuple[str, Node]]) -> dict[str, Node]:
    """A repeated key is a second card, so it is kept, told apart by a suffix that is never shown."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        mapping = {}
        for at, (key, value) in enumerate(pairs):
            mapping[f"{key}\x1b[{at}m" if key in mapping else key] = value
    return mapping


_DECODER = json.JSONDecoder(
    object_pairs_hook=_mapping, parse_int=str, parse_float=str, parse_constant=str, strict=False
)


def parse_json(text: str, reading: Reading) -> Node:
    hold_to(MAX_VALUES, text.count(",") + text.count("[") + text.count("{"), "values")
    try:
        tree = _json(text, reading)
    except RecursionError:
        hold_depth(MAX_DEPTH + 1)
    level, depth = [tree], 0
    while level := [node for node in level if isinstance(node, list | dict)]:
        hold_depth(depth := depth + 1)
        level = [child for node in level for child in (node.values() if isinstance(node, dict) else node)]
    return tree


def _json(text: str, reading: Reading) -> Node:
    try:
        return _json_values(text)
    except json.JSONDecodeError:
        pass
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    text = _LAST_COMMA.sub(lambda found: found[1] or "", text)
    try:
        return _json_values(text)
    except json.JSONDecodeError as error:
        if salvaged := _json_lines(text, reading):
            return salvaged
        place = f"line {error.lineno}, column {error.colno}"
        raise RefereeError(
            f"{place}: this is not valid JSON ({error.msg.lower()}). Check the commas, quotes and brackets there."
        ) from None


def _json_values(text: str) -> Node:
    values, at = [], 0
    while start := _VALUE_START.search(text, at):
        value, at = _DECODER.raw_decode(text, start.start())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _json_lines(text: str, reading: Reading) -> list[Node]:
    """Where each card has a line to itself, a broken line costs only that card."""
    hold_to(MAX_VALUES, text.count("\n"), "lines")
    values: list[Node] = []
    broken = []
    for number, line in enumerate(text.split("\n"), 1):
        if (line := line.strip().rstrip(",")) not in ("", "[", "]"):
            try:
                values.append(_DECODER.decode(line))
            except json.JSONDecodeError:
                broken.append(number)
                if len(broken) > len(values) + 20:
                    return []
    if len(broken) > len(values) or not all(isinstance(value, list | dict) for value in values):
        return []
    for number in broken:
        reading.note(f"line {number}", "this is not valid JSON, so it is left out. Check its quotes and commas.")
    return values


@dataclass(slots=True)
class _Open:
    """A list or mapping that is being read, and the totals when it opened."""

    anchor: str | None = None
    values: int = 0
    characters: int = 0
    height: int = 0
    items: list[Node] = field(default_factory=list)


def parse_yaml(text: str) -> Node:
    import yaml

    # YAML takes neither for white space, but an editor or a web page puts them in.
    text = _TAB_INDENT.sub(lambda found: found[0].expandtabs(2), text.replace("\xa0", " "))
    try:
        return _build(yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}: " if mark else ""
        problem = getattr(error, "problem", None) or "it holds a control character"
        if "nesting depth" in problem:
            hold_depth(MAX_DEPTH + 1)
        raise RefereeError(
            f"{place}this is not valid YAML ({problem}). Check the indents, and quote text that has : or # in it."
        ) from None


def _build(events: Any) -> Node:
    """From the parser's events, counting what each alias stands for without expanding it."""
    stack, anchors = [_Open()], dict[str, tuple[Node, int, int, int]]()
    items, values, characters = stack[0].items, 0, 0
    for event in events:
        name = type(event).__name__
        if name == "ScalarEvent":
            items.append(None if event.value == "~" and not event.style else event.value)
            values += 1
            characters += len(event.value)
            if event.anchor:
                anchors[event.anchor] = (items[-1], 1, len(event.value), 0)
        elif name in ("SequenceStartEvent", "MappingStartEvent"):
            hold_depth(len(stack))
            stack.append(_Open(event.anchor, values, characters))
            items = stack[-1].items
            values += 1
        elif name in ("SequenceEndEvent", "MappingEndEvent"):
            done = stack.pop()
            items, stack[-1].height = stack[-1].items, max(stack[-1].height, done.height + 1)
            items.append(done.items if name == "SequenceEndEvent" else _yaml_mapping(done.items))
            if done.anchor:
                anchors[done.anchor] = (items[-1], values - done.values, characters - done.characters, done.height + 1)
        elif name == "AliasEvent":
            if event.anchor not in anchors:
                line = event.start_mark.line + 1
                raise RefereeError(f"line {line}: the alias names nothing finished above it. Put quotes round a *.")
            node, more_values, more_characters, height = anchors[event.anchor]
            items.append(node)
            values, characters = values + more_values, characters + more_characters
            stack[-1].height = max(stack[-1].height, height)
            hold_depth(len(stack) - 1 + height)
        if values > MAX_VALUES or characters > MAX_UNPACKED:
            raise TooBig(
                f"with its aliases written out it passes the limit of {MAX_VALUES:,} values or {MAX_UNPACKED:,} "
                "characters. Write each card out once, or split the deck."
            )
    return items[0] if len(items) == 1 else items


def _yaml_mapping(items: list[Node]) -> dict[str, Node]:
    keys = [key if isinstance(key, str) else "" for key in items[::2]]
    mapping = _mapping(
        [(key, None if value == "null" else value) for key, value in zip(keys, items[1::2], strict=True)]
    )
    merged = mapping.pop("<<", None)
    for source in merged if isinstance(merged, list) else [merged]:
        if isinstance(source, dict):
            mapping = source | mapping
    return mapping
