"""Whisper's weights with our changes added. Each is read when it is wanted, since all at once would take gigabytes."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from referee.ear.rounding import Inputs
from referee.ear.sizes import Size
from referee.ear.spelling import PROMPT, Speller


class Merged:
    def __init__(self, theirs: Path, ours: Path, size: Size, *, changed: bool = True) -> None:
        self._theirs, self._inputs, self._changed = theirs, ours / size.inputs, changed
        self._ours: dict[str, NDArray[Any]] = {}
        if size.changes:
            with np.load(ours / size.changes) as saved:
                self._ours = {name: part.astype(np.float32) for name, part in saved.items()}
                self._ours["tokens"] = saved["tokens"]
        else:
            prompt = self["decoder.embed_tokens.weight"][list(PROMPT)]
            self._ours = {"prompt": prompt, "tokens": np.array(Speller(theirs.parent).spoken_tokens())}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if (weight := self.get(name)) is None:
            raise KeyError(name)
        return weight

    def tables(self) -> dict[str, NDArray[Any]]:
        """What the decoder needs besides its graph."""
        return {
            "embeddings": self["decoder.embed_tokens.weight"].astype(np.float16),
            "places": self["decoder.embed_positions.weight"],
            "prompt": self["prompt"],
            "tokens": self["tokens"],
        }

    def inputs(self, layer: str) -> Inputs:
        with np.load(self._inputs) as saved:
            return Inputs(*saved[layer].astype(np.float64))

    def get(self, name: str) -> NDArray[Any] | None:
        if name in self._ours:
            return np.asarray(self._ours[name])
        with safe_open(self._theirs, "numpy") as file:
            if f"model.{name}" not in set(file.keys()):
                return None
            weight = file.get_tensor(f"model.{name}")
        part = name.removesuffix(".weight")
        if self._changed and f"{part}.up" in self._ours:
            # In double precision, so that every machine rounds to the same whole numbers.
            weight = weight + self._ours[f"{part}.up"].astype(np.float64) @ self._ours[f"{part}.down"]
        return np.asarray(weight, np.float32)
