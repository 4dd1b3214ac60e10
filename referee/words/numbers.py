"""Numbers as people say them. Importing inflect for this would cost two seconds at the first card with a digit."""

import re

_UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip
_FRACTIONS = {"1/2": ["half", "a half"], "1/4": ["quarter", "a quarter"], "3/4": ["three quarters"]}
_ROMAN = re.compile("(X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
NUMBER = r"[13]/[24](?!\d)|(?:\d{1,3}(?:,\d{3})+|\d+)(?:[.:]\d+|(?:st|nd|rd|th|'?s)\b)?"


def cardinal(number: int, joint: str = " ") -> str:
    if number < 20:
        return _UNITS[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f" {_UNITS[number % 10]}" if number % 10 else "")
    size, name = next(scale for scale in _SCALES if number >= scale[0])
    head, rest = f"{cardinal(number // size, joint)} {name}", number % size
    return head + ((joint if rest < 100 else " ") + cardinal(rest, joint) if rest else "")


def ordinal(said: str) -> str:
    *start, last = said.split()
    return " ".join([*start, _ORDINALS.get(last) or re.sub("y$", "ie", last) + "th"])


def _digits(digits: str, zero: str) -> str:
    return " ".join(_UNITS[int(digit)] if digit != "0" else zero for digit in digits)


def _in_pairs(start: str, end: str, round_number: str) -> str:
    """As years and clock times are said."""
    rest = round_number if end == "00" else _digits(end, "oh") if end[0] == "0" else cardinal(int(end))
    return f"{cardinal(int(start))} {rest}"


def _whole(digits: str) -> list[str]:
    one_by_one = [_digits(digits, "oh"), _digits(digits, "zero")]
    if len(digits) > 12 or (digits[0] == "0" and len(digits) > 1):
        return [one_by_one[0].replace("oh oh", "double oh"), *one_by_one]
    number = int(digits)
    ways = [cardinal(number, " and "), cardinal(number)]
    ways += [f"a{way[3:]}" for way in ways if way.startswith("one ")]
    if len(digits) in (3, 4) and number % 1000:
        year = 1100 <= number < 2000 or 2010 <= number < 2100
        ways.insert(0 if year else len(ways), _in_pairs(digits[:-2], digits[-2:], "hundred"))
    return ways + (one_by_one if len(digits) > 2 and number % 100 else [])


def say_number(written: str) -> list[str]:
    """The ways to say text that matches NUMBER, likeliest first."""
    if written in _FRACTIONS:
        return _FRACTIONS[written]
    digits, mark, rest = re.split(r"(\D+|$)", written.replace(",", ""), maxsplit=1)
    ways = _whole(digits)
    if mark == ":" and len(digits) <= 2 and len(rest) == 2:
        return [_in_pairs(digits, rest, "o'clock")]
    if rest:
        after = f"point {_digits(rest, 'oh')}" if mark == "." else _whole(rest)[0]
        return [f"{ways[0]} {after}"]
    if mark in ("s", "'s"):
        return [re.sub("x$", "xe", re.sub("y$", "ie", ways[0])) + "s"]
    return [ordinal(way) for way in ways[:2]] if mark else ways


def say_roman(written: str) -> list[str]:
    """After a name: World War II, Henry VIII."""
    if not (found := _ROMAN.fullmatch(written)):
        return []
    said = cardinal(10 * len(found[1]) + _ROMAN_UNITS.index(found[2]))
    return [said, f"the {ordinal(said)}"]
