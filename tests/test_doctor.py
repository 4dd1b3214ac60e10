import re
import subprocess
import sys

import numpy as np
import pytest

from referee import models
from referee.audio import RATE
from referee.cli import checkup, main
from referee.voice import rendering
from tests.virtual_audio import VirtualRoom


def test_on_a_working_machine_it_hears_the_word_and_buzzes(tmp_path):
    word = np.pad(rendering.Renderer().render_afresh(checkup.WORD) / 2, RATE // 2)
    command = [sys.executable, "-m", "referee", "doctor"]
    with (
        VirtualRoom(echo=0.5) as room,
        subprocess.Popen(command, env=room.env, stdout=subprocess.PIPE, text=True) as doctor,
    ):
        report = ""
        while "Now say" not in report and (line := doctor.stdout.readline()):
            report += line
        asked = len(room.heard())
        while doctor.poll() is None:
            room.say(word)
        report += doctor.stdout.read()
        buzzed = np.count_nonzero(np.abs(room.heard()[asked:]) > 0.5) > RATE // 10
    passed = set(re.findall(r"^ok +(\w+)", report, re.MULTILINE))
    assert passed >= {"saving", "microphone", "loudspeaker", "voice", "sound", "model", "level", "word"}, report
    assert buzzed


def test_on_a_bare_machine_every_failure_has_its_remedy(hardware, tmp_path, own_home, monkeypatch, capsys):
    hardware()
    own_home.touch()
    monkeypatch.setattr(rendering, "system_engines", list)
    assert main(["doctor", "--model", str(tmp_path / "nowhere")]) == 1
    report = " ".join(capsys.readouterr().out.split())
    assert report.endswith("To put right: saving, microphone, loudspeaker, voice, model.")
    assert all(remedy in report for remedy in ("REFEREE_HOME", "Plug one in", "only on the screen", "Give --model"))


@pytest.mark.parametrize(("share", "verdict"), [(0.2, "ok"), (0.7, "warning"), (1.5, "FAILED")])
def test_a_slow_machine_is_offered_the_lighter_engine(share, verdict):
    finding = checkup.speed_finding(share, "whisper")
    assert (finding.verdict, "--engine vosk" in finding.text) == (verdict, verdict != "ok")
    assert "--engine vosk" not in checkup.speed_finding(share, "vosk").text


def test_a_slow_machine_is_told_how_to_drop_the_second_opinion_if_it_has_one(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path))
    assert "whisper-small" not in checkup.speed_finding(0.7, "whisper").text
    models.find("whisper-small").installed.mkdir(parents=True)
    assert checkup.speed_finding(0.7, "whisper").text.endswith("referee models remove whisper-small")
