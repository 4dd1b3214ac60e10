"""One game in progress: its state, the log that it comes from, and its cards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from referee.game.pack import Pack
from referee.rules import Setup, State, advance, begin
from referee.rules import events as ev
from referee.store.codec import decode
from referee.store.log import GameLog

MARK = 2.0  # seconds between marks of a running clock in the log
AROUND = (2.0, 1.0)  # seconds of a replay before and after its moment
REACTION = 2.0  # further seconds before a call that a person made
LONGEST_CLIP = 30.0


@dataclass
class Game:
    state: State
    log: GameLog
    pack: Pack
    origin: float = 0.0  # the referee's clock when the game's read zero
    opened_at: float = 0.0  # game time from which there is audio

    @classmethod
    def new(cls, setup: Setup, pack: Pack) -> "Game":
        return cls(begin(setup), GameLog.create(setup), pack)

    def open(self, now: float) -> None:
        """The game's clock goes on from where its log ends."""
        self.origin, self.opened_at = now - self.state.at, self.state.at

    def submit(self, event: ev.Event, announce: Callable[[State, ev.Event, State], None]) -> None:
        """Raises Refused. The tone waits for neither the disk nor the next card; the screen waits for both."""
        before, self.state = self.state, advance(self.state, event)
        self.log.append(event)
        announce(before, event, self.state)
        self.deal()
        self.log.sync()

    def deal(self) -> None:
        if self.state.needs_card:
            self._note(ev.Dealt(self.state.at, self.pack.deal()))

    def keep_up(self, now: float) -> None:
        """Mark how far a running clock has got, in case we are killed."""
        running = self.state.deadline is not None and self.state.stage != "review"
        if running and now - self.origin >= self.state.at + MARK:
            self._note(ev.Ticked(now - self.origin))

    def span(self, moment: Mapping[str, object]) -> tuple[float, float] | None:
        """What to replay of a moment in a view, on the referee's clock. None if it is from before a resume."""
        start, end = decode(float, moment.get("start"), "start"), decode(float, moment.get("end"), "end")
        if start < self.opened_at:
            return None
        start -= AROUND[0] + (0.0 if moment.get("by", "ear") == "ear" else REACTION)
        return self.origin + start, self.origin + min(end + AROUND[1], start + LONGEST_CLIP)

    def notices(self) -> list[str]:
        """Cards that were dealt round are never played, so they may be named."""
        notices = [self.log.trouble]
        if self.state.stage in ("ready", "over") or self.state.paused:
            notices += self.pack.notes if not self.pack.dealt else []
            if skipped := [card.answer for card in self.pack.skipped]:
                names = ", ".join(skipped[:5]) + (f" and {len(skipped) - 5} more" if len(skipped) > 5 else "")
                notices.append(f"The referee could not hear every word of these cards, and left them out: {names}.")
        return notices

    def _note(self, event: ev.Event) -> None:
        self.state = advance(self.state, event)
        self.log.append(event)
