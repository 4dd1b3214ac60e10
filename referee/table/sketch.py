"""The sketch sheet: who has it in front of them, and what is drawn on it. It is held in memory only."""

from dataclasses import dataclass

from referee.rules import Refused
from referee.views import Seat, View

WIDTH, HEIGHT = 1000, 800
INKS = 5
MOST_POINTS = 20_000

_AFTER_THE_LAST_TIMER = ("settle", "steal", "answer")


@dataclass(frozen=True)
class Line:
    ink: int
    points: tuple[int, ...]  # x, y, x, y...


class Sheet:
    def __init__(self) -> None:
        self.number = 0  # goes up at each wipe
        self.lines: list[Line] = []
        self._points = 0
        self._performance: tuple[int, int] | None = None

    def follow(self, game: View | None) -> None:
        """Each performer starts on a clean sheet."""
        performance = self._performance
        if game is None or game["deal"] is None:
            performance = None
        elif game["stage"] == "timer":
            performance = game["deal"], game["turn"]["timer"]
        if performance != self._performance:
            self._performance = performance
            self.wipe()

    def wipe(self) -> None:
        self.number, self.lines, self._points = self.number + 1, [], 0

    def draw(self, line: Line) -> None:
        xs, ys = line.points[::2], line.points[1::2]
        fits = all(0 <= x <= WIDTH for x in xs) and all(0 <= y <= HEIGHT for y in ys)
        if not (fits and xs and len(xs) == len(ys) and line.ink in range(INKS)):
            raise Refused("That line does not fit the sheet.")
        if self._points + len(xs) > MOST_POINTS:
            raise Refused("The sheet is full. Wipe it to draw more.")
        self._points += len(xs)
        self.lines.append(line)


def use_of(game: View | None, seat: Seat) -> str | None:
    """Whether the seat may "draw" on the sheet, only "watch" it, or has no sheet now."""
    if game is None or game["turn"]["kind"] != "sketch":
        return None
    if game["stage"] == "timer" and (seat.kind == "laptop" or seat.player == game["turn"]["performer"]):
        return "watch" if game["paused"] else "draw"
    return "watch" if seat.kind != "phone" and game["stage"] in ("timer", *_AFTER_THE_LAST_TIMER) else None
