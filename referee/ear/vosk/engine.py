"""Vosk as an engine: a scout follows the talk, and what it points out is decoded again, alone, against its rivals.

Partial results have no times and no confidence, and a final one may be 20 s away. The second look gives both at once.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from referee.audio import RATE, Samples
from referee.ear.engine import Heard
from referee.ear.vosk.grammar import Grammar, Vocabulary, count_sounds, stem
from referee.ear.vosk.library import UNKNOWN, Word, open_model
from referee.ear.vosk.scout import Scout
from referee.errors import RefereeError

_STEP = 2 * 640  # bytes: 40 ms. Audio is taken in whole steps, so rulings do not depend on the size of blocks.
_KEPT = 10.0  # seconds of audio
_FEWEST_ENGLISH_WORDS = 50
_LAG = 1.0  # a word may have been under way this long before Vosk shows it
_SOUND = 0.1  # seconds that one speech sound takes, said slowly
_LONGEST_REPLAY = 3.0
_LOOKS = 3  # at one sighting, unless one of them is sure
_BETWEEN_LOOKS, _BETWEEN_HURRIED_LOOKS = 0.15, 0.75
_SURE, _SURER, _FAINTEST = 0.9, 0.05, 0.2
MODESTY = 3  # Vosk weighs a word only against the few in its grammar, and the caller expects a true chance
_EDGE = 0.09  # a word this near an end of the audio may be part of a longer one
_SHORT_WORD, _SHORT_WORD_EDGE = 3, 0.18  # "car" waits longer, to see whether it is "carpet"
_WIDER = 0.3  # each further look starts this much earlier


@dataclass(frozen=True)
class _Sighting:
    phrase: str
    seen: float
    looks: int = 0


class VoskEngine:
    def __init__(self, folder: Path):
        self._model = open_model(folder)
        self._words = Vocabulary(self._model)
        if len(self._words.background) < _FEWEST_ENGLISH_WORDS:
            raise RefereeError(
                f"The Vosk model in {folder} does not know everyday English words. Give --model an English one, "
                "or leave it out to download one."
            )
        self._grammar = Grammar(self._words, ())
        self._scout: Scout | None = None
        self._new_grammar = False
        self._since: dict[str, float] = {}  # the phrases listened for, and from when
        self._waiting = b""  # less than a step
        self._audio = bytearray()
        self._taken = 0  # samples
        self._sightings: list[_Sighting] = []
        self._reported: list[Heard] = []
        self._looked_from = self._looked_until = 0.0
        self._looked_at: list[Word] = []

    @property
    def _now(self) -> float:
        return self._taken / RATE

    def can_say(self, phrase: str) -> bool:
        return bool(self._words.spell(phrase))

    def listen_for(self, phrases: Collection[str], *, thorough: bool = False, expected: Collection[str] = ()) -> None:
        self._since = {phrase: self._since.get(phrase, self._now) for phrase in filter(self.can_say, phrases)}
        self._sightings = [sighting for sighting in self._sightings if sighting.phrase in self._since]
        if not self._since.keys() <= self._grammar.spellings.keys():  # dropping phrases is not worth a new recogniser
            self._grammar, self._new_grammar = Grammar(self._words, self._since), True

    def hear(self, block: Samples, *, hurry: bool = False) -> list[Heard]:
        audio = self._waiting + (np.clip(np.nan_to_num(block), -1, 1) * 32767).astype(np.int16).tobytes()
        whole = len(audio) - len(audio) % _STEP
        self._waiting = audio[whole:]
        found = (heard for step in _steps(audio[:whole]) for heard in self._take(step, hurry=hurry))
        return [replace(heard, confidence=heard.confidence**MODESTY) for heard in found]

    def sounds(self, start: float, end: float) -> int | None:
        """Only a second look has times, so this can tell only of the moments around a phrase."""
        count = round(sum(_sounds_between(word, start, end) for word in self._looked_at))
        return count if count or (self._looked_from <= start and end <= self._looked_until) else None

    def voice_frames(self, samples: Samples) -> Samples | None:
        return None

    def _take(self, step: bytes, *, hurry: bool) -> list[Heard]:
        self._audio += step
        del self._audio[: -2 * round(_KEPT * RATE)]
        self._taken += len(step) // 2
        if not self._since:
            self._scout = None
            return []
        if self._scout is None or self._new_grammar or self._scout.worn_out:
            seen = self._change_scout()
        else:
            seen = self._scout.take(step)
        self._sightings += [_Sighting(phrase, at) for phrase, at in seen if phrase in self._since]
        rest = _BETWEEN_HURRIED_LOOKS if hurry else _BETWEEN_LOOKS
        return self._look() if self._sightings and self._now - self._looked_until >= rest else []

    def _change_scout(self) -> list[tuple[str, float]]:
        """The new scout hears the last moments again, so that a word that is being said is not lost."""
        replay = min(_LONGEST_REPLAY, max(map(self._reach, self._since)))
        start, audio = self._audio_from(max(self._now - replay, self._scout.wordless_at - _LAG if self._scout else 0))
        self._scout, self._new_grammar = Scout(self._model, self._grammar, start), False
        return [seen for step in _steps(audio) for seen in self._scout.take(step)]

    def _reach(self, phrase: str) -> float:
        """How long before it shows a phrase may have begun."""
        return _LAG + _SOUND * count_sounds(self._grammar.spellings[phrase])

    def _audio_from(self, time: float) -> tuple[float, bytes]:
        size = min(len(self._audio), _STEP * max(1, round((self._now - time) * 2 * RATE / _STEP)))
        return (self._taken - size // 2) / RATE, bytes(self._audio[-size:])

    def _transcribe(self, start: float, doubted: Collection[str]) -> None:
        start, audio = self._audio_from(start)
        words = self._model.transcribe(audio, self._grammar.entries(doubted))
        self._looked_at = [replace(word, start=start + word.start, end=start + word.end) for word in words]
        self._looked_from, self._looked_until = start, self._now

    def _look(self) -> list[Heard]:
        doubted = {stem(sighting.phrase): sighting.phrase for sighting in self._sightings}.values()
        starts = (each.seen - self._reach(each.phrase) - each.looks * _WIDER for each in self._sightings)
        self._transcribe(min(starts), doubted)
        found = [heard for heard in self._phrases_looked_at() if heard.text in doubted]
        self._sightings = [left for each in self._sightings if (left := self._after_look(each, found))]
        self._reported = [heard for heard in self._reported if heard.end > self._now - _KEPT]
        news = [heard for heard in found if self._is_whole(heard) and self._is_news(heard)]
        self._reported += news
        return news

    def _phrases_looked_at(self) -> Iterator[Heard]:
        for phrase, first, after in self._grammar.find([word.text for word in self._looked_at]):
            words = self._looked_at[first:after]
            confidence = min(1.0, *(word.confidence for word in words))
            yield Heard(phrase, round(words[0].start, 3), round(words[-1].end, 3), confidence)

    def _after_look(self, sighting: _Sighting, found: list[Heard]) -> _Sighting | None:
        """None when there is no more to learn. A look that finds nothing counts double."""
        own = [heard for heard in found if stem(heard.text) == stem(sighting.phrase)]
        if own and self._is_whole(own[-1]) and own[-1].confidence >= _SURE:
            return None
        looks = sighting.looks + (1 if own else 2)
        return replace(sighting, looks=looks) if looks < _LOOKS else None

    def _is_whole(self, heard: Heard) -> bool:
        short = count_sounds(self._grammar.spellings[heard.text]) <= _SHORT_WORD
        begun_inside = self._looked_from == 0 or heard.start >= self._looked_from + _EDGE
        return begun_inside and heard.end <= self._looked_until - (_SHORT_WORD_EDGE if short else _EDGE)

    def _is_news(self, heard: Heard) -> bool:
        before = [old.confidence + _SURER for old in self._reported if _same_word(old, heard)]
        return heard.end > self._since[heard.text] and heard.confidence >= max(before, default=_FAINTEST)


def _steps(audio: bytes) -> Iterator[bytes]:
    return (audio[first : first + _STEP] for first in range(0, len(audio), _STEP))


def _same_word(one: Heard, other: Heard) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return stem(one.text) == stem(other.text) and shared > min(one.end - one.start, other.end - other.start) / 3


def _sounds_between(word: Word, start: float, end: float) -> float:
    length = max(word.end - word.start, 0.01)
    count = length / _SOUND if word.text == UNKNOWN else count_sounds([word.text])
    return count * max(0.0, min(end, word.end) - max(start, word.start)) / length
