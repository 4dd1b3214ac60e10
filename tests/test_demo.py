import json
import shutil

from referee.cli import demo, main


def test_the_demo_tells_its_turn_and_rules_it_right(capsys):
    assert main(["demo"]) == 0
    told = capsys.readouterr().out
    story = ["synthetic", "PIZZA", "Is it cheese?", "CORRECT! Kristin", "BUZZ! Norman", "RAINBOW", "Owls 2, Foxes 1"]
    assert sorted(story, key=told.index) == story


def test_the_rulings_come_from_the_ear_and_a_wrong_one_fails(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(demo, "FOLDER", shutil.copytree(demo.FOLDER, tmp_path / "demo"))
    cues = json.loads((demo.FOLDER / "cues.json").read_text())
    cues["cards"] = [cues["cards"][0] | {"taboo": ["friends"]}]
    (demo.FOLDER / "cues.json").write_text(json.dumps(cues))
    assert main(["demo"]) == 1
    assert "should have been ruled correct: pizza, and got buzz: friends" in capsys.readouterr().err
