"""The larger Whisper, on synthetic speech. When it is asked is in test_looks.py."""

from types import SimpleNamespace

import numpy as np
import pytest

from referee import Card, models
from referee.audio import RATE
from referee.calls.terms import Situation
from referee.ear import confidence
from referee.ear.network import Network
from referee.ear.reading import Reader
from referee.ear.second import SecondOpinion
from referee.ear.sizes import BASE, SMALL
from referee.ear.spotting import Spotter
from referee.listening import open_engine, open_listener
from referee.listening.listener import Listener
from referee.listening.second_ear import SecondEar
from tests.talk import clip, ending_in, scene

needs_small = pytest.mark.skipif(
    not models.find(SMALL.model).installed.is_dir(), reason=f"needs: referee models download {SMALL.model}"
)


@pytest.fixture(scope="module")
def first_look():
    network = Network(download := models.locate(BASE.model))
    return network, Reader(network, download)


def test_reading_along_a_draft_agrees_with_transcribing(first_look):
    network, reader = first_look
    _, memory = network.encode(ending_in("Ben", "Is it pizza?"))
    [written] = reader.read(memory, ["pizza"])
    [followed] = reader.read(memory, ["pizza"], written.transcript)
    assert (written.before, followed.before, followed.after) == (2, 2, written.after)
    assert followed.first == pytest.approx(written.first, abs=0.3)
    assert reader.read(memory, ["pizza"], ())[0].first < written.first - 2


@needs_small
def test_it_settles_a_first_look_that_could_not_tell(first_look):
    (network, reader), second = first_look, SecondOpinion(models.locate(SMALL.model))
    windows = [ending_in("Ben", line) for line in ("Is it pizza?", "Is it Peter?", "Is it cheese?")]
    phones, memory = network.encode(windows[1])
    [spot], [reading] = Spotter(["pizza"]).spots(phones, 50, -40), reader.read(memory, ["pizza"])
    first = confidence.evidence(spot, reading, phones)
    said, near, other = (second.chances(window, {spot: first}, reading.transcript)[spot] for window in windows)
    assert said > 0.6 > near > other


@needs_small
@pytest.mark.parametrize(("phase", "giver"), [("relay", None), ("taboo", "Ada")])
def test_it_is_asked_in_both_games(monkeypatch, phase, giver):
    asked = set()
    monkeypatch.setattr(confidence, "chance", lambda _: 0.5)
    monkeypatch.setattr(SecondOpinion, "chances", lambda _, __, first, ___: asked.update(s.phrase for s in first) or {})
    listener = open_listener()
    listener.expect(Situation(phase, Card("pizza"), 0, giver, ("Ben",)))
    listener.hear(np.pad(clip("Ben", "Is it pizza?"), RATE))
    assert "pizza" in asked


@pytest.mark.parametrize(("first", "second", "buzzes"), [(0.3, 0.99, 1), (0.96, 0.3, 0)])
def test_its_verdict_on_a_slip_is_the_one_that_counts(monkeypatch, first, second, buzzes):
    monkeypatch.setattr(confidence, "chance", lambda _: first)
    engine = open_engine(second_opinion=False)
    engine.consult(SimpleNamespace(chances=lambda _, spots, __: dict.fromkeys(spots, second)))
    listener = Listener(engine)
    for name in ("Ada", "Ben"):
        listener.enrol(name, clip(name, "roll call"))
    listener.expect(Situation("taboo", Card("pizza", ["cheese"]), 0, "Ada", ("Ben",)))
    calls = listener.hear(scene("Ada: It has a lot of cheese."))
    assert [call.word for call in calls if call.kind == "buzz"] == ["cheese"] * buzzes


@needs_small
def test_an_engine_that_is_listening_can_be_given_it(monkeypatch):
    asked = set()
    monkeypatch.setattr(confidence, "chance", lambda _: 0.5)
    monkeypatch.setattr(SecondOpinion, "chances", lambda _, __, first, ___: asked.update(s.phrase for s in first) or {})
    listener, ear = Listener(open_engine(second_opinion=False)), SecondEar()
    ear.serve(listener.engine)
    for deal, given in enumerate((False, True)):
        if given:
            ear.fetch()
            ear.put_to_use()
        listener.expect(Situation("relay", Card("pizza"), deal, None, ("Ben",)))
        listener.hear(np.pad(clip("Ben", "Is it pizza?"), RATE))
        assert (ear.in_use, "pizza" in asked) == (given, given)
