"""The Vosk engine, through the real library. The model was fitted on these voices: nothing here measures accuracy."""

import random
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import vosk

from referee import Card, decks
from referee.audio import RATE
from referee.ear.vosk import VoskEngine
from referee.ear.vosk.engine import MODESTY
from referee.ear.vosk.grammar import Grammar, Vocabulary
from referee.ear.vosk.library import open_model
from referee.errors import RefereeError
from referee.words import spoken_forms
from tests.vosk_talk import MODEL, Talk, copy_of_model, own_cache, static_model  # noqa: F401

PIZZA = spoken_forms(Card("pizza", ("cheese", "Italy", "slice", "oven", "round")), clues=True)
CHEESE = "it has cheese on the top"
CLUES = ("you eat it hot with your friends", "this animal has a long nose", "the carpet is on the floor")
HOSTILE = [
    "", " ", "<eps>", "<s>", "</s>", "#0", "[unk]", "!SIL", "the <eps>", '"', "\\", '", "<eps>', "[]", "the\0", "\0",
    "\ud800", "ピザ", "🍕", "zzyzzx", "q" * 5000, "the " * 5000, "'", "-", "%s%n",
]  # fmt: skip


@pytest.fixture
def engine():
    return VoskEngine(MODEL)


def listen(engine, phrases, talk, *, size=320, hurry=False):
    """What Vosk thinks likely, and when."""
    engine.listen_for(phrases)
    reports = [(heard, now) for now, block in talk.blocks(size) for heard in engine.hear(block, hurry=hurry)]
    return [(heard, now) for heard, now in reports if heard.confidence >= 0.6**MODESTY]


def texts(reports):
    return [heard.text for heard, _ in reports]


def test_words_are_heard_once_and_placed_where_they_were_said(engine):
    talk = Talk(0.5, CLUES[0], CHEESE, 7.0, "pizza")
    reports = listen(engine, PIZZA, talk)
    assert texts(reports) == ["cheese", "pizza"]
    for heard, _ in reports:
        assert (heard.start, heard.end) == pytest.approx(talk.spans(heard.text)[0], abs=0.1)
        assert 0.8 <= heard.confidence <= 1


def test_a_word_is_ruled_on_while_the_talk_goes_on(engine):
    talk = Talk(CHEESE, *CLUES)
    [(heard, now)] = listen(engine, PIZZA, talk)
    assert heard.end < now < heard.end + 0.7 < talk.words[-1][2] - 3


def test_ordinary_talk_is_not_forced_onto_the_card(engine):
    assert listen(engine, [*PIZZA, "car", "pet", "rain"], Talk(*CLUES, "is it a rainbow")) == []


def test_a_word_said_twice_is_heard_twice(engine):
    assert texts(listen(engine, ["pizza"], Talk("pizza", "pizza"))) == ["pizza", "pizza"]


def test_phrases_of_several_words(engine):
    talk = Talk("i think it is ice cream", 0.3, "referee undo")
    reports = listen(engine, ["ice cream", "referee undo", "referee pause", "cream cheese"], talk)
    assert texts(reports) == ["ice cream", "referee undo"]
    assert (reports[0][0].start, reports[0][0].end) == pytest.approx((talk.words[4][1], talk.words[5][2]), abs=0.15)


def test_words_of_one_sound_do_not_share_their_confidence(engine):
    reports = listen(engine, ["sun", "son"], Talk("the sun is hot"))
    assert sorted(texts(reports)) == ["son", "sun"]
    assert all(heard.confidence >= 0.8**MODESTY for heard, _ in reports)


def test_forms_of_one_word_do_not_share_their_confidence():
    grammar = Grammar(Vocabulary(open_model(MODEL)), ["cheese", "cheeses", "slice"])
    assert {"cheese", "cheeses", "slice"} <= set(grammar.entries())
    assert {"cheese", "cheeses", "slice"} - set(grammar.entries(doubted=["cheese"])) == {"cheeses"}


@pytest.mark.parametrize(("word", "rival"), [("trunk", "drunk"), ("car", "carpet")])
def test_a_second_look_adds_rivals(word, rival):
    grammar = Grammar(Vocabulary(open_model(MODEL)), [word])
    assert grammar.entries(doubted=[word]).count(rival) > grammar.entries().count(rival)


