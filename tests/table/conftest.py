import secrets
import time
from contextlib import ExitStack

import numpy as np
import pytest

from referee.audio import RATE, Block, Health
from referee.game import session
from tests.game.evening import ScriptedListener
from tests.table.browser import Devices, chromium
from tests.table.party import Party


class QuietMicrophone:
    """Its health and level are whatever a test sets."""

    def __init__(self):
        self.health, self.level, self.chosen, self._at = Health("ok"), 0.0, None, time.monotonic()

    def read(self, timeout):
        time.sleep(timeout)
        samples = int((time.monotonic() - self._at) * RATE)
        if samples < RATE // 20 or self.health.broken:
            return None
        self._at += samples / RATE
        return Block(np.zeros(samples, np.float32), self._at)

    def choose(self, name):
        self.chosen = name

    def drain(self):
        self._at = time.monotonic()

    def close(self):
        pass


@pytest.fixture
def microphone(monkeypatch):
    quiet = QuietMicrophone()
    monkeypatch.setattr(session, "Microphone", lambda name: quiet)
    return quiet


class Ear(ScriptedListener):
    replayed = False

    def clip(self, start, end):
        self.replayed = True
        return np.full(RATE // 10, 0.1, np.float32)


@pytest.fixture
def ear(microphone):
    return Ear()


@pytest.fixture
def host(hardware, monkeypatch):
    """Opens a table with no real devices. A stalled machine is not taken for a closed lid."""
    hardware()
    monkeypatch.setattr(secrets, "token_urlsafe", secrets.token_hex)  # or one in a hundred holds the cards' "zq"
    monkeypatch.setattr("referee.game.host.ASLEEP", 600)
    monkeypatch.setattr("referee.audio.device.RETRY", 600)
    with ExitStack() as parties:
        yield lambda *given, **opening: parties.enter_context(Party(*given, **opening))


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def devices(browser):
    """Whatever else a browser test checks, no script fails and nothing is fetched from anywhere else."""
    opened = Devices(browser)
    yield opened
    opened.close()
    assert opened.faults == []
    assert [url for url in opened.requests if not url.startswith(("http://127.0.0.1:", "http://laptop.test:"))] == []
