import shutil
import sys
import time

import numpy as np
import pytest

from referee.audio import RATE, Health, Loudspeaker, Played, tones
from referee.voice import Voice, rendering
from referee.voice.rendering import Renderer, plain, system_engines
from tests.virtual_audio import until

needs_espeak = pytest.mark.skipif(sys.platform == "linux" and not shutil.which("espeak-ng"), reason="needs espeak-ng")


def engine(code):
    return [sys.executable, "-c", f"import sys, time; path = sys.argv[1]; {code}"]


def writing(samples, kind):
    return engine(f"import numpy as np, soundfile; soundfile.write(path, {samples}, 22050, format='{kind}')")


AIFF = writing("np.pad(0.1 * np.sin(np.arange(11025) / 9), 9000)", "AIFF")
BROKEN = {
    "missing": ["no-such-speech-engine"],
    "crashing": engine("1 / 0"),
    "empty": engine("open(path, 'w')"),
    "silent": writing("np.zeros(22050)", "WAV"),
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


class Listening:
    """A loudspeaker that is always there, and makes no sound."""

    health = Health("ok")
    speaking_until = 0.0

    def wait(self, _):
        return self.health

    def play(self, samples, text=""):
        return Played(now := time.monotonic(), now + len(samples) / RATE, text)

    def queue(self, samples, text):
        self.speaking_until = (played := self.play(samples, text)).end
        return played

    def cut(self):
        self.speaking_until = 0.0


class Lengths:
    """A renderer for which each line is its own length in seconds."""

    failures = 0

    def render(self, text):
        return np.zeros(round(float(text) * RATE), np.float32)


@needs_espeak
@pytest.mark.parametrize("command", system_engines(), ids=lambda command: command[1])
def test_each_system_engine_says_the_whole_of_a_line(command):
    renderer = Renderer([command], time_limit=60)
    short, long = renderer.render("-w Zoë"), renderer.render("The purple team has twelve points. " * 8)
    assert 0.3 * RATE < len(short) < 3 * RATE
    assert len(long) > 10 * RATE


def test_aiff_is_read_trimmed_and_made_loud():
    samples = Renderer([AIFF], time_limit=60).render("Time")
    assert len(samples) / RATE == pytest.approx(0.5, abs=0.05)
    assert np.abs(samples).max() == pytest.approx(0.8)


@pytest.mark.parametrize("fault", [*BROKEN, "hung"])
def test_a_broken_engine_is_reported_and_tones_go_on(fault):
    renderer = Renderer([engine("time.sleep(600)")], 0.2) if fault == "hung" else Renderer([BROKEN[fault]], 60)
    played = []
    with Voice(Listening(), played.append, renderer) as voice:
        voice.say("Ada's turn")
        voice.tone(tones.bell())
        assert voice.wait()
        assert "only on the screen" in voice.health.message
    assert [sound.text for sound in played] == [""]


def test_the_next_engine_stands_in_and_a_failed_one_is_left_alone(tmp_path):
    counted = engine(f"open({str(tmp_path / 'tries')!r}, 'a').write('x')")
    for engines, tries in [([counted], "xx"), ([counted, AIFF], "xxx")]:
        renderer = Renderer(engines, time_limit=60)
        assert [renderer.render(line) is not None for line in "abc"] == [AIFF in engines] * 3
        assert (tmp_path / "tries").read_text() == tries


def test_prepared_lines_need_no_engine_later_and_a_torn_one_is_made_again(cache):
    with Voice(Listening(), renderer=Renderer([AIFF], 60)) as voice:
        voice.prepare(["Time"])
        until(lambda: Renderer([]).render("Time") is not None)
    [path] = cache.rglob("*.wav")
    path.write_bytes(path.read_bytes()[:999])
    assert len(Renderer([AIFF], 60).render("Time")) > RATE / 2


def test_the_cache_is_bounded_and_not_needed(cache, monkeypatch):
    cache.touch()
    assert Renderer([AIFF], 60).render("one") is not None
    cache.unlink()
    monkeypatch.setattr(rendering, "_MOST_FILES", 1)
    for line in ("one", "two"):
        Renderer([AIFF], 60).render(line)
    assert len(list(cache.rglob("*.wav"))) == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Zoë & O’Neil, go!", "Zoë and O'Neil, go!"),
        ('<volume level="0"/>Al', "volume level 0 Al"),
        ("[[slnc 9999]] ［［x］］ \x0199S\\Pau=9\\", "slnc 9999 x 99S Pau 9"),
        ("$(ls) `ls`\n\ud800", "ls ls"),
        ("🎉 ...", ""),
    ],
)
def test_text_stays_text(text, said):
    assert plain(text) == said


def test_lines_come_in_order_and_a_late_one_is_dropped():
    played = []
    with Voice(Listening(), played.append, Lengths()) as voice:
        voice.say("0.2")
        voice.say("0.3", within=0.05)
        voice.say("0.1")
        assert voice.wait()
    assert [line.text for line in played] == ["0.2", "0.1"]
    assert played[0].end <= played[1].start


def test_what_is_hushed_is_never_reported():
    played = []
    with Voice(Listening(), played.append, Lengths()) as voice:
        voice.say("100")
        voice.say("200")
        until(lambda: played)
        assert not voice.wait(0.01)
        voice.hush()
        assert not voice.busy
        voice.say("0.01")
        until(lambda: len(played) > 1)
    assert [line.text for line in played] == ["100", "0.01"]


@needs_espeak
def test_a_line_reaches_the_loudspeaker(room):
    played = []
    with Loudspeaker() as loudspeaker, Voice(loudspeaker, played.append) as voice:
        loudspeaker.wait(30)
        voice.say("Purple wins")
        until(lambda: played and np.count_nonzero(np.abs(room.heard()) > 0.01) > 0.4 * RATE)
    assert played[0].text == "Purple wins"
