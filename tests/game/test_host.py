import json

import numpy as np
import pytest

from referee.audio import Health
from referee.audio.files import read
from referee.cards import Card
from referee.game import Action
from referee.game.game import Game
from referee.game.host import SLEPT, SLOW
from referee.game.recorder import Recorder
from referee.game.scene import Equipment
from referee.game.timeline import Timeline
from referee.listening.cues import read_cues
from referee.rules import Refused
from referee.store import log
from referee.views import SCOREBOARD, Seat
from tests.game.evening import Evening
from tests.game.table import setup

UNPLUGGED = Equipment("on", Health("unplugged", "Plug it in.", broken=True))
WORKING = Equipment("on", Health("ok"))


def taboo(cards=None, **house):
    return Evening(setup("taboo", 2, 2, **house), cards).say("ready")


def relay(*sizes, **house):
    return Evening(setup("relay", *sizes, **house)).say("ready").until("gap")


def spend_timers(evening, count):
    for _ in range(count):
        evening.until("gap").say("go").wait(evening.game["clock"]["left"] + 0.1)
    return evening


def test_a_whole_taboo_game_needs_no_hands():
    evening = Evening(setup("taboo", 2, 2, turn_seconds=15))
    for call in (("correct",), ("buzz",), ("command", "pass"), ("buzz",)):
        evening.until("ready").say("ready").hear(*call).until("review")
    evening.until("over").wait(1)
    assert evening.voice.said[-2:] == ["Game over. The winner: Owls!", "Owls: three points. Foxes: one point."]
    assert [tone for tone in evening.voice.tones if tone not in ("start", "bell")] == [
        "correct",
        "buzz",
        "pass",
        "buzz",
    ]


def test_a_whole_relay_game_needs_no_hands():
    evening = Evening(setup("relay", 3, rounds=2))
    evening.say("ready").until("gap").say("go").hear("correct").until("ready").say("ready")
    spend_timers(evening, 1).until("gap").say("go").hear("correct").until("over").wait(1)
    first, second = (play.card.answer for play in evening.state.plays)
    assert evening.voice.said == [
        *("Ada is the Chosen One.", "Look away!", "Ben is next.", f"It was {first}.", "Owls: four points."),
        *("Ben is the Chosen One.", "Look away!", "Cy is next.", "Look away!", "Ada is next."),
        *(f"It was {second}.", "Owls: seven points.", "Game over. Your rating: Genius!", "Owls: seven points."),
    ]


def test_the_ear_is_told_who_may_score():
    heard = taboo().situation
    assert (heard.phase, heard.giver, heard.guessers, heard.others) == ("taboo", "Ada", ("Ben",), ("Cy", "Dee"))
    evening = relay(3, 3)
    assert (evening.situation.guessers, "pass" in evening.situation.commands) == (("Ada",), False)
    assert spend_timers(evening, 4).until("steal").wait(0.1).situation.guessers == ("Dee", "Eve", "Fay")


@pytest.mark.parametrize(("start", "scores"), [(0.0, [1, 0]), (0.4, [0, 0])])
def test_a_call_is_placed_by_when_it_was_said(start, scores):
    evening = taboo(turn_seconds=5)
    evening.wait(evening.game["clock"]["left"] - 0.6).script("correct", start=start, delay=0.6).until("review")
    assert evening.scores == scores
    assert len(evening.state.doubts) == 1 - scores[0]


def test_the_turn_waits_for_a_slow_ear_to_reach_the_bell():
    evening = taboo(turn_seconds=5)
    evening.wait(evening.game["clock"]["left"] - 0.6).script("correct").wait(1.9, ear=False)
    assert evening.state.stage == "settle"
    assert evening.until("review").scores == [1, 0]


def test_a_second_call_in_the_same_moment_becomes_a_doubt_and_the_card_stays_winnable():
    evening = taboo().hear("correct").hear("buzz", "word")
    assert (evening.scores, [doubt.deal for doubt in evening.state.doubts]) == ([1, 0], [1])
    assert [each.deal for _, each in evening.listener.situations[-3:]] == [1, -1, 1]


def test_a_late_phone_buzzer_does_not_kill_the_next_card():
    evening = taboo().hear("buzz").wait(2)
    with pytest.raises(Refused, match="no longer in play"):
        evening.press("buzz", Seat("phone", "Cy"), deal=0)
    assert evening.press("buzz", Seat("phone", "Cy"), deal=1).game["rulings"][1]["speaker"] == "Cy"


