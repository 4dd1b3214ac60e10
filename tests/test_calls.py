"""The caller's decisions, from made-up words and voices."""

from dataclasses import replace

import pytest

from referee import Card
from referee.calls.caller import Caller
from referee.calls.terms import REFEREE, Said, Situation
from tests.talk import ELEPHANT, PIZZA

TABOO = Situation("taboo", PIZZA, 0, "Ada", ("Ben",), ("Cy",), frozenset({"pass", "undo"}))
RELAY = Situation("relay", Card("ice cream"), 0, None, ("Ben",), ("Ada",), frozenset({"go"}))
STEAL = Situation("steal", Card("pizza"), 0, None, ("Cy",), ("Ada", "Ben"), frozenset({"final answer"}))


def caller_in(situation, strictness="normal"):
    caller = Caller(strictness)
    caller.expect(situation, 0.0)
    return caller


def said(text, by, at=5.0, confidence=0.999, lasts=0.4, **details):
    voices = by if isinstance(by, dict) else {by: 1.0}
    return Said(text, at, at + lasts, confidence, voices, max(voices, key=voices.get), **details)


def put(caller, word):
    call = caller.consider(word, word.end + 0.1)
    return call and (call.kind, call.nearly or call.word)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (said("pizza", "Ben"), ("correct", "pizza")),
        (said("pizzas", "Ben"), ("correct", "pizza")),
        (said("pizza", "Ada"), ("buzz", "pizza")),
        (said("italy", "Ada"), ("buzz", "Italy")),
        (said("cheese", "Ben", settled=True), None),
        (said("pizza", "Cy", settled=True), None),
        (said("cheese", "Ada", confidence=0.001, settled=True), None),
        (said("cheese", {"Ada": 0.5, "Ben": 0.5}), None),
        (said("cheese", {"Ada": 0.5, "Ben": 0.5}, settled=True), ("doubt", "buzz")),
        (said("pizza", "Ben", confidence=0.05, settled=True), ("doubt", "correct")),
        (said("pass", "Ada", alone=True), ("command", "pass")),
        (said("skip", "Ada", alone=True), ("command", "pass")),
        (said("pass", "Ada", confidence=0.4, alone=True), ("command", "pass")),
        (said("pass", "Ada", confidence=0.3, alone=True), None),
        (said("pass", {"Ada": 0.55, "Ben": 0.45}, alone=True), None),
        (said("pass", "Ada"), None),
        (said("pass", "Ben", alone=True), None),
        (said("referee undo", "Cy"), ("command", "undo")),
        (said("referee undo", REFEREE), None),
        (said("referee undo", "Cy", confidence=0.2), None),
        (said("referee pause", "Cy"), None),
    ],
    ids=lambda value: f"{value.text} by {value.speaker}" if isinstance(value, Said) else str(value),
)
def test_one_word_in_taboo(word, expected):
    assert put(caller_in(TABOO), word) == expected


def test_a_stricter_referee_buzzes_on_less():
    def least(strictness):
        slips = (said("cheese", "Ada", confidence=n / 200) for n in range(201))
        return next(slip.confidence for slip in slips if put(caller_in(TABOO, strictness), slip))

    assert least("strict") < least("normal") < least("lenient")


@pytest.mark.parametrize(
    ("text", "voices", "kind", "confidence"),
    [
        ("cheese", {"Ada": 0.5, "Ben": 0.5}, "doubt", 0.214),
        ("cheese", {"Ada": 0.92, "Ben": 0.08}, "buzz", 0.919),
        ("pizza", {"Ben": 0.3, "Cy": 0.7}, "doubt", 0.582),
        ("pizza", {"Ben": 0.7, "Cy": 0.3}, "correct", 0.951),
        ("pizza", {"Ben": 1.0}, "correct", 0.997),
    ],
)
def test_confidence_is_how_often_such_a_call_is_true(text, voices, kind, confidence):
    call = caller_in(TABOO).consider(said(text, voices, confidence=1.0, settled=True), 6.0)
    assert (call.kind, call.confidence) == (kind, pytest.approx(confidence, abs=0.005))


