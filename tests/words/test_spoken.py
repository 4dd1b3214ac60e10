import csv
import re
import subprocess
import sys

import pytest

from referee import Card, check_clue, check_guess
from referee.folders import bundled
from referee.words import (
    commonness,
    homophones,
    in_dictionary,
    is_inside,
    pronounce,
    sound_alikes,
    sounds_in,
    spoken_forms,
    vocabulary,
)


def taboo_cards():
    rows = list(csv.reader((bundled("decks") / "taboo.csv").read_text("utf-8").splitlines()))
    return [Card(row[0], row[1:6]) for row in rows[1::10]]


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        ("Mouse", {"mouse", "mice"}),
        ("Consult", {"consulting", "consultation"}),
        ("Brushing teeth", {"brushing teeth", "brush your teeth", "brush", "tooth"}),
        ("Walking the dog", {"walk a dog", "dog walking", "dog"}),
        ("The Lion King", {"lion king"}),
        ("F.B.I. (Federal Bureau of Investigation)", {"f b i", "federal bureau of investigation"}),
        ("1984", {"nineteen eighty four"}),
        ("Dr. Seuss", {"doctor seuss"}),
        ("T-shirt", {"t shirt", "t shirts"}),
        ("Bee", {"bee", "bees"}),
        ("Board", {"board", "bored"}),
    ],
)
def test_right_guesses_are_listened_for(answer, wanted):
    assert wanted <= set(spoken_forms(Card(answer)))


@pytest.mark.parametrize(("answer", "unwanted"), [("Bee", "be"), ("Wood", "would"), ("Eye", "i")])
def test_an_everyday_word_is_not_listened_for_as_another_spelling(answer, unwanted):
    assert unwanted not in spoken_forms(Card(answer))


def test_fouls_are_listened_for_only_with_clues():
    card = Card("Spaceship", ["Sun", "Television", "foot", "United States"])
    fouls = {"ship", "space", "sun", "sunlight", "t v", "feet", "u s", "sounds like", "rhymes with"}
    assert fouls <= set(spoken_forms(card, clues=True))
    assert fouls.isdisjoint(spoken_forms(card))


@pytest.mark.parametrize(
    ("word", "unwanted"),
    [("Woodpecker", "wood"), ("Beehive", "bee"), ("Hourglass", "hour"), ("Ice cream", "i c"), ("Make up", "up")],
)
def test_a_form_that_sounds_like_ordinary_talk_is_left_out(word, unwanted):
    assert unwanted not in spoken_forms(Card("Answer", [word]), clues=True)


def test_a_rare_form_is_listened_for_only_if_it_is_long():
    card = Card("Answer", ["Fool", "Pretty", "Watch", "Milk", "Sign", "Smart"])
    long, short, rarer_still = {"foolishly", "prettiest", "watchful"}, {"milked", "signer"}, {"smartness"}
    fouls = long | short | rarer_still
    assert all(check_clue(card, form) for form in fouls)
    assert fouls & set(spoken_forms(card, clues=True)) == long


def test_an_allowed_word_is_not_listened_for():
    assert "sunlight" not in spoken_forms(Card("Sun", allow=["sunlight"]), clues=True)


def test_every_form_is_plain_sayable_and_gets_a_verdict():
    for card in taboo_cards():
        forms = spoken_forms(card, clues=True)
        assert 6 < len(forms) <= 200
        for form in forms:
            assert re.fullmatch(r"[a-z']+( [a-z']+)*", form)
            assert 1 <= len(pronounce(form)) <= 4
            assert check_clue(card, form) or check_guess(card, form), (card, form)


@pytest.mark.parametrize(
    ("phrase", "phones"),
    [
        ("Knight", "N AY T"),
        ("a t m", "EY T IY EH M"),
        ("FBI", "EH F B IY AY"),
        ("walk a dog", "W AO K AH D AO G"),
        ("vitamin a", "V AY T AH M AH N EY"),
        ("13", "TH ER T IY N"),
        ("snorkel's", "S N AO R K AH L Z"),
    ],
)
def test_likeliest_pronunciation(phrase, phones):
    assert " ".join(pronounce(phrase)[0]) == phones