@pytest.mark.parametrize(
    ("seat", "verb"), [(Seat("phone", "Ben"), "correct"), (Seat("phone", "Cy"), "end"), (SCOREBOARD, "pause")]
)
def test_a_seat_does_only_what_it_may(seat, verb):
    with pytest.raises(Refused, match="from this seat"):
        taboo().press(verb, seat)


@pytest.mark.parametrize(("yes_scores", "scores"), [(True, [1, 0]), (False, [0, 0])])
def test_yes_pizza_scores_and_is_marked(yes_scores, scores):
    evening = taboo(turn_seconds=5, yes_scores=yes_scores).hear("correct", review=True).until("review")
    first = evening.game["review"]["cards"][0]
    assert (evening.scores, first["review"], len(first["doubts"])) == (scores, yes_scores, 1 - yes_scores)


def test_spoken_commands():
    evening = taboo().say("correct").wait(1).say("foul")
    assert evening.scores == [1, 1]
    assert evening.say("undo").say("score").voice.said[-1] == "Owls: one point. Foxes: zero points."
    left = evening.say("pause").game["clock"]["left"]
    assert evening.wait(20).say("time").voice.said[-1] == "fifty-six seconds."
    assert evening.say("resume").game["clock"]["left"] == pytest.approx(left, abs=0.3)


def test_referee_correct_in_the_review_gives_the_card_that_was_open_at_the_bell():
    evening = taboo(turn_seconds=5).until("review").wait(0.1).say("correct")
    assert evening.until("ready").scores == [1, 0]


@pytest.mark.parametrize(("pause", "points"), [(1, 4), (5, 3)])
def test_referee_correct_is_dated_back_in_relay(pause, points):
    assert spend_timers(relay(3), 1).wait(pause).say("correct").scores == [points]


def test_referee_correct_is_dated_back_to_a_doubt():
    evening = relay(3).say("go").wait(13).hear("doubt", nearly="correct").wait(7)
    assert evening.say("correct").scores == [4]


@pytest.mark.parametrize(("pause", "scores"), [(0.1, [1, 0]), (5, [0, 1])])
def test_referee_correct_in_the_steal_goes_to_whoever_guessed(pause, scores):
    assert spend_timers(relay(3, 3), 4).until("steal").wait(pause).say("correct").scores == scores


@pytest.mark.parametrize(("kind", "scores"), [("correct", [0, 1]), ("wrong", [0, 0])])
def test_a_steal_by_ear(kind, scores):
    evening = spend_timers(relay(3, 3), 4).until("answer").wait(1).hear(kind)
    assert (evening.state.stage, evening.scores) == ("review", scores)
    assert {"Foxes can steal.", "Your answer?"} <= set(evening.voice.said) & set(evening.voice.prepared)


@pytest.mark.parametrize("raised", [True, False])
def test_a_teammates_answer_is_kept_quiet_until_the_review(raised):
    evening = relay(3, review_teammates=raised).say("go")
    before, tones = evening.host.view(), len(evening.voice.tones)
    after = evening.hear("doubt", "secret", nearly="teammate").host.view()
    before["game"]["clock"] = after["game"]["clock"]
    assert (after, len(evening.voice.tones)) == (before, tones)
    assert len(evening.hear("correct").game["review"]["cards"][0]["doubts"]) == raised


def test_what_was_heard_goes_only_to_those_who_see_the_card():
    evening = taboo().hear("doubt", "secret", nearly="correct")
    assert evening.host.view()["heard"]["text"] == "secret"
    for seat in (SCOREBOARD, Seat("phone", "Ben")):
        assert "secret" not in json.dumps(evening.host.view(seat))


def test_the_referee_sounds_a_tone_in_place_of_a_word_on_the_card():
    plain = taboo([Card("Pizza", ["cheese"])], turn_seconds=12).until("review")
    assert (plain.voice.said[1:3], plain.voice.tones) == (["Ten seconds.", "Time!"], ["start", "bell"])
    timely = taboo([Card("Second", ["time"])], turn_seconds=12).until("settle").wait(0.5)
    assert (timely.voice.said[1:], timely.voice.tones) == ([], ["start", "warning", "bell", "warning"])


