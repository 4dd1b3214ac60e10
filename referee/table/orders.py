"""What a page may ask for. Each kind of page has its own list, and anything else is refused."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from referee.calls.terms import Strictness
from referee.rules import Refused
from referee.rules.setup import GameName
from referee.store.codec import decode
from referee.table import sketch
from referee.table.screens import seat_of
from referee.table.table import Page, PageKind, Table


@dataclass(frozen=True)
class Order:
    table: Table
    page: Page
    values: dict[str, Any]

    def get(self, name: str, kind: Any = str) -> Any:
        return decode(kind, self.values.get(name), name)


Doing = Callable[[Order], Awaitable[None] | None]


async def carry_out(table: Table, page: Page, message: dict[str, Any]) -> None:
    """Raises RefereeError, with a reason that the sender may read."""
    doing = _ORDERS[page.kind].get(decode(str, message.get("type"), "type"))
    if doing is None:
        raise Refused("That cannot be done from this screen.")
    try:
        if inspect.isawaitable(work := doing(Order(table, page, message))):
            await work
    finally:
        table.refresh()


async def _act(order: Order) -> None:
    seat = seat_of(order.table, order.page)
    action = order.values.get("action")
    if refusal := await asyncio.to_thread(order.table.session.send, action if isinstance(action, dict) else {}, seat):
        raise Refused(refusal)


def _sheet(order: Order) -> sketch.Sheet | None:
    """None once the pen is taken away. A line that was on its way at the bell is no fault."""
    table, seat = order.table, seat_of(order.table, order.page)
    game = table.session.view(seat)["game"]
    table.sheet.follow(game)
    return table.sheet if sketch.use_of(game, seat) == "draw" else None


def _draw(order: Order) -> None:
    if sheet := _sheet(order):
        sheet.draw(order.get("line", sketch.Line))


def _wipe(order: Order) -> None:
    if sheet := _sheet(order):
        sheet.wipe()


def _sit(order: Order) -> None:
    table, page, player = order.table, order.page, order.get("player")
    if table.seating.phone(page.token):
        raise Refused("This phone already has a seat.")
    if player not in table.players:
        raise Refused("Nobody of that name is playing.")
    page.token = table.seating.sit(player, page.address, mid_turn=table.mid_turn)


def _stand(order: Order) -> None:
    order.table.seating.stand(order.page.token, mid_turn=order.table.mid_turn)


async def _resume(order: Order) -> None:
    if order.table.unfinished is None:
        raise Refused("There is no unfinished game.")
    await order.table.start(order.table.unfinished.path)


async def _replay(order: Order) -> None:
    """It sounds on the referee's own loudspeaker, so no audio is ever sent to a page."""
    moment = order.values.get("moment")
    if order.table.mid_turn or not isinstance(moment, dict):
        raise Refused("Replays are for the review.")
    if not await asyncio.to_thread(order.table.session.replay, moment):
        raise Refused("That moment has gone: only the last few minutes are held, and only in memory.")


async def _choose_device(order: Order) -> None:
    table, device, name = order.table, order.values["type"], order.get("name", str | None)
    choose = table.session.choose_microphone if device == "microphone" else table.session.choose_loudspeaker
    await asyncio.to_thread(choose, name)
    table.lobby.draft = replace(table.lobby.draft, **{device: name})


def _set(name: str, value: Callable[[Order], object]) -> Doing:
    return lambda order: setattr(order.table, name, value(order))


_AT_THE_TABLE: dict[str, Doing] = {"act": _act, "draw": _draw, "wipe": _wipe}
_SETTING_UP: dict[str, Doing] = {
    "game": lambda order: order.table.lobby.choose_game(order.get("game", GameName)),
    "add": lambda order: order.table.lobby.add(order.get("names")),
    "remove": lambda order: order.table.lobby.remove(order.get("player")),
    "move": lambda order: order.table.lobby.move(order.get("player")),
    "shuffle": lambda order: order.table.lobby.shuffle(),
    "name_team": lambda order: order.table.lobby.name_team(order.get("team", int), order.get("name")),
    "deck": lambda order: order.table.lobby.pick_deck(order.get("deck"), order.get("on", bool)),
    "forget_deck": lambda order: order.table.lobby.forget_deck(order.get("deck")),
    "difficulty": lambda order: order.table.lobby.pick_difficulty(order.get("difficulty"), order.get("on", bool)),
    "house": lambda order: order.table.lobby.change_house(order.values.get("changes")),
    "roll_call": _set("roll_call", lambda order: order.get("on", bool)),
}
_HOSTING: dict[str, Doing] = {
    "start": lambda order: order.table.start(),
    "resume": _resume,
    "start_by_keys": lambda order: order.table.begin(),
    "cancel_start": _set("starting", lambda _: None),
    "dismiss_unfinished": _set("unfinished", lambda _: None),
    "leave_game": lambda order: order.table.leave_game(),
    "take_voice": lambda order: asyncio.to_thread(order.table.session.roll_call, [order.get("player")]),
    "replay": _replay,
    "microphone": _choose_device,
    "loudspeaker": _choose_device,
    "try_loudspeaker": lambda order: asyncio.to_thread(order.table.session.try_loudspeaker),
    "strictness": lambda order: order.table.set_strictness(order.get("strictness", Strictness)),
    "sharper_ears": lambda order: order.table.sharpen_ears(),
    "phones": lambda order: order.table.switch_phones(order.get("on", bool)),
    "free": lambda order: order.table.seating.free(order.get("player")),
    "let_in": lambda order: order.table.seating.let_in(order.get("player")),
    "card_on_laptop": _set("card_on_laptop", lambda order: order.get("on", bool)),
    "quit": lambda order: order.table.closing.set(),
}
_ORDERS: dict[PageKind, dict[str, Doing]] = {
    "laptop": _AT_THE_TABLE | _SETTING_UP | _HOSTING,
    "phone": _AT_THE_TABLE | {"sit": _sit, "stand": _stand},
    "scoreboard": {},
}