def test_a_word_that_the_model_lacks_is_heard_by_its_sound(engine):
    assert vosk.Model(str(MODEL)).vosk_model_find_word("snowman") == -1
    assert texts(listen(engine, ["snowman"], Talk("a snowman"))) == ["snowman"]
    assert engine.can_say("colours") and engine.can_say("t v")
    assert not engine.can_say("xylophone") and not engine.can_say("the xylophone")


def test_the_size_of_blocks_changes_nothing():
    talk = Talk(CHEESE, "pizza")
    ways = [[heard for heard, _ in listen(VoskEngine(MODEL), PIZZA, talk, size=size)] for size in (77, 320, 10**6)]
    assert len(ways[0]) == 2
    assert ways[0] == ways[1] == ways[2]


def test_in_a_hurry_it_looks_less_often_and_loses_nothing(monkeypatch):
    looks, finish = [], vosk.KaldiRecognizer.FinalResult
    monkeypatch.setattr(vosk.KaldiRecognizer, "FinalResult", lambda self: looks.append(hurry) or finish(self))
    words = {"eat", "hot", "with", "friends", "animal", "has", "nose"}
    for hurry in (False, True):
        assert set(texts(listen(VoskEngine(MODEL), words, Talk(*CLUES[:2], tail=2), hurry=hurry))) == words
    assert looks.count(True) < looks.count(False)


@pytest.mark.parametrize(("said", "alone"), [("pass", True), ("you pass the ball to a friend", False)])
def test_it_tells_a_word_alone_from_one_in_a_sentence(engine, said, alone):
    heard, now = listen(engine, ["pass"], Talk(1.0, said))[-1]
    before, after = engine.sounds(heard.start - 0.2, heard.start - 0.02), engine.sounds(heard.end + 0.02, now - 0.02)
    assert (before, after) == (0, 0) if alone else before > 0 and after > 0
    assert engine.sounds(now + 1, now + 1.5) is None


def test_two_hundred_card_changes_in_mid_speech(engine, monkeypatch):
    """Each change falls inside a word that both cards hold, a little further into it each time."""
    monkeypatch.delattr(vosk.KaldiRecognizer, "SetGrammar")
    talk = Talk(*[CHEESE, "pizza", "elephant", "is it a rainbow"] * 50)
    said = [word for word in talk.words if word[0] in ("cheese", "pizza", "elephant", "rainbow")]
    changes = [start + (end - start) * (place % 11) / 10 for place, (_, start, end) in enumerate(said)]
    kept = {word for word, _, _ in said}
    others = cycle([["slice", "oven"], ["trunk", "grey", "africa"], ["sky", "colours", "arch"]])
    engine.listen_for(kept)
    heard = []
    for now, block in talk.blocks():
        if changes and now >= changes[0]:
            changes.pop(0)
            engine.listen_for([*kept, *next(others)])
        heard += [each for each in engine.hear(block) if each.confidence >= 0.6]
    assert len(said) == 200 and not changes
    assert [each.text for each in heard] == [word for word, _, _ in said]
    assert [each.start for each in heard] == pytest.approx([start for _, start, _ in said], abs=0.15)


@pytest.mark.parametrize(("late", "expected"), [(-0.3, ["pizza"]), (0.2, [])])
def test_a_new_phrase_counts_unless_it_was_already_over(engine, late, expected):
    talk = Talk(CLUES[0], "pizza")
    heard = []
    for now, block in talk.blocks():
        engine.listen_for(["pizza"] if now > talk.spans("pizza")[0][1] + late else ["trunk"])
        heard += engine.hear(block)
    assert [each.text for each in heard] == expected


def test_a_dropped_phrase_is_not_reported(engine):
    engine.listen_for(["cheese", "pizza"])
    assert texts(listen(engine, ["pizza"], Talk(CHEESE, "pizza"))) == ["pizza"]


