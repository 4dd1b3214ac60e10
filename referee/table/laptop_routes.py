"""What the laptop fetches beside its socket: deck files, the score sheet and the device lists. Each needs the key."""

import asyncio
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from referee import decks
from referee.audio import device_names
from referee.errors import RefereeError
from referee.rules import Refused
from referee.store.codec import decode, parse
from referee.table import guards, library
from referee.table.table import Table
from referee.views import sheet_csv


def routes(table: Table) -> list[web.RouteDef]:
    served = {"preview": _preview, "keep": _keep, "sheet": _sheet, "devices": _devices}
    return [web.post(f"/laptop/{name}", _for_the_laptop(table, serve)) for name, serve in served.items()]


def _for_the_laptop(table: Table, serve: Callable[[Table, web.Request], Awaitable[web.Response]]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        if not guards.matches(request.headers.get("Authorization"), f"Bearer {table.key}"):
            raise web.HTTPForbidden(text="Only the laptop may ask.")
        try:
            return await serve(table, request)
        except RefereeError as error:
            raise web.HTTPUnprocessableEntity(text=str(error).encode(errors="replace").decode()) from error

    return handle


async def _deck_file(request: web.Request) -> tuple[bytes, str, decks.Hints]:
    hints = decode(decks.Hints, parse(request.query.get("hints", "{}").encode(errors="replace")))
    data = await request.clone(client_max_size=decks.MAX_BYTES + 1).read()
    return data, request.query.get("name", "Cards"), hints


async def _preview(_: Table, request: web.Request) -> web.Response:
    return web.json_response(await asyncio.to_thread(library.preview, *await _deck_file(request)))


async def _keep(table: Table, request: web.Request) -> web.Response:
    table.lobby.deck_kept(await asyncio.to_thread(library.keep, *await _deck_file(request)))
    table.refresh()
    return web.Response(status=204)


async def _sheet(table: Table, _: web.Request) -> web.Response:
    state = table.session.state
    if state is None:
        raise Refused("No game is under way.")
    # Without the mark at its start, Excel misreads accents.
    return web.Response(body=sheet_csv(state).encode("utf-8-sig", errors="replace"), content_type="text/csv")


async def _devices(_table: Table, _request: web.Request) -> web.Response:
    microphones, loudspeakers = await asyncio.gather(
        asyncio.to_thread(device_names, "input"), asyncio.to_thread(device_names, "output")
    )
    return web.json_response({"microphone": microphones, "loudspeaker": loudspeakers})
