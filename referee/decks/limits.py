"""How much of a file is read before it is refused."""

from referee.errors import RefereeError

MEGABYTE = 1_000_000
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE  # the parts of a workbook, or the text that aliases and shared cells stand for
MAX_CARDS = 100_000
MAX_LINES = 400_000  # of a table or a plain text file
MAX_VALUES = 3_000_000  # cells of a table, empty ones included, or values in JSON or YAML
MAX_COLUMNS = 16_384  # as in a spreadsheet
MAX_DEPTH = 20
MAX_TEXT = 200  # characters in an answer or a forbidden word
MAX_WORDS = 50  # forbidden words on a card


class TooBig(RefereeError):
    """Past a limit. Unlike a syntax error, this never leads to trying the file as another format."""


def hold_to(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise TooBig(f"it has more than {limit:,} {things}, which is the limit. Split it into smaller decks.")


def hold_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise TooBig(f"it is nested more than {MAX_DEPTH} levels deep, which is the limit. Use a plain list of cards.")
