"""Turning a line into sound with the system's speech engine, and keeping the result."""

import contextlib
import functools
import hashlib
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from referee import folders
from referee.audio import RATE, Samples, files
from referee.errors import RefereeError
from referee.voice import engine_process

Command = Sequence[str]  # takes the text on stdin, and the file to write as one more argument

TIME_LIMIT = 10.0  # seconds; Windows builds its bindings on first use
_REST = 60.0  # seconds for which failed engines are left alone
_FAILURES = 2  # in a row, since one may be the fault of the line
_MOST_LETTERS = 600
_MOST_FILES = 1_000
_PEAK = 0.8
_MARGIN = RATE // 50


def system_engines() -> list[Command]:
    """pyttsx3, and then the system's own program, for when the library cannot drive the engine."""
    speed = str(engine_process.WORDS_A_MINUTE)
    programs = {"darwin": [["say", "-r", speed, "-f", "-", "-o"]], "win32": []}
    espeak = [["espeak-ng", "-v", "en", "-s", speed, "-b", "1", "--stdin", "-w"]]
    return [[sys.executable, "-P", engine_process.__file__], *programs.get(sys.platform, espeak)]


def plain(text: str) -> str:
    """Only words and the marks of a sentence: engines obey <tags>, [[brackets]] and control codes."""
    text = unicodedata.normalize("NFKC", text).replace("&", " and ").replace("’", "'")
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" or char in ".,!?:;'-" else " " for char in text)
    return " ".join(kept.split())[:_MOST_LETTERS] if any(map(str.isalnum, kept)) else ""


class Renderer:
    def __init__(self, engines: Sequence[Command] | None = None, time_limit: float = TIME_LIMIT) -> None:
        self.failures = 0  # in a row
        self._engines = list(system_engines() if engines is None else engines)
        self._time_limit = time_limit
        self._resting_until = 0.0
        self._folder = folders.cache() / "speech"
        self._remembered = functools.lru_cache(maxsize=64)(self._kept_or_made)

    def render(self, text: str) -> Samples | None:
        """None if there is nothing to say, or no engine will say it."""
        try:
            return self._remembered(words) if (words := plain(text)) else None
        except RefereeError:
            return None

    def render_afresh(self, text: str) -> Samples:
        """Ask the engines, whatever is cached. The first that works is asked first from then on."""
        for engine in self._engines:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired, RefereeError):
                samples = self._run(engine, plain(text))
                self._engines = [engine, *(other for other in self._engines if other is not engine)]
                self.failures = 0
                return samples
        self.failures += 1
        if self.failures >= _FAILURES:
            self._resting_until = time.monotonic() + _REST
        raise RefereeError(no_voice())

    def _kept_or_made(self, words: str) -> Samples:
        path = self._folder / f"{hashlib.sha256(words.encode()).hexdigest()[:32]}.wav"
        with contextlib.suppress(RefereeError, OSError):
            return files.read(path)
        if time.monotonic() < self._resting_until:
            raise RefereeError(no_voice())
        samples = self.render_afresh(words)
        with contextlib.suppress(OSError):  # a torn file reads as cut off, and is made again
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files.wav_bytes(samples))
            self._prune()
        return samples

    def _prune(self) -> None:
        kept = sorted(self._folder.glob("*.wav"), key=lambda path: path.stat().st_mtime)
        for path in kept[:-_MOST_FILES]:
            path.unlink()

    def _run(self, engine: Command, words: str) -> Samples:
        with tempfile.TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True) as folder:
            path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            subprocess.run(
                [*engine, str(path)],
                input=words.encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=self._time_limit,
            )
            return _trimmed(files.read(path))


def _trimmed(samples: Samples) -> Samples:
    """At a standard loudness and without silence at its ends, so that its length is the time that it is heard."""
    peak = float(np.abs(samples).max(initial=0))
    if peak < 0.005:
        raise RefereeError(no_voice())
    sounding = np.flatnonzero(np.abs(samples) > 0.01 * peak)
    return samples[max(0, sounding[0] - _MARGIN) : sounding[-1] + _MARGIN] * np.float32(_PEAK / peak)


def no_voice() -> str:
    remedies = {
        "darwin": "Choose an English voice in System Settings > Accessibility > Spoken Content.",
        "win32": "Add an English voice in Settings > Time & language > Speech.",
    }
    remedy = remedies.get(sys.platform, "Run scripts/play, or: sudo apt install espeak-ng")
    return f"The speech engine does not answer, so announcements are only on the screen. {remedy}"
