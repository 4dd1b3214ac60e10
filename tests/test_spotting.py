import numpy as np
import pytest

from referee.ear.phones import NUMBER, PHONES
from referee.ear.spotting import Spotter
from referee.ear.whisper import recent_spots


def window(sounds, first=40):
    """Sure of one phone in every third frame, and of a blank in the rest."""
    scores = np.full((100, len(PHONES)), -11, np.float32)
    labels = np.zeros(100, int)
    for step, phone in enumerate(sounds.split()):
        labels[first + 3 * step] = NUMBER[phone]
    scores[np.arange(100), labels] = 0
    return scores


def spot(phrase, sounds, since=0):
    found = Spotter([phrase]).spots(window(sounds), since, -30)
    return found[0] if found else None


def test_a_word_that_was_said_fits_perfectly_and_is_placed():
    found = spot("cat", "DH AH | K AE T | S AE T |")
    assert (found.cost, found.closing, found.first, found.last) == (0, 0, 49, 55)


def test_a_word_at_the_start_of_a_longer_one_lacks_its_end():
    found = spot("car", "K AA R P AH T |")
    assert found.cost == 0
    assert min(found.closing, found.trailing) > 10


def test_a_word_at_the_end_of_a_longer_one_lacks_its_start():
    assert spot("light", "S AH N L AY T |").cost == pytest.approx(5)


def test_a_word_still_being_said_has_nothing_after_it():
    found = spot("car", "K AA R")
    assert found.trailing == 0
    assert found.closing > 10


def test_the_whole_word_is_preferred_to_the_same_sounds_inside_another():
    assert spot("car", "K AA R P AH T | K AA R |").first == 61


def test_a_pause_inside_a_compound_costs_little():
    assert spot("football", "F UH T | B AO L |").cost == pytest.approx(1.5)


@pytest.mark.parametrize(
    ("word", "sounds"),
    [("pass", "P AA S"), ("bath", "B AO TH"), ("laugh", "L AA F"), ("dance", "D AA N S"), ("plant", "P L AA N T")],
)
def test_a_broad_a_costs_little(word, sounds):
    assert spot(word, f"{sounds} |").cost == pytest.approx(0.5)


@pytest.mark.parametrize(("word", "sounds"), [("cat", "K AA T"), ("band", "B AA N D"), ("boss", "B AE S")])
def test_no_other_word_may_change_its_vowel(word, sounds):
    assert spot(word, f"{sounds} |").cost > 10


def test_a_word_that_ended_long_ago_is_not_offered_again():
    assert Spotter(["cat"]).spots(window("K AE T |", first=5), 65, 0) == []


def test_an_older_word_is_not_stretched_to_look_recent():
    assert spot("cat", "K AE T |", since=50) is None


def test_a_word_said_again_is_found_the_second_time():
    assert spot("cat", "K AE T | K AE T |", since=50).first == 52


def test_a_drawn_out_word_fits_however_late_its_end_is_marked():
    scores = window("K AA R", first=52)
    scores[97] = np.where(np.arange(len(PHONES)) == NUMBER["|"], 0, -11)
    [found] = recent_spots(Spotter(["car"]), scores).ripe
    assert (found.cost, found.closing, found.last) == (0, 0, 58)


def test_phrases_do_not_disturb_each_other():
    scores = window("K AE T | D AO G |")
    together = Spotter(["cat", "cap", "dog", "elephant"]).spots(scores, 0, -3)
    assert {one.phrase for one in together} == {"cat", "dog"}
    assert all(Spotter([one.phrase]).spots(scores, 0, -3) == [one] for one in together)


def test_nothing_to_listen_for():
    assert Spotter([]).spots(window("K AE T |"), 0, -30) == []


@pytest.mark.parametrize(
    ("sounds", "begun"),
    [
        pytest.param("AH | P IY", True, id="its first two phones"),
        pytest.param("AH | P IY T S", True, id="all but its last"),
        pytest.param("AH | P", False, id="one phone, which many words share"),
        pytest.param("AH | P IY T S AH", False, id="all of it"),
        pytest.param("AH | P IY N AH", False, id="a word that began alike"),
        pytest.param("R IH P IY T", False, id="its first phones inside another word"),
        pytest.param("", False, id="silence"),
    ],
)
def test_whether_a_window_ends_in_the_middle_of_a_phrase(sounds, begun):
    assert recent_spots(Spotter(["cat", "pizza"]), window(sounds, first=80)).begun is begun
