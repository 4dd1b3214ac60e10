"""From synthetic speech to rulings, through the real Vosk library and everything after it."""

import json

import pytest

from referee import Card
from referee.audio.files import wav_bytes
from referee.calls.terms import Situation
from referee.cli import main
from referee.listening import open_listener
from tests.vosk_talk import MODEL, Talk, own_cache  # noqa: F401

PIZZA = Card("pizza", ("cheese", "Italy", "slice", "oven", "round"))
ELEPHANT = Card("elephant", ("trunk", "grey", "big", "Africa", "ears"))
VOICES = {
    "Norman": Talk("this animal has a long nose", "the carpet is on the floor", "referee undo", tail=0).samples,
    "Kristin": Talk("i think it is ice cream", "a snowman", "is it a rainbow", tail=0).samples,
}
CLUE, SLIP = "you eat it hot with your friends", "it has cheese on the top"
STRICTNESS = "strict"  # a few seconds of a voice leave some doubt about who spoke
ENGINE = ["--engine", "vosk", "--model", str(MODEL)]


@pytest.fixture
def listener():
    listener = open_listener("vosk", MODEL, STRICTNESS)
    assert all(listener.enrol(name, samples) for name, samples in VOICES.items())
    return listener


def taboo(card, giver="Norman"):
    guessers = tuple(name for name in VOICES if name != giver)
    return Situation("taboo", card, 0, giver, guessers, commands=frozenset({"pass", "undo"}))


@pytest.mark.parametrize(
    ("situation", "script", "expected"),
    [
        (taboo(PIZZA), [CLUE, SLIP, CLUE], [("buzz", "cheese", "Norman")]),
        (taboo(PIZZA), [CLUE, 0.3, "pizza"], [("correct", "pizza", "Kristin")]),
        (taboo(PIZZA, giver="Kristin"), [0.5, "pizza"], [("buzz", "pizza", "Kristin")]),
        (taboo(PIZZA, giver="Kristin"), ["i think it is ice cream", "the sun is hot", 0.5, SLIP], []),
        (taboo(PIZZA, giver="Kristin"), [1.0, "pass"], [("command", "pass", "Kristin")]),
        (taboo(PIZZA), [1.0, "you pass the ball to a friend"], []),
        (taboo(PIZZA), [1.0, "referee undo"], [("command", "undo", "Norman")]),
        (
            Situation("relay", Card("ice cream"), 0, guessers=("Kristin",), others=("Norman",)),
            [0.5, "elephant", 0.5, "i think it is ice cream"],
            [("correct", "ice cream", "Kristin")],
        ),
    ],
    ids=["slip", "guess", "giver's answer", "guesser's slip", "pass", "pass in a clue", "undo", "relay"],
)
def test_calls(listener, situation, script, expected):
    listener.expect(situation)
    calls = [call for _, block in Talk(*script, tail=1.5).blocks() for call in listener.hear(block)]
    assert [(call.kind, call.word, call.speaker) for call in calls if call.kind != "doubt"] == expected


def test_the_words_that_the_model_cannot_say_are_named(listener):
    assert listener.can_hear(PIZZA) == []
    assert listener.can_hear(Card("xylophone", ("music", "<eps>", "glockenspiel"))) == [
        "xylophone",
        "<eps>",
        "glockenspiel",
    ]


def test_demo(capsys):
    assert main(["demo", *ENGINE]) == 0
    assert "Owls 2, Foxes 1" in capsys.readouterr().out


def test_judge(tmp_path, capsys):
    talk = Talk(CLUE, SLIP, 1.0, "this animal has a long nose", 0.3, "elephant", tail=0)
    for name, samples in {"turn": talk.samples, **VOICES}.items():
        (tmp_path / f"{name}.wav").write_bytes(wav_bytes(samples))
    shown = {PIZZA: 0, ELEPHANT: talk.spans("this")[0][0] - 0.3}
    cues = {
        "game": "taboo",
        "giver": "Norman",
        "guessers": ["Kristin"],
        "voices": {name: f"{name}.wav" for name in VOICES},
        "cards": [{"at": at, "answer": card.answer, "taboo": card.taboo} for card, at in shown.items()],
    }
    (tmp_path / "cues.json").write_text(json.dumps(cues))
    files = [str(tmp_path / "turn.wav"), "--cues", str(tmp_path / "cues.json")]
    assert main(["judge", *files, "--json", "--strictness", STRICTNESS, *ENGINE]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    rulings = [(line["card"], line["ruling"], line["word"], line["speaker"]) for line in lines if "ruling" in line]
    assert rulings == [(0, "buzz", "cheese", "Norman"), (1, "correct", "elephant", "Kristin")]
