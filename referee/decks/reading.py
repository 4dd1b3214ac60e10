"""What every reader is told, and where it puts what it finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.cards import Card, Kind, Side
from referee.decks import names
from referee.decks.cells import quoted, tidy
from referee.decks.deck import Note
from referee.decks.limits import MAX_CARDS, MAX_TEXT, MAX_WORDS, hold_to
from referee.errors import RefereeError

Layout = Literal["rows", "columns", "blocks", "list"]
LAYOUTS: dict[Layout, str] = {
    "rows": "each row, line or key is a card, with its forbidden words after it",
    "columns": "each column is a card, with the answer on top",
    "blocks": "each block of lines is a card, with the answer first",
    "list": "every entry is an answer, with no forbidden words",
}
_ERRORS = frozenset(("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"))
_BLANKS = _ERRORS | {"", "-", "–", "—"}


@dataclass(frozen=True)
class Hints:
    """What settles a file that can be read in more than one way."""

    layout: Layout | None = None
    header: bool | None = None  # whether the first row names the columns
    answer: str | None = None  # the column or key that holds the answer: its name, or its number from 1
    encoding: str | None = None


class Unclear(RefereeError):
    """The file can be read in several ways. `choices` maps each, in plain words, to the hints that select it."""

    def __init__(self, message: str, choices: dict[str, Hints]) -> None:
        super().__init__(message)
        self.choices = choices


@dataclass(frozen=True)
class Group:
    """What a card takes from the sheet, heading or key above it, or from its own columns."""

    kind: Kind | None = None
    side: Side = "green"
    category: str = ""
    difficulty: str = ""

    def under(self, heading: str) -> "Group":
        if kind := names.kind_of(heading):
            return replace(self, kind=kind)
        if difficulty := names.difficulty_of(heading):
            return replace(self, difficulty=difficulty)
        if side := names.side_of(heading):
            return replace(self, side=side)
        return self if names.is_wrapper(heading) else replace(self, category=tidy(heading)[:MAX_TEXT])

    def given(self, kind: str, side: str, category: str, difficulty: str) -> "Group":
        return Group(
            names.kind_of(kind) or self.kind,
            names.side_of(side) or self.side,
            tidy(category)[:MAX_TEXT] or self.category,
            names.difficulty_of(difficulty) or tidy(difficulty)[:MAX_TEXT] or self.difficulty,
        )


@dataclass
class Reading:
    hints: Hints
    cards: list[Card] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    account: dict[str, None] = field(default_factory=dict)  # an ordered set
    headed: bool = False  # a header firmly named the answers

    def say(self, sentence: str) -> None:
        self.account[sentence] = None

    def note(self, place: str, text: str) -> None:
        self.notes.append(Note(tidy(place), text))
        hold_to(MAX_CARDS, len(self.notes), "rows that are not cards")

    def unclear(self, question: str, remedy: str, *layouts: Layout) -> Unclear:
        options = "; or ".join(f"--layout {layout} if {LAYOUTS[layout]}" for layout in layouts)
        choices = {LAYOUTS[layout].capitalize(): replace(self.hints, layout=layout) for layout in layouts}
        return Unclear(f"{question} {remedy} Or use {options}.", choices)

    def add(
        self,
        place: str,
        group: Group,
        answer: str,
        taboo: Iterable[str] = (),
        *,
        accept: Sequence[str] = (),
        allow: Sequence[str] = (),
    ) -> None:
        answer, forbidden = tidy(answer), _words(taboo)
        accept, allow = accept and _words(accept), allow and _words(allow)
        if answer in _BLANKS:
            self.note(place, "the answer is empty, so the card is left out. Fill it in.")
        elif len(longest := max((answer, *forbidden, *accept, *allow), key=len)) > MAX_TEXT:
            self.note(place, f"{quoted(longest)} is over {MAX_TEXT} characters, so the card is left out. Shorten it.")
        elif max(len(forbidden), len(accept), len(allow)) > MAX_WORDS:
            self.note(place, f"{quoted(answer)} lists over {MAX_WORDS} words, so the card is left out. Keep the best.")
        else:
            kind, side, category, difficulty = group.kind or "taboo", group.side, group.category, group.difficulty
            self.cards.append(
                Card(
                    answer,
                    forbidden,
                    accept=accept,
                    allow=allow,
                    kind=kind,
                    side=side,
                    category=category,
                    difficulty=difficulty,
                )
            )
            self.places.append(tidy(place))
            hold_to(MAX_CARDS, len(self.cards), "cards")

    def take(self, other: "Reading") -> None:
        self.cards += other.cards
        self.places += other.places
        self.notes += other.notes
        self.account |= other.account
        hold_to(MAX_CARDS, len(self.cards), "cards")


def _words(texts: Iterable[str]) -> list[str]:
    return [word for word in map(tidy, texts) if word not in _BLANKS]
