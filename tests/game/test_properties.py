"""What holds in every game, whatever anybody does."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.game.actions import Action, event_for
from referee.rules import Refused, advance, replay
from referee.rules import events as ev
from referee.rules.score import scores
from referee.store import log
from referee.views import LAPTOP, SCOREBOARD, Seat, actions, view
from tests.game.table import NAMES, Table

seeded = settings(
    derandomize=True,
    database=None,
    max_examples=30,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
games = given(
    shape=st.sampled_from(
        [("taboo", 2, 2), ("taboo", 3, 2), ("relay", 2), ("relay", 4), ("relay", 3, 3), ("relay", 6, 2)]
    ),
    seed=st.integers(0, 2**32),
)


def play(shape, seed):
    """Yields the table after each move. Most moves are those on offer, and the rest are anything."""
    random, table = Random(seed), Table(*shape, rounds=2, turn_seconds=20, timer_seconds=5)
    for _ in range(120):
        table.wait(random.choice([0, 0.3, 1.5, 1.5, 6]))
        state, now = table.state, table.now
        offered = [verb for verb in actions(state, LAPTOP) if verb != "end"]
        verb = random.choice(
            [offered[0], *offered[:3], random.choice(offered), random.choice(["stolen", "swap", "undo"])]
        )
        verb = "end" if random.random() < 0.003 else verb
        outcome = random.choice(["correct", "buzz", "pass", "void", "stolen"])
        deal = random.randrange(len(state.plays) + 1) if verb == "amend" else None
        action = Action(verb, deal, random.choice(NAMES), random.randrange(2), outcome)
        card = state.live and state.live.card
        moment = ev.Moment(now, now, "ear", *([card.answer] * 2 if card else []), why=card.answer if card else "")
        with suppress(Refused):
            if card and random.random() < 0.2:
                table.do(ev.Doubted, state.live.deal, random.choice(["correct", "buzz", "teammate"]), moment)
            event = event_for(action, state, now, moment)
            table.do(lambda _, event=event: event)
        yield table


@seeded
@games
def test_the_score_is_the_sum_of_the_rulings(shape, seed):
    for table in play(shape, seed):
        state, expected = table.state, [0, 0]
        for each in state.plays:
            team = state.turns[each.turn].team
            if each.outcome == "correct":
                expected[team] += 1 if state.taboo else max(1, 4 - each.timer)
            elif each.outcome in (("buzz", "pass") if state.taboo else ("stolen",)):
                expected[1 - team] += 1
        shown = view(state, SCOREBOARD, table.now)
        assert [team["score"] for team in shown["teams"]] == expected[: len(state.teams)]
        if shown["sheet"]:
            assert shown["sheet"][-1]["totals"] == list(table.scores)


@seeded
@games
def test_undo_restores_the_state(shape, seed):
    for table in play(shape, seed):
        state, now = table.state, table.now
        tries = [ev.Amended(now, 0, "void")]
        if state.live:
            tries += [
                ev.Ruled(now, state.live.deal, v, ev.Moment(now, now)) for v in ("correct", "buzz", "pass", "stolen")
            ]
        for event in tries:
            try:
                ruled = advance(state, event)
            except Refused:
                continue
            if ruled.steps == state.steps:  # a swap is not a ruling
                continue
            undone = advance(ruled, ev.Undid(now))
            assert scores(undone) == scores(state)
            verdict = getattr(event, "verdict", None)
            if verdict is None:
                assert undone.plays == state.plays
            elif (verdict != "buzz") == state.taboo:  # the others give the card away, so it cannot come back
                assert (undone.plays, undone.turns, undone.stage) == (state.plays, state.turns, state.stage)
                assert abs(undone.left(now) - state.left(now)) < 1e-6


@seeded
@games
def test_replay_gives_the_same_game_from_memory_and_from_disk(shape, seed):
    *_, table = play(shape, seed)
    assert replay(table.state.setup, table.events) == table.state
    writer = log.GameLog.create(table.state.setup)
    for event in table.events:
        writer.append(event)
    writer.close()
    assert log.read(writer.path).state == table.state


@seeded
@games
def test_nobody_who_may_guess_a_card_was_ever_sent_it(shape, seed):
    sent = defaultdict(set)  # the cards that any word has been sent of
    for table in play(shape, seed):
        state = table.state
        for seat in (SCOREBOARD, *(Seat("phone", name) for name in ("a stranger", *state.players))):
            team, giving = state.team_of(seat.player), seat.player == state.turn.player
            entitled = (team != state.turn.team or giving) if state.taboo else (team == state.turn.team and not giving)
            if state.live and (team is None or not entitled):
                sent[seat] |= set(re.findall(r"secret(\d+)", json.dumps(view(state, seat, table.now))))
                assert str(state.live.deal) not in sent[seat]
        if state.live and not state.taboo and state.stage != "gap":
            assert "secret" not in json.dumps(view(state, LAPTOP, table.now))


@seeded
@games
def test_every_game_can_be_played_out_with_equal_turns(shape, seed):
    *_, table = play(shape, seed)
    for _ in range(400):
        if table.state.stage == "over":
            break
        state = table.state
        if state.paused or (state.stage == "review" and state.deadline is None):
            table.do(ev.Resumed if state.paused else ev.Continued)
        elif state.stage == "turn" and state.turn.team == 0 and table.left > 2:
            table.rule("correct")
        elif state.stage in ("ready", "gap"):
            table.do(ev.Readied if state.stage == "ready" else ev.Continued)
        else:
            table.wait(table.left + 0.01)
    assert table.state.stage == "over"
    assert table.state.stopped or len(table.state.turns) % len(table.state.teams) == 0
