"""The two ways in, each a server of its own.

The home door is on loopback and takes the laptop's key. The guest door is on the network, takes the code in the QR,
and has no way to become the laptop, whatever a page there knows.
"""

import asyncio
import errno
import logging
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, ClassVar

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError

from referee.errors import RefereeError
from referee.store.codec import parse
from referee.table import guards, laptop_routes, pages
from referee.table.connection import Connection
from referee.table.table import Page, PageKind, Table

PING = 10.0  # seconds; a phone that does not answer is asleep

# A phone that tries https first, or hangs up, is no fault of ours and must not print a traceback.
_LOG = logging.getLogger(__name__)
_LOG.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError | ConnectionError)))


class Unwelcome(Exception):
    """Holds the word by which the page knows what to show."""


class Door(ABC):
    host: ClassVar[str]
    front_page: ClassVar[PageKind]

    def __init__(self, table: Table, names: Callable[[], Collection[str]]) -> None:
        self.table = table
        self.port = 0
        self._sockets: set[web.WebSocketResponse] = set()
        self._connections = guards.Allowances(guards.CONNECTION_RATE)
        app = web.Application(middlewares=[guards.own_pages_only(names)])
        app.on_response_prepare.append(guards.add_headers)
        app.add_routes(self.routes())
        self.runner = web.AppRunner(app, access_log=None, logger=_LOG, shutdown_timeout=1.0)

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/socket", self._socket), *pages.routes(self.front_page)]

    @abstractmethod
    def admit(self, hello: dict[str, Any], address: str) -> Page:
        """Raises Unwelcome."""

    async def open(self, ports: Iterable[int]) -> None:
        """On the first of the ports that is free; 0 is any."""
        await self.runner.setup()
        for port in ports:
            try:
                await web.SockSite(self.runner, socket.create_server((self.host, port))).start()
            except OSError as error:
                why = "another program has it" if error.errno == errno.EADDRINUSE else error.strerror
            else:
                self.port = self.runner.addresses[0][1]
                return
        await self.runner.cleanup()
        raise RefereeError(f"Cannot listen on port {port}: {why}. Give another with --port, or leave it out.")

    async def close(self) -> None:
        for site in self.runner.sites:
            await site.stop()
        await asyncio.gather(*(_send_off(socket, "closed") for socket in self._sockets))
        await self.runner.cleanup()

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        address = request.remote or ""
        if len(self._sockets) >= guards.MOST_CONNECTIONS or not self._connections.of(address).take():
            raise web.HTTPTooManyRequests()
        socket = web.WebSocketResponse(max_msg_size=guards.MESSAGE_BYTES, heartbeat=PING, compress=False, timeout=1.0)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            page = self.admit(await _hello(socket), address)
            with suppress(ConnectionError):
                await self.welcome(socket)
                await Connection(self.table, page, socket).run()
        except Unwelcome as unwelcome:
            await _send_off(socket, str(unwelcome))
        finally:
            self._sockets.discard(socket)
        return socket

    async def welcome(self, socket: web.WebSocketResponse) -> None:
        await socket.send_json({"type": "welcome"})


class HomeDoor(Door):
    """Other users of this machine can reach loopback too, hence the key."""

    host = "127.0.0.1"
    front_page = "laptop"

    def routes(self) -> list[web.RouteDef]:
        return [*super().routes(), *laptop_routes.routes(self.table)]

    def admit(self, hello: dict[str, Any], address: str) -> Page:
        if guards.matches(hello.get("secret"), self.table.ticket):
            self.table.ticket = ""
        elif not guards.matches(hello.get("secret"), self.table.key):
            raise Unwelcome("locked")
        return Page("laptop" if hello.get("page") == "laptop" else "scoreboard", address)

    async def welcome(self, socket: web.WebSocketResponse) -> None:
        await socket.send_json({"type": "welcome", "secret": self.table.key})


class GuestDoor(Door):
    host = "0.0.0.0"
    front_page = "phone"

    def __init__(self, table: Table, names: Callable[[], Collection[str]]) -> None:
        super().__init__(table, names)
        self._wrong_codes = guards.Allowances(guards.WRONG_CODE_RATE)

    def admit(self, hello: dict[str, Any], address: str) -> Page:
        token, tries = hello.get("token"), self._wrong_codes.of(address)
        if hello.get("page") == "phone" and isinstance(token, str) and self.table.seating.phone(token):
            return Page("phone", address, token)
        if tries.spent:
            raise Unwelcome("wait")
        if not guards.matches(hello.get("secret"), self.table.seating.code):
            if hello.get("secret"):
                tries.take()
            raise Unwelcome("code")
        return Page("phone" if hello.get("page") == "phone" else "scoreboard", address)


async def _hello(socket: web.WebSocketResponse) -> dict[str, Any]:
    """The secret comes in the first message, so it is in no address, log or cookie."""
    with suppress(TimeoutError, RefereeError):
        async with asyncio.timeout(guards.HELLO_SECONDS):
            message = await socket.receive()
        if message.type == WSMsgType.TEXT:
            return parse(message.data.encode())
    raise Unwelcome("retry")


async def _send_off(socket: web.WebSocketResponse, why: str) -> None:
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(2.0):
            await socket.send_json({"type": "goodbye", "why": why})
            await socket.close(code=WSCloseCode.OK)
