"""From synthetic speech to rulings, through the real ear and with no real time."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import numpy as np
import pytest
import soundfile

from referee import Card
from referee.audio import RATE, resample, tones
from referee.audio.files import wav_bytes
from referee.calls import caller
from referee.calls.terms import Situation
from referee.cli import main
from referee.ear import confidence, second, spelling, whisper
from referee.listening import open_listener
from referee.voice.rendering import Renderer
from tests.talk import ANSWER, CLUE, ELEPHANT, HARMLESS, PIZZA, PLAYERS, SLIP, clip, scene

ADDRESSED = ("correct", "foul", "undo", "pause", "resume", "score", "time")
TABOO = Situation("taboo", PIZZA, 0, "Ada", ("Ben",), ("Cy", "Dan"), frozenset({"pass", *ADDRESSED}))
RELAY = Situation("relay", Card("pizza"), 0, None, ("Ben",), ("Ada", "Cy", "Dan"), frozenset({"go"}))
STEAL = Situation("steal", Card("pizza"), 0, None, ("Cy", "Dan"), ("Ada", "Ben"), frozenset({"final answer"}))
HOT = f"Ada: {CLUE['pizza']}"

one_network, one_second_opinion = cache(whisper.Network), cache(second.if_downloaded)


@pytest.fixture(autouse=True)
def loaded_once(monkeypatch):
    """The networks keep nothing between calls, and take a second to load."""
    monkeypatch.setattr(second, "if_downloaded", one_second_opinion)
    monkeypatch.setattr(whisper, "Network", one_network)


def listener_for(situation, *, voices=True):
    listener = open_listener()
    assert all(listener.enrol(name, clip(name, "roll call")) for name in PLAYERS * voices)
    listener.expect(situation)
    return listener


def calls(situation, *script, voices=True):
    heard = listener_for(situation, voices=voices).hear(scene(*script))
    return [(call.kind, call.word) for call in heard if call.kind != "doubt"]


def on(answer, *taboo):
    return replace(TABOO, card=Card(answer, taboo))


@pytest.mark.parametrize(
    ("situation", "script", "expected"),
    [
        pytest.param(on("mouse"), ["Ben: Mice!"], [("correct", "mouse")], id="a plural wins"),
        pytest.param(on("beach", "sun"), ["Ada: Plants need sunlight to grow."], [("buzz", "sun")], id="a compound"),
        pytest.param(TABOO, [HOT, "Ada: Is it pizza?"], [("buzz", "pizza")], id="the giver says the answer"),
        pytest.param(TABOO, [HOT, "Dan: Is it pizza?"], [], id="an opponent says it"),
        pytest.param(TABOO, [HOT, "Cy: Is it pizza?"], [], id="an opponent of like voice says it"),
        pytest.param(TABOO, [HOT, "Ben: Is it a giraffe?"], [], id="a wrong guess"),
        pytest.param(RELAY, ["Ada: Is it pizza?", 1, "Ben: Is it a giraffe?"], [], id="a teammate says it"),
        pytest.param(RELAY, ["Ben: Is it Peter?"], [], id="a near guess"),
        pytest.param(
            RELAY, ["Ben: Is it a giraffe?", "Ben: Is it pizza?"], [("correct", "pizza")], id="the Chosen One"
        ),
    ],
)
def test_words_on_the_card(situation, script, expected):
    assert calls(situation, *script) == expected


@pytest.mark.parametrize("later", [0, 0.04, 0.12])
def test_a_short_word_is_told_from_a_longer_one_that_holds_it(later):
    def heard(clue):
        return listener_for(on("garage", "car")).hear(np.pad(scene(f"Ada: {clue}"), (round(later * RATE), 0)))

    [slip], harmless = heard("It is a home for your car."), heard("It is softer than a carpet.")
    assert (slip.kind, slip.word, harmless) == ("buzz", "car", [])


@pytest.mark.parametrize(("written", "expected"), [("cheesecake", [("buzz", "cheese")]), ("achieves", [])])
def test_a_slip_that_the_decoder_takes_for_a_longer_word_counts_if_that_is_a_foul_too(written, expected, monkeypatch):
    monkeypatch.setattr(spelling.Speller, "word_at", lambda *_: written)
    monkeypatch.setattr(confidence, "_odds", lambda *_: 2.5)  # enough for a buzz, unless it is cut
    monkeypatch.setattr(caller, "_forms", lambda *_: ("cheese",))
    assert calls(TABOO, f"Ada: {SLIP['pizza']}") == expected


@pytest.mark.parametrize("voices", [True, False], ids=["roll call", "no roll call"])
@pytest.mark.parametrize(
    ("last", "ruling"),
    [(f"Ben: {ANSWER['pizza']}", ("correct", "pizza")), (f"Ada: {SLIP['pizza']}", ("buzz", "cheese"))],
    ids=["point", "slip"],
)
def test_a_guessers_forbidden_word_is_harmless(last, ruling, voices):
    talk = scene(HOT, f"Ben: {HARMLESS['pizza']}", f"Ada: {CLUE['rainbow']}", last)
    [call] = [call for call in listener_for(TABOO, voices=voices).hear(talk) if call.kind != "doubt"]
    assert (call.kind, call.word) == ruling
    assert call.end == pytest.approx(len(talk) / RATE - 1.2, abs=0.3)


@pytest.mark.parametrize(("giver", "guesser"), list(combinations(PLAYERS, 2)))
def test_an_answer_before_any_clue_is_not_taken_for_the_giver_with_no_roll_call(giver, guesser):
    roles = {"giver": giver, "guessers": (guesser,), "others": ("Eve", "Flo")}
    listener = listener_for(Situation(**roles, commands=frozenset({"ready"}), starter=giver), voices=False)
    assert [call.word for call in listener.hear(scene(f"{giver}: I'm ready."))] == ["ready"]
    listener.expect(replace(TABOO, **roles))
    assert "buzz" not in [call.kind for call in listener.hear(scene(f"{guesser}: {ANSWER['pizza']}"))]


@pytest.mark.parametrize(("giver", "guesser"), [pair for pair in permutations(PLAYERS, 2) if pair != ("Cy", "Ada")])
def test_the_first_guesses_of_a_game_do_not_buzz_with_no_roll_call_and_everybody_as_near(giver, guesser):
    """Ada sounds so like Cy that, after one clue of Cy's and with no sample, she is still taken for the giver.

    Ben sounds enough like Dan that his answer is on the edge between a point and a doubt.
    """
    others = tuple(player for player in PLAYERS if player not in (giver, guesser))
    situation = replace(TABOO, card=ELEPHANT, giver=giver, guessers=(guesser,), others=others)
    script = f"{giver}: {CLUE['elephant']}", f"{guesser}: {HARMLESS['elephant']}", f"{guesser}: {ANSWER['elephant']}"
    heard = listener_for(situation, voices=False).hear(scene(*script))
    answer = [call.kind for call in heard if (call.nearly or call.kind, call.word) == ("correct", "elephant")]
    assert "buzz" not in {call.kind for call in heard}
    assert answer == ["correct"] or (answer, giver, guesser) == (["doubt"], "Dan", "Ben")


def test_a_teammates_answer_is_kept_for_the_review():
    [doubt] = listener_for(RELAY).hear(scene("Ada: Is it pizza?"))
    assert (doubt.kind, doubt.nearly, doubt.speaker) == ("doubt", "teammate", "Ada")


def test_each_command_that_addresses_the_referee():
    script = [f"Ada: Referee, {command}." for command in ADDRESSED]
    assert calls(TABOO, *script) == [("command", command) for command in ADDRESSED]


@pytest.mark.parametrize(
    ("situation", "script", "expected"),
    [
        (Situation(commands=frozenset({"ready"}), starter="Cy"), ["Cy: I'm ready."], ["ready"]),
        (RELAY, ["Cy: Go!"], ["go"]),
        (RELAY, ["Ben: Go!"], []),
        (TABOO, ["Ada: Pass."], ["pass"]),
        (TABOO, ["Ada: Skip."], ["pass"]),
        (TABOO, ["Ada: Pass.", -0.5, "Ada: Pass."], ["pass"]),
        (TABOO, [HOT, "Ben: Pass."], []),
        (TABOO, ["Ada: You pass it to a teammate."], []),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) and value else "",
)
def test_short_commands_count_by_themselves_and_from_the_right_player(situation, script, expected):
    """The rules take "pass, pass!" for one moment, so it may be called twice here."""
    assert set(calls(situation, *script)) == {("command", command) for command in expected}


@pytest.mark.parametrize("later", [0, 1.1], ids=["after a clue", "after a silence"])
@pytest.mark.parametrize(("giver", "guesser"), [("Ada", "Ben"), ("Ben", "Ada"), ("Cy", "Dan")])
def test_a_pass_is_heard_the_first_time_in_an_american_accent_or_an_english_one(giver, guesser, later):
    others = tuple(player for player in PLAYERS if player not in (giver, guesser))
    situation = replace(TABOO, giver=giver, guessers=(guesser,), others=others)
    assert calls(situation, f"{giver}: {CLUE['pizza']}", later, f"{giver}: Pass.") == [("command", "pass")]


def test_a_command_that_means_nothing_now_is_not_taken_for_another():
    script = [f"Ada: Referee, {command}." for command in ("correct", "foul", "resume")]
    assert calls(Situation(commands=frozenset({"score", "pause", "undo"})), *script) == []


def test_a_word_on_the_card_outranks_a_command():
    assert calls(on("ticket", "pass"), "Ada: Pass.") == [("buzz", "pass")]


def test_yes_pizza_is_a_point_only_after_a_near_guess():
    half_heard = clip("Ben", "Pizza!")[: round(0.28 * RATE)]
    assert calls(TABOO, half_heard, -0.3, "Ada: Yes, pizza!") == [("correct", "pizza")]
    assert calls(TABOO, HOT, "Ada: Yes, pizza!") in ([], [("buzz", "pizza")])


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["Cy: Pizza, final answer."], "correct"),
        (["Cy: Final answer, pizza."], "correct"),
        (["Dan: Is it a giraffe?", 1, "Cy: Final answer.", "Cy: We think it's pizza."], "correct"),
        (["Cy: Burger, pizza, sandwich.", "Cy: Final answer."], "wrong"),
        (["Cy: Is it pizza?", 1.5, "Cy: Final answer.", "Cy: Is it a giraffe?"], "wrong"),
        (["Cy: Is it pizza?", "Cy: Final answer.", "Cy: Is it a giraffe?"], "wrong"),
    ],
    ids=["before", "after", "after conferring", "a list", "a wrong word", "a change of mind"],
)
def test_a_steal_is_the_one_utterance_beside_final_answer(script, expected):
    assert [kind for kind, _ in calls(STEAL, *script, 2)] == ["command", expected]


def test_conferring_steals_nothing_until_the_referee_asks():
    assert calls(STEAL, "Cy: Is it pizza?") == []
    assert calls(replace(STEAL, phase="answer", commands=frozenset()), "Cy: Is it pizza?") == [("correct", "pizza")]


@pytest.mark.parametrize(("line", "word"), [("Time!", "time"), ("Ten seconds.", "ten")])
@pytest.mark.parametrize("situation", [TABOO, RELAY], ids=["forbidden", "the answer"])
def test_our_own_voice_makes_no_call(situation, line, word):
    ours = Renderer().render(line)
    if ours is None:
        pytest.skip("needs a speech engine")
    card = Card("clock", [word]) if situation.giver else Card(word)
    listener = listener_for(replace(situation, card=card), voices=False)
    bell = 0.6 + len(tones.bell()) / RATE
    listener.own_sound(0.6, bell)
    listener.own_sound(bell + 0.6, bell + 0.6 + len(ours) / RATE, line)
    assert listener.hear(scene(tones.bell(), ours)) == []


@pytest.mark.parametrize("giver", PLAYERS)
def test_our_own_voice_is_not_learnt_as_that_of_a_player_who_gave_no_sample(giver):
    ours = Renderer().render(line := f"{giver}, your turn.")
    if ours is None:
        pytest.skip("needs a speech engine")
    waiting = Situation(giver=giver, guessers=("Eve",), commands=frozenset({"ready"}), starter=giver)
    listener = listener_for(waiting, voices=False)
    listener.own_sound(0.6, 0.6 + len(ours) / RATE, line)
    assert [call.word for call in listener.hear(scene(ours, 1, f"{giver}: I'm ready."))] == ["ready"]


def under_our_voice(situation, player, line, *, voices=True):
    """Our voice is faint, as when most of it has been subtracted. It has been heard once before."""
    ours = Renderer().render(text := "Owls: fourteen points. Foxes: twelve points.")
    if ours is None:
        pytest.skip("needs a speech engine")
    listener, length = listener_for(situation, voices=voices), len(ours) / RATE
    mix = scene(ours / 20, ours / 20)
    mix[round((length + 1.7) * RATE) :][: len(clip(player, line))] += clip(player, line)
    listener.own_sound(0.6, 0.6 + length, text)
    listener.own_sound(length + 1.2, 2 * length + 1.2, text)
    return [(call.kind, call.word) for call in listener.hear(mix) if call.kind != "doubt"]


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("voices", [True, False], ids=["roll call", "none"])
def test_a_player_may_be_ready_before_we_finish(player, voices):
    waiting = Situation(giver=player, guessers=("Eve",), commands=frozenset({"ready"}), starter=player)
    assert under_our_voice(waiting, player, "I'm ready.", voices=voices) == [("command", "ready")]


@pytest.mark.parametrize(
    ("player", "line", "expected"),
    [
        ("Ben", ANSWER["pizza"], [("correct", "pizza")]),
        ("Ben", HARMLESS["pizza"], []),
        ("Ada", SLIP["pizza"], [("buzz", "cheese")]),
        ("Ada", "Pass.", [("command", "pass")]),
        ("Ada", "You pass it to a teammate.", []),
    ],
)
def test_play_goes_on_under_our_voice(player, line, expected):
    assert under_our_voice(TABOO, player, line) == expected


def test_a_player_may_say_our_word_just_after_us():
    listener = listener_for(replace(TABOO, card=Card("time"), guessers=("Cy",), others=("Ben", "Dan")))
    listener.own_sound(0.0, 0.5, "Time!")
    assert [call.kind for call in listener.hear(scene("Cy: Is it time?"))] == ["correct"]


@cache
def short_turn():
    return scene(f"Ada: {SLIP['pizza']}", 0.5, f"Ben: {ANSWER['elephant']}")


def test_the_calls_do_not_depend_on_the_size_of_the_blocks():
    def heard(size):
        listener, blocks = listener_for(TABOO), np.split(short_turn(), range(size, 3 * RATE, size))
        return [call for block in blocks for call in listener.hear(block)]

    whole = heard(10 * RATE)
    assert [call.kind for call in whole] == ["buzz"]
    assert heard(77) == heard(4096) == whole


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 16_000, 1), ("a.wav", 8_000, 1), ("a.flac", 96_000, 6), ("a.ogg", 22_050, 2), ("a.mp3", 44_100, 2)],
)
def test_every_kind_of_recording_gets_the_same_rulings(tmp_path, capsys, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(resample(short_turn(), RATE, rate)[:, None], channels), rate)
    for player in ("Ada", "Ben"):
        (tmp_path / f"{player}.wav").write_bytes(wav_bytes(clip(player, "roll call")))
    cards = [{"at": 0, "answer": "pizza", "taboo": ["cheese"]}, {"at": 2.5, "answer": "elephant"}]
    voices = {"Ada": "Ada.wav", "Ben": "Ben.wav"}
    sheet = {"game": "taboo", "giver": "Ada", "guessers": ["Ben"], "voices": voices, "cards": cards}
    (tmp_path / "cues.json").write_text(json.dumps(sheet))
    assert main(["judge", str(tmp_path / name), "--cues", str(tmp_path / "cues.json"), "--json"]) == 0
    rulings = [one for one in map(json.loads, capsys.readouterr().out.splitlines()) if "ruling" in one]
    assert [(one["card"], one["ruling"], one["word"], one["speaker"]) for one in rulings] == [
        (0, "buzz", "cheese", "Ada"),
        (1, "correct", "elephant", "Ben"),
    ]


def test_chat_between_turns_is_not_learnt_as_the_next_giver():
    roles = {"giver": "Ada", "guessers": ("Ben",), "others": ("Cy", "Dan")}
    listener = listener_for(Situation(**roles, commands=frozenset({"ready"}), starter="Ada"), voices=False)
    listener.hear(scene(clip("Ben", "roll call"), clip("Ben", "roll call")))
    assert [call.word for call in listener.hear(scene("Ada: I'm ready."))] == ["ready"]
    listener.expect(TABOO)
    heard = listener.hear(scene(HOT, f"Ben: {HARMLESS['pizza']}", f"Ben: {ANSWER['pizza']}"))
    assert [call.kind for call in heard if call.kind != "doubt"] == ["correct"]


def test_once_a_card_is_ruled_its_words_cost_no_more_readings(monkeypatch):
    listener, read, readings = listener_for(TABOO), whisper.Reader.read, []

    def noted(reader, memory, phrases, *draft):
        readings.append((listener.now, phrases))
        return read(reader, memory, phrases, *draft)

    monkeypatch.setattr(whisper.Reader, "read", noted)
    [call] = listener.hear(scene(HOT, "Ben: Is it pizza?", "Ben: Is it pizza?"))
    assert max(time for time, phrases in readings if "pizza" in phrases) <= call.decided_at
