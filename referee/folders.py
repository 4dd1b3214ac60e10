"""Where things are kept: what ships with the referee, and the user's own folders."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """The `decks` or `models` folder, which is inside the package in a wheel and beside it in a checkout."""
    installed = _PACKAGE / "bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def home() -> Path:
    """Games, settings and seen cards."""
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee", appauthor=False))


def cache() -> Path:
    """What can be fetched or made again: models and rendered speech."""
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_dir("referee", appauthor=False))
