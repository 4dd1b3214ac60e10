import errno
import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from referee import decks
from referee.cards import Card
from referee.errors import RefereeError
from referee.rules import House, Team
from referee.rules import events as ev
from referee.rules.score import scores
from referee.store import log, settings
from referee.store.seen import Seen
from tests.game.evening import Evening
from tests.game.table import setup

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def kept(own_home):
    """Puts a sample where the referee looks for it."""

    def keep(sample, name):
        (own_home / name).parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(SAMPLES / sample, own_home / name)

    return keep


def test_a_version_1_game_still_reads_and_holds_every_kind_of_event():
    state = log.read(SAMPLES / "game-1.jsonl").state
    assert [play.outcome for play in state.plays] == ["correct", "void", "pass", "correct"]
    assert (scores(state), state.stage, state.players) == ((2, 1), "over", ("Ada", "Ben", "Dee", "Eve", "Zoë"))
    assert state.plays[2].card == Card("Café", ["coffee"], accept=["Coffee shop"], side="purple")
    lines = (SAMPLES / "game-1.jsonl").read_text().splitlines()
    assert {json.loads(line)["event"] for line in lines[1:]} == log.EVENTS.keys()


def test_version_1_settings_and_seen_cards_still_read(kept):
    kept("settings-1.json", "settings.json"), kept("seen-1.json", "seen.json")
    teams = (Team("Owls", ("Ada", "Ben")),)
    assert settings.load() == (
        settings.Settings("relay", teams, ("relay-action",), ("easy",), House(rounds=5), "USB"),
        [],
    )
    assert Seen().load() == ({"taboo:pizza", "relay:juggling"}, [])


@pytest.mark.parametrize("sample", ["deck-1.json", "deck-unmarked.json"])
def test_a_kept_deck_still_reads(sample):
    deck = decks.load(SAMPLES / sample)
    assert deck.cards == (Card("Café", ["tea"], accept=["Bistro"], side="purple"), Card("Moat", ["castle", "water"]))
    assert not deck.notes


def test_a_newer_version_is_refused_and_left_alone(kept):
    paths = [
        kept("game-1.jsonl", "games/g.jsonl"),
        kept("settings-1.json", "settings.json"),
        kept("seen-1.json", "seen.json"),
    ]
    newer = [path.read_bytes().replace(b'"version": 1', b'"version": 2') for path in paths]
    for path, data in zip(paths, newer, strict=True):
        path.write_bytes(data)
    with pytest.raises(RefereeError, match="Update referee"):
        log.GameLog.reopen(paths[0])
    settings.update(game="taboo"), Seen().add("taboo:moon")
    assert "Update referee" in settings.load()[1][0]
    assert "Update referee" in Seen().load()[1][0]
    assert [path.read_bytes() for path in paths] == newer


@pytest.mark.parametrize("tail", [b'{"event": "rul', b"\0" * 300, b"\0\0\0 3}\n", b'{"event": "paused", "at": 1}'])
def test_a_torn_last_line_is_dropped_and_written_over(kept, tail):
    path = kept("game-1.jsonl", "games/g.jsonl")
    whole = path.read_bytes().splitlines(keepends=True)[:6]
    path.write_bytes(b"".join(whole) + tail)
    assert log.unfinished().path == path
    writer, state = log.GameLog.reopen(path)
    writer.append(ev.Paused(state.at, "why"))
    writer.close()
    assert (log.read(path).state.paused_why, len(path.read_bytes().splitlines())) == ("why", 7)


@pytest.mark.parametrize(
    "line", [b"rubbish", b"[]", b'{"event": "ruled"}', b'{"event": "resumed", "at": 1}', b'{"event": []}']
)
def test_a_damaged_line_is_named(kept, line):
    path = kept("game-1.jsonl", "games/g.jsonl")
    lines = path.read_bytes().splitlines()
    path.write_bytes(b"\n".join([*lines[:3], line, *lines[3:], b""]))
    with pytest.raises(RefereeError, match=r"g\.jsonl, line 4: .* Delete from that line"):
        log.read(path)
    assert log.unfinished() is None


def test_two_referees_never_write_one_game():
    first, second = (Evening(setup("taboo", 2, 2)).say("ready") for _ in range(2))
    path = first.hear("correct").host.game.log.path
    assert path != second.host.game.log.path
    assert log.unfinished() is None
    with pytest.raises(RefereeError, match="Another referee"):
        log.GameLog.reopen(path)
    first.host.leave_game()
    assert log.unfinished().path == path


def test_two_referees_keep_each_others_seen_cards():
    first, second = Seen(), Seen()
    first.add("a"), second.add("b"), first.add("c"), second.add("d", forget={"a"})
    assert Seen().load() == ({"b", "c", "d"}, [])


