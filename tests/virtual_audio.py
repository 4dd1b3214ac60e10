"""A room with a microphone and a loudspeaker and no hardware: a PulseAudio server of our own, on its own socket."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from bisect import bisect
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from referee.audio import RATE, device, files

RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


@contextmanager
def outside_pytest():
    """What would skip a test ends a script, with the same reason."""
    try:
        yield
    except pytest.skip.Exception as skipped:
        raise SystemExit(f"This run {skipped.msg}.") from None


def until(condition, timeout=30.0):
    """Wait for something that another thread or process will do. The limit is only there to end a failing test."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Tap:
    """A recording of one device, and when each sample passed it, on time.monotonic."""

    def __init__(self, pipe):
        self._recorded = bytearray()
        self._arrivals = []  # (time, samples so far)
        threading.Thread(target=self._record, args=[pipe], daemon=True).start()
        until(lambda: self._arrivals)

    def samples(self, first=0):
        recorded = self._recorded[4 * first :]
        return np.frombuffer(recorded, np.float32, len(recorded) // 4)

    def time_of(self, index):
        """A chunk can arrive late but never early, so the earliest of the next few is the truest."""
        first = min(bisect(self._arrivals, index, key=lambda arrival: arrival[1]), len(self._arrivals) - 1)
        return min(at - (count - index) / RATE for at, count in self._arrivals[first : first + 100])

    def index_at(self, time):
        return self._arrivals[max(0, bisect(self._arrivals, (time, 0)) - 1)][1]

    def _record(self, pipe):
        with pipe:
            while chunk := pipe.read1(1 << 16):
                self._recorded += chunk
                self._arrivals.append((time.monotonic(), len(self._recorded) // 4))


class VirtualRoom:
    """`noise` is the RMS of the room's hiss: 0 gives exact zeros. `echo` is the gain from loudspeaker to microphone."""

    def __init__(self, noise=0.0005, echo=0.0, rate=48_000, channels=1):
        if not all(map(shutil.which, ["pulseaudio", "pactl", "pacat"])):
            pytest.skip("needs PulseAudio, which scripts/test installs on Debian")
        self._noise, self._echo, self._format = noise, echo, f"rate={rate} channels={channels}"
        self._folder = Path(tempfile.mkdtemp(prefix="room-"))  # short, as a socket's path must be
        self._processes = []
        self.loudspeaker = None
        # With no other ALSA device defined, a test cannot reach a developer's real microphone.
        (self._folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        (self._folder / "client.conf").write_text("autospawn = no\nenable-shm = no\n")
        self.settings = {
            "ALSA_CONFIG_PATH": str(self._folder / "alsa.conf"),
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "spk",
        }

    @property
    def env(self):
        """For a process that is to use this room's devices as its defaults."""
        return {**os.environ, **self.settings}

    def __enter__(self):
        try:
            self.plug()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.unplug()
        shutil.rmtree(self._folder, ignore_errors=True)

    def plug(self):
        """Start the devices, and a new recording of the loudspeaker."""
        (self._folder / "socket").unlink(missing_ok=True)
        modules = [f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"]
        # Without norewinds the first block comes seconds late, and streams die.
        modules += [f"module-null-sink sink_name={name} {self._format} norewinds=1" for name in ("mic", "spk")]
        options = ["-n", "--daemonize=no", "--exit-idle-time=20", "--use-pid-file=no"]
        own = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        self._start(["pulseaudio", *options, *(f"--load={module}" for module in modules)], env=self.env | own)
        until(lambda: "spk" in self._pactl("list", "short", "sinks"))
        self.loudspeaker = self.tap("spk")
        if self._noise:
            hiss = np.random.default_rng(0).normal(0, self._noise, 5 * RATE).astype(np.float32)
            self._into_microphone(hiss, forever=True)
        if self._echo:
            self._loop_back()

    def unplug(self):
        """Both devices vanish at once."""
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()

    def mute(self, muted=True):
        self._pactl("set-source-mute", "mic.monitor", str(int(muted)))

    def say(self, clip, wait=True):
        """Play samples or a file into the microphone. Returns about when it began, on time.monotonic."""
        samples = files.read(clip) if isinstance(clip, str | Path) else np.asarray(clip, np.float32)
        player = self._into_microphone(samples)
        began = time.monotonic()
        if wait:
            assert player.wait(len(samples) / RATE + 30) == 0
        return began

    def heard(self):
        """All that the loudspeaker has played."""
        return self.loudspeaker.samples()

    def time_of(self, index):
        """When that sample of `heard()` was played, on time.monotonic."""
        return self.loudspeaker.time_of(index)

    def tap(self, device):
        """Start recording "mic" or "spk"."""
        command = ["parec", "-d", f"{device}.monitor", "--latency-msec=20", *RAW]
        return Tap(self._start(command, stdout=subprocess.PIPE).stdout)

    def _start(self, command, **options):
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        self._processes.append(subprocess.Popen(command, **{"env": self.env, **quiet, **options}))
        return self._processes[-1]

    def _pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True, timeout=30).stdout

    def _into_microphone(self, samples, forever=False):
        player = self._start(["pacat", "-d", "mic", "--latency-msec=100", *RAW], stdin=subprocess.PIPE)

        def feed():
            try:
                with player.stdin as pipe:
                    while pipe.write(samples.tobytes()) and forever:
                        pass
            except BrokenPipeError:
                pass

        threading.Thread(target=feed, daemon=True).start()
        return player

    def _loop_back(self):
        self._pactl("load-module", "module-loopback", "source=spk.monitor", "sink=mic", "latency_msec=30")
        listing = until(
            lambda: [line for line in self._pactl("list", "short", "sink-inputs").splitlines() if "loopback" in line]
        )
        self._pactl("set-sink-input-volume", listing[0].split()[0], f"{self._echo:.4f}")  # with a point, it is a gain


@pytest.fixture
def room(monkeypatch):
    """A quiet room whose devices are the defaults, for this process and those that it starts."""
    with VirtualRoom() as room:
        for name, value in room.settings.items():
            monkeypatch.setenv(name, value)
        yield room


@pytest.fixture
def hardware(tmp_path, monkeypatch):
    """Faked devices, for faults that a sound server cannot imitate. Call it to say what is plugged in."""

    def become(*devices, gain=0.2, fault=None):
        (tmp_path / "next").write_text(json.dumps({"devices": devices, "gain": gain, "fault": fault}))
        (tmp_path / "next").replace(tmp_path / "hardware")

    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "fake_portaudio"))
    monkeypatch.setenv("FAKE_HARDWARE", str(tmp_path / "hardware"))
    monkeypatch.setattr(device, "RETRY", 0.1)
    return become
