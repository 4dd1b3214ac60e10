"""The checks in .ci/run can fail."""

from importlib.metadata import PathDistribution

import pytest
from grimp import ImportGraph

from scripts.checks.licences import GPL, licence
from scripts.checks.parts import MayUse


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
