"""Every file in a folder of files/ holds the same four cards, so adding a file adds a test."""

import json
from pathlib import Path

import pytest

from referee.decks import Unclear, load, read_text

FILES = Path(__file__).parent / "files"
TABOO = [
    ("Lighthouse", ("beam", "coast", "ships", "tower")),
    ("Crème brûlée", ("custard", "burnt sugar", "torch", "spoon")),
    ("Route 66", ("highway", "America", "no", "1.10")),
    ("Hammock", ("swing", "nap", "trees", "rope")),
]
RELAY = [(answer, ()) for answer in ("Juggling", "Peeling a banana", "Café waiter", "Stop, drop and roll")]


def each_file(folder):
    return pytest.mark.parametrize("path", sorted((FILES / folder).iterdir()), ids=lambda path: path.name)


def words(deck):
    return [(card.answer, card.taboo) for card in deck.cards]


@each_file("taboo")
def test_taboo_decks(path):
    deck = load(path)
    assert words(deck) == TABOO
    assert deck.account


@each_file("relay")
def test_relay_decks(path):
    assert words(load(path)) == RELAY


@each_file("taboo")
def test_pasting_a_file_gives_the_same_cards(path):
    assert words(read_text(path.read_text(encoding="utf-8"))) == TABOO


@each_file("unclear")
def test_an_unclear_file_is_refused_and_one_of_the_choices_settles_it(path):
    with pytest.raises(Unclear, match=f"{path.name}: it is unclear .* --(layout|answer)") as refusal:
        load(path)
    readings = [words(load(path, hints)) for hints in refusal.value.choices.values()]
    assert TABOO in [[(answer.capitalize(), taboo) for answer, taboo in cards] for cards in readings]


@pytest.mark.parametrize(
    "name", ["headings.txt", "kinds.csv", "kinds-no-header.csv", "column-to-a-kind.csv", "nested.yaml"]
)
def test_groups_and_columns_set_the_kind(name):
    assert [card.kind for card in load(FILES / "relay" / name).cards] == ["action", "action", "sketch", "sketch"]


@pytest.mark.parametrize(
    ("name", "field", "values"),
    [
        ("german.csv", "difficulty", "easy hard medium easy"),
        ("ids-and-levels-no-header.csv", "difficulty", "easy hard medium easy"),
        ("sections.csv", "difficulty", "easy easy hard hard"),
        ("anchors.yaml", "difficulty", "easy easy easy easy"),
        ("answer-in-the-middle.csv", "category", "Places Food Places Home"),
        ("groups.json", "category", "Seaside Seaside Summer Summer"),
        ("sides.json", "side", "green purple green purple"),
    ],
)
def test_what_is_said_about_a_card_is_kept(name, field, values):
    assert [getattr(card, field) for card in load(FILES / "taboo" / name).cards] == values.split()


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("swahili-one-cell.csv", "--header no"),
        ("all-counted.csv", "--answer"),
        ("category-first-no-header.csv", "--answer 1"),
        ("blocks.txt", "--layout list"),
        ("title-no-header.csv", "taken for a title"),
    ],
)
def test_an_assumption_is_noted(name, remedy):
    assert any(remedy in note.text for note in load(FILES / "taboo" / name).notes)


@pytest.mark.parametrize(
    "first",
    [
        "Taboo,game,forbidden,word",
        "Dictionary,word,definition,book",
        "Password,secret,word,key",
        "Countdown,3,2,1",
        "Zoo,animals,people,kids",
        "Exam,test,hard,easy",
    ],
)
def test_a_first_card_about_words_is_no_header(first):
    answer, *taboo = first.split(",")
    assert words(read_text(f"{first}\nMoat,castle,water,ditch\nKite,wind,fly,string"))[0] == (answer, tuple(taboo))


@pytest.mark.parametrize(
    "header",
    ["Concetto,Prima,Seconda,Terza", "0,1,2,3", "Topic,Taboo 1,Taboo 2,Taboo 3", "Taboo,Word 1,Word 2,Word 3"],
)
def test_an_odd_header_is_no_card(header):
    deck = read_text(f"{header}\nMoat,castle,water,ditch\nKite,wind,fly,string")
    assert words(deck) == [("Moat", ("castle", "water", "ditch")), ("Kite", ("wind", "fly", "string"))]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Up, Up: The Sequel: high, away", [("Up, Up: The Sequel", ("high", "away"))]),
        ("Alien: Covenant\nMission: Impossible", [("Alien: Covenant", ()), ("Mission: Impossible", ())]),
        ('{"Word": ["a"], "Taboo": ["b"], "Moat": ["c"]}', [("Word", ("a",)), ("Taboo", ("b",)), ("Moat", ("c",))]),
        ('{"Moat": ["a"], "Moat": ["b"]}', [("Moat", ("a",)), ("Moat", ("b",))]),
        ('{"1": ["Moat", "a"], "2": ["Kite", "b"]}', [("Moat", ("a",)), ("Kite", ("b",))]),
        ('{"categories": ["Old"], "cards": [{"word": "Moat"}]}', [("Moat", ())]),
        ("No: [yes, on, 1.10, 007, 12:30, null]", [("No", ("yes", "on", "1.10", "007", "12:30", "null"))]),
        ("word,taboo,level\nMoat,a,b,easy\nKite,c,d,e,hard", [("Moat", ("a", "b")), ("Kite", ("c", "d", "e"))]),
        ("Card 1,Card 2\nMoat,Kite\na,c\nb,d", [("Moat", ("a", "b")), ("Kite", ("c", "d"))]),
    ],
)
def test_small_typed_decks(text, cards):
    assert words(read_text(text)) == cards


def test_a_large_map_whose_answers_include_the_words_that_headers_use():
    answers = ["Word", "Forbidden", "Level", "Author", "Cards", *(f"Card game {n}x" for n in range(40))]
    deck = read_text(json.dumps({answer: ["one", "two", "three"] for answer in answers}))
    assert words(deck) == [(answer, ("one", "two", "three")) for answer in answers]


def test_further_answers_and_allowed_words():
    (card,) = read_text("word,taboo,also accept,allowed words\nSofa,sit;soft,settee;couch,software").cards
    assert (card.accept, card.allow) == (("settee", "couch"), ("software",))


def test_the_sample_decks(shared):
    for name, cards in json.loads((shared / "decks" / "expected.json").read_text(encoding="utf-8")).items():
        assert words(load(shared / "decks" / name)) == [(card["answer"], tuple(card["taboo"])) for card in cards]
