"""An answer that sounds like a very common word, which is how a recogniser will spell it."""

import pytest

from referee import Card
from referee.calls.terms import Situation
from referee.listening import open_listener
from referee.words import lone_forms
from tests.talk import scene
from tests.test_calls import caller_in, put, said

RELAY = Situation("relay", Card("Knight"), 0, None, ("Ben",))


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (Card("Knight"), ("night",)),
        (Card("Scribble", accept=["Hear"]), ("here",)),
        pytest.param(Card("Flower"), (), id="flour is listened for anyway"),
        pytest.param(Card("Knight in armour"), (), id="a phrase shows its own spelling"),
    ],
)
def test_which_they_are(card, expected):
    assert lone_forms(card) == expected


@pytest.mark.parametrize(("alone", "expected"), [(True, ("correct", "Knight")), (False, None)])
def test_one_wins_in_relay_when_said_by_itself_on_as_much_proof_as_the_answer(alone, expected):
    assert put(caller_in(RELAY), said("night", "Ben", confidence=0.85, alone=alone, settled=True)) == expected


def test_none_is_listened_for_in_taboo():
    assert "night" in caller_in(RELAY).phrases(1.0)
    assert "night" not in caller_in(Situation("taboo", RELAY.card, 0, "Ada", ("Ben",))).phrases(1.0)


@pytest.mark.parametrize(
    ("answer", "line", "expected"),
    [("Write", "Cy: Write!", ["correct"]), ("Sea", "Cy: You see it after a storm.", [])],
)
def test_by_ear(answer, line, expected):
    listener = open_listener()
    listener.expect(Situation("relay", Card(answer), 0, None, ("Cy",)))
    assert [call.kind for call in listener.hear(scene(line)) if call.kind != "doubt"] == expected
