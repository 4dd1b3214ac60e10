"""The checks in .ci/run can fail."""

from importlib.metadata import PathDistribution

import pytest
from grimp import ImportGraph

from scripts.checks.licences import GPL, licence
from scripts.checks.parts import MayUse
from scripts.pin import PROJECT, RUNTIME, with_runtime


def test_an_import_outside_its_row_or_a_part_without_one_breaks_the_contract():
    graph = ImportGraph()
    for importer, imported in [("rules.taboo", "cards"), ("rules.taboo", "audio.tones"), ("cards", "errors")]:
        graph.add_import(importer=f"referee.{importer}", imported=f"referee.{imported}")
    options = {"table": ["rules: cards", "cards:", "errors:"], "everywhere": ["errors"]}
    check = MayUse("parts", {}, options).check(graph, verbose=False)
    assert not check.kept
    assert check.metadata["faults"] == [
        "audio has no row in the table",
        "referee.rules.taboo imports referee.audio.tones, but rules may not use audio",
    ]


@pytest.mark.parametrize(
    ("line", "refused"),
    [
        ("License-Expression: GPL-3.0-or-later", True),
        ("License: LGPLv2+", True),
        ("Classifier: License :: OSI Approved :: GNU General Public License v3", True),
        ("License-Expression: MPL-2.0", False),
    ],
)
def test_a_gpl_is_found_however_it_is_declared(tmp_path, line, refused):
    (tmp_path / "METADATA").write_text(f"Name: thing\n{line}\n")
    assert bool(GPL.search(licence(PathDistribution(tmp_path)))) == refused


def test_the_scripts_measure_with_the_runtime_that_players_get():
    pinned = RUNTIME.findall(PROJECT.read_text(encoding="utf-8"))
    scripts = {path.name: path.read_text(encoding="utf-8") for path in (PROJECT.parent / "scripts").glob("*.py")}
    found = {name: RUNTIME.findall(text) for name, text in scripts.items() if "# referee = { path" in text}
    assert "benchmark.py" in found
    assert found == dict.fromkeys(found, pinned)


def test_a_new_pin_reaches_a_script():
    assert with_runtime('# ["onnxruntime==1.2"]', '"onnx==3",\n"onnxruntime==1.9",') == '# ["onnxruntime==1.9"]'
