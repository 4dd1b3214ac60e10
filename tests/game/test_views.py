import csv
import json

import pytest

from referee.cards import Card
from referee.rules import Setup, Team, replay
from referee.rules import events as ev
from referee.views import LAPTOP, SCOREBOARD, Seat, actions, score_sheet, sheet_csv, view
from tests.game.table import Table


def who_sees(table):
    seats = {"laptop": LAPTOP, "scoreboard": SCOREBOARD} | {name: Seat("phone", name) for name in table.state.players}
    return " ".join(name for name, seat in seats.items() if "secret" in json.dumps(view(table.state, seat, table.now)))


@pytest.mark.parametrize(
    ("shape", "stage", "seeing"),
    [
        (("taboo", 2, 2), "ready", ""),
        (("taboo", 2, 2), "turn", "laptop Ada Cy Dee"),
        (("taboo", 2, 2), "review", "laptop scoreboard Ada Ben Cy Dee"),
        (("relay", 3, 3), "look_away", "Ben Cy"),
        (("relay", 3, 3), "gap", "laptop Ben Cy"),
        (("relay", 3, 3), "timer", "Ben Cy"),
        (("relay", 3, 3), "steal", "Ben Cy"),
    ],
)
def test_who_sees_the_card(shape, stage, seeing):
    assert who_sees(Table(*shape).until(stage)) == seeing


def test_a_pause_hides_the_card_from_everyone():
    assert who_sees(Table("taboo", 2, 2).until("turn").do(ev.Paused)) == ""


def test_whoever_sits_out_only_watches():
    assert who_sees(Table("taboo", 2, 3).do(ev.SatOut, "Eve").until("turn")) == "laptop Ada Cy Dee"


def test_everyone_is_told_the_buzzed_word_and_who_said_it():
    table = Table("taboo", 2, 2).until("turn").do(ev.Ruled, 0, "buzz", ev.Moment(0, 0, "ear", "FOOT", "feet", "Ada"))
    (ruling,) = view(table.state, SCOREBOARD, 0)["rulings"]
    assert (ruling["word"], ruling["heard"], ruling["speaker"], ruling["answer"]) == ("FOOT", "feet", "Ada", "")


@pytest.mark.parametrize(
    ("shape", "stage", "player", "offered"),
    [
        (("taboo", 2, 2), "ready", "Ada", "ready choose pause"),
        (("taboo", 2, 2), "turn", "Ada", "correct buzz pass pause"),
        (("taboo", 2, 2), "turn", "Ben", "pause"),
        (("taboo", 2, 2), "turn", "Cy", "buzz pause"),
        (("taboo", 2, 2), "turn", "a stranger", ""),
        (("relay", 3, 3), "gap", "Ada", "pause"),
        (("relay", 3, 3), "gap", "Ben", "go correct swap pause"),
        (("relay", 3, 3), "timer", "Dee", "foul pause"),
        (("relay", 3, 3), "steal", "Dee", "answer pause"),
    ],
)
def test_what_a_phone_may_do(shape, stage, player, offered):
    assert actions(Table(*shape).until(stage).state, Seat("phone", player)) == offered.split()


def test_the_score_sheet_has_each_finished_turn_and_running_totals():
    table = Table("taboo", 2, 2).turn("correct", "pass").turn("correct").until("turn").rule("correct")
    sheet = [(turn["player"], turn["points"], turn["totals"], len(turn["cards"])) for turn in score_sheet(table.state)]
    assert sheet == [("Ada", [1, 1], [1, 1], 3), ("Cy", [0, 1], [1, 2], 2)]


def test_names_and_cards_stay_text_in_a_spreadsheet():
    setup = Setup("relay", (Team("@us", ("=1+1", "Ben")),))
    events = [ev.Readied(0), ev.Dealt(0, Card('-2, "x"')), ev.Ruled(1, 0, "correct", ev.Moment(1, 1))]
    assert list(csv.reader(sheet_csv(replay(setup, events)).splitlines())) == [
        ["turn", "team", "player", "card", "outcome", "'@us"],
        ["1", "'@us", "'=1+1", '\'-2, "x"', "correct", "4"],
    ]
