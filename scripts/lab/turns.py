"""Turns in the yardstick's layout, and the yardstick's own scripts."""

import importlib.util
import json
import sys
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from referee.audio import Samples, files
from referee.listening.cues import Cues, read_cues

YARDSTICK = Path(__file__).resolve().parents[3] / "shared" / "yardstick"
Record = dict[str, Any]  # a card's truth, or a line of `referee judge --json`
Ruled = list[tuple[Record, Record | None]]  # each card's truth and first ruling, as the scorer takes them
Line = tuple[str, float, float, str]  # speaker, start, end, text


def script(yardstick: Path, name: str) -> ModuleType:
    path = yardstick / f"{name}.py"
    spec = importlib.util.spec_from_file_location(f"yardstick_{name}", path)
    if not (path.is_file() and spec and spec.loader):
        sys.exit(f"There is no {path}. Name the yardstick's folder with --yardstick.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass(frozen=True)
class Turn:
    folder: Path

    @property
    def setting(self) -> str:
        return self.folder.name.rpartition("-")[0]

    @property
    def giver(self) -> str | None:
        return self.cues.situations[0][1].giver

    @cached_property
    def cues(self) -> Cues:
        return read_cues(self.folder / "cues.json")

    @cached_property
    def truths(self) -> list[Record]:
        return json.loads((self.folder / "truth.json").read_text(encoding="utf-8"))

    @cached_property
    def lines(self) -> list[Line]:
        return [tuple(line) for truth in self.truths for line in truth["said"]]

    def speaker_of(self, heard: str, start: float, end: float) -> str | None:
        """Of those who spoke then, whoever said the word most like it."""
        said = [(who, word) for who, a, b, text in self.lines if a < end and start < b for word in text.split()]
        return max(said, key=lambda one: SequenceMatcher(None, heard, one[1]).ratio())[0] if said else None

    def samples(self) -> Samples:
        return files.read(self.folder / "turn.wav")

    def ruled(self, verdicts: list[Record]) -> Ruled:
        first = {verdict["card"]: verdict for verdict in reversed(verdicts) if "ruling" in verdict}
        return [(truth, first.get(card)) for card, truth in enumerate(self.truths)]
