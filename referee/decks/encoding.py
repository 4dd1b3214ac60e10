"""From bytes to text, whatever saved them."""

import codecs
import re

from referee.decks.cells import quoted
from referee.decks.reading import Reading
from referee.errors import RefereeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LATIN = ("cp1252", "cp1250", "cp1254", "mac_roman", "cp850", "iso8859_2", "cp1257")
_OTHERS = ("cp1251", "koi8_r", "cp866", "cp1253", "cp1255", "cp1256", "cp932", "euc_jp", "cp949", "gb18030", "big5")
_ALPHABETS = (
    "àâçéèêëîïôùûüœäößñáíóúãõåæøìò",  # English borrows from all of western Europe
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýžľôä",
    "áéíóöőúüű",
    "çğıöşüâi̇",
    "ăâîşţ",
    "āčēģīķļņšūžąęėįų",
)
_PUNCTUATION = "‘’“”„–—…€£°«»¿¡•\xa0"
_WORD = re.compile(rb"[@-{}~\x80-\xff]+")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")


def decode(data: bytes, reading: Reading) -> str:
    encoding = reading.hints.encoding or _unicode(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise RefereeError(f"{quoted(encoding)} is not an encoding. Try utf-8, cp1252 or mac-roman.") from None
    except UnicodeError:
        if reading.hints.encoding or encoding != "utf-8":
            raise RefereeError(f"it is cut off, or is not {encoding} text. Save it again as UTF-8.") from None
        _refuse_binary(data[:4096].decode("latin-1"))
        text = _legacy(data.removeprefix(codecs.BOM_UTF8), reading)
    _refuse_binary(text[:4096])
    return text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_binary(start: str) -> None:
    if len(_BINARY.findall(start)) > 2 + len(start) / 20 or start.startswith(("%PDF", "{\\rtf")):
        raise RefereeError("it is not plain text. Save the cards as CSV, xlsx, JSON, YAML or a plain text file.")


def _unicode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) < len(start) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _legacy(data: bytes, reading: Reading) -> str:
    """Lines may have been added on two systems, so where most are UTF-8, only the others are guessed at."""
    lines = data.splitlines(keepends=True)
    foreign = [line for line in lines if not line.isascii()]
    old = [line for line in foreign if not _is_utf8(line)]
    mixed = len(old) <= len(foreign) * 0.75
    sample = b"".join(old[:200])[:20_000]
    encoding = _likeliest(sample)
    example = next(
        (word for word in re.split(r"[\s,;]+", sample.decode(encoding, "replace")) if not word.isascii()), ""
    )
    reading.note(
        "",
        f"it is not UTF-8, and was read as {encoding}, which gives {quoted(example)}. "
        "If that is garbled, save it as UTF-8 or use --encoding.",
    )
    return "".join(line.decode("utf-8" if mixed and _is_utf8(line) else encoding, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    return "\ufffd" not in line.decode("utf-8", "replace")


def _likeliest(sample: bytes) -> str:
    """A deck has too few accents for a general detector, which is kept for other scripts."""
    words = [word for word in _WORD.findall(sample) if not word.isascii()]
    letters = b"".join(words)
    if sum(byte > 127 for byte in letters) > len(letters) * 0.55 and max(map(len, words)) > 3:
        from charset_normalizer import from_bytes

        if best := from_bytes(b" ".join(words * 8), cp_isolation=list(_OTHERS), threshold=0.5).best():
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddness([word.decode(encoding, "replace") for word in words]))


def _oddness(words: list[str]) -> int:
    """Characters that no one language would use, capitals in mid-word and punctuation between letters."""
    foreign = [c for c in "".join(words).lower() if not c.isascii() and c not in _PUNCTUATION]
    strays = min(sum(c not in alphabet for c in foreign) for alphabet in _ALPHABETS)
    cased = sum(not (word.isupper() or word[1:] == word[1:].lower()) for word in words)
    inside = sum(c in _PUNCTUATION and c not in "’–—\xa0" for word in words for c in word[1:-1])
    return strays + cased + inside
