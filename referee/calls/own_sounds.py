"""What our loudspeaker has played, and when."""

from collections.abc import Iterator


class OwnSounds:
    """Each is a start, an end and a text, which a tone lacks."""

    def __init__(self, most: int | None = None) -> None:
        self._most, self._ends = most, dict[tuple[float, str], float]()

    def __iter__(self) -> Iterator[tuple[float, float, str]]:
        return ((start, end, text) for (start, text), end in self._ends.items())

    def note(self, start: float, end: float, text: str) -> None:
        """A sound that is noted again, as a line is when it is cut short, takes the new end."""
        self._ends[start, text] = end
        if self._most and len(self._ends) > self._most:
            del self._ends[next(iter(self._ends))]
