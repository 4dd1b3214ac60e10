"""A table served from a thread, with a real session behind it. Whatever door is open, tests come in by loopback."""

import asyncio
import json
import threading
import time
from contextlib import AbstractContextManager, ExitStack

import aiohttp

from referee.calls.terms import Call
from referee.game import Session
from referee.rules import House
from referee.rules.setup import split
from referee.store.settings import Settings
from referee.table.serving import Server
from referee.table.table import Opening
from tests.virtual_audio import until

NAME = "laptop.test"  # not localhost, so that a browser treats it as it would a phone's address
PLAYERS = ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo")  # Owls and Foxes by turns
PATIENCE = 90
# No clock runs out, and no press is taken for the last one, unless a test asks.
UNHURRIED = {"same_moment_seconds": 0} | {
    f"{name}_seconds": 600 for name in ("turn", "timer", "steal", "answer", "review")
}


def settings(game="taboo", players=4, decks=(), **house):
    return Settings(game, split(game, PLAYERS[:players]), tuple(map(str, decks)), house=House(**UNHURRIED | house))


def secret_deck(folder, kind="taboo"):
    """Every word on its cards starts with "zq", which nothing else that a page is sent holds."""
    names = [f"zq{first}{second}" for first in "bdfgk" for second in ("an", "el", "im", "ob", "ut", "ar")]
    taboo = {name: [f"{name}{end}" for end in ("ox", "ip")] if kind == "taboo" else [] for name in names}
    cards = [
        {"answer": f"{name}a", "taboo": taboo[name], "accept": [f"{name}o"], "category": "zqs", "kind": kind}
        for name in names
    ]
    path = folder / f"secret-{kind}.json"
    path.write_text(json.dumps(cards))
    return path


class Party(AbstractContextManager):
    def __init__(self, chosen=None, open_listener=None, **opening):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._exits = ExitStack()
        self.session = self._exits.enter_context(Session(open_listener, seed=1))
        self.server = Server(self.session, Opening(chosen or Settings(), **opening), 0, lambda: [NAME])
        self.table = self.server.table
        self.do(self.server.__aenter__())
        self._exits.callback(lambda: self.do(self.server.__aexit__()))
        self.client = self.do(_client())
        self._exits.callback(lambda: self.do(self.client.close()))

    def __exit__(self, *_):
        self._exits.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def end_the_clock(self):
        """Moves the game's clock to the end of this stage, so that no test waits for time or races it."""
        game = self.session._host.game
        self.session._do(lambda: setattr(game, "origin", game.origin - game.state.left(time.monotonic() - game.origin)))

    def address(self, door):
        return f"http://127.0.0.1:{getattr(self.server, door).port}"

    def fetch(self, door, path, method="GET", data=None, **headers):
        async def fetch():
            async with self.client.request(method, self.address(door) + path, headers=headers, data=data) as reply:
                return reply.status, await reply.read(), reply.headers

        return self.do(fetch())

    def post(self, path, data=None):
        return self.fetch(
            "home", path, "POST", data, Origin=self.address("home"), Authorization=f"Bearer {self.table.key}"
        )

    def laptop(self):
        return Wire(self, "home", page="laptop", secret=self.table.key).settled()

    def guest(self, page="phone"):
        if not self.table.seating.code:
            self.do(self.table.switch_phones(True))
        return Wire(self, "guest", page=page, secret=self.table.seating.code).settled()

    def phone(self, player):
        phone = self.guest()
        phone.send("sit", player=player)
        return phone.sees(lambda view: view["phone"]["player"] == player)


async def _client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


class Wire:
    """A page with no browser: it keeps every message that it is sent."""

    def __init__(self, party, door, origin=None, **hello):
        self._party, self.messages = party, []

        async def connect():
            address = party.address(door)
            self.socket = await party.client.ws_connect(f"{address}/socket", origin=origin or address)
            await self.socket.send_json(hello)
            self._reading = asyncio.create_task(read())

        async def read():
            async for message in self.socket:
                self.messages.append(json.loads(message.data))

        party.do(connect())

    def of(self, kind):
        return [message for message in list(self.messages) if message["type"] == kind]

    @property
    def view(self):
        return self.of("view")[-1]["view"]

    @property
    def game(self):
        return self.view["game"]

    def settled(self):
        until(lambda: self.of("view") or self.of("goodbye"))
        return self

    def sees(self, condition):
        until(lambda: condition(self.view))
        return self

    def reaches(self, stage):
        return self.sees(lambda view: view["game"] and view["game"]["stage"] == stage)

    def send(self, kind, **values):
        self._party.do(self.socket.send_json({"type": kind, **values}))

    def order(self, kind, **values):
        """Returns why it was refused, or None once it is done. An order that is always refused marks its end."""
        count = len(self.of("refused"))
        self.send(kind, **values)
        self._party.do(self.socket.send_str("[]"))
        until(lambda: any("JSON" in message["why"] for message in self.of("refused")[count:]))
        *refusals, _ = self.of("refused")[count:]
        return refusals[0]["why"] if refusals else None

    def act(self, verb, **details):
        return self.order("act", action={"do": verb, **details})

    def close(self):
        self._party.do(self.socket.close())

    def closed(self):
        until(self._reading.done)
        return self.socket.close_code


def overhear(listener, kind, word, heard=None, **details):
    """Has a scripted ear make a call about the card that it is listening for."""
    until(lambda: listener.situations[-1][1].card)
    now, deal = listener.now, listener.situations[-1][1].deal
    listener.calls.append(Call(kind, now, now, 0.0, deal, word, heard or word, **details))
