"""`referee deck`, its checks, and the built-in cards held to them."""

import json
from collections import Counter
from typing import get_args

import pytest

from referee.cli import main
from referee.decks import DIFFICULTIES, LAYOUTS, built_in, load, read_text
from referee.decks.check import check
from referee.decks.reading import Layout

GOOD = "answer,taboo 1,taboo 2,allow\nMoat,castle,water\nKite,wind,string\n"


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("MOAT,ditch,siege", "duplicate of line 2"),
        ("Cat,кошка,purr", "cannot pronounce"),
        ("Cat,xqzptlk,purr", "does not know how to pronounce"),
        ("Cat,the,purr", '"the" is so common'),
        ("Tin can,beans,metal", '"can" in "Tin can" is so common'),
        ("Tree,wood,leaf", '"wood" sounds like "would"'),
        ("Flower,flour,petal", "may win the card"),
        ("Mouse,house,cheese", "may win the card"),
        ("Cat,purr,Purr", "on the card twice"),
        ("Cat", "no forbidden words"),
    ],
)
def test_each_fault_is_named_by_row(row, fault):
    (note,) = check(read_text(GOOD + row))
    assert note.place == "line 4"
    assert fault in note.text


@pytest.mark.parametrize("row", ["Tin can,beans,metal,can", "Statue of Liberty,torch,America"])
def test_words_that_never_buzz_are_no_fault(row):
    assert check(read_text(GOOD + row)) == []


@pytest.mark.parametrize("name", built_in())
def test_built_in_cards_pass_the_checks(name):
    deck = load(name)
    assert [str(note) for note in (*deck.notes, *check(deck))] == []
    assert all(card.category and card.difficulty in DIFFICULTIES for card in deck.cards)
    assert sum(card.difficulty == "easy" for card in deck.cards) > len(deck.cards) / 3


def test_the_taboo_deck_is_full_and_evenly_sided():
    cards = load("taboo").cards
    sides = Counter(card.side for card in cards)
    assert len(cards) >= 1000
    assert abs(sides["green"] - sides["purple"]) <= 1
    assert {(card.kind, len(card.taboo)) for card in cards} == {("taboo", 5)}


@pytest.mark.parametrize("kind", ["action", "sketch"])
def test_the_relay_decks_are_full(kind):
    cards = load(f"relay-{kind}").cards
    assert len(cards) >= 200
    assert {(card.kind, card.taboo) for card in cards} == {(kind, ())}
    assert any(card.answer.endswith(")") for card in cards)


@pytest.fixture
def run(capsys, tmp_path):
    def run(action, text, *flags):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        status = main(["deck", action, str(tmp_path / "mine.csv"), *flags])
        return status, *capsys.readouterr()

    return run


def test_list(capsys):
    assert main(["deck", "list"]) == 0
    names = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["relay-action", "relay-sketch", "taboo"]


def test_show_gives_the_cards_and_the_account(run):
    status, out, _ = run("show", GOOD)
    assert status == 0
    assert "Moat: castle | water" in out
    assert 'The answer: "answer"' in out


def test_show_json_keeps_notes_off_stdout(run):
    status, out, err = run("show", GOOD + ",a,b", "--json")
    assert [(card["answer"], card["taboo"]) for card in json.loads(out)] == [
        ("Moat", ["castle", "water"]),
        ("Kite", ["wind", "string"]),
    ]
    assert (status, "row 4: the answer is empty" in err) == (0, True)


@pytest.mark.parametrize("name", built_in())
def test_the_json_is_itself_a_deck(name, capsys):
    main(["deck", "show", name, "--json"])
    deck = read_text(capsys.readouterr().out)
    assert (deck.cards, deck.notes) == (load(name).cards, ())


@pytest.mark.parametrize(
    ("flags", "answers"),
    [
        ("--header no", "Word Moat"),
        ("--header yes --answer 2", "castle"),
        ("--answer taboo", "castle"),
        ("--layout columns --header no", "Word Taboo"),
        ("--layout list --header yes", "Moat castle"),
    ],
)
def test_flags_settle_the_reading(run, flags, answers):
    _, out, _ = run("show", "Word,Taboo\nMoat,castle", "--json", *flags.split())
    assert [card["answer"] for card in json.loads(out)] == answers.split()


@pytest.mark.parametrize("layout", get_args(Layout))
def test_every_layout_is_explained_and_offered(run, layout):
    assert LAYOUTS[layout]
    assert run("show", GOOD, "--layout", layout)[0] == 0


def test_check_fails_only_when_there_is_something_to_mend(run):
    assert run("check", GOOD)[:2] == (0, "mine: 2 cards. Nothing to mend.\n")
    status, out, _ = run("check", GOOD + ",a,b\nKite,sky,tail")
    assert (status, [line.split(":")[0] for line in out.splitlines()]) == (1, ["row 4", "row 5", "mine"])


def test_a_refusal_prints_nothing_on_stdout(run):
    status, out, err = run("show", "", "--json")
    assert (status, out, err.startswith("referee: mine.csv: ")) == (1, "", True)
