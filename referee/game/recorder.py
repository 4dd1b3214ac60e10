"""`--record`: a folder for each turn, with the audio, voice samples and cue sheet that `referee judge` replays."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from referee.audio import RATE, Samples
from referee.audio.files import WavWriter, wav_bytes
from referee.calls.own_sounds import OwnSounds
from referee.calls.terms import Situation
from referee.disk import replace_whole
from referee.errors import RefereeError
from referee.listening.cues import VERSION

ROLL_CALL = "roll call"
LEAD_IN = 100  # blocks kept from before the first card
LEAD_OUT = 20.0  # seconds with no card after which the recording of a turn ends


class Recorder:
    """Times are seconds of audio taken in. A failure to write stops the recording, and never the game."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RefereeError(f"Cannot record into {folder}: {error.strerror}. Name another folder.") from error
        self.trouble = ""
        self._folder = folder
        self._now = 0.0
        self._recent: deque[Samples] = deque(maxlen=LEAD_IN)
        self._sounds = OwnSounds(20)
        self._voices: dict[str, dict[str, Samples]] = {}
        self._take: _Take | None = None

    def voice(self, name: str, occasion: str, samples: Samples) -> None:
        self._voices.setdefault(name, {})[occasion] = samples

    def expect(self, situation: Situation, at: float) -> None:
        in_play = situation.phase in ("taboo", "relay")
        with self._guarded():
            if self._take and (situation.starter or (in_play and _roles(situation) != self._take.roles)):
                self.close()
            if in_play and not self._take and not self.trouble:
                self._take = self._begin(situation)
            if self._take:
                self._take.expect(situation if in_play else Situation(), at)

    def own_sound(self, start: float, end: float, text: str) -> None:
        self._sounds.note(start, end, text)
        if self._take:
            with self._guarded():
                self._take.own_sound(start, end, text)

    def write(self, block: Samples) -> None:
        self._now += len(block) / RATE
        self._recent.append(block)
        if self._take:
            with self._guarded():
                self._take.audio.write(block)
                if self._take.deal < 0 and self._now > self._take.changed_at + LEAD_OUT:
                    self.close()

    def close(self) -> None:
        take, self._take = self._take, None
        if take:
            with self._guarded():
                take.audio.close()

    def _begin(self, situation: Situation) -> "_Take":
        folder = next(path for path in (self._folder / f"turn-{n:03}" for n in count(1)) if not path.exists())
        folder.mkdir()
        voices = {}
        # "I'm ready" adds to a roll call, but alone it is too short for `referee judge` to learn a voice from.
        known = {name: samples for name, samples in self._voices.items() if ROLL_CALL in samples}
        for number, (name, samples) in enumerate(known.items(), 1):
            voices[name] = f"voice-{number}.wav"
            (folder / voices[name]).write_bytes(wav_bytes(np.concatenate(list(samples.values()))))
        origin = self._now - sum(map(len, self._recent)) / RATE
        take = _Take(folder, origin, _roles(situation), voices)
        for block in self._recent:
            take.audio.write(block)
        for start, end, text in self._sounds:
            if end > origin:
                take.own_sound(start, end, text)
        return take

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RefereeError) as error:
            self.trouble = f"Recording into {self._folder} has stopped: {error}. Play goes on."
            self.close()


def _roles(situation: Situation) -> dict[str, Any]:
    giver = {"giver": situation.giver} if situation.giver else {}
    return {"game": situation.phase, **giver, "guessers": situation.guessers, "others": situation.others}


class _Take:
    """One turn. Its cue sheet is whole after every change, in case we are killed."""

    def __init__(self, folder: Path, origin: float, roles: dict[str, Any], voices: dict[str, str]) -> None:
        self.roles = roles
        self.audio = WavWriter(folder / "turn.wav")
        self.deal = -1
        self.changed_at = origin
        self._path = folder / "cues.json"
        self._origin = origin
        self._sounds = OwnSounds()
        self._cues: dict[str, Any] = {"version": VERSION, **roles, "voices": voices, "cards": []}

    def expect(self, situation: Situation, at: float) -> None:
        if situation.deal == self.deal:
            return
        cards, card, time = self._cues["cards"], situation.card, self._time(max(at, self.changed_at))
        if self.deal >= 0:
            cards[-1]["until"] = time
            if time <= cards[-1]["at"]:
                cards.pop()
        if card:
            words = {"answer": card.answer, "taboo": card.taboo, "accept": card.accept, "allow": card.allow}
            cards.append({"at": time, **words})
        self.deal, self.changed_at = situation.deal, at
        self._save()

    def own_sound(self, start: float, end: float, text: str) -> None:
        self._sounds.note(start, end, text)
        self._save()

    def _time(self, audio: float) -> float:
        return round(max(0.0, audio - self._origin), 3)

    def _save(self) -> None:
        sounds = [
            {"start": self._time(start), "end": self._time(end), "text": text}
            for start, end, text in self._sounds
            if end > self._origin
        ]
        sheet = json.dumps({**self._cues, "own_sounds": sounds}, indent=2) + "\n"
        replace_whole(self._path, sheet.encode(), sync=False)
