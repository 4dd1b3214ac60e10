from pathlib import Path

import pytest

from tests.virtual_audio import hardware, room  # noqa: F401

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the user's games and settings."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the worked cases and recorded speech in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def no_vosk_site(tmp_path, monkeypatch):
    """A test that asks for a Vosk download finds an empty folder, never the makers' site."""
    monkeypatch.setenv("REFEREE_VOSK_MIRROR", (tmp_path / "no-models").as_uri())
