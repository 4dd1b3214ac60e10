import json

import pytest

from referee import Card
from referee.audio.files import wav_bytes
from referee.cli import main
from referee.errors import RefereeError
from referee.listening.cues import read_cues
from tests.talk import hiss

CARD = {"at": 1.5, "answer": "crème", "taboo": ["milk", "cow"]}
SHEET = {"game": "taboo", "giver": "Ada", "guessers": ["Ben"], "voices": {"Cy": "cy.wav"}, "cards": [CARD]}
VERSION_1 = """{"version": 1, "game": "relay", "guessers": ["Ben"], "others": ["Ada"], "voices": {},
"cards": [{"at": 2.0, "answer": "sofa", "taboo": [], "accept": ["couch"], "allow": [], "until": 9.5}],
"own_sounds": [{"start": 1.0, "end": 1.8, "text": "Look away!"}, {"start": 9.5, "end": 9.8, "text": ""}]}"""


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (tmp_path / "cues.json").write_text(text, encoding=encoding)
        return read_cues(tmp_path / "cues.json")

    return read


def cards(*changes):
    return SHEET | {"cards": [CARD | change for change in changes]}


def test_a_sheet_gives_the_players_their_parts(read, tmp_path):
    cues = read(SHEET)
    [(at, situation)] = cues.situations
    assert (at, situation.card) == (1.5, Card("crème", ("milk", "cow")))
    assert (situation.giver, situation.guessers, situation.others) == ("Ada", ("Ben",), ("Cy",))
    assert cues.voices == {"Cy": tmp_path / "cy.wav"}


def test_a_sheet_of_version_1_is_read(read):
    cues = read(VERSION_1)
    assert [(at, one.phase, one.card) for at, one in cues.situations] == [
        (2.0, "relay", Card("sofa", accept=["couch"])),
        (9.5, "idle", None),
    ]
    assert cues.own_sounds == ((1.0, 1.8, "Look away!"), (9.5, 9.8, ""))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_common_encoding_is_read(read, encoding):
    assert read(SHEET, encoding) == read(SHEET)


@pytest.mark.parametrize(
    "typed",
    [
        cards({"at": "1.5"}),
        cards({"at": "0:01.5"}),
        cards({"at": "0:00:01.5"}),
        cards({"taboo": "milk, cow"}),
        cards({"taboo": ["milk", "", None, " cow "], "note": "?"}),
        SHEET | {"game": " Taboo", "guessers": "Ben"},
        {key.title(): value for key, value in SHEET.items()},
    ],
)
def test_a_sheet_typed_another_way_means_the_same(read, typed):
    assert read(typed) == read(SHEET)


def test_a_name_is_one_player_however_it_is_capitalised(read):
    cues = read(SHEET | {"voices": {"ada": "a.wav", "BEN": "b.wav"}})
    assert (list(cues.voices), cues.situations[0][1].others) == (["Ada", "Ben"], ())


def test_cards_out_of_order_keep_their_numbers(read):
    cues = read(cards({"at": 9, "until": 20}, {"at": 0, "until": 9}))
    assert [(at, one.deal) for at, one in cues.situations] == [(0, 1), (9, 0), (20, -1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1, column 1: this is not JSON"),
        (json.dumps(SHEET, indent=1)[:60], "line 6"),
        ("[" * 100_000, "nested too deeply"),
        ([SHEET], "the sheet must be an object"),
        (SHEET | {"version": 2}, "Upgrade the referee"),
        (SHEET | {"game": "chess"}, '"game" must be'),
        (SHEET | {"giver": None}, '"giver" is missing'),
        (SHEET | {"guessers": []}, '"guessers" must name'),
        (SHEET | {"guessers": ["ada"]}, "and not the giver"),
        (SHEET | {"voices": ["a.wav"]}, '"voices" must map'),
        (SHEET | {"voices": {"Ada": "a\0.wav"}}, "the voice of Ada"),
        (SHEET | {"cards": CARD}, '"cards" must be a list'),
        (SHEET | {"cards": None}, 'no "cards"'),
        (cards({}, {"at": 5, "answer": " "}), '"answer" of card 1'),
        (cards({"at": -1}), '"at" of card 0'),
        (cards({"at": "1,5"}), "such as 12.5"),
        (cards({"at": float("nan")}), '"at" of card 0'),
        (cards({"until": 1}), '"until" of card 0'),
        (cards({}, {}), "cards 0 and 1"),
        (cards({"taboo": [["milk"]]}), '"taboo" of card 0'),
        (SHEET | {"own_sounds": [{"start": 1}]}, '"end" of own sound 0'),
        (SHEET | {"own_sounds": [{"start": 2, "end": 1}]}, '"end" of own sound 0'),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_sheet_is_refused_with_its_name_and_the_place(read, content, message):
    with pytest.raises(RefereeError, match=f"cues.json.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("recording", "cues", "message"),
    [
        ("cy.wav", "absent.json", "Cannot read the cue sheet"),
        ("cues.json", "cy.wav", "this is not JSON"),
        ("cy.wav", "cues.json", "too little speech"),
    ],
)
def test_judge_says_which_file_is_wrong(read, tmp_path, capsys, recording, cues, message):
    read(SHEET)
    (tmp_path / "cy.wav").write_bytes(wav_bytes(hiss(32_000)))
    assert main(["judge", str(tmp_path / recording), "--cues", str(tmp_path / cues)]) == 1
    assert message in capsys.readouterr().err
