"""Encodings, bad rows, wrong files and the limits."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.decks import MAX_BYTES, Hints, load, read_bytes, read_text
from referee.errors import RefereeError

WESTERN = "Crème brûlée,custard,torch,café\r\nBaker’s dozen,loaves,buns,piñata\r\n"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (name, WESTERN)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
        ),
        ("latin-1", "CAFÉ,tea,cup,cake\nMoat,castle,water,ditch"),
        ("mac-roman", "Café,tea,cup,cake\rMoat,castle,water,ditch"),
        ("cp850", "Käse,Löcher,süß,Maus\nMoat,castle,water,ditch"),
        ("cp1250", "Żółw,skorupa,wolność,łapa\nKsiążka,czytać,strona,papier"),
        ("cp1254", "Güneş,sıcak,ışık,dağ\nÇiçek,bahçe,koku,arı"),
        ("cp1251", "Кошка,животное,молоко,мышь\nСолнце,небо,тепло,свет"),
        ("koi8-r", "Кошка,животное,молоко,мышь\nСолнце,небо,тепло,свет"),
        ("cp1253", "Γάτα,ζώο,γάλα,ποντίκι\nΉλιος,ουρανός,ζέστη,καλοκαίρι"),
        ("shift-jis", "ねこ,動物,ミルク,ねずみ\n太陽,そら,あたたかい,ひかり"),
        ("gbk", "小猫,动物,牛奶,老鼠\n太阳,天空,温暖,光明"),
        ("euc-kr", "고양이,동물,우유,생쥐\n태양,하늘,여름,햇빛"),
    ],
)
def test_encodings(encoding, text):
    deck = read_bytes(text.encode(encoding), "mine.csv")
    assert [",".join([card.answer, *card.taboo]) for card in deck.cards] == text.splitlines()
    assert any("--encoding" in note.text for note in deck.notes) == (not encoding.startswith("utf"))


def test_the_encoding_can_be_given():
    assert read_bytes("Þór".encode("mac-iceland"), "a.txt", Hints(encoding="mac-iceland")).cards[0].answer == "Þór"
    with pytest.raises(RefereeError, match="not an encoding"):
        read_bytes(b"Moat", "a.txt", Hints(encoding="klingon"))


def test_a_line_added_in_another_encoding():
    deck = read_bytes("Café\nRösti\n".encode() + "Piñata".encode("cp1252"), "a.txt")
    assert [card.answer for card in deck.cards] == ["Café", "Rösti", "Piñata"]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.csv", "word,t1,t2\nMoat,a,b\n,c,d\nKite,e,f", "row 3"),
        ("a.csv", "word,t1,t2\nMoat,a,b\n#REF!,c,d\nKite,e,f", "row 3"),
        ("a.csv", f"word,t1,t2\nMoat,a,b\n\n{'x' * 200_000},c,d\nKite,e,f", "row 4"),
        ("a.txt", "Moat: a, b\n: c, d\nKite: e, f", "line 2"),
        ("a.json", '[{"word": "Moat"}, null, {"word": "Kite"}]', "item 2"),
        ("a.json", '{"cards": [{"word": "Moat"}, {"taboo": ["c"]}, {"word": "Kite"}]}', '"cards", item 2'),
        ("a.jsonl", '{"word": "Moat"}\n{"word": "Cas\n{"word": "Kite"}', "line 2"),
        ("a.yaml", "- word: Moat\n- word:\n- word: Kite", "item 2"),
    ],
    ids=range(8),
)
def test_one_bad_row_is_named_and_does_not_cost_the_deck(name, text, place):
    deck = read_bytes(text.encode(), name)
    assert [card.answer for card in deck.cards] == ["Moat", "Kite"]
    assert [note.place for note in deck.notes] == [place]


def test_an_open_quotation_mark_does_not_swallow_the_next_rows():
    deck = read_bytes(b'word,t1,t2\nMoat,"a,b\nKite,"c, d",e\nTree,f,g', "a.csv")
    assert [(card.answer, card.taboo) for card in deck.cards[1:]] == [("Kite", ("c, d", "e")), ("Tree", ("f", "g"))]
    assert deck.notes[0].place == "row 2"


def test_what_a_terminal_would_obey_is_dropped():
    deck = read_text(json.dumps({"\x1b[31mMoat\x1b[0m\x07": ["a\nb", "\u202ec\ud800", "[bold]d"]}))
    assert (deck.cards[0].answer, deck.cards[0].taboo) == ("Moat", ("a b", "c", "[bold]d"))


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
REFUSED = {
    "empty.csv": (b"", "no cards"),
    "header.csv": (b"word,taboo\n", "no cards"),
    "photo.png": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not plain text"),
    "cards.pdf": (b"%PDF-1.7\nstream", "not plain text"),
    "page.csv": (b"<!doctype html><html><p>Sign in</p></html>", "web page"),
    "cut.csv": ("Moat".encode("utf-16")[:-1], "cut off"),
    "cut.xlsx": (b"PK\x03\x04 and no more", "damaged"),
    "broken.json": (b'[\n{"word": "Moat",\n"taboo" ["a"]}]', "line 3, column 9"),
    "broken.yaml": (b"Moat: a\nKite: b: c", "line 2"),
    "big.txt": (b"x" * (MAX_BYTES + 1), "over 20 MB"),
    "many.json": (b"[" + b"{}," * 100_001 + b"{}]", "100,000 cards"),
    "blank.txt": (b"\n" * 400_001, "400,000 lines"),
    "wide.csv": (b"a,b\n" * 2000 + b"," * 2000, "3,000,000 cells"),
    "wider.csv": (b"a," * 20_000, "16,384 columns"),
    "deep.json": (b"[" * 21 + b"]" * 21, "20 levels"),
    "deeper.json": (b"[" * 100_000, "20 levels"),
    "deep.yaml": (b"[" * 100_000, "20 levels"),
    "aliases.yaml": (ALIASES.encode(), "aliases"),
    "chain.yaml": (b"- &a0 [x]\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(30)).encode(), "20 levels"),
    "loop.yaml": (b"&a [*a]", "alias"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_file_and_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(RefereeError, match=f"^{name}: .*{cause}"):
        read_bytes(data, name)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(RefereeError, match=r"no such file.*relay-action"):
        load("tabbo")
    with pytest.raises(RefereeError, match="folder"):
        load(tmp_path)


WORDS = st.sampled_from(["word", "taboo", "cards", "easy", "id", "t1", "t2", "Moat", "a, b", "1", "", "name", "É"])
TREES = st.recursive(WORDS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=15)
TEXTS = st.lists(WORDS | st.sampled_from([*',,,\n\n\n;\t"|#', ": ", "- ", "  "]), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS | TREES.map(json.dumps), st.sampled_from(["a.csv", "a.txt", "a.yaml"]))
def test_any_text_gives_cards_or_a_message(text, name):
    try:
        deck = read_bytes(text.encode(), name)
    except RefereeError as error:
        assert str(error).startswith(f"{name}: ")
    else:
        assert len(deck.cards) == len(deck.places) > 0
