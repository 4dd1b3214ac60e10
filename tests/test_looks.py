"""When the default engine looks at the audio. Its networks are replaced by a script of phones."""

import numpy as np
import pytest

from referee.audio import RATE
from referee.ear import whisper
from referee.ear.phones import BLANK, NUMBER, PHONES
from referee.ear.sizes import FRAME, WINDOW

PHONE = 0.08  # seconds


class Scripted:
    """Each sample holds its own time, so a window says when it ends."""

    def __init__(self, phones, first):
        self.said = {round((first + PHONE * at) / FRAME): NUMBER[phone] for at, phone in enumerate(phones.split())}
        self.looks = []

    def encode(self, window):
        self.looks.append(float(window[-1]))
        last = round(self.looks[-1] / FRAME)
        best = [self.said.get(frame, BLANK) for frame in range(last - round(WINDOW / FRAME), last)]
        return np.where(np.eye(len(PHONES))[best], 0, -11).astype(np.float32), None

    def read(self, memory, phrases):
        return [None] * len(phrases)


@pytest.fixture
def listen(monkeypatch):
    def listen(phones, first, seconds, *, hurry=False):
        script = Scripted(phones, first)
        for part in ("Network", "Reader"):
            monkeypatch.setattr(whisper, part, lambda *_: script)
        monkeypatch.setattr(whisper.confidence, "evidence", lambda *_: [])
        monkeypatch.setattr(whisper.confidence, "chance", lambda _: 0.9)
        engine = whisper.WhisperEngine(None)
        engine.listen_for(["pizza"])
        frames = np.arange(1, seconds * RATE + 1, dtype=np.float32).reshape(-1, round(FRAME * RATE)) / RATE
        return [float(frame[-1]) for frame in frames for _ in engine.hear(frame, hurry=hurry)], script.looks

    return listen


@pytest.mark.parametrize("first", np.arange(50, 66) * FRAME)
def test_a_word_is_judged_once_it_is_ripe_wherever_it_falls_between_looks(listen, first):
    [reported], _ = listen("P IY T S AH |", first, 3)
    assert 0.15 <= reported - (first + 4 * PHONE) <= 0.23


def test_talk_that_holds_no_phrase_gets_few_looks_and_silence_fewer(listen):
    assert len(listen("M UW N | " * 40, 0, 10)[1]) == 45
    assert len(listen("", 0, 10)[1]) == 33


def test_the_moment_after_a_word_is_watched_closely(listen):
    [reported], looks = listen("P IY T S AH |", 1, 3)
    assert min(look for look in looks if look > reported) == pytest.approx(reported + 0.1)


def test_a_hurried_engine_looks_no_oftener_for_a_word(listen):
    heard, looks = listen("P IY T S AH |", 1, 4, hurry=True)
    assert len(heard) == 1
    assert np.diff(looks) == pytest.approx([0.4] * 9)
