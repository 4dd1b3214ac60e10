"""The referee with its threads, and the terminal's keys and screen on top of it."""

import io
import queue
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from rich.console import Console

from referee.audio import RATE, tones
from referee.calls.terms import Call
from referee.cards import Card
from referee.cli.terminal.controls import Controls
from referee.cli.terminal.keyboard import split_keys
from referee.cli.terminal.screen import draw
from referee.decks import Deck
from referee.errors import RefereeError
from referee.game import Session
from referee.store import log
from referee.views import SCOREBOARD, Seat
from tests.game.evening import ScriptedListener
from tests.game.table import setup
from tests.virtual_audio import until


@pytest.fixture
def session(hardware):
    hardware()
    with Session() as opened:
        yield opened


def screen(session, controls):
    console = Console(file=io.StringIO(), width=80, height=24)
    console.print(draw(session.view(), controls, "", 24))
    return console.file.getvalue()


def test_many_buzzers_at_once_make_one_ruling_that_is_on_disk_when_it_is_shown(session):
    session.start(setup("taboo", 2, 6, same_moment_seconds=0))
    session.send({"do": "ready"})
    shown = queue.SimpleQueue()
    session.subscribe(SCOREBOARD, lambda view: shown.put((view["game"], log.read(log.paths()[0]).state)))
    phones = [Seat("phone", name) for name in session.state.teams[1].players]
    with ThreadPoolExecutor(6) as pool:
        refusals = list(pool.map(lambda phone: session.send({"do": "buzz", "deal": 0}, phone), phones))
    assert refusals.count(None) == 1
    game, saved = next(pair for pair in iter(lambda: shown.get(timeout=30), None) if pair[0]["rulings"])
    assert (game["teams"][1]["score"], saved.plays[0].outcome) == (1, "buzz")


@pytest.mark.parametrize(
    "message",
    [{}, [], {"do": "dance"}, {"do": ["buzz"]}, {"do": "buzz", "deal": "0"}, {"do": "amend"}, {"do": "ready", "x": 1}],
)
def test_a_misshapen_action_is_refused(session, message):
    session.start(setup("taboo", 2, 2))
    before = session.state
    assert isinstance(session.send(message), str)
    assert session.state == before


def test_a_rematch_keeps_the_players_and_the_other_team_starts(session):
    session.start(setup("relay", 3, 3), decks=[Deck("typed", (Card("Juggling"),))])
    assert session.send({"do": "rematch"}) == "Finish this game first."
    for action in ({"do": "leave", "player": "Ada"}, {"do": "join", "player": "Zed"}, {"do": "end"}, {"do": "rematch"}):
        assert session.send(action) is None
    session.send({"do": "ready"})
    assert (session.state.players, session.state.live.card.answer) == (
        ("Dee", "Eve", "Fay", "Ben", "Cy", "Zed"),
        "Juggling",
    )


def test_a_listener_that_cannot_open_is_reported_and_keys_still_work(hardware):
    def fail():
        raise RefereeError("No network.")

    hardware()
    with Session(fail) as session:
        assert session.wait_for_ear() == "No network."
        session.start(setup("taboo", 2, 2))
        assert (session.send({"do": "ready"}), session.send({"do": "correct"})) == (None, None)
        assert (session.view()["ear"], session.view()["notices"][0]) == ("failed", "No network.")
    assert session.send({"do": "correct"}) == "The referee has closed."


def test_on_real_devices_a_call_buzzes_and_an_unplugged_microphone_pauses(room):
    listener = ScriptedListener()
    with Session(lambda: listener) as session:
        session.start(setup("taboo", 2, 2, turn_seconds=600), roll_call=False)
        until(lambda: listener.now > 0.5 and session.view()["loudspeaker"] == "ok")
        session.send({"do": "ready"})
        until(lambda: listener.situations[-1][1].deal == 0)
        listener.calls.append(Call("buzz", listener.now, listener.now + 0.1, listener.now + 0.1, 0, "word"))
        until(lambda: session.state.plays[0].outcome == "buzz")
        time.sleep(1.5)
        heard, buzzer = room.heard(), tones.buzzer()
        fit = np.fft.irfft(np.fft.rfft(heard) * np.fft.rfft(buzzer, len(heard)).conj())
        assert fit.max() > 0.5 * buzzer @ buzzer
        assert any(end - start == pytest.approx(len(buzzer) / RATE, abs=0.05) for start, end, _ in listener.sounds)
        room.unplug()
        until(lambda: session.state.paused)
        assert any("microphone" in notice for notice in session.view()["notices"])
        room.plug()
        until(lambda: not session.state.paused)


def test_keys_make_every_ruling_and_the_screen_keeps_a_cards_text_as_text(session):
    card = Card("[bold]Pizza", ["\x1b[2Jcheese"])
    session.start(setup("taboo", 2, 2, same_moment_seconds=0), decks=[Deck("typed", (card,))])
    controls = Controls(session)

    def press(typed):
        assert [controls.press(key) for key in split_keys(typed)] == [None] * len(split_keys(typed))
        return screen(session, controls)

    assert "Pass the laptop to Ben" in press("\t")
    in_play = press("\r")
    assert ("[BOLD]PIZZA" in in_play, "cheese" in in_play, "\x1b" in in_play) == (True, True, False)
    assert "Owls 1    Foxes 1" in press("cBpu\x1b[C\x1bOC")
    assert "PIZZA" not in press(" ")
    assert "The winner: Owls" in press(":end\rr\x1b[A\x1b[Av\r")
    assert [play.outcome for play in session.state.plays] == ["correct", "void", "missed", "missed"]
    assert "Round 1" in press("n")
