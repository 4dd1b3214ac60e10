"""The models that can be downloaded, and where each is kept."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee import folders
from referee.errors import RefereeError


@dataclass(frozen=True)
class Model:
    name: str
    engine: Literal["whisper", "vosk"]
    about: str
    licence: str
    megabytes: int
    source: str  # Whisper: a name on Hugging Face. Vosk: the address of a folder of zips
    revision: str
    sha256: Mapping[str, str]  # by file: Whisper's own files, or Vosk's one zip
    optional: bool = False  # it only adds to another, so no first run needs it and --model cannot name it

    @property
    def home(self) -> Path:
        """Holds all that we keep for this model, so that removing it leaves nothing."""
        return folders.cache() / "models" / self.name

    @property
    def installed(self) -> Path:
        return self.home / self.revision[:12]


def catalogue() -> dict[str, Model]:
    manifest = json.loads((folders.bundled("models") / "manifest.json").read_text(encoding="utf-8"))
    return {name: Model(name, **entry) for name, entry in manifest["models"].items()}


def find(name: str) -> Model:
    models = catalogue()
    if name not in models:
        raise RefereeError(f"There is no model called {name!r}. The models are: {', '.join(models)}.")
    return models[name]
