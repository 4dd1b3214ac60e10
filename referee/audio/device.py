"""Keeping a device open: starting the process that holds it, and another when that one dies or falls silent."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from typing import IO, Self

from referee.audio.health import Health, State, describe
from referee.audio.messages import Direction, Failed, Opened, Order, Report

OPENING = 15.0  # seconds that a device may take to open, as when the system asks for permission
STALL = 2.0  # seconds without a sign of life
RETRY = 1.5  # seconds between tries
_GLANCE = 0.25


def _command(direction: Direction, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", "referee.audio.portaudio", direction, *arguments]


def device_names(direction: Direction) -> list[str]:
    """The microphones or loudspeakers that are there now, the system's default first."""
    try:
        done = subprocess.run(
            _command(direction, "list"), stdin=subprocess.DEVNULL, capture_output=True, timeout=OPENING
        )
        names = pickle.loads(done.stdout)
    except (OSError, subprocess.TimeoutExpired, EOFError, pickle.UnpicklingError):
        return []
    return names if isinstance(names, list) else []


class _Holder:
    """One process. Threads work its pipes, so that a hung one blocks nobody."""

    def __init__(self, direction: Direction, wanted: str) -> None:
        self.orders: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._reports: queue.SimpleQueue[Report | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            _command(direction, "open", wanted),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # its idle threads would spin while the ear is loading
        )
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                self._reports.put(pickle.load(pipe))
        self.stop()
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while order := self.orders.get():
                pickle.dump(order, pipe)
                pipe.flush()

    def report(self, patience: float) -> Report | None:
        # In short waits, so that a stall of our own, as on waking from sleep, is not blamed on the device.
        for _ in range(round(patience / _GLANCE)):
            with contextlib.suppress(queue.Empty):
                return self._reports.get(timeout=_GLANCE)
        return None

    def stop(self) -> None:
        self._process.kill()
        self.orders.put(None)
        self._reports.put(None)


class Device:
    """Opens in the background and reopens by itself. Nothing here raises, and any thread may call it."""

    def __init__(self, direction: Direction, wanted: str | None) -> None:
        self.opened: Opened | None = None
        self._direction = direction
        self._wanted = wanted or ""
        self._state: State = "starting"
        self._holder: _Holder | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._keeper = threading.Thread(target=self._keep_open, name=f"referee {direction}", daemon=True)
        self._keeper.start()

    @property
    def name(self) -> str | None:
        opened = self.opened
        return opened.name if opened else None

    @property
    def health(self) -> Health:
        state = self._state
        return describe(state, self._direction, broken=state not in ("starting", "ok", "stand-in"))

    def wait(self, timeout: float = 10.0) -> Health:
        """Until it has opened, or failed to."""
        with self._changed:
            self._changed.wait_for(lambda: self._state != "starting", timeout)
        return self.health

    def choose(self, device: str | None) -> None:
        """Change to the device with this name, or with this in its name. None is the system's default."""
        if (device or "") != self._wanted or self._state == "stand-in":
            self._wanted = device or ""
            self._reopen()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._let_go("missing")
        self._keeper.join(STALL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, report: Report) -> None:
        """Called on the keeper's thread with each report, from `Opened` on."""

    def _order(self, order: Order) -> None:
        if holder := self._holder:
            holder.orders.put(order)

    def _reopen(self) -> None:
        with self._changed:
            if not self._closed:
                self._let_go("starting")

    def _let_go(self, state: State) -> None:
        if self._holder:
            self._holder.stop()
        self._holder, self.opened, self._state = None, None, state
        self._changed.notify_all()

    def _keep_open(self) -> None:
        while True:
            with self._changed:
                if self._closed:
                    return
                with contextlib.suppress(OSError, ValueError):
                    self._holder = _Holder(self._direction, self._wanted)
                holder = self._holder
            ending = self._follow(holder) if holder else "missing"
            with self._changed:
                if self._holder is holder:
                    self._let_go("unplugged" if self._state == "unplugged" else ending)
                    self._changed.wait_for(lambda: self._closed or self._state == "starting", RETRY)

    def _follow(self, holder: _Holder) -> State:
        """Pass on its reports for as long as they come, and say what its end means."""
        opened = holder.report(OPENING)
        if not isinstance(opened, Opened):
            return opened.state if isinstance(opened, Failed) else "missing"
        report = holder.report(2 * STALL)  # a device that opens and then does nothing is not back
        if report is None:
            return "missing"
        with self._changed:
            if self._holder is holder:
                self._take(opened)
                self.opened, self._state = opened, "stand-in" if opened.stand_in else "ok"
                self._changed.notify_all()
        while report:
            self._take(report)
            report = holder.report(STALL)
        return "unplugged"
