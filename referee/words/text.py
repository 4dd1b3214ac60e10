"""From writing to the words that are said: the one home of case, accents, digits, symbols and spelt-out letters."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice, product

from referee.words.lexicon import Words, commonness, in_dictionary, is_known, is_ordinary
from referee.words.numbers import NUMBER, say_number, say_roman
from referee.words.tables import look_up

_MOST_READINGS = 8
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "`": "'", "´": "'", "⁄": "/", "ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
    | {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "ð": "d", "þ": "th", "Þ": "Th", "ı": "i"}
)
_PIECE = re.compile(rf"[$£€]?(?:{NUMBER})|(?:[a-z]\.)+[a-z]\b(?:\.?'s)?|[^\W\d_]+(?:'[^\W\d_]+)*|[&+%@=°]", re.I)
_SAID_AS = {
    "&": ["and"], "+": ["plus", "and"], "%": ["percent"], "@": ["at"], "=": ["equals"], "°": ["degrees"],
    "dr": ["doctor"], "mr": ["mister"], "mrs": ["missus"], "ms": ["miz", "m's"], "mt": ["mount"], "jr": ["junior"],
    "sr": ["senior"], "vs": ["versus"], "prof": ["professor"], "capt": ["captain"], "sgt": ["sergeant"],
    "rd": ["road"], "etc": ["et cetera"], "ok": ["okay"], "bros": ["brothers", "bros"],
}  # fmt: skip
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
LETTER_NAMES = {
    "a": "EY", "b": "B IY", "c": "S IY", "d": "D IY", "e": "IY", "f": "EH F", "g": "JH IY", "h": "EY CH", "i": "AY",
    "j": "JH EY", "k": "K EY", "l": "EH L", "m": "EH M", "n": "EH N", "o": "OW", "p": "P IY", "q": "K Y UW",
    "r": "AA R", "s": "EH S", "t": "T IY", "u": "Y UW", "v": "V IY", "w": "D AH B AH L Y UW", "x": "EH K S",
    "y": "W AY", "z": "Z IY",
}  # fmt: skip


@dataclass(frozen=True)
class Reading:
    """One way to say a text."""

    words: Words
    sources: tuple[int, ...]  # for each word, which written piece it comes from
    written: Words

    def quote(self, start: int, end: int) -> str:
        return " ".join(self.written[self.sources[start] : self.sources[end - 1] + 1]).lower()


def bare(word: str) -> str:
    return word.removesuffix("'s")


def is_letter(word: str) -> bool:
    return bare(word) in LETTER_NAMES


def readings(text: str) -> list[Reading]:
    """Likeliest first, and never none."""
    written = tuple(_PIECE.findall(_plain(text)))
    choices = [list(dict.fromkeys(_ways(written, place))) for place in range(len(written))]
    found = []
    for chosen in islice(product(*choices), _MOST_READINGS):
        said = [(word, place) for place, way in enumerate(chosen) for word in way.split()]
        found.append(Reading(tuple(word for word, _ in said), tuple(place for _, place in said), written))
    return found


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN)).translate(_PLAIN)
    text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return re.sub(r"(?i)'n'|(?<= )(?:'n|n')(?= )", " and ", text)


def _ways(written: Words, place: int) -> list[str]:
    piece, word = written[place], written[place].lower()
    if word[0] in _CURRENCIES:
        unit = _CURRENCIES[word[0]]
        return [f"{way} {unit[:-1] if way == 'one' else unit}" for way in say_number(word[1:])]
    if word[0].isdecimal():
        return say_number("".join(str(int(mark)) if mark.isdecimal() else mark for mark in word))
    if word == "st":
        return ["saint", "street"] if place == 0 else ["street", "saint"]
    if word in _SAID_AS:
        return _SAID_AS[word]
    if "." in word:
        letters = bare(word).replace(".", "")
        as_a_word = len(letters) > 3 and in_dictionary(letters)  # N.A.S.A.
        return [" ".join(letters), *[letters] * as_a_word]
    if place and (roman := _roman(written, place)):
        return roman
    if word == "us" and (written[place - 1 : place] in (("the",), ("The",)) or _stands_out(written, piece)):
        return ["u s"]
    if len(word) == 2 and word.isascii() and _stands_out(written, piece) and commonness(word) < 5.5:
        return [" ".join(word), *([] if _spelt_out(piece) else [word])]  # LA
    return _spelt_out(piece) or [word]


def _stands_out(written: Words, piece: str) -> bool:
    return piece.isupper() and (len(written) == 1 or not "".join(written).isupper())


def _roman(written: Words, place: int) -> list[str]:
    piece = written[place]
    if len(piece) > 1:
        return say_roman(piece.upper()) if piece.isupper() or not is_ordinary(piece) or "ii" in piece else []
    ends_a_name = place == len(written) - 1 and written[place - 1][0].isupper() and len(written[place - 1]) > 1
    return [piece.lower(), *say_roman(piece)] if ends_a_name and piece in "IVX" else []


def _spelt_out(piece: str) -> list[str]:
    """FBI, tv and DVDs are said letter by letter; NASA and CAT are not."""
    word = bare(piece.lower())
    if not 2 <= len(word) <= 6 or not word.isascii() or not word.isalpha():
        return []
    if _is_initials(word, piece.isupper()):
        return [" ".join(word) + piece.lower()[len(word) :]]
    if len(word) > 2 and word[-1] == "s" and not _kept_whole(word) and _is_initials(word[:-1], piece[:-1].isupper()):
        return [" ".join(word[:-1]) + "'s"]
    return []


def _kept_whole(word: str) -> bool:
    return is_ordinary(word) and bool(re.search("[aeiouy]", word)) and commonness(word) > 0


def _is_initials(word: str, capitals: bool) -> bool:
    if sounds := look_up("sounds", word):
        spelt = " ".join(LETTER_NAMES[letter] for letter in word)
        listed = sounds.split(",")
        return spelt == listed[0] or (spelt in listed and not _kept_whole(word))
    if word.endswith("s") and in_dictionary(word[:-1]):
        return False
    return not is_known(word) and (not re.search("[aeiouy]", word) or (capitals and len(word) <= 3))
