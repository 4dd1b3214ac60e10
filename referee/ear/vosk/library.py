"""Every call into the Vosk library.

Vosk catches its own errors only in its constructors and while taking audio; anywhere else they end the process. So a
model is first tried in a child, a grammar holds only plain words that the model knows, and no recogniser is ever
reconfigured (the macOS library has no SetGrammar).
"""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee import folders
from referee.audio import RATE
from referee.errors import RefereeError

UNKNOWN = "[unk]"
_PLAIN_WORD = re.compile(r"[^\W_]+(['.-][^\W_]+)*'?")  # not "<eps>" or "#0", which a model also lists
_ERRORS_ONLY = -2
_TRIAL = "import sys; from referee.ear.vosk.library import exercise; exercise(sys.argv[1])"
_TRIAL_SECONDS = 600


@dataclass(frozen=True)
class Word:
    text: str
    start: float  # seconds into the audio given
    end: float
    confidence: float


class Stream:
    """A recogniser that follows running talk, in 16-bit samples."""

    def __init__(self, recogniser: Any):
        self._recogniser = recogniser

    def take(self, audio: bytes) -> tuple[list[str], bool]:
        """The words of the utterance so far, and whether it has ended.

        They come without times, because asking for those makes partial results over a second late.
        """
        if self._recogniser.AcceptWaveform(audio):
            return json.loads(self._recogniser.Result())["text"].split(), True
        return json.loads(self._recogniser.PartialResult()).get("partial", "").split(), False


class Model:
    def __init__(self, folder: Path):
        import vosk

        vosk.SetLogLevel(_ERRORS_ONLY)
        self._vosk = vosk
        folder = folder.absolute()
        self.takes_grammar = not any((place / "HCLG.fst").exists() for place in (folder, folder / "graph"))
        if _kaldi_can_open(str(folder)):
            self._model = vosk.Model(str(folder))
        else:
            with contextlib.chdir(folder):
                self._model = vosk.Model(".")
        self.knows_unknown: bool = self._model.vosk_model_find_word(UNKNOWN) > 0

    def knows(self, word: str) -> bool:
        return _PLAIN_WORD.fullmatch(word) is not None and self._model.vosk_model_find_word(word) > 0

    def stream(self, grammar: Sequence[str]) -> Stream:
        return Stream(self._recogniser(grammar))

    def transcribe(self, audio: bytes, grammar: Sequence[str]) -> list[Word]:
        recogniser = self._recogniser(grammar)
        recogniser.SetWords(True)
        recogniser.AcceptWaveform(audio)
        words = _read_json(recogniser.FinalResult()).get("result", ())
        return [Word(word["word"], word["start"], word["end"], word["conf"]) for word in words]

    def _recogniser(self, grammar: Sequence[str]) -> Any:
        """With no grammar, it hears every word that the model knows."""
        if grammar and self.takes_grammar:
            return self._vosk.KaldiRecognizer(self._model, RATE, json.dumps(grammar, ensure_ascii=False))
        return self._vosk.KaldiRecognizer(self._model, RATE)


def _read_json(result: str) -> Any:
    """Vosk writes numbers in the process's locale, which may have a decimal comma."""
    return json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result))


def _kaldi_can_open(path: str) -> bool:
    """It takes a bar for a pipe, and on Windows reads a name in the old code page."""
    return "|" not in path and path.isprintable() and (path.isascii() or sys.platform != "win32")


def open_model(folder: Path) -> Model:
    try:
        _require_sound(folder)
        return Model(folder)
    except RefereeError:
        raise
    except Exception as error:  # Vosk raises nothing narrower
        raise _unusable(folder, str(error)) from error


def _require_sound(folder: Path) -> None:
    """A model that has come through the trial is not tried again until one of its files changes."""
    files = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in _files(folder.absolute()))
    note = folders.cache() / "vosk-tried" / hashlib.sha256(ascii(files).encode()).hexdigest()[:24]
    if os.path.exists(note):  # noqa: PTH110 (Path.exists raises for a cache that cannot be read)
        return
    command = [sys.executable, "-P", "-c", _TRIAL, str(folder)]
    trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TRIAL_SECONDS)
    if trial.returncode:
        raise _unusable(folder, _first_error(trial.stderr.decode(errors="replace")))
    with contextlib.suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()


def _files(folder: Path) -> list[Path]:
    return [path for depth in ("*", "*/*", "*/*/*") for path in folder.glob(depth) if path.is_file()]


def exercise(folder: str) -> None:
    """The child's part: each kind of call that a game makes."""
    model, second = Model(Path(folder)), os.urandom(2 * RATE)
    for grammar in ([], list(filter(model.knows, ("the", "go")))):
        model.stream(grammar).take(second)
        model.transcribe(second, grammar)


def _first_error(log: str) -> str:
    lines = log.strip().splitlines() or ["it crashed"]
    line = next((line for line in lines if line.startswith(("ERROR", "FATAL", "ASSERTION"))), lines[-1])
    reason = re.sub(r"^\w+:?( \(VoskAPI\S*\))? ", "", line)
    return "".join(filter(str.isprintable, reason))[:200].rstrip(". ")


def _unusable(folder: Path, reason: str) -> RefereeError:
    return RefereeError(
        f"Vosk cannot use the model in {folder} ({reason}). Unpack it again, or leave out --model to download one."
    )