def test_no_card_comes_again_in_the_next_game():
    cards = [Card(answer, "x") for answer in ("Cat", "Dog", "Eel", "Fox")]
    games = [Evening(setup("taboo", 2, 2), cards).say("ready").hear("correct") for _ in range(2)]
    assert {play.card for game in games for play in game.state.plays} == set(cards)


class FullDisk:
    """A file that takes half of what it is given."""

    def __init__(self, file):
        self.file = file

    def __getattr__(self, name):
        return getattr(self.file, name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()

    def write(self, data):
        self.file.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("from_the_start", [False, True])
def test_on_a_full_disk_play_goes_on_says_so_and_catches_up(monkeypatch, from_the_start):
    evening = None if from_the_start else Evening(setup("taboo", 2, 2))
    with monkeypatch.context() as full:
        real = Path.open
        full.setattr(Path, "open", lambda path, *args, **kwargs: FullDisk(real(path, *args, **kwargs)))
        evening = evening or Evening(setup("taboo", 2, 2))
        assert evening.say("ready").hear("correct").wait(1).hear("correct").press("pause").scores == [2, 0]
        assert "No space left" in evening.host.view()["notices"][0]
    assert evening.wait(3).host.view()["notices"] == []
    assert log.read(evening.host.game.log.path).state == evening.state
    assert len(Seen().load()[0]) == 0
    evening.press("correct")
    assert len(Seen().load()[0]) == 4


@pytest.mark.parametrize(
    ("content", "turn_seconds", "note"),
    [
        ('{"house": {"turn_seconds": 90}}'.encode("utf-16"), 90, None),
        ('{"house": {"turn_seconds": 90}}'.encode("utf-8-sig"), 90, None),
        (b'{"house": {"turn_seconds": 90, "rounds": "ten"}}', 90, "house.rounds must be a whole number"),
        (b'{"house": {"turn_seconds": 90}, "game": "chess"}', 90, "game must be one of taboo, relay"),
        (b'{"house": {"turn_second": 90}}', 60, "is it turn_seconds?"),
        (b'{"house": {"turn_seconds": -1}}', 60, "from 5 to 600"),
        (b'{"house": {"turn_seconds": NaN}}', 60, "house.turn_seconds must be"),
        (b'{"house": {"turn_seconds": 90,}}', 60, "line 1 column"),
        (b'{"house": 3}', 60, "house must be an object"),
        (b"[" * 100_000, 60, "not JSON"),
        (b"", 60, "not JSON"),
        (b'{"version": 1.0, "game": " Taboo", "house": {"turn_seconds": 90, "rounds": 10.0}}', 90, None),
        (b'{"house": {"rounds": 2.5}}', 60, "house.rounds must be a whole number"),
        (b'{"teams": [{"name": "Owls", "players": ["Ada", 7]}]}', 60, "teams[0].players[1] must be text"),
    ],
    ids=range(14),
)
def test_settings_edited_by_hand_cost_only_the_bad_value_and_are_not_lost(own_home, content, turn_seconds, note):
    own_home.mkdir()
    settings.path().write_bytes(content)
    loaded, notes = settings.load()
    assert loaded.house.turn_seconds == turn_seconds
    assert [note in each and "settings.json" in each for each in notes] == ([True] if note else [])
    settings.update(microphone="USB")
    assert settings.load() == (settings.Settings(house=loaded.house, microphone="USB"), [])
    assert note is None or (own_home / "settings.old.json").read_bytes() == content


def test_a_name_that_cannot_be_played_is_traced_to_the_settings_and_kept(own_home):
    own_home.mkdir()
    settings.path().write_text('{"teams": [{"name": "", "players": ["Ada", "Ben"]}]}')
    loaded, [note] = settings.load()
    assert loaded.teams == (Team("", ("Ada", "Ben")),)
    assert "settings.json, in teams: A team's name needs" in note


PLAYER = """
import itertools
from referee.game import Action, Host
from referee.game.game import Game
from tests.game.evening import Evening
from tests.game.table import setup
host, taboo = Host(), setup("taboo", 2, 2, same_moment_seconds=0)
host.play(Game.new(taboo, Evening().pack(taboo)))
for verb in itertools.chain(["ready"], itertools.cycle(["correct", "buzz", "pass"])):
    host.act(Action(verb))
    print(len(host.view()["game"]["rulings"]), flush=True)
"""


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_at_any_point_loses_no_ruling_that_was_shown(seed):
    chance = random.Random(seed)
    with subprocess.Popen([sys.executable, "-c", PLAYER], stdout=subprocess.PIPE, cwd=SAMPLES.parents[2]) as player:
        shown = [player.stdout.readline() for _ in range(chance.randrange(2, 30))]
        time.sleep(chance.uniform(0, 0.01))
        player.kill()
        count = int([*shown, *player.stdout][-1])
    writer, state = log.GameLog.reopen(log.unfinished().path)
    writer.close()
    assert [play.outcome for play in state.plays[:count]] == (["correct", "buzz", "pass"] * count)[:count]
    assert count > 0
