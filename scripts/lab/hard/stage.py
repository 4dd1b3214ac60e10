"""A room, its players and its microphone: writes a turn in the yardstick's layout."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from lab import rooms
from lab.corpus import RATE
from lab.effort import raised
from lab.hard.own_voice import Loudspeaker, OwnVoice
from lab.turns import Record
from referee import Card
from referee.audio import Samples

Range = tuple[float, float]
LAPTOP = (0.4, 0.6)  # metres, as in the yardstick's `table`, like the other distances and levels here
_CRITICAL = 0.9  # metres at which the echo is as loud as the direct sound
_LOUDNESS, _HISS = 0.02, 0.01
_AT_THE_LAPTOP = float(np.hypot(2, 1 / _CRITICAL))
_LONGEST = 120  # seconds
_LAUGHS = ("laugh-acted-1", "laugh-acted-2", "cheer-teens")


@dataclass(frozen=True)
class Conditions:
    giver: Range = LAPTOP
    guessers: Range = (0.7, 1.2)
    others: Range = (0.7, 1.2)
    guessers_db: Range = (0, 6)
    effort_db: Range | None = None  # by which each remark is raised; the voice samples stay calm
    music_db: float | None = None  # against a giver at the laptop
    laughter_db: float | None = None
    microphone: Callable[[Samples], Samples] = np.asarray
    loudspeaker: Loudspeaker | None = None  # the referee then talks across each card's last remark


@dataclass(frozen=True)
class Cast:
    giver: str | None  # None in Relay
    guessers: list[str]
    others: list[str]


class Stage:
    def __init__(self, world: rooms.World, cast: Cast, conditions: Conditions, rng: rooms.Rng):
        self.world, self.cast, self.conditions, self.rng = world, cast, conditions, rng
        self.room, self.noise = world.room(rng, recorded=1), world.noise(_LONGEST * RATE, rng, "babble-restaurant")
        places = {cast.giver: conditions.giver} | dict.fromkeys(cast.guessers, conditions.guessers)
        places |= dict.fromkeys(cast.others, conditions.others)
        self.seats = {name: self._seat(metres) for name, metres in places.items() if name}
        self.mix, self.now = np.zeros(_LONGEST * RATE, np.float32), 0.0
        self.cards: list[Record] = []
        self.truths: list[Record] = []
        self._effort_rng = rng.spawn(1)[0]  # its own, so that the turn is otherwise the calm one
        self.own_voice: OwnVoice | None = None
        if conditions.loudspeaker:
            self.own_voice = OwnVoice(conditions.loudspeaker, self.room, _AT_THE_LAPTOP, rng, relay=not cast.giver)
            self.now = self.own_voice.greet()

    def deal(self, card: Card, at: float, truth: Record) -> None:
        self.cards.append({"at": round(at, 2), "answer": card.answer, "taboo": list(card.taboo)})
        self.truths.append(truth)

    def say(self, name: str, samples: Samples) -> float:
        """Gives the time at which it began."""
        decibels = self.rng.uniform(*(self.conditions.guessers_db if name in self.cast.guessers else (-2, 2)))
        if self.conditions.effort_db:
            samples = raised(samples, self._effort_rng.uniform(*self.conditions.effort_db), self._effort_rng)
        rooms.add(self.mix, self.seats[name](samples) * rooms.gain(decibels), began := self.now)
        self.now += len(samples) / RATE
        return began

    def save(self, folder: Path, voice_samples: dict[str, Samples]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        sounds = {name: self._seat(LAPTOP)(samples) for name, samples in voice_samples.items()}
        sounds["turn"] = self._with_revelry(self.mix[: round((self.now + 0.5) * RATE)])
        if self.own_voice:
            sounds["turn"] = self.own_voice.added_to(sounds["turn"])
        for name, sound in sounds.items():
            bed = self.noise[: len(sound)] * _AT_THE_LAPTOP * rooms.gain(-30) + self.rng.normal(0, _HISS, len(sound))
            taken = self.conditions.microphone(((sound + bed) * _LOUDNESS).astype(np.float32))
            taken = np.clip(taken, -1, 1)
            if self.own_voice and name == "turn":
                taken = self.own_voice.taken_from(taken)
            soundfile.write(folder / f"{name}.wav", taken, RATE, "PCM_16")
        sheet = {"game": "taboo" if self.cast.giver else "relay", **vars(self.cast), "cards": self.cards}
        sheet["voices"] = {name: f"{name}.wav" for name in voice_samples}
        if self.own_voice:
            sheet["own_sounds"] = self.own_voice.cues()
        for name, content in (("cues", sheet), ("truth", self.truths)):
            (folder / f"{name}.json").write_text(json.dumps(content, indent=1), encoding="utf-8")

    def _seat(self, between: Range) -> Callable[[Samples], Samples]:
        metres = self.rng.uniform(*between)
        seat = rooms.Seat(self.room, 20 * np.log10(metres / _CRITICAL), self.rng)
        return lambda samples: seat.heard(samples, self.rng) * np.hypot(1 / metres, 1 / _CRITICAL)

    def _with_revelry(self, mix: Samples) -> Samples:
        if self.conditions.music_db is not None:
            tune = self.rng.choice([name for name in sorted(self.world.noises) if name.startswith("music")])
            music = self.world.noise(len(mix), self.rng, tune)
            mix = mix + music / music.std() * _AT_THE_LAPTOP * rooms.gain(self.conditions.music_db)
        if self.conditions.laughter_db is not None:
            for at in np.arange(1, self.now, 4):
                laugh = rooms.faster(self.world.noises[self.rng.choice(_LAUGHS)], self.rng.uniform(0.9, 1.2))
                laugh = self._seat(self.conditions.others)(laugh)
                level = _AT_THE_LAPTOP * rooms.gain(self.conditions.laughter_db) / laugh.std()
                rooms.add(mix, laugh * level, at + self.rng.uniform(0, 2))
        return mix