@pytest.mark.parametrize(("situation", "expected"), [(TABOO, "doubt"), (RELAY, None)])
def test_a_faint_answer_is_kept_for_the_review_in_taboo_alone(situation, expected):
    faint = said("pizza", situation.guessers[0], confidence=0.015 if situation is TABOO else 0.25, settled=True)
    call = caller_in(situation).consider(faint, 6.0)
    assert (call and call.kind) == expected


@pytest.mark.parametrize(
    ("text", "by", "longer", "expected"),
    [
        pytest.param("quick", "Ada", "quickly", ("buzz", "quick"), id="a derived form is a foul too"),
        pytest.param("snow", "Ada", "snowman", ("buzz", "snow"), id="so is a compound"),
        pytest.param("car", "Ada", "carpet", None, id="an unrelated word is none"),
        pytest.param("snow", "Ben", "snowman", None, id="a compound does not win the card"),
    ],
)
def test_a_longer_word_casts_doubt_only_if_it_would_change_the_ruling(text, by, longer, expected):
    caller = caller_in(replace(TABOO, card=Card("snow", ["quick", "car"])))
    assert put(caller, said(text, by, confidence=0.1, longer=(longer, 0.99))) == expected


def test_a_longer_word_is_no_proof_over_our_own_voice():
    caller = caller_in(replace(TABOO, card=Card("snow")))
    caller.history.own_sound(4.5, 6.0, "Ten seconds")
    assert put(caller, said("snow", "Ada", confidence=0.65, longer=("snowman", 0.9))) is None


def test_a_card_gets_one_ruling_until_it_comes_back():
    caller = caller_in(TABOO)
    assert put(caller, said("cheese", "Ada"))
    assert put(caller, said("pizza", "Ben", at=6)) is None
    caller.expect(Situation(), 7)
    caller.expect(TABOO, 7)
    assert put(caller, said("pizza", "Ben", at=8)) == ("correct", "pizza")


def test_a_very_short_word_is_called_once():
    caller, go = caller_in(RELAY), said("go", "Ada", lasts=0.12, alone=True)
    assert [put(caller, go), put(caller, go)] == [("command", "go"), None]


def test_a_word_belongs_to_the_card_in_play_when_it_began():
    caller = caller_in(TABOO)
    caller.expect(replace(TABOO, card=ELEPHANT, deal=1), 5.2)
    assert {"pizza", "trunk"} <= caller.phrases(5.5)
    assert "pizza" not in caller.phrases(7)
    assert put(caller, said("trunk", "Ada", at=5)) is None
    assert caller.consider(said("pizza", "Ben", at=5), 5.6).deal == 0


def test_our_own_words_make_no_call_but_a_player_may_talk_over_us():
    caller = caller_in(replace(TABOO, card=Card("clock", ["ten"])))
    caller.history.own_sound(4.9, 6.5, "Ten seconds.")
    assert put(caller, said("ten", "Ada", settled=True)) is None
    assert put(caller, said("clock", "Ben", at=5.6)) == ("correct", "clock")


@pytest.mark.parametrize(
    ("answer", "confidence", "scores"),
    [("pizza", 0.9, True), ("pizza", 0.85, False), ("pen", 0.9, False), ("pen", 0.99, True), ("neck", 0.999, False)],
)
def test_the_more_a_word_sounds_like_our_line_the_more_proof_it_needs(answer, confidence, scores):
    caller = caller_in(replace(RELAY, card=Card(answer)))
    caller.history.own_sound(4.9, 6.0, "Ben is next.")
    assert put(caller, said(answer, "Ben", confidence=confidence)) == (("correct", answer) if scores else None)


def test_the_giver_who_confirms_a_near_guess_is_not_buzzed():
    caller = caller_in(TABOO)
    assert put(caller, said("pizza", "Ben", at=4, confidence=0.01)) is None
    put(caller, said("yes", "Ada", at=4.6))
    call = caller.consider(said("pizza", "Ada", at=5.1), 5.6)
    assert (call.kind, call.review) == ("correct", True)


