"""Opening the table, and keeping it open until it is told to close."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Self

from referee.game import Session
from referee.table import network
from referee.table.doors import GuestDoor, HomeDoor
from referee.table.table import Opening, Table

USUAL_PORT = 7333
_HIGHEST_PORT = 65535


class Server:
    """The table behind its doors. With no `port` it takes the usual one, or any if that is in use."""

    def __init__(
        self,
        session: Session,
        opening: Opening,
        port: int | None = None,
        addresses: Callable[[], list[str]] = network.addresses,
    ) -> None:
        self.table = Table(session, opening, self._open_guest_door)
        self.home = HomeDoor(self.table, lambda: ["localhost"])
        self.guest: GuestDoor | None = None
        self._ports = (USUAL_PORT, 0) if port is None else (port,)
        self._addresses = addresses
        self._switching = asyncio.Lock()

    def link(self, secret: str) -> str:
        """A browser never sends what follows the #."""
        return f"http://{self.home.host}:{self.home.port}/#{secret}"

    async def __aenter__(self) -> Self:
        await self.home.open(self._ports)
        await self.table.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.table.close()
        await self._open_guest_door(False)
        await self.home.close()

    async def _open_guest_door(self, wanted: bool) -> list[str]:
        async with self._switching:
            if door := self.guest:
                self.guest = None
                await door.close()
            if not wanted:
                return []
            addresses = self._addresses()
            door = GuestDoor(self.table, lambda: ["localhost", *addresses])
            await door.open((min(self.home.port + 1, _HIGHEST_PORT), 0))
            self.guest = door
            return [f"http://{address}:{door.port}" for address in addresses]


def serve(session: Session, opening: Opening, *, port: int | None = None, browser: bool = True) -> None:
    """Until Ctrl-C, or until the laptop's page closes the referee."""
    asyncio.run(_serve(session, opening, port, browser))


async def _serve(session: Session, opening: Opening, port: int | None, browser: bool) -> None:
    async with Server(session, opening, port) as server:
        print(f"The game is at {server.link(server.table.key)}", flush=True)
        print(
            "Leave this window open. Ctrl-C closes the referee; `referee play --terminal` needs no browser.", flush=True
        )
        if browser and _has_a_desktop():
            # Other users can read a command line, so the browser is given a ticket that works once, not the key.
            threading.Thread(target=webbrowser.open, args=[server.link(server.table.ticket)], daemon=True).start()
        await server.table.closing.wait()


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser that cannot show the game."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    return sys.platform in ("darwin", "win32") or any(os.environ.get(name) for name in hints)