def test_a_house_may_keep_the_answer_unspoken():
    assert "secret" not in "".join(relay(3, announce_answer=False).hear("correct").voice.said)


def test_the_ear_is_told_of_every_sound_of_ours_in_its_own_time():
    evening = taboo().wait(1)
    pressed = evening.listener.now
    evening.press("buzz")
    assert evening.listener.sounds[-1] == (pytest.approx(pressed), pytest.approx(pressed + 0.2), "")
    assert len(evening.listener.sounds) == len(evening.voice.said) + len(evening.voice.tones)


def test_the_buzzer_waits_for_neither_the_disk_nor_the_next_card(monkeypatch):
    evening, seen = taboo().wait(1), []
    game = evening.host.game
    for owner, name in ((game.log, "sync"), (game.pack, "deal")):
        slow = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda slow=slow: (seen.append(evening.voice.tones[-1]), slow())[1])
    evening.press("buzz")
    assert seen == ["buzz", "buzz"]


def test_a_slow_machine_hurries_says_so_and_then_drops_audio():
    evening = taboo().wait(1.2, ear=False).wait(0.1)
    assert evening.listener.hurried[-13:] == [True] * 9 + [False] * 4
    assert SLOW in evening.host.view()["notices"]
    heard = evening.listener.now
    evening.wait(10, ear=False).wait(0.1)
    assert evening.listener.now - heard < 1
    assert evening.hear("correct").state.plays[0].moment.end == pytest.approx(evening.state.at - 0.2, abs=0.21)
    assert SLOW not in evening.wait(11).host.view()["notices"]


def test_a_microphone_fault_pauses_says_why_and_play_goes_on_when_it_is_back():
    evening = taboo().wait(5)
    evening.host.check(UNPLUGGED)
    left = evening.wait(30, microphone=False).game["clock"]["left"]
    assert (evening.game["paused"], evening.host.view()["notices"]) == (True, ["Plug it in."])
    evening.host.check(WORKING)
    assert evening.game["clock"] == {"left": left, "total": 60, "running": True}
    assert evening.wait(0.2).hear("correct").scores == [1, 0]


def test_play_goes_on_by_keys_with_no_microphone():
    evening = taboo(turn_seconds=5)
    evening.host.check(UNPLUGGED)
    evening.host.act(Action("resume"))
    evening.host.act(Action("correct"))
    assert evening.wait(6, microphone=False).state.stage == "review"
    assert evening.scores == [1, 0]


def test_the_microphones_return_does_not_end_a_persons_pause():
    evening = taboo().press("pause")
    evening.host.check(UNPLUGGED)
    evening.host.check(WORKING)
    assert evening.game["paused"]


@pytest.mark.parametrize(("clock", "wall"), [(3600, 3600), (0.1, 3600)])
def test_a_closed_lid_pauses_the_turn_where_it_was(clock, wall):
    evening = taboo().wait(10)
    evening.host.step(evening.now, 5e8)
    left = evening.game["clock"]["left"]
    evening.host.step(evening.now + clock, 5e8 + wall)
    assert (evening.game["paused_why"], evening.game["clock"]["left"]) == (SLEPT, left)


def test_a_saved_game_comes_back_paused_with_its_card_and_its_time():
    first = taboo().hear("correct").wait(20)
    left, live, path = first.game["clock"]["left"], first.state.live, first.host.game.log.path
    first.host.leave_game()
    second, (writer, state) = Evening(), log.GameLog.reopen(path)
    second.host.play(Game(state, writer, second.pack(state.setup)))
    assert (second.wait(30).game["paused"], second.game["card"], second.state.live) == (True, None, live)
    assert left <= second.game["clock"]["left"] <= left + 2.1
    assert second.host.clip(vars(state.plays[0].moment)) is None
    assert second.say("resume").hear("correct").scores == [2, 0]


def test_a_game_saved_in_a_microphone_fault_does_not_restart_by_itself():
    first = taboo()
    first.host.check(UNPLUGGED)
    first.host.leave_game()
    second, (writer, state) = Evening(), log.GameLog.reopen(log.paths()[0])
    second.host.play(Game(state, writer, second.pack(state.setup)))
    second.host.check(WORKING)
    assert second.game["paused"]


