"""Short games through the virtual microphone. No clock can run out in them, so a busy machine only slows them."""

import json

from referee.audio import tones
from referee.cli import main
from referee.voice.rendering import Renderer
from tests.rehearsal import Rehearsal
from tests.virtual_audio import VirtualRoom, until


def test_a_whole_relay_game_needs_no_key(room, tmp_path):
    house = ["--house=rounds=1", "--house=timer_seconds=300", "--house=review_seconds=1", "--house=look_away_seconds=2"]
    with Rehearsal(room, tmp_path, "relay", "--players=Ada,Ben", *house) as table:
        table.roll_call(["Ada", "Ben"])
        table.relay_card(table.begin_turn(), winning_timer=0)
        table.shown(r"Result: .*\(Owls 4\)")
        assert table.process.wait(60) == 0
    assert table.rulings == table.planned
    lines = ["Ada, please read the line.", "Ada is the Chosen One.", "Game over. Your rating: You can do better!"]
    assert any(table.find(Renderer().render(line)) for line in lines)  # a busy machine may break some of them up
    assert table.find(tones.chime())


def test_a_taboo_turn_under_a_loud_echo_is_ruled_right_and_replays(tmp_path, capsys):
    flags = ["--team=Ada,Ben", "--team=Cy,Dan", "--house=turn_seconds=600", "--no-voices", f"--record={tmp_path}"]
    with VirtualRoom(echo=1.0) as room, Rehearsal(room, tmp_path, "taboo", *flags) as table:
        giver = table.begin_turn()
        for outcome in ("correct", "buzz"):
            table.taboo_card(giver, "Ben", outcome)
        table.taboo_card(giver, "Ben", "missed")
        until(lambda: table.find(tones.buzzer()) or table.find(tones.chime()))
    assert table.rulings == table.planned[:2]  # the last card is still open

    turn = tmp_path / "turn-001"
    assert main(["judge", str(turn / "turn.wav"), "--cues", str(turn / "cues.json"), "--json"]) == 0
    verdicts = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(one["card"], one["ruling"]) for one in verdicts if "ruling" in one] == [(0, "correct"), (1, "buzz")]
