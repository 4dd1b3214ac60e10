import csv
import json
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Card, check_clue, check_guess
from referee.cli import main
from referee.words import pronounce, sound_alikes, spoken_forms

CASES = Path(__file__).with_name("model_labelled_cases.tsv")
CHECKS = {"guess": check_guess, "clue": check_clue}


def read(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def misjudged(cases):
    assert cases
    return [
        case
        for case in cases
        if bool(CHECKS[case["said_as"]](Card(case["word_on_card"]), case["heard"])) != (case["matches"] == "yes")
    ]


def test_the_worked_cases(shared):
    assert misjudged(read(shared / "matching.tsv")) == []


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in read(CASES)}))
def test_our_own_cases(kind):
    assert misjudged([case for case in read(CASES) if case["kind"] == kind]) == []


def test_a_match_says_what_was_heard_which_entry_and_why():
    card = Card("Beach", ["Hot", "Sun", "Television"])
    assert astuple(check_clue(card, "Plants need SUNLIGHT!")) == ("sunlight", "Sun", "a compound that holds the word")
    assert astuple(check_clue(card, "on TV"))[:2] == ("tv", "Television")
    assert astuple(check_guess(Card("Apollo 13"), "is it Apollo 13?")) == ("apollo 13", "Apollo 13", "the word itself")


@pytest.mark.parametrize(("heard", "entry"), [("cream", "cream"), ("ice cream", "Ice cream"), ("creams", "cream")])
def test_the_closest_entry_is_named(heard, entry):
    assert check_clue(Card("Ice cream", ["creamy", "cream"]), heard).word == entry


def test_a_forbidden_word_is_no_right_guess():
    assert check_guess(Card("Sun", ["hot"]), "hot") is None


def test_an_accepted_answer_wins_and_only_the_whole_of_it_buzzes():
    card = Card("Cocoa", accept=["Hot chocolate"])
    assert check_guess(card, "hot chocolates").word == "Hot chocolate"
    assert check_clue(card, "like hot chocolate").word == "Hot chocolate"
    assert check_clue(card, "it is hot") is None


def test_an_allowed_word_never_buzzes_but_hides_no_other():
    card = Card("Sun", ["drink", "ice"], allow=["sunflower", "drinking", "ice age"])
    assert check_clue(card, "sunflowers, drinking in the ice age") is None
    assert check_clue(card, "sunflowers face the sun").heard == "sun"
    assert check_clue(card, "you drink it").heard == "drink"
    assert check_clue(card, "some ice").heard == "ice"


@pytest.mark.parametrize("word", ["太陽", "Солнце", "Ёж"])
def test_other_scripts_match_as_typed(word):
    assert check_guess(Card(word), word.lower())
    assert check_guess(Card(word), "sun") is None


TEXT = st.text(max_size=30) | st.text("aeinst IVX013.,:'&$/()-", max_size=30)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXT.filter(str.strip), TEXT, TEXT)
def test_any_text_gets_a_verdict(answer, taboo, said):
    card = Card(answer, [taboo], allow=[said[:3]])
    for check in CHECKS.values():
        match = check(card, said)
        assert match is None or (match.heard and match.word in (answer, taboo))
    assert all(map(pronounce, spoken_forms(card, clues=True)))
    assert said not in sound_alikes(said)


def test_a_bare_sentence_gets_both_verdicts(capsys):
    assert main(["check", "--answer", "Sun", "--taboo", "hot, sky", "blue", "skies"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "As a guess: not the answer.",
        "As a clue: buzz! Heard 'skies' for 'sky': a form of the word.",
    ]


def test_verdicts_as_json(capsys):
    assert main(["check", "--answer", "Mouse", "--guess", "mice", "--clue", "it squeaks", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "guess": {"heard": "mice", "word": "Mouse", "why": "a form of the word"},
        "clue": None,
    }


def test_escape_codes_on_a_card_do_not_reach_the_terminal(capsys):
    main(["check", "--answer", "Sun \x1b[2J", "--clue", "sun"])
    printed = capsys.readouterr().out
    assert "buzz" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    "flags", [["--answer", " ", "sun"], ["--answer", "Sun"], ["--answer", "a", "--clue", "b", "c"]]
)
def test_an_unclear_command_is_refused(flags, capsys):
    assert main(["check", *flags]) == 1
    assert "give" in capsys.readouterr().err
