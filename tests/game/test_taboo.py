import pytest

from referee.errors import RefereeError
from referee.rules import House, Refused, Setup, Team
from referee.rules import events as ev
from referee.rules.score import leader
from tests.game.table import Table, setup


@pytest.fixture
def table():
    return Table("taboo", 2, 2).do(ev.Readied)


@pytest.mark.parametrize(("verdict", "scores"), [("correct", (1, 0)), ("buzz", (0, 1)), ("pass", (0, 1))])
def test_a_ruling_scores_and_brings_the_next_card(table, verdict, scores):
    assert table.rule(verdict).scores == scores
    assert table.state.live.deal == 1


def test_no_card_is_dealt_before_the_giver_is_ready():
    assert Table("taboo", 2, 2).wait(100).state.plays == ()


@pytest.mark.parametrize("seconds", [60, 90])
def test_the_card_open_at_the_bell_scores_for_nobody(seconds):
    table = Table("taboo", 2, 2, turn_seconds=seconds).do(ev.Readied)
    assert table.wait(seconds - 0.1).state.stage == "turn"
    assert table.wait(1.2).state.stage == "review"
    assert (table.outcomes, table.scores) == (["missed"], (0, 0))


def test_an_answer_finished_before_the_bell_counts_and_brings_no_card(table):
    table.rule("correct", after=60.5, by="ear", said=(59.4, 59.9))
    assert table.outcomes == ["correct"]


@pytest.mark.parametrize(("verdict", "by"), [("correct", "ear"), ("buzz", "ear"), ("pass", "key")])
def test_what_ends_after_the_bell_does_not(table, verdict, by):
    with pytest.raises(Refused, match="after the bell"):
        table.rule(verdict, after=60.5, by=by, said=(59.8, 60.2))


def givers(table):
    order = []
    while table.state.stage != "over":
        order.append(table.state.turn.player)
        table.turn(*["correct"] * (table.state.turn.team == 0))
    return order


@pytest.mark.parametrize(
    ("sizes", "house", "order"),
    [
        ((2, 2), {}, "Ada Cy Ben Dee"),
        ((3, 2), {}, "Ada Dee Ben Eve Cy Dee"),
        ((2, 4), {}, "Ada Cy Ben Dee Ada Eve Ben Fay"),
        ((2, 2), {"turns_each": 2}, "Ada Cy Ben Dee Ada Cy Ben Dee"),
    ],
)
def test_teams_alternate_until_everyone_has_given(sizes, house, order):
    table = Table("taboo", *sizes, **house)
    assert givers(table) == order.split()
    assert leader(table.state) == 0


def test_a_tie_gives_each_team_another_turn_until_it_breaks():
    table = Table("taboo", 2, 2).turn().turn().turn().turn()
    assert table.state.turn.tie_break
    table.turn("correct").turn("correct").do(ev.Chose, "Ada").turn("correct")
    assert (table.state.stage, table.state.turn.team, table.state.turn.tie_break) == ("ready", 1, True)
    assert table.turn().state.stage == "over"
    assert table.scores == (2, 1)


def test_the_last_review_comes_before_the_winner_and_can_change_it():
    table = Table("taboo", 2, 2).turn("correct").turn().turn().until("review")
    table.do(ev.Amended, 0, "void").do(ev.Continued)
    assert table.state.turn.tie_break


def test_an_amendment_that_breaks_the_tie_calls_off_the_tie_break():
    table = Table("taboo", 2, 2).turn().turn().turn().turn()
    assert table.do(ev.Amended, 3, "correct").wait(9).state.stage == "over"
    assert (len(table.state.turns), leader(table.state)) == (4, 1)


def test_the_team_chooses_its_giver():
    table = Table("taboo", 2, 2).do(ev.Chose, "Ben")
    with pytest.raises(Refused, match="from Owls"):
        table.do(ev.Chose, "Cy")
    assert givers(table) == ["Ben", "Cy", "Ada", "Dee"]


