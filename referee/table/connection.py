"""One page's socket: its orders come in, and its screen goes out whenever that changes."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from referee.errors import RefereeError
from referee.store.codec import encode, parse
from referee.table import guards, orders, screens
from referee.table.table import Page, Table

BEAT = {"laptop": 0.1, "scoreboard": 1.0, "phone": 1.0}  # seconds; the laptop's carries the meter


class Connection:
    def __init__(self, table: Table, page: Page, socket: web.WebSocketResponse) -> None:
        self._table, self._page, self._socket = table, page, socket
        self._shown: dict[str, Any] | None = None
        self._drawn = (-1, 0)  # which sheet the page has, and how many of its lines
        self._token = page.token
        self._beat_at = 0.0

    async def run(self) -> None:
        self._table.pages.add(self._page)
        self._table.refresh()
        showing = asyncio.create_task(self._keep_showing())
        try:
            with suppress(ConnectionError):
                await self._take_orders()
        finally:
            showing.cancel()
            self._table.page_left(self._page)

    async def _take_orders(self) -> None:
        allowance = guards.Allowance(guards.MESSAGE_RATE)
        async for message in self._socket:
            if message.type != WSMsgType.TEXT or not allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            try:
                await orders.carry_out(self._table, self._page, parse(message.data.encode()))
            except RefereeError as error:
                await self._socket.send_json({"type": "refused", "why": str(error)})

    async def _keep_showing(self) -> None:
        """Only the latest screen is ever sent, so a slow phone has no queue and holds nobody up."""
        with suppress(ConnectionError):
            while True:
                self._page.changed.clear()
                for message in self._news():
                    await self._socket.send_json(message)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._beat_at):
                        await self._page.changed.wait()

    def _news(self) -> list[dict[str, Any]]:
        view = screens.screen(self._table, self._page)
        clock = view["game"] and view["game"]["clock"]
        level = view.pop("level")
        beat = {"left": clock.pop("left") if clock else None, "level": level if self._page.kind == "laptop" else 0}
        news: list[dict[str, Any]] = []
        if self._token != self._page.token:
            self._token = self._page.token
            news.append({"type": "seated", "token": self._token})
        if view["sheet"]:
            self._table.sheet.follow(view["game"])
            news += self._ink()
        now = asyncio.get_running_loop().time()
        if view != self._shown or now >= self._beat_at:  # an early beat would tell a guesser of a doubt
            news.append({"type": "beat", **beat} if view == self._shown else {"type": "view", "view": view, **beat})
            self._shown, self._beat_at = view, now + BEAT[self._page.kind]
        return news

    def _ink(self) -> list[dict[str, Any]]:
        sheet, (number, count) = self._table.sheet, self._drawn
        self._drawn = sheet.number, len(sheet.lines)
        if self._drawn == (number, count):
            return []
        wiped = sheet.number != number
        return [
            {"type": "ink", "wiped": wiped, "lines": [encode(line) for line in sheet.lines[0 if wiped else count :]]}
        ]
