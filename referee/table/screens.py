"""What each page is sent. Nothing reaches a page by any other way, and only the laptop gets `laptop`."""

from typing import Any

from referee.rules import relay
from referee.rules.score import standing
from referee.rules.state import BETWEEN_TURNS
from referee.store.log import Saved
from referee.table import network, sketch
from referee.table.table import Page, Table
from referee.views import LAPTOP, SCOREBOARD, Seat, View

_PRIVATE = ("card", "rulings")


def seat_of(table: Table, page: Page) -> Seat:
    """A phone with no seat, or one that must wait for the turn's end, is nobody's: it watches."""
    if page.kind != "phone":
        return LAPTOP if page.kind == "laptop" else SCOREBOARD
    phone = table.seating.phone(page.token)
    return Seat("phone", phone.player if phone and not phone.waiting else None)


def screen(table: Table, page: Page) -> View:
    seat = seat_of(table, page)
    view = table.session.view(seat)
    view["sheet"] = sketch.use_of(view["game"], seat)
    if view["sheet"]:
        view["game"]["card"] = None
    view["teams"] = _teams(table)
    if view["game"] and (state := table.session.state):
        view["game"]["turn"] |= {"steal": relay.has_steal(state), "auto_start": state.house.auto_start}
    if page.kind == "phone":
        return view | {"phone": _phone(table, page)}
    if page.kind == "laptop":
        view = _without_the_card(table, view) | {"laptop": _laptop(table, view)}
    return view | {"join": _join(table)}


def _teams(table: Table) -> list[View]:
    state = table.session.state
    teams = state.teams if state else table.lobby.draft.teams
    return [{"name": team.name, "players": list(team.players)} for team in teams]


def _without_the_card(table: Table, view: View) -> View:
    """When phones hold the card, the laptop may face the guessers."""
    game = view["game"]
    if table.card_on_laptop or game is None or game["stage"] in BETWEEN_TURNS:
        return view
    public = table.session.view(SCOREBOARD)
    hidden = {name: public["game"][name] for name in _PRIVATE} if public["game"] else {"card": None, "rulings": []}
    return view | {"game": game | hidden, "heard": public["heard"]}


def _phone(table: Table, page: Page) -> dict[str, Any]:
    phone = table.seating.phone(page.token)
    return {
        "player": phone.player if phone else None,
        "waiting": bool(phone and phone.waiting),
        "taken": [player for player in table.players if table.seating.taken(player)],
        "may_stand": not table.mid_turn,
    }


def _join(table: Table) -> dict[str, Any] | None:
    if not table.seating.code:
        return None
    code = table.seating.code
    links = [{"address": link, "qr": network.qr_code(f"{link}/#{code}")} for link in table.links]
    return {"code": code, "links": links, "seated": [name for name in table.players if table.seating.taken(name)]}


def _laptop(table: Table, view: View) -> dict[str, Any]:
    in_lobby = view["screen"] == "lobby"
    return {
        "lobby": table.lobby.view() if in_lobby else None,
        "unfinished": _unfinished(table.unfinished) if in_lobby and table.unfinished else None,
        "starting": table.starting is not None,
        "download": table.download,
        "offer": table.offer.view(),
        "notes": list(table.notes),
        "roll_call": table.roll_call,
        "strictness": table.strictness,
        "microphone": table.lobby.draft.microphone,
        "loudspeaker": table.lobby.draft.loudspeaker,
        "card_on_laptop": table.card_on_laptop,
        "seats": table.seating.view({page.token for page in table.pages}),
        "scoreboards": sum(page.kind == "scoreboard" for page in table.pages),
    }


def _unfinished(saved: Saved) -> dict[str, Any]:
    return {
        "game": saved.state.setup.game.title(),
        "started": f"{saved.started:%A %H:%M}",
        "score": standing(saved.state),
    }
