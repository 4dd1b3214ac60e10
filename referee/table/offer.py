"""The offer of sharper ears: the second opinion, fetched from the page while the evening goes on."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from referee import models
from referee.errors import RefereeError
from referee.listening.second_ear import MODEL, SecondEar
from referee.rules import Refused
from referee.table import waiting


class Offer:
    def __init__(self, ear: SecondEar) -> None:
        self._ear, self._model = ear, models.find(MODEL)
        self._coming = False
        self._download: waiting.Progress | None = None
        self._trouble = ""

    def view(self) -> dict[str, Any] | None:
        if not self._ear.possible:
            return None
        return {
            "state": "coming" if self._coming else "on" if self._ear.in_use else "off",
            "megabytes": self._model.megabytes,
            "download": self._download,
            "trouble": self._trouble,
        }

    def accept(self) -> bool:
        """False if there is nothing more to do, as after a second press."""
        if not self._ear.possible:
            raise Refused("Sharper ears need the referee to be listening, with its usual engine.")
        if self._coming or self._ear.in_use:
            return False
        self._coming, self._trouble = True, ""
        return True

    async def deliver(self, refresh: Callable[[], None], mid_turn: Callable[[], bool]) -> None:
        """Loading would hold up a call, so it waits for a turn to end."""
        fetching = _unwaited(self._ear.fetch)
        try:
            while not fetching.done() or mid_turn():
                if (download := await asyncio.to_thread(waiting.download, [self._model])) != self._download:
                    self._download = download
                    refresh()
                await asyncio.sleep(waiting.LOOK)
            fetching.result()
            await asyncio.to_thread(self._ear.put_to_use)
        except RefereeError as error:
            self._trouble = str(error)
        except Exception as error:  # the game goes on with the ears that it has
            self._trouble = f"Sharper ears could not be fetched ({error!r}). Try again."
        self._coming, self._download = False, None
        refresh()


def _unwaited(work: Callable[[], None]) -> Future[None]:
    """A download cannot be stopped, and closing the referee must not wait for it as it would for a pool's thread."""
    done: Future[None] = Future()

    def run() -> None:
        try:
            work()
            done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, name="referee download", daemon=True).start()
    return done