def test_no_recogniser_lives_long_or_is_left_behind(engine, monkeypatch):
    fed, accept, free = {}, vosk.KaldiRecognizer.AcceptWaveform, vosk.KaldiRecognizer.__del__
    most = []

    def counted(self, audio):
        fed[id(self)] = fed.get(id(self), 0) + len(audio) / 2 / RATE
        most.append((len(fed), fed[id(self)]))
        return accept(self, audio)

    monkeypatch.setattr(vosk.KaldiRecognizer, "AcceptWaveform", counted)
    monkeypatch.setattr(vosk.KaldiRecognizer, "__del__", lambda self: (fed.pop(id(self), None), free(self)))
    talk = Talk(*[40.0, "pizza"] * 4)
    reports = listen(engine, PIZZA, talk, size=RATE)
    assert [heard.start for heard, _ in reports] == pytest.approx([start for start, _ in talk.spans("pizza")], abs=0.1)
    assert max(alive for alive, _ in most) <= 2
    assert max(seconds for _, seconds in most) < 121


def test_no_phrase_or_order_of_events_ends_the_process(engine, capfd):
    assert [phrase for phrase in HOSTILE if engine.can_say(phrase)] == []
    rng = random.Random(0)
    cards = [spoken_forms(card, clues=True) for card in rng.sample(decks.load("taboo").cards, 5)]
    lists = [[], HOSTILE, [*HOSTILE, "the  ball", "the\tball"], *([phrase] for phrase in HOSTILE), *cards]
    blocks = [np.full(size, value, np.float32) for size in (0, 1, 3000) for value in (0, 9, np.nan, -np.inf)]
    for phrases in rng.sample(lists, len(lists)):
        engine.listen_for(phrases)
        for block in rng.sample(blocks, rng.randrange(6)):
            engine.hear(block, hurry=rng.random() < 0.5)
    assert texts(listen(engine, [*HOSTILE, "pizza"], Talk(1.0, "pizza"))) == ["pizza"]
    assert capfd.readouterr().err == ""


def test_a_model_that_takes_no_grammar(tmp_path):
    engine = VoskEngine(static_model(tmp_path / "large"))
    assert texts(listen(engine, PIZZA, Talk(CHEESE, "pizza"))) == ["cheese", "pizza"]
    assert texts(listen(engine, ["son", "elephant"], Talk("the sun is hot", "elephant"))) == ["son", "elephant"]


@pytest.mark.parametrize("name", ["Zoë's 模型", "a|b", "\udce9"] if sys.platform == "linux" else ["Zoë's 模型"])
def test_any_folder_name_will_do_and_the_folder_is_only_read(tmp_path, name):
    folder = copy_of_model(tmp_path / name)
    before, place = {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}, Path.cwd()
    assert texts(listen(VoskEngine(folder), ["pizza"], Talk("pizza"))) == ["pizza"]
    assert {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))} == before
    assert Path.cwd() == place


@pytest.mark.parametrize(
    "name", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "graph/phones/word_boundary.int", "conf/model.conf"]
)
def test_a_damaged_model_is_refused_with_a_remedy(tmp_path, name, capfd):
    folder = copy_of_model(tmp_path / "model")
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[: len(whole) // 40])
    with pytest.raises(RefereeError, match="Unpack it again") as refusal:
        VoskEngine(folder)
    assert str(folder) in str(refusal.value)
    assert capfd.readouterr().err == ""


def test_a_model_is_tried_again_when_it_changes(tmp_path):
    folder = copy_of_model(tmp_path / "model")
    VoskEngine(folder)
    (folder / "graph" / "HCLr.fst").write_bytes(b"")
    with pytest.raises(RefereeError, match="Unpack it again"):
        VoskEngine(folder)


def test_a_model_of_another_language_is_refused(tmp_path):
    words = static_model(tmp_path / "model") / "graph" / "words.txt"
    first, *rest = words.read_text().splitlines()
    words.write_text("\n".join([first, *(f"ж{row}" for row in rest)]), encoding="utf-8")
    with pytest.raises(RefereeError, match="English"):
        VoskEngine(tmp_path / "model")


def test_the_test_model_stays_small():
    assert sum(path.stat().st_size for path in MODEL.rglob("*") if path.is_file()) < 3_000_000