@pytest.mark.parametrize(
    ("change", "order"),
    [
        ((ev.Joined, "Zed", 0), "Dee Ben Eve Cy Fay Zed Dee"),
        ((ev.SatOut, "Dee"), "Eve Ben Fay Cy Eve"),
        ((ev.Left, "Ada"), "Dee Ben Eve Cy Fay"),
        ((ev.Joined, "Dee", 0), "Eve Ben Fay Cy Eve Dee Fay"),
    ],
)
def test_players_come_and_go_between_turns(change, order):
    assert givers(Table("taboo", 3, 3).turn().do(*change)) == order.split()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ((ev.Left, "Ada"), "at least 2"),
        ((ev.SatOut, "Zed"), "Nobody"),
        ((ev.Joined, "ada", 1), "Two players"),
        ((ev.Joined, "", 1), "name needs"),
        ((ev.Joined, "Zed", 2), "no such team"),
    ],
)
def test_a_change_that_would_spoil_the_teams_is_refused(change, why):
    with pytest.raises(Refused, match=why):
        Table("taboo", 2, 2).do(*change)


def test_nobody_joins_in_a_turn(table):
    with pytest.raises(Refused, match="between turns"):
        table.do(ev.Joined, "Zed", 0)


@pytest.mark.parametrize("by", ["ear", "key", "phone", "voice"])
def test_one_moment_gets_one_ruling(table, by):
    table.rule("pass")
    with pytest.raises(Refused, match="already has its ruling"):
        table.rule("buzz", after=0.6, by=by)
    with pytest.raises(Refused, match="no longer in play"):
        table.rule("buzz", after=3, by=by, deal=0)
    assert table.outcomes == ["pass", None]


@pytest.mark.parametrize(("protest", "left"), [(4, 55), (25, 40)])
def test_undoing_a_buzz_voids_it_keeps_the_card_and_gives_back_the_seconds(table, protest, left):
    table.rule("buzz", after=5).wait(protest).do(ev.Undid)
    assert (table.outcomes, table.scores, table.left) == (["void", None], (0, 0), left)


def test_undoing_a_buzz_at_the_bell_reopens_the_turn(table):
    table.rule("buzz", after=57).wait(3.5).do(ev.Undid)
    assert (table.state.stage, table.left, table.state.live.deal) == ("turn", 3, 1)


@pytest.mark.parametrize("verdict", ["correct", "pass"])
def test_undoing_anything_else_brings_the_card_back_and_the_other_waits(table, verdict):
    table.rule(verdict).do(ev.Undid)
    assert (table.state.live.deal, table.scores) == (0, (0, 0))
    assert table.rule("correct").outcomes == ["correct", None]


def test_a_ruling_can_be_undone_after_its_turn():
    table = Table("taboo", 2, 2).turn("correct").do(ev.Undid)
    assert (table.state.stage, table.outcomes[0], table.scores) == ("review", "void", (0, 0))


def test_a_pause_stops_the_clock_and_the_ear_but_not_the_keys(table):
    table.wait(10).do(ev.Paused).wait(500)
    with pytest.raises(Refused, match="paused"):
        table.rule("correct", by="ear")
    table.rule("correct", by="ear", said=(9, 9.5)).rule("buzz").do(ev.Resumed)
    assert (table.left, table.scores) == (50, (1, 1))


@pytest.mark.parametrize(
    ("outcome", "scores"), [("correct", (1, 0)), ("buzz", (0, 1)), ("pass", (0, 1)), ("void", (0, 0))]
)
def test_the_review_can_set_any_card(table, outcome, scores):
    table.rule("buzz").until("review").do(ev.Amended, 0, outcome)
    assert table.scores == scores
    assert table.do(ev.Undid).scores == (0, 1)


def test_the_review_ends_by_itself_unless_somebody_objects(table):
    assert table.until("review").wait(8.1).state.stage == "ready"
    assert table.do(ev.Held).do(ev.Amended, 0, "void").wait(500).state.stage == "review"
    assert table.do(ev.Continued).state.turn.player == "Cy"


def test_a_game_that_was_ended_early_stays_ended(table):
    assert table.rule("correct").do(ev.Ended).state.stage == "over"
    assert table.do(ev.Amended, 1, "correct").do(ev.Continued).state.stage == "over"
    assert table.scores == (2, 0)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: setup("taboo", 4), "two teams"),
        (lambda: setup("taboo", 3, 1), "Foxes needs at least 2"),
        (lambda: setup("relay", 6), "you are 6"),
        (lambda: setup("relay", 3, 2), "you are 5"),
        (lambda: setup("relay", 2, lone_performer=False), "at least 3"),
        (lambda: Setup("relay", (Team("Us", ("Ada", "\x1b[2J")),)), "printable"),
        (lambda: House(turn_seconds=float("nan")), "turn_seconds must be"),
        (lambda: House(points=()), "points must be"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(make, why):
    with pytest.raises(RefereeError, match=why):
        make()
