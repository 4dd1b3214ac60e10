"""Unchanged Whisper's long look at a close call, on synthetic speech."""

import numpy as np
import pytest

from referee import Card, models
from referee.audio import RATE
from referee.calls.terms import Situation
from referee.ear import confidence, long_look
from referee.ear.network import Network
from referee.ear.phones import BLANK, NUMBER, PHONES
from referee.ear.preparing import prepared
from referee.ear.reading import Reader
from referee.ear.sizes import BASE, LONG, LONG_WINDOW, WINDOW
from referee.ear.spelling import Speller
from referee.ear.spotting import Spot, Spotter
from referee.listening import open_engine
from referee.listening.listener import Listener
from tests.talk import scene

EARLIER = ("Ben: Is it a giraffe?", "Ben: An elephant!")


@pytest.fixture(scope="module")
def download():
    return models.locate(BASE.model)


def ending_with(*script):
    """Until just after the last line."""
    return scene(*script)[:-RATE]


def shortfall(reading):
    return reading.rival - reading.own


def test_it_tells_the_last_guess_from_one_like_it_and_from_an_earlier_one(download):
    samples = ending_with(*EARLIER, "Ben: Is it pizza?")
    read = long_look.opened(download).read(samples, {"pizza": 0, "peter": 0, "elephant": 1})
    assert (read["pizza"].written, read["pizza"].after) == ("pizza", 0)
    assert shortfall(read["pizza"]) < 0.5
    assert min(shortfall(read["peter"]), shortfall(read["elephant"])) > 3


def test_a_word_is_found_further_back_when_there_is_room_for_more_after_it(download):
    read = long_look.opened(download).read(ending_with(*EARLIER, "Ben: Is it pizza?"), {"elephant": 3})
    assert (read["elephant"].written, read["elephant"].after) == ("elephant", 3)


def test_whispers_own_stops_and_capitals_do_not_count_against_a_phrase(download):
    read = long_look.opened(download).read(ending_with("Cy: Burger, pizza, sandwich."), {"pizza sandwich": 0})
    assert shortfall(read["pizza sandwich"]) < 0.5


@pytest.mark.parametrize(
    ("script", "words"),
    [([4, *EARLIER, "Ben: Is it pizza?"], 9), ([6, "Cy: Burger, pizza, sandwich."], 3)],
)
def test_a_transcript_that_starts_again_is_cut_where_it_should_have_ended(download, script, words):
    samples = ending_with(*script)[-round(LONG_WINDOW * RATE) :]
    reading = long_look.opened(download).read(samples, {"pizza": 1})["pizza"]
    assert reading.written == "pizza"
    assert reading.before + 1 + reading.after == pytest.approx(words, abs=1)


def test_nothing_is_read_from_a_transcript_that_runs_on(download, monkeypatch):
    monkeypatch.setattr(long_look, "_LONGEST", 4)
    assert long_look.opened(download).read(ending_with(*EARLIER), {"elephant": 0}) == {}


def test_silence_is_read_as_no_phrase(download):
    read = long_look.opened(download).read(np.zeros(RATE, np.float32), {"ice cream": 1})
    assert read["ice cream"].own < -8


def test_it_cannot_write_figures_and_knows_how_a_name_is_written(download):
    speller = Speller(download)
    assert set(speller.spoken_tokens()).isdisjoint(speller.tokens("42"))
    assert set(speller.spoken_tokens()).issuperset(speller.tokens("forty two"))
    assert {speller.words(way) for way in speller.ways("harry potter")} == {"harry potter"}
    assert len(speller.ways("harry potter")) > 2


def test_it_settles_a_first_look_that_could_not_tell(download):
    network = Network(download)
    stretches = [ending_with(*EARLIER, f"Ben: Is it {word}?") for word in ("pizza", "Peter")]
    phones, memory = network.encode(stretches[0][-round(WINDOW * RATE) :])
    [spot], [reading] = Spotter(["pizza"]).spots(phones, 50, -40), Reader(network, download).read(memory, ["pizza"])
    first = confidence.evidence(spot, reading, phones)
    readings = (long_look.opened(download).read(samples, {"pizza": 0})["pizza"] for samples in stretches)
    said, near = (confidence.after_a_long_look(0.6, first, "pizza", one) for one in readings)
    assert said > 0.8 > 0.6 > near


@pytest.mark.parametrize(
    ("phase", "chance", "hurry", "asked"),
    [
        pytest.param("relay", 0.5, False, True, id="about a close call in Relay"),
        pytest.param("taboo", 0.5, False, False, id="not in Taboo"),
        pytest.param("relay", 0.99, False, False, id="not about a clear word"),
        pytest.param("relay", 0.05, False, False, id="nor a hopeless one"),
        pytest.param("relay", 0.5, True, False, id="nor in a hurry"),
    ],
)
def test_when_it_is_asked(monkeypatch, phase, chance, hurry, asked):
    lengths = set()
    monkeypatch.setattr(confidence, "chance", lambda _: chance)
    monkeypatch.setattr(long_look.LongLook, "read", lambda _, samples, __: lengths.add(len(samples) / RATE) or {})
    listener = Listener(open_engine(second_opinion=False))
    listener.hear(np.zeros(round(LONG_WINDOW * RATE), np.float32))
    listener.expect(Situation(phase, Card("pizza"), 0, "Ada" if phase == "taboo" else None, ("Ben",)))
    listener.hear(scene("Ben: Is it pizza?"), hurry=hurry)
    assert lengths == ({LONG_WINDOW} if asked else set())


def test_no_command_or_lead_in_waits_for_one(monkeypatch):
    asked = set()
    monkeypatch.setattr(confidence, "chance", lambda _: 0.5)
    monkeypatch.setattr(long_look.LongLook, "read", lambda _, __, phrases: asked.update(phrases) or {})
    engine = open_engine(second_opinion=False)
    engine.listen_for(["go", "final answer", "is it", "pizza"], thorough=True)
    heard = {one.text for one in engine.hear(scene("Cy: Go!", "Cy: Final answer.", "Cy: Is it pizza?"))}
    assert (heard, asked) == ({"go", "final answer", "is it", "pizza"}, {"pizza"})


@pytest.mark.parametrize(("verdict", "expected"), [(0.99, ["correct"]), (0.02, [])])
def test_its_verdict_is_the_one_that_counts(monkeypatch, verdict, expected):
    monkeypatch.setattr(confidence, "chance", lambda _: 0.9 if verdict < 0.5 else 0.3)
    monkeypatch.setattr(confidence, "after_a_long_look", lambda *_: verdict)
    listener = Listener(open_engine(second_opinion=False))
    listener.expect(Situation("relay", Card("pizza"), 0, None, ("Ben",)))
    assert [call.kind for call in listener.hear(scene("Ben: Is it pizza?"))] == expected


@pytest.mark.parametrize(("following", "most"), [("", 1), ("AH", 1), ("IH Z IH T", 3)])
def test_the_sounds_after_a_spot_say_how_many_words_may_follow_it(following, most):
    heard = [NUMBER["T"], *(each for phone in following.split() for each in (NUMBER[phone], NUMBER[phone], BLANK))]
    phones = np.eye(len(PHONES), dtype=np.float32)[[NUMBER["AE"], *heard]]
    assert long_look.words_after(Spot("at", 2, 0, 1, 0, 0, 0), phones) == most


def test_preparing_one_of_a_models_ears_keeps_the_other(download):
    assert all(folder.is_dir() for folder in [prepared(download, size) for size in (BASE, LONG, BASE)])
