"""The process that holds one device: `python -m referee.audio.portaudio input|output open|list [NAME]`.

PortAudio lists devices only as it starts, can hang or abort when one is pulled out, and writes to the terminal.
In a process of its own none of that reaches the game, and the ear's work cannot make the loudspeaker stutter.
Orders come pickled on stdin and reports go pickled on stdout. It ends when stdin does.
"""

import contextlib
import os
import pickle
import queue
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from referee.audio.messages import Alive, Block, Direction, Failed, Opened, Order
from referee.audio.mixer import Mixer
from referee.audio.resampling import RATE, Resampler, Samples, to_mono

Send = Callable[[object], None]

_BLOCK = {"input": 0.02, "output": 0.01}  # seconds
# Seconds. A deep input buffer costs no delay, except on a Mac, which fills it before handing any of it over.
_BUFFER = {"input": 0.02 if sys.platform == "darwin" else 0.1, "output": 0.04}
_ALSA_FILTERS = re.compile(r"lavrate|samplerate|speex(rate)?|upmix|vdownmix|dmix|front|surround\d+")  # not devices
_FULL_SCALE = 0.99
_SLEW = 1.05  # how fast the blocks' stamps may catch up with the clock
_HEARTBEAT = 0.25


def _devices(direction: Direction) -> list[dict[str, Any]]:
    """Windows lists each device once for each of its sound systems. WASAPI has the least delay, and whole names."""
    import sounddevice

    systems = sounddevice.query_hostapis()
    devices = [
        {**device, "default": device["index"] == systems[device["hostapi"]][f"default_{direction}_device"]}
        for device in sounddevice.query_devices()
        if device[f"max_{direction}_channels"] > 0
    ]
    return sorted(devices, key=lambda device: ("WASAPI" not in systems[device["hostapi"]]["name"], device["hostapi"]))


def _names(direction: Direction) -> list[str]:
    devices = _devices(direction)
    listed = [device for device in devices if device["hostapi"] == devices[0]["hostapi"]]
    listed.sort(key=lambda device: not device["default"])
    return list(dict.fromkeys(device["name"] for device in listed if not _ALSA_FILTERS.fullmatch(device["name"])))


def _ways_to_open(direction: Direction, wanted: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    devices = _devices(direction)
    named = [device for device in devices if wanted and wanted.casefold() in device["name"].casefold()]
    named.sort(key=lambda device: device["name"] != wanted)
    for device in named + [device for device in devices if device["default"]]:
        most = device[f"max_{direction}_channels"]  # a sound server claims 32 or more, and has no use for them
        for rate in dict.fromkeys([round(device["default_samplerate"]), 48_000, 44_100]):
            for channels in dict.fromkeys([min(most, 2), most, 1]):
                yield device, rate, channels


def _open(direction: Direction, wanted: str, callback: Callable[..., None]) -> tuple[Any, Opened]:
    import sounddevice

    kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
    for device, rate, channels in _ways_to_open(direction, wanted):
        with contextlib.suppress(sounddevice.PortAudioError):
            stream = kind(
                device=device["index"],
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=round(rate * _BLOCK[direction]),
                latency=_BUFFER[direction],
                callback=callback,
            )
            stream.start()
            stand_in = wanted.casefold() not in device["name"].casefold()
            return stream, Opened(device["name"], rate, channels, stream.latency, stand_in)
    raise LookupError(wanted)


def _listen(wanted: str, send: Send) -> None:
    arrivals: queue.SimpleQueue[tuple[Samples, float, bool]] = queue.SimpleQueue()

    def copy(frames: Samples, _count: int, _times: object, status: Any) -> None:
        arrivals.put((frames.copy(), time.monotonic(), status.input_overflow))

    _obey(lambda _: None)
    stream, opened = _open("input", wanted, copy)
    send(opened)
    resampler, end = Resampler(opened.rate), float("inf")
    while stream.active:
        with contextlib.suppress(queue.Empty):
            frames, arrived, gap = arrivals.get(timeout=_HEARTBEAT)
            samples = resampler.feed(to_mono(frames))
            # A block can come late but never early, so the count of samples is a steadier clock than its arrival.
            end = arrived if gap else min(arrived, end + _SLEW * len(samples) / RATE)
            if len(samples):
                send(Block(samples, end, float(np.mean(np.abs(frames) >= _FULL_SCALE))))


def _sound(wanted: str, send: Send) -> None:
    mixer: Mixer | None = None
    called = threading.Event()

    def fill(frames: Samples, count: int, _times: object, _status: object) -> None:
        frames[:] = mixer.mix(count, time.monotonic() + opened.latency)[:, None] if mixer else 0
        called.set()

    _obey(lambda order: mixer.take(order) if mixer else None)
    stream, opened = _open("output", wanted, fill)
    mixer = Mixer(opened.rate)
    send(opened)
    while stream.active:
        if called.wait(_HEARTBEAT):
            send(Alive())
            time.sleep(_HEARTBEAT)
            called.clear()


def _obey(take: Callable[[Order], None]) -> None:
    # Off stdin, since on Windows a pending read of it deadlocks any library that looks at stdin while loading.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def until_the_referee_ends() -> None:
        try:
            while True:
                take(pickle.load(orders))
        finally:
            os._exit(0)

    threading.Thread(target=until_the_referee_ends, daemon=True).start()


def _serve(direction: Direction, job: str, wanted: str, send: Send) -> None:
    try:
        import sounddevice  # noqa: F401
    except OSError:
        send(Failed("no portaudio"))
        return
    if job == "list":
        send(_names(direction))
        return
    try:
        (_listen if direction == "input" else _sound)(wanted, send)
    except LookupError:
        send(Failed("missing"))


def main(direction: str, job: str, wanted: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the referee to act on
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # drivers print

    def send(report: object) -> None:
        pickle.dump(report, reports)
        reports.flush()

    try:
        _serve("input" if direction == "input" else "output", job, wanted, send)
    finally:
        os._exit(0)  # closing a stream whose device has gone can hang


if __name__ == "__main__":
    main(*sys.argv[1:])
