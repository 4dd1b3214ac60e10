import pytest

from referee.rules import Refused
from referee.rules import events as ev
from referee.rules.score import rating
from tests.game.table import Table


@pytest.mark.parametrize(
    ("sizes", "house", "teams"),
    [((3,), {}, [0] * 10), ((3, 3), {}, [0, 1] * 10), ((3, 3), {"both_teams_each_round": False}, [0, 1] * 5)],
)
def test_a_game_is_ten_rounds(sizes, house, teams):
    state = Table("relay", *sizes, **house).until("over").state
    assert [turn.team for turn in state.turns] == teams


def test_each_card_has_a_new_chosen_one():
    state = Table("relay", 3, rounds=4).until("over").state
    assert [turn.player for turn in state.turns] == ["Ada", "Ben", "Cy", "Ada"]


@pytest.mark.parametrize(
    ("sizes", "house", "performers"),
    [
        ((2,), {}, "Ben Ben Ben Ben"),
        ((3,), {}, "Ben Cy Ben Cy"),
        ((5,), {}, "Ben Cy Dee Eve"),
        ((7, 3), {}, "Ben Cy Dee Eve Fay Gus"),
        ((3, 6), {}, "Ben Cy Ben Cy Ben"),
        ((7, 3), {"extra_timers": False}, "Ben Cy Dee Eve"),
    ],
)
def test_performers(sizes, house, performers):
    assert Table("relay", *sizes, **house).state.turn.performers == tuple(performers.split())


def test_both_teams_get_the_same_timers_in_a_round_whoever_joins():
    table = Table("relay", 5, 5).turn("correct").do(ev.Joined, "Zed", 1).turn("correct").turn("correct")
    assert [len(turn.performers) for turn in table.state.turns] == [4, 4, 5, 5]


def test_whoever_sits_out_does_not_perform_until_they_join_again():
    table = Table("relay", 4).do(ev.SatOut, "Ben")
    assert table.state.turn.performers == ("Cy", "Dee", "Cy", "Dee")
    assert table.do(ev.Joined, "Ben", 0).do(ev.Chose, "Cy").state.turn.performers == ("Dee", "Ada", "Ben", "Dee")


@pytest.mark.parametrize(("timer", "points"), [(1, 4), (2, 3), (3, 2), (4, 1), (6, 1)])
def test_points_fall_with_each_timer(timer, points):
    assert Table("relay", 7, 3).timer(timer).rule("correct").scores == (points, 0)


def test_a_guess_is_placed_by_when_it_was_said():
    table = Table("relay", 3).timer(1).wait(15)
    assert table.rule("correct", after=0.5, by="ear", said=(table.now - 0.6, table.now - 0.1)).scores == (4,)


def test_a_guess_between_timers_earns_the_next_timers_points():
    assert Table("relay", 3).timer(1).wait(15).rule("correct").scores == (3,)


def test_a_guess_after_the_last_timer_earns_nothing():
    with pytest.raises(Refused, match="after the last timer"):
        Table("relay", 3).timer(4).wait(15).rule("correct", after=0.5)


def test_the_timer_waits_for_the_performer():
    table = Table("relay", 3).until("gap").wait(300)
    assert table.state.stage == "gap"
    assert table.do(ev.Continued).left == 15


@pytest.mark.parametrize(("kind", "gap"), [("action", 4), ("sketch", 8)])
def test_the_timer_can_start_by_itself_and_sketch_has_the_longer_gap(kind, gap):
    table = Table("relay", 3, kind=kind, auto_start=True).until("gap")
    assert table.wait(gap - 0.1).state.stage == "gap"
    assert table.wait(0.2).state.stage == "timer"


@pytest.mark.parametrize(
    ("verdict", "worth", "scores"), [("stolen", 1, (0, 1)), ("stolen", 2, (0, 2)), ("missed", 1, (0, 0))]
)
def test_the_other_team_has_one_guess(verdict, worth, scores):
    table = Table("relay", 3, 3, steal_points=worth).until("steal").rule(verdict, by="ear")
    assert (table.state.stage, table.scores) == ("review", scores)


def test_silence_closes_the_card():
    table = Table("relay", 3, 3).until("steal")
    assert table.wait(15.1).state.stage == "answer"
    assert table.wait(6).outcomes == ["missed"]


def test_a_house_may_allow_a_second_guess():
    with pytest.raises(Refused, match="guess again"):
        Table("relay", 3, 3, wrong_ends_steal=False).until("steal").rule("missed", by="ear")


@pytest.mark.parametrize(("sizes", "house"), [((3,), {}), ((3, 3), {"steal_points": 0})])
def test_games_with_no_steal(sizes, house):
    assert Table("relay", *sizes, **house).until("settle").wait(1.1).state.stage == "review"


def test_there_is_no_steal_while_timers_are_left():
    with pytest.raises(Refused, match="after the last timer"):
        Table("relay", 3, 3).timer(2).rule("stolen")


def test_a_foul_ends_the_timer_and_undo_gives_it_back():
    table = Table("relay", 3).timer(2).rule("buzz", after=5)
    assert (table.state.stage, len(table.state.turn.bells)) == ("look_away", 2)
    assert table.wait(20).do(ev.Undid).left == pytest.approx(10)
    assert table.rule("correct").scores == (3,)


def test_a_house_may_let_the_timer_run_after_a_foul():
    assert Table("relay", 3, foul_ends_timer=False).timer(1).rule("buzz").state.stage == "timer"


def test_a_card_is_swapped_once_and_free():
    table = Table("relay", 3).until("gap").rule("pass")
    with pytest.raises(Refused, match="swapped only"):
        table.rule("pass")
    assert (table.rule("correct").outcomes, table.scores) == (["swapped", "correct"], (4,))


def test_a_card_is_not_swapped_once_it_has_been_performed():
    with pytest.raises(Refused, match="swapped only"):
        Table("relay", 3).timer(1).until("gap").rule("pass")


@pytest.mark.parametrize("closed", [False, True])
def test_undoing_a_point_voids_the_card_and_deals_another(closed):
    table = Table("relay", 3).timer(2).rule("correct").wait(20 * closed).do(ev.Undid)
    assert (table.outcomes, table.scores, table.state.turn.player) == (["void", None], (0,), "Ada")
    assert table.timer(1).rule("correct").scores == (4,)


def test_undoing_a_steal_takes_its_point_back():
    assert Table("relay", 3, 3).until("steal").rule("stolen").do(ev.Undid).scores == (0, 0)


def test_the_review_dates_a_point_to_the_doubt_unless_told_the_timer():
    table = Table("relay", 3).timer(2).wait(3)
    table.do(ev.Doubted, 0, "correct", ev.Moment(table.now - 1, table.now, "ear")).until("review")
    assert table.do(ev.Amended, 0, "correct").scores == (3,)
    assert table.do(ev.Amended, 0, "correct", 0).scores == (4,)
    for bad in ((0, "correct", 4), (0, "stolen"), (5, "void")):
        with pytest.raises(Refused):
            table.do(ev.Amended, *bad)


@pytest.mark.parametrize(
    ("score", "rounds", "name"),
    [
        (31, 10, "Genius"),
        (30, 10, "Excellent"),
        (25, 10, "Excellent"),
        (24, 10, "Fair"),
        (20, 10, "Fair"),
        (19, 10, "You can do better!"),
        (16, 5, "Genius"),
    ],
)
def test_rating(score, rounds, name):
    table = Table("relay", 3, rounds=rounds)
    while short := score - table.scores[0]:
        table.timer(5 - min(4, short)).rule("correct").do(ev.Continued)
    assert rating(table.until("over").state) == name
