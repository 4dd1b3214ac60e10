"""`play`, `resume` and `history`, as people run them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from referee.cli import main
from referee.rules import House
from referee.store import log, settings

FOUR = ["--game", "taboo", "--players", "Ada,Ben,Cy,Dee", "--house", "same_moment_seconds=0"]


def referee(*arguments, typed="", **environment):
    done = subprocess.run(
        [sys.executable, "-m", "referee", *arguments],
        input=typed.encode(),
        capture_output=True,
        timeout=120,
        env=os.environ | environment,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


def starting(prefixes, lines):
    return [line for line in lines if line.startswith(prefixes)]


@pytest.fixture(autouse=True)
def no_devices(hardware):
    hardware()


def test_a_game_through_pipes_is_cut_off_resumed_and_listed(tmp_path, capsys):
    deck = tmp_path / "ours.csv"
    deck.write_text("answer,taboo 1\nPizza,cheese\n")
    first = referee("play", "--terminal", *FOUR, "--deck", str(deck), typed="choose cy\n\nc\nb\nundo\nnonsense\n")
    assert "no microphone" in first[0]
    assert "referee demo" in first[1]
    assert starting(("Turn", "Card", "Correct", "Buzz", "Void", "Score"), first) == [
        "Turn: Cy gives clues to Owls.",
        *("Card: Pizza (not: cheese)", "Correct: Pizza", "Score: Owls 1, Foxes 0"),
        *("Card: Pizza (not: cheese)", "Buzz: Pizza", "Score: Owls 1, Foxes 1"),
        *("Card: Pizza (not: cheese)", "Void: Pizza", "Score: Owls 1, Foxes 0"),
    ]
    assert first[-2].startswith("Refused: Not a command")
    assert "referee resume" in first[-1]

    deck.unlink()
    second = referee("resume", "--terminal", "--keys", typed="\nc\nend\n")
    assert "built-in cards are dealt instead" in "".join(second)
    assert starting(("Paused", "Correct", "Result"), second) == [
        "Paused. The game is picked up where it stopped.",
        "Correct: Pizza",
        "Result: The winner: Owls (Owls 2, Foxes 0)",
    ]

    assert (main(["history"]), main(["history", "1"]), main(["resume"]), main(["resume", "1"])) == (0, 0, 1, 1)
    out, errors = capsys.readouterr()
    assert re.match(r"  1  \d{4}-\d\d-\d\d \d\d:\d\d  Taboo  Owls 2, Foxes 0  The winner: Owls\n", out)
    assert "Turn 1: Cy for Owls (then Owls 2, Foxes 0)" in out
    assert "no unfinished game" in errors
    assert "That game is over" in errors
    assert settings.load()[0].house == House()


def test_it_asks_for_the_players_and_a_whole_relay_game_is_played_by_keys():
    typed = "Zoë, Ben\n" + "\n\n\nc\n\n" + "join Cy\n\n\n\nb\n\nc\namend 1 correct 4\n\n"
    flags = ["--keys", "--house", "rounds=2", "--house", "same-moment-seconds=0"]
    lines = referee("play", "--terminal", *flags, typed=typed, PYTHONIOENCODING="ascii")
    assert starting(("Ready", "Teams", "Score", "Result"), lines) == [
        *("Ready: Zo? is the Chosen One.", "Score: Owls 4", "Ready: Ben is the Chosen One."),
        *("Teams: Owls: Zo?, Ben, Cy", "Score: Owls 7", "Score: Owls 5", "Result: Your rating: Excellent (Owls 5)"),
    ]
    assert settings.load()[0].teams[0].players == ("Zoë", "Ben")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--players", "Ada"], "at least two players"),
        (["--players", "Ada,ada,Ben"], "Two players are called"),
        (["--players", "Ada,Ben,Cy", "--game", "taboo"], "try Relay"),
        (["--team", "A,B", "--team", "C,D", "--game", "relay"], "one team for five players or fewer"),
        ([*FOUR, "--house", "turn_secs=9"], "is it turn_seconds"),
        ([*FOUR, "--house", "rounds=inf"], "whole number"),
        ([*FOUR, "--house", "auto_start"], "true or false"),
        ([*FOUR, "--deck", "no-such-deck"], "no such file"),
    ],
)
def test_a_bad_flag_gets_a_message_and_leaves_no_game(flags, message, capsys):
    assert main(["play", "--terminal", "--keys", *flags]) == 1
    assert message in capsys.readouterr().err
    assert log.paths() == []


def test_history_lists_round_a_damaged_game(own_home, capsys):
    (own_home / "games").mkdir(parents=True)
    (own_home / "games" / "2.jsonl").write_bytes(b"\xff\x00")
    (own_home / "games" / "1.jsonl").write_bytes((Path(__file__).parent / "samples" / "game-1.jsonl").read_bytes())
    assert (main(["history"]), main(["history", "3"])) == (0, 1)
    damaged, whole = capsys.readouterr().out.splitlines()
    assert ("not a saved game" in damaged, "Owls 2, Foxes 1" in whole) == (True, True)


def test_the_manual_gives_every_house_rule_as_the_program_does(capsys):
    main(["play", "--house-rules"])
    printed = [re.fullmatch(r"(\w+)=(\S+) +\w+ +(.*)", line).groups() for line in capsys.readouterr().out.splitlines()]
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)` \| ([\d,]+|yes|no) \| (.*) \|$", manual, re.MULTILINE) == printed
    assert len(printed) == len(House().describe())


def test_the_version_is_told():
    assert re.fullmatch(r"referee \d+\.\d+\.\d+", *referee("--version"))


@pytest.mark.parametrize("command", [["models"], ["history"], ["check", "--answer=Sun", "hot"], ["deck", "list"]])
def test_a_reader_that_has_gone_brings_no_traceback(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "referee", *command], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