def test_a_silent_microphone_does_not_cost_the_roll_call_but_a_lost_one_ends_it():
    evening = Evening(setup("taboo", 2, 2), roll_call=True)
    evening.host.check(Equipment("on", Health("refused", "Say something.", broken=True)))
    assert evening.host.view()["screen"] == "roll_call"
    evening.host.check(UNPLUGGED)
    assert evening.host.view()["screen"] == "game"


def test_cards_that_the_ear_cannot_say_are_dealt_round_with_a_warning():
    evening = Evening(setup("taboo", 2, 2, turn_seconds=9), [Card("Xq", "a"), Card("Cat", "b")], unsayable=["Xq"])
    evening.say("ready").hear("correct").wait(1).hear("correct").until("ready")
    assert {play.card.answer for play in evening.state.plays} == {"Cat"}
    assert "left them out: Xq." in evening.host.view()["notices"][0]


def test_the_roll_call_takes_each_voice_and_can_be_skipped():
    evening = Evening(setup("taboo", 2, 2), roll_call=True)
    assert (evening.host.view()["roll_call"]["player"], evening.game) == ("Ada", None)
    evening.listener.talking = True
    evening.wait(4).listener.talking = False
    assert evening.wait(1).listener.voices == {"Ada": pytest.approx(3.3, abs=0.2)}  # less our own words
    assert evening.press("skip_player").host.view()["roll_call"]["player"] == "Cy"
    assert evening.wait(16).host.view()["roll_call"]["player"] == "Dee"
    assert evening.press("skip_roll_call").situation.starter == "Ada"
    assert evening.voice.said[-1] == "Ada, your turn."


def test_a_moment_is_replayed_from_memory_and_the_replay_is_not_obeyed(own_home):
    evening = taboo(turn_seconds=8).wait(2).hear("doubt", nearly="buzz").until("review").wait(0.1)
    clip = evening.host.clip(evening.game["review"]["cards"][0]["doubts"][0]["moment"])
    assert len(clip) == pytest.approx(3.4 * 16000, abs=5)
    evening.host.ignore(3.4)
    assert evening.say("ready").state.stage == "review"
    assert not list(own_home.rglob("*.wav"))


def test_a_recording_has_each_turns_audio_voices_and_cues(tmp_path):
    evening = Evening(setup("taboo", 2, 2, turn_seconds=5), recorder=Recorder(tmp_path / "kept"))
    evening.hearing.enrol("Ada", evening.now - 2, evening.now)
    evening.say("ready").wait(1).press("correct").until("ready").wait(0.1).say("ready").hearing.close()
    folder = tmp_path / "kept" / "turn-001"
    cues = json.loads((folder / "cues.json").read_text())
    first, second = cues["cards"]
    assert (cues["game"], cues["giver"], cues["guessers"], cues["others"]) == ("taboo", "Ada", ["Ben"], ["Cy", "Dee"])
    assert [first["answer"], second["answer"]] == [play.card.answer for play in evening.state.plays[:2]]
    assert first["until"] == second["at"] == pytest.approx(first["at"] + 1.1, abs=0.11)
    assert second["until"] == pytest.approx(first["at"] + 5, abs=0.01)
    assert "Time!" in [sound["text"] for sound in cues["own_sounds"]]
    assert len(read(folder / "turn.wav")) > second["until"] * 16000
    assert len(read(folder / cues["voices"]["Ada"])) == pytest.approx(2.4 * 16000, abs=5)
    following = read_cues(tmp_path / "kept" / "turn-002" / "cues.json")
    assert (following.situations[0][1].giver, list(following.voices)) == ("Cy", ["Ada"])


def test_a_recording_that_fails_does_not_stop_the_game(tmp_path):
    evening = Evening(setup("taboo", 2, 2), recorder=Recorder(tmp_path / "kept"))
    (tmp_path / "kept").rmdir()
    assert evening.say("ready").hear("correct").scores == [1, 0]
    assert "has stopped" in evening.host.view()["notices"][0]


@pytest.mark.parametrize("drift", [-0.0003, 0.0003])
def test_audio_keeps_to_the_clock_through_drift_and_late_blocks(drift):
    timeline, random = Timeline(), np.random.default_rng(0)
    for block in range(1, 36001):
        timeline.add(0.1, 500 + block * 0.1 * (1 + drift) + random.exponential(0.01))
    assert timeline.to_clock(3599) == pytest.approx(500 + 3599 * (1 + drift), abs=0.02)
    assert timeline.to_audio(timeline.to_clock(3599)) == pytest.approx(3599)
