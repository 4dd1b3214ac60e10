"""The set-up page's rules, the players' own decks, and the command that opens it."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from referee import decks, models
from referee.cli import browser, main
from referee.errors import RefereeError
from referee.rules import House, Team
from referee.store import settings as stored
from referee.store.settings import Settings
from referee.table import library, serving
from referee.table.lobby import Lobby
from tests.table.party import settings
from tests.virtual_audio import until

PRINTED = b"Moat,Pizza\ncastle,cheese\nwater,slice\nditch,Italy\n\nSun,Dog\nhot,bark\nsky,pet\nday,tail\n"


def sides(lobby):
    return {team.name: team.players for team in lobby.draft.teams}


def test_teams_follow_the_game_and_the_number_of_players():
    lobby = Lobby(Settings())
    lobby.add(" Ada,Mary  Jo ; Cy")
    lobby.name_team(1, "Bats")
    assert sides(lobby) == {"Owls": ("Ada", "Cy"), "Bats": ("Mary Jo",)}
    assert (lobby.view()["problem"], lobby.view()["suggest_relay"]) == ("Add 1 more player to play Taboo.", True)
    lobby.choose_game("relay")
    assert lobby.setup().teams == (Team("Owls", ("Ada", "Cy", "Mary Jo")),)
    for _ in range(3):
        lobby.add("")
    assert {name: len(players) for name, players in sides(lobby).items()} == {"Owls": 3, "Bats": 3}
    assert "Player 6" in lobby.players and not lobby.view()["suggest_relay"]
    lobby.move("Ada")
    assert sides(lobby)["Bats"][-1] == "Ada"
    orders = set()
    for _ in range(30):
        lobby.shuffle()
        orders.add(sides(lobby)["Owls"])
    assert len(orders) > 1 and {len(order) for order in orders} == {3}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda lobby: lobby.add("Zed, ada"), "Two players are called"),
        (lambda lobby: lobby.add("x" * 31), "1 to 30"),
        (lambda lobby: lobby.name_team(0, "foxes"), "Two teams are called"),
        (lambda lobby: lobby.pick_deck("taboo", False), "at least one deck"),
        (lambda lobby: lobby.pick_deck(__file__, True), "no such deck"),
        (lambda lobby: lobby.change_house({"turn_seconds": 0}), "from 5 to 600"),
    ],
)
def test_a_refused_change_changes_nothing(change, why):
    lobby = Lobby(settings())
    with pytest.raises(RefereeError, match=why):
        change(lobby)
    assert lobby.draft == settings()


def test_the_set_up_is_what_is_played_and_is_remembered(host, ear, microphone):
    party = host(Settings(), lambda: ear)
    laptop = party.laptop().sees(lambda view: view["listening"])
    assert laptop.order("start") == "Add 4 players to play Taboo."
    laptop.order("add", names="Ada, Ben")
    laptop.order("game", game="relay")
    laptop.order("deck", deck="relay-action", on=False)
    laptop.order("difficulty", difficulty="hard", on=False)
    laptop.order("house", changes={"rounds": 3})
    laptop.order("microphone", name="USB")
    laptop.order("strictness", strictness="lenient")
    assert laptop.order("start") is None
    laptop.sees(lambda view: view["screen"] == "roll_call")
    until(lambda: (microphone.chosen, ear.strictness) == ("USB", "lenient"))  # the ear has its own thread
    teams = (Team("Owls", ("Ada", "Ben")),)
    assert stored.load()[0] == Settings("relay", teams, ("relay-sketch",), ("easy", "medium"), House(rounds=3), "USB")
    assert laptop.order("start") == "A game is already under way."


def test_an_unfinished_game_is_offered_and_comes_back_paused(host):
    first = host(settings(), start=True).laptop().reaches("ready")
    first.act("ready"), first.act("correct"), first.order("leave_game")
    laptop = host().laptop()
    assert laptop.view["laptop"]["unfinished"]["score"] == "Owls 1, Foxes 0"
    laptop.order("resume")
    assert laptop.reaches("turn").game["paused"] and laptop.game["teams"][0]["score"] == 1


@pytest.mark.parametrize("patient", [True, False])
def test_a_first_download_is_shown_and_can_be_waited_for_or_played_through(host, ear, monkeypatch, tmp_path, patient):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    model, arrived = models.find("whisper-base"), threading.Event()
    (model.home / "arriving").mkdir(parents=True)
    (model.home / "arriving" / "part").write_bytes(bytes(3_000_000))
    laptop = host(settings(), lambda: arrived.wait() and ear, start=True, roll_call=False).laptop()
    try:
        laptop.sees(lambda view: view["laptop"]["download"] == {"done": 3, "total": model.megabytes})
        assert laptop.view["laptop"]["starting"] and laptop.order("strictness", strictness="strict") is None
        if not patient:
            laptop.order("start_by_keys")
            assert not laptop.reaches("ready").view["listening"]
    finally:
        arrived.set()
    laptop.reaches("ready").sees(lambda view: view["listening"] and not view["laptop"]["download"])
    until(lambda: ear.strictness == "strict")


def test_a_download_that_fails_says_why_and_keys_still_play(host, microphone):
    def no_network():
        raise RefereeError("Cannot download it.")

    laptop = host(settings(), no_network, start=True).laptop().reaches("ready")
    assert "Cannot download it." in laptop.view["notices"] and laptop.act("ready") is None


def test_an_unclear_file_is_settled_once_and_kept_as_it_was_read():
    asked = library.preview(PRINTED, "print.csv", decks.Hints())
    assert "unclear which way the cards run" in asked["question"] and "--" not in asked["question"]
    hints = decks.Hints(**asked["choices"][0]["hints"])
    assert [card["answer"] for card in library.preview(PRINTED, "print.csv", hints)["cards"]][:2] == ["Moat", "Pizza"]
    path = library.keep(PRINTED, "print.csv", hints)
    assert decks.load(path).cards == decks.read_bytes(PRINTED, "print.csv", hints).cards
    assert [deck["title"] for deck in Lobby(Settings()).view()["decks"]] == ["Taboo", "print"]


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\n",
        "1984: book, Orwell\ntrue: false, no\n",
        "answer,taboo 1,accept,allow,side,category,difficulty\nCafé,tea,Bistro,team,purple,food,easy\nSun,,,,,,\n",
    ],
)
def test_a_kept_deck_reads_back_the_same(text):
    path = Path(library.keep(text.encode(), "Ours", decks.Hints()))
    assert decks.load(path).cards == decks.read_text(text, "Ours").cards
    assert json.loads(path.read_bytes())["version"] == 1


def test_keeping_never_overwrites_or_leaves_the_folder():
    names = ["a.txt", "a.txt", "A b?.txt", "../../up.txt", "..\\up.txt", "con.txt", "?.txt"]
    paths = [Path(library.keep(f"Moat: castle, w{n}".encode(), name, decks.Hints())) for n, name in enumerate(names)]
    assert [path.stem for path in paths] == ["a", "a 2", "A b", "up", "up 2", "con cards", "cards"]
    assert library.keep(b"Moat: castle, w0", "a.txt", decks.Hints()) == str(paths[0])
    assert library.kept() == sorted(map(str, paths), key=str.casefold)


def test_only_a_kept_copy_can_be_deleted(tmp_path):
    own = tmp_path / "own.json"
    own.write_text("[]")
    kept = library.keep(b"Moat: castle", "a.txt", decks.Hints())
    lobby = Lobby(replace(Settings(), decks=(str(own), kept)))
    lobby.forget_deck(str(own)), lobby.forget_deck(kept)
    assert (own.exists(), library.kept(), lobby.decks) == (True, [], ("taboo",))


def test_an_upload_that_is_no_deck_or_too_large_is_refused(host, monkeypatch):
    party = host()
    status, why, _ = party.post("/laptop/preview?name=empty.csv", b"")
    assert status == 422 and why.startswith(b"empty.csv: ")
    large = json.dumps([{"answer": f"word {n}", "taboo": ["x" * 150]} for n in range(7000)]).encode()
    assert len(large) > 2**20 and json.loads(party.post("/laptop/preview?name=a.json", large)[1])["count"] == 7000
    monkeypatch.setattr(decks, "MAX_BYTES", 1000)
    assert party.post("/laptop/keep?name=a.txt", b"Moat: castle\n" * 100)[0] == 413
    assert library.kept() == []


@pytest.fixture
def opened(monkeypatch, hardware):
    hardware()
    calls = []
    monkeypatch.setattr(browser, "serve", lambda session, opening, **options: calls.append((opening, options)))
    return lambda *arguments: main([*arguments, "--keys"]) or calls.pop()


def test_flags_fill_in_the_set_up_and_a_complete_set_starts(opened, capsys):
    opening, options = opened()
    assert (opening.start, options) == (False, {"port": None, "browser": True})
    opening, options = opened("play", "--players", "Ada,Ben,Cy,Dee", "--no-browser", "--port", "8100", "--no-voices")
    assert (opening.start, opening.roll_call, options) == (False, False, {"port": 8100, "browser": False})
    assert opening.settings.teams[0].players == ("Ada", "Cy")
    assert opened("--game", "relay", "--players", "Ada,Ben")[0].start
    opening, _ = opened("--game", "taboo", "--players", "Ada,Ben")
    assert not opening.start and "try Relay" in opening.notes[0]
    assert opened("--deck", "missing.csv") == 1 and "no such file" in capsys.readouterr().err


def test_the_browser_is_opened_with_the_ticket_and_not_the_key(monkeypatch, hardware, capsys):
    hardware()
    links, tables, enter = [], [], serving.Server.__aenter__

    async def entered(server):
        tables.append((server.table, asyncio.get_running_loop()))
        return await enter(server)

    def browse(link):
        links.append(link)
        tables[0][1].call_soon_threadsafe(tables[0][0].closing.set)

    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(serving.Server, "__aenter__", entered)
    monkeypatch.setattr("webbrowser.open", browse)
    assert main(["--keys", "--port", "0"]) == 0
    assert links[0].endswith(f"/#{tables[0][0].ticket}")
    assert f"/#{tables[0][0].key}\n" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_plain_referee_serves_the_page_and_ctrl_c_closes_it_quietly(hardware):
    hardware()
    command = [sys.executable, "-m", "referee", "--keys", "--no-browser", "--port", "0"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed
    ) as referee:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/", referee.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link, timeout=60) as page:
                assert b"laptop.js" in page.read()
            referee.send_signal(signal.SIGINT)
            assert (referee.communicate(timeout=60)[1], referee.returncode) == ("", 130)
        finally:
            referee.kill()
