import datetime
import io
import zipfile

import pytest
import xlsxwriter

from referee.decks import Hints, Unclear, read_bytes
from referee.errors import RefereeError

HEADER = ["Word", "Taboo 1", "Taboo 2", "Taboo 3"]
MOAT, KITE = ["Moat", "castle", "water", "ditch"], ["Kite", "wind", "fly", "string"]


def workbook(edit=lambda book: None, **sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "d mmm yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        edit(book)
    return data.getvalue()


def rows_of(deck):
    return [[card.answer, *card.taboo] for card in deck.cards]


def test_every_sheet_of_cards_is_read_and_the_others_are_named():
    deck = read_bytes(
        workbook(
            lambda book: book.get_worksheet_by_name("Old").hide(),
            Intro=[["How to play"], ["Give clues without saying the words."]],
            Easy=[HEADER, MOAT],
            Outdoors=[KITE],
            Scores=[["Name", "Score"], ["Ada", 3]],
            Old=[HEADER, KITE],
            Sheet6=[],
        ),
        "a.xlsx",
    )
    assert rows_of(deck) == [MOAT, KITE]
    assert (deck.cards[0].difficulty, deck.cards[1].category) == ("easy", "Outdoors")
    assert deck.places == ('sheet "Easy", row 2', 'sheet "Outdoors", row 1')
    assert {note.place for note in deck.notes} == {'sheet "Intro"', 'sheet "Scores"', 'sheet "Old"'}


def test_sheet_names_set_the_kind():
    deck = read_bytes(workbook(Charades=[["Skiing"], ["Golf"]], Drawing=[["Kite"]]), "a.xlsx")
    assert [card.kind for card in deck.cards] == ["action", "action", "sketch"]


def test_numbers_dates_and_formulas_become_text():
    def formula(book):
        book.worksheets()[0].write_formula("A4", '=PROPER("moat")', None, "Moat")

    rows = [HEADER, [1984, 3.14, True, datetime.date(1969, 7, 20)], KITE, MOAT]
    deck = read_bytes(workbook(formula, Sheet1=rows), "a.xlsx")
    assert rows_of(deck) == [["1984", "3.14", "TRUE", "1969-07-20"], KITE, MOAT]
    assert [(note.place, "is a date" in note.text) for note in deck.notes] == [("row 2", True)]


def test_a_table_away_from_the_corner_keeps_its_row_numbers():
    deck = read_bytes(workbook(Sheet1=[[], ["", "Our cards"], [], ["", *HEADER], ["", *MOAT]]), "misnamed.csv")
    assert (rows_of(deck), deck.places) == ([MOAT], ("row 5",))


def test_cards_laid_out_for_printing():
    band = list(zip(MOAT, KITE, strict=True))
    data = workbook(Print=[*band, [], *band])
    with pytest.raises(Unclear, match=r'a.xlsx: sheet "Print": .*printing'):
        read_bytes(data, "a.xlsx")
    assert rows_of(read_bytes(data, "a.xlsx", Hints(layout="columns"))) == [MOAT, KITE] * 2


def test_a_scratch_sheet_does_not_stand_in_for_missing_cards():
    with pytest.raises(RefereeError, match="no cards"):
        read_bytes(workbook(Cards=[HEADER], Sheet2=[[1, 2], [3]]), "a.xlsx")


def test_a_stray_cell_far_away_is_refused():
    data = workbook(lambda book: book.worksheets()[0].write("ZZ20000", "x"), Sheet1=[MOAT])
    with pytest.raises(RefereeError, match="stray cell"):
        read_bytes(data, "a.xlsx")


def test_one_long_text_shared_by_many_cells_is_refused():
    with pytest.raises(RefereeError, match="characters"):
        read_bytes(workbook(Sheet1=[["x" * 30_000] * 100] * 40), "a.xlsx")


def test_a_workbook_that_inflates_is_refused():
    data = io.BytesIO(workbook(Sheet1=[MOAT]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(101_000_000))
    with pytest.raises(RefereeError, match="unpacks to more than 100 MB"):
        read_bytes(data.getvalue(), "a.xlsx")