@pytest.mark.parametrize(("word", "phones"), [("blorp", "B L AO R P"), ("snazzle", "S N AE Z AH L")])
def test_a_made_up_word_is_sounded_out(word, phones):
    assert not in_dictionary(word)
    assert " ".join(pronounce(word)[0]) == phones


@pytest.mark.parametrize("phrase", ["", "?!", "太陽", "big 太陽", "a" * 500])
def test_unsayable(phrase):
    assert pronounce(phrase) == ()


@pytest.mark.parametrize(
    ("phrase", "word"),
    [("car", "carpet"), ("list", "enlist"), ("ear", "yearly"), ("corns", "corners"), ("tea", "team")],
)
def test_a_phrase_is_inside_a_word_that_has_its_sounds_and_more(phrase, word):
    assert is_inside(phrase, word)
    assert not is_inside(word, phrase)


@pytest.mark.parametrize(
    ("phrase", "word"),
    [
        pytest.param("car", "car", id="itself"),
        pytest.param("fire fly", "firefly", id="the same sound"),
        pytest.param("walk", "walking", id="an inflection"),
        pytest.param("dog", "dog's", id="a possessive"),
        pytest.param("t v", "tvs", id="a plural that is spelt another way"),
        pytest.param("pie", "pizza", id="like letters"),
        pytest.param("tap", "pattern", id="the sounds in another order"),
        pytest.param("car", "", id="no word"),
        pytest.param("car", "\ufffd", id="half a character"),
    ],
)
def test_what_a_phrase_is_not_inside(phrase, word):
    assert not is_inside(phrase, word)


@pytest.mark.parametrize(
    ("phrase", "line", "exactly", "roughly"),
    [
        ("next", "Ben is next.", True, True),
        ("neck", "Ben is next.", True, True),
        ("go", "Hugo is next.", True, True),
        ("cook a way", "Look away!", False, True),
        ("go", "Joe is next.", False, True),
        ("tent", "Ten seconds.", False, True),
        ("i'm ready", "Freddie, your turn.", False, True),
        ("i'm ready", "Ada, your turn.", False, False),
        ("pizza", "Ten seconds.", False, False),
        ("neck", "太陽 is next.", True, True),
        ("太陽", "太陽 is next.", False, False),
        ("pizza", "", False, False),
    ],
)
def test_what_sounds_like_part_of_a_line(phrase, line, exactly, roughly):
    assert (sounds_in(phrase, line), sounds_in(phrase, line, roughly=True)) == (exactly, roughly)


def test_sound_alikes_are_other_words():
    assert {"card", "carbon", "scar", "far"} <= set(sound_alikes("car"))
    assert "think" in sound_alikes("link")
    assert homophones("flower") == ("flour",)
    assert {"flour", "flower", "flowers"}.isdisjoint(sound_alikes("flower"))


def test_vocabulary_is_commonest_first():
    words = vocabulary(500)
    assert (len(words), words[0]) == (500, "the")
    assert commonness(words[10]) > commonness(words[-1]) > commonness("giraffe") > commonness("blorpish") == 0


def test_importing_the_package_reads_no_table_and_nothing_heavy():
    code = (
        "import sys, referee; from referee.words.tables import lines;"
        "print(lines.cache_info().currsize, {'numpy', 'inflect', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0 set()"


@pytest.mark.parametrize(("answer", "joined"), [("TV", "tv"), ("Flying saucer (UFO)", "ufo"), ("D.V.D.", "dvd")])
def test_letters_are_also_listened_for_as_they_are_written(answer, joined):
    assert joined in spoken_forms(Card(answer))
    assert check_guess(Card(answer), joined)


def test_letters_are_not_joined_into_another_word():
    assert "us" not in spoken_forms(Card("U.S."))
