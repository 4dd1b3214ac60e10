"""What every page at the table shares. It is used from the server's one event loop."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from referee.calls.terms import Strictness
from referee.errors import RefereeError
from referee.game import Session
from referee.listening.second_ear import SecondEar
from referee.rules import Refused
from referee.rules.state import BETWEEN_TURNS
from referee.store import log
from referee.store.settings import Settings
from referee.table import waiting
from referee.table.lobby import Lobby
from referee.table.offer import Offer
from referee.table.seating import Seating
from referee.table.sketch import Sheet
from referee.views import SCOREBOARD

PageKind = Literal["laptop", "scoreboard", "phone"]


@dataclass(frozen=True)
class Opening:
    """How the evening starts."""

    settings: Settings = field(default_factory=Settings)  # what the set-up page is filled with
    notes: Sequence[str] = ()
    start: bool = False
    resume: Path | None = None
    roll_call: bool = True
    strictness: Strictness = "normal"
    second_ear: SecondEar = field(default_factory=SecondEar)


@dataclass(eq=False)
class Page:
    """One that is connected and has been let in."""

    kind: PageKind
    address: str
    token: str = ""  # a phone's, once it has a seat
    changed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(frozen=True)
class Starting:
    """A game that waits for the ear."""

    resume: Path | None


class Table:
    def __init__(self, session: Session, opening: Opening, open_door: Callable[[bool], Awaitable[list[str]]]) -> None:
        """`open_door` starts or stops listening on the network, and gives the addresses of its pages."""
        self.session = session
        self.key = secrets.token_urlsafe(24)  # the laptop's
        self.ticket = secrets.token_urlsafe(24)  # buys the key, once
        self.lobby, self.seating, self.sheet = Lobby(opening.settings), Seating(), Sheet()
        self.pages: set[Page] = set()
        self.notes = list(opening.notes)
        self.roll_call, self.strictness = opening.roll_call, opening.strictness
        self.card_on_laptop = True
        self.links: list[str] = []
        self.unfinished: log.Saved | None = None
        self.starting: Starting | None = None
        self.download: waiting.Progress | None = None
        self.offer = Offer(opening.second_ear)
        self.closing = asyncio.Event()
        self._open_door = open_door
        self._tasks: set[asyncio.Task[None]] = set()
        self._opening = opening
        self._beginning = asyncio.Lock()

    async def open(self) -> None:
        loop = asyncio.get_running_loop()

        def tell(_: object) -> None:
            if not self.closing.is_set():
                loop.call_soon_threadsafe(self.refresh)

        self._unsubscribe = self.session.subscribe(SCOREBOARD, tell)
        await self.leave_game()  # which also waits for the session's first look at its devices
        if self._opening.start or self._opening.resume:
            self.starting = Starting(self._opening.resume)
        self._meanwhile(self._await_the_ear())

    def close(self) -> None:
        self.closing.set()
        self._unsubscribe()
        for task in self._tasks:
            task.cancel()

    @property
    def players(self) -> Sequence[str]:
        state = self.session.state
        return state.players if state else self.lobby.players

    @property
    def mid_turn(self) -> bool:
        state = self.session.state
        return state is not None and state.stage not in BETWEEN_TURNS

    def refresh(self) -> None:
        """Something has changed, so every page is to look."""
        self.seating.keep_only(self.players)
        if not self.mid_turn:
            self.seating.let_in()
        self.sheet.follow(self.session.view(SCOREBOARD)["game"])
        for page in self.pages:
            page.changed.set()

    async def start(self, resume: Path | None = None) -> None:
        """At once, or as soon as the ear has opened."""
        if self.session.state or self.starting:
            raise Refused("A game is already under way.")
        if resume is None:
            self.lobby.setup()
        self.starting = Starting(resume)
        if not self._ear_is_loading:
            await self.begin()

    async def begin(self) -> None:
        """Start the game that is waiting, whether the ear has opened or not."""
        async with self._beginning:
            if (starting := self.starting) is None:
                return
            try:
                if starting.resume:
                    await asyncio.to_thread(self.session.resume, starting.resume, roll_call=self.roll_call, wait=False)
                else:
                    setup = self.lobby.setup()
                    await asyncio.to_thread(self.session.start, setup, roll_call=self.roll_call, wait=False)
            finally:
                self.starting = None
            self.notes = []

    async def leave_game(self) -> None:
        """Back to the set-up, with whoever was playing by the end."""
        if state := self.session.state:
            self.lobby.choose_game(state.setup.game)
            self.lobby.seat(state.teams)
        await asyncio.to_thread(self.session.leave_game)
        self.unfinished = await asyncio.to_thread(log.unfinished)

    async def switch_phones(self, on: bool) -> None:
        """Switching off unseats everyone, and the next code is another."""
        if on == bool(self.seating.code):
            return
        if on:
            self.seating.open()
        else:
            self.seating.close()
            self.card_on_laptop = True
        try:
            self.links = await self._open_door(on)
        except RefereeError:
            self.seating.close()
            raise

    def set_strictness(self, strictness: Strictness) -> None:
        self.strictness = strictness
        if not self._ear_is_loading:
            self.session.set_strictness(strictness)

    def sharpen_ears(self) -> None:
        if self.offer.accept():
            self._meanwhile(self.offer.deliver(self.refresh, lambda: self.mid_turn))

    def page_left(self, page: Page) -> None:
        """A clock does not run on with no screen to show it."""
        self.pages.discard(page)
        if not self.pages and self.mid_turn and not self.closing.is_set():
            self._meanwhile(self._pause())
        self.refresh()

    @property
    def _ear_is_loading(self) -> bool:
        return bool(self.session.view(SCOREBOARD)["ear"] == "loading")

    async def _await_the_ear(self) -> None:
        while self._ear_is_loading:
            self.download = await asyncio.to_thread(waiting.first_download)
            self.refresh()
            await asyncio.sleep(waiting.LOOK)
        self.download = None
        self.set_strictness(self.strictness)
        try:
            await self.begin()
        except RefereeError as error:
            self.notes.append(str(error))
        self.refresh()

    async def _pause(self) -> None:
        await asyncio.to_thread(self.session.send, {"do": "pause"})

    def _meanwhile(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
