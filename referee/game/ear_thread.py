"""The microphone and the listener, on a thread of their own so that keys and the clock never wait for them."""

import threading
import time
from collections.abc import Callable

from referee.audio import Microphone
from referee.calls.terms import Strictness
from referee.errors import RefereeError
from referee.game.hearing import Hearing, Listener, Report
from referee.game.recorder import Recorder


class EarThread:
    def __init__(
        self,
        microphone: Microphone,
        open_listener: Callable[[], Listener],
        recorder: Recorder | None,
        on_report: Callable[[Report], None],
    ) -> None:
        self.microphone = microphone
        self.hearing: Hearing | None = None
        self.trouble = ""
        self.strictness: Strictness | None = None  # None leaves it as the listener was opened
        self._opened = threading.Event()  # or failed to
        self._open_listener, self._recorder, self._on_report = open_listener, recorder, on_report
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="referee ear", daemon=True)
        self._thread.start()

    @property
    def status(self) -> str:
        return "failed" if self.trouble else "on" if self.hearing else "loading"

    def wait(self) -> str:
        """Until the listener has opened. Returns why it could not, or ""."""
        while not self._opened.wait(0.1):  # in short waits, or Windows would not see Ctrl-C
            pass
        return self.trouble

    def close(self) -> None:
        self._closed = True
        if self.hearing:
            self._thread.join(2)
            self.hearing.close()
        self.microphone.close()

    def _run(self) -> None:
        try:
            hearing = self.hearing = Hearing(self._open_listener(), self._recorder)
            self.microphone.drain()
            self._opened.set()
            while not self._closed:
                self._listen(hearing)
        except RefereeError as error:
            self.trouble = str(error)
        except Exception as error:  # whatever an engine does, the game can go on by keys
            self.trouble = f"The referee cannot listen ({error!r}). Starting it again may help."
        finally:
            self._opened.set()

    def _listen(self, hearing: Hearing) -> None:
        if self.strictness and self.strictness != hearing.listener.strictness:
            hearing.listener.strictness = self.strictness
        while block := self.microphone.read(0 if hearing.waiting else 0.1):
            hearing.put(block.samples, block.end)
        if report := hearing.pump(time.monotonic()):
            self._on_report(report)
