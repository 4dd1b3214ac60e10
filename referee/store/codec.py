"""Frozen dataclasses to JSON values and back, checked against their type annotations."""

import dataclasses
import difflib
import json
import types
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from referee.errors import RefereeError

T = TypeVar("T")
_PLAIN = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
_LARGEST = 1e15


class Misshapen(RefereeError):
    """A JSON value is not what belongs in its place."""


def encode(value: Any) -> dict[str, Any]:
    return dataclasses.asdict(value)


def decode(kind: type[T], value: object, place: str = "") -> T:
    return cast(T, _decode(kind, value, place))


def parse(data: bytes) -> dict[str, Any]:
    """A JSON object, in whichever Unicode encoding an editor saved it."""
    try:
        value = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Misshapen(f"it is not JSON: {error}") from error
    if not isinstance(value, dict):
        raise Misshapen("it is not a JSON object")
    return value


@cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def _decode(kind: Any, value: object, place: str) -> object:
    origin, options = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):  # only ever `X | None`
        return None if value is None else _decode(options[0], value, place)
    if origin is Literal:
        value = value.strip().lower() if isinstance(value, str) else value
        _expect(value in options, place, "one of " + ", ".join(options))
        return value
    if origin in (tuple, Sequence):
        _expect(isinstance(value, list | tuple), place, "a list")
        return tuple(_decode(options[0], each, f"{place}[{at}]") for at, each in enumerate(cast(list[object], value)))
    if kind in _PLAIN:
        whole = type(value) is int or (type(value) is float and value.is_integer())
        _expect((type(value) is kind and value == value) or (kind in (int, float) and whole), place, _PLAIN[kind])
        _expect(not isinstance(value, int | float) or abs(value) < _LARGEST, place, "a smaller number")
        return kind(value)
    _expect(isinstance(value, dict), place, "an object")
    return _build(kind, cast(dict[str, object], value), f"{place}." if place else "")


def _build(kind: type, values: dict[str, object], prefix: str) -> object:
    known = field_types(kind)
    for name in values.keys() - known.keys():
        like = difflib.get_close_matches(str(name), known, 1)
        raise Misshapen(f"{prefix + str(name)[:40]!r} is not known" + (f" (is it {like[0]}?)" if like else ""))
    for field in dataclasses.fields(kind):
        optional = field.default is not dataclasses.MISSING or field.default_factory is not dataclasses.MISSING
        _expect(optional or field.name in values, prefix + field.name, "given")
    decoded = {name: _decode(known[name], value, prefix + name) for name, value in values.items()}
    try:
        return kind(**decoded)
    except (ValueError, RefereeError) as error:
        raise Misshapen(str(error)) from error


def _expect(condition: bool, place: str, what: str) -> None:
    if not condition:
        raise Misshapen(f"{place or 'it'} must be {what}")