def test_an_answer_of_two_words_needs_both():
    caller = caller_in(RELAY)
    assert put(caller, said("ice", "Ben", settled=True)) is None
    assert put(caller, said("cream", "Ben", at=5.8)) == ("correct", "ice cream")


@pytest.mark.parametrize(
    ("situation", "word", "expected"),
    [
        (RELAY, said("ice cream", "Ada", settled=True), ("doubt", "teammate")),
        (RELAY, said("go", "Ada", alone=True), ("command", "go")),
        (RELAY, said("go", "Ben", alone=True), None),
        (replace(RELAY, card=Card("go kart")), said("go", "Ada", alone=True), None),
        (Situation(commands=frozenset({"ready"}), starter="Ada"), said("i'm ready", "Ada"), ("command", "ready")),
        (Situation(commands=frozenset({"ready"}), starter="Ada"), said("i'm ready", "Ben"), None),
    ],
)
def test_who_may_say_what(situation, word, expected):
    assert put(caller_in(situation), word) == expected


@pytest.mark.parametrize(
    ("pizza", "other_talk", "expected"),
    [
        pytest.param(9.4, [], "correct", id="just before"),
        pytest.param(11.0, [], "correct", id="just after"),
        pytest.param(11.0, [(7.0, 9.9)], "correct", id="after conferring"),
        pytest.param(9.4, [(11.6, 12.2)], "correct", id="then a cheer"),
        pytest.param(9.0, [(11.1, 11.8)], "wrong", id="then another guess"),
        pytest.param(11.6, [(11.0, 11.5), (12.1, 12.7)], "wrong", id="in a list"),
        pytest.param(6.0, [(9.2, 9.8)], "wrong", id="only while conferring"),
        pytest.param(2.0, [], "wrong", id="silence"),
    ],
)
def test_a_steal_has_one_guess(pizza, other_talk, expected):
    caller, words = caller_in(STEAL), [said("pizza", "Cy", pizza), said("final answer", "Cy", 10, lasts=0.8)]
    spans = [*other_talk, (10, 10.8)]  # the answer is too soft to count by loudness

    def talk(start, end):
        return sum(max(0, min(end, last) - max(start, first)) for first, last in spans)

    made = []
    for now in (tenth / 10 for tenth in range(200)):
        made += [caller.consider(word, now) for word in words if now - 0.15 < word.end <= now]
        made.append(caller.close_steal(talk, now))
    _, ruling = filter(None, made)
    assert (ruling.kind, ruling.review) == (expected, expected == "wrong")  # the table may have heard it otherwise


def test_an_ending_and_a_compound_need_more_proof_than_the_printed_word():
    caller = caller_in(replace(TABOO, card=Card("beach", ("sun",))))
    printed, compound, ending = (caller.sureness(form, 5.0, 0.5) for form in ("sun", "sunlight", "beaches"))
    assert printed > compound == ending


def test_a_ruled_card_is_not_listened_for_until_it_is_dealt_again():
    caller = caller_in(TABOO)
    put(caller, said("pizza", "Ben"))
    assert not {"pizza", "cheese"} & caller.phrases(5.6)
    assert "referee undo" in caller.phrases(5.6)
    caller.expect(replace(TABOO, card=ELEPHANT, deal=1), 5.7)
    caller.expect(TABOO, 9)
    assert {"pizza", "cheese"} <= caller.phrases(9)


@pytest.mark.parametrize(("answer", "spelling", "ending"), [("Hay", "hey", "hays"), ("Bear", "bare", "bears")])
def test_another_spelling_of_the_answer_needs_no_more_proof_than_the_answer(answer, spelling, ending):
    caller = caller_in(replace(RELAY, card=Card(answer)))
    assert put(caller, said(ending, "Ben", confidence=0.85)) is None
    assert put(caller, said(spelling, "Ben", confidence=0.85)) == ("correct", answer)


def test_only_the_printed_answer_of_an_open_taboo_card_is_expected():
    assert caller_in(RELAY).expected(1.0) == set()
    caller = caller_in(TABOO)
    assert caller.expected(1.0) == {"pizza"}
    put(caller, said("pizza", "Ben"))
    assert caller.expected(5.6) == set()
