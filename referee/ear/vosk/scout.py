"""Following the talk, and pointing out each phrase once it is steady in Vosk's partial results."""

from collections import Counter

from referee.audio import RATE
from referee.ear.vosk.grammar import Grammar
from referee.ear.vosk.library import Model

_STEADY = 0.2  # seconds: Vosk's words move on every 0.24, and the last of them often changes
_LONGEST_UTTERANCE = 15.0  # at 20 s Vosk ends one, even in mid-word
_LIFE = 120.0  # a recogniser's graph and features only ever grow


class Scout:
    """One recogniser with one grammar, from `start` on. Times are seconds of audio taken in by the engine."""

    def __init__(self, model: Model, grammar: Grammar, start: float):
        self._grammar = grammar
        self._stream = model.stream(grammar.entries())
        self._start = self._now = self._utterance_start = start
        self.wordless_at = start  # when it last had no word in hand
        self._first_seen: dict[tuple[str, int], float] = {}  # the second "pizza" of an utterance is ("pizza", 2)
        self._pointed_out: set[tuple[str, int]] = set()

    @property
    def worn_out(self) -> bool:
        return self._now - self._utterance_start > _LONGEST_UTTERANCE or self._now - self._start > _LIFE

    def take(self, audio: bytes) -> list[tuple[str, float]]:
        """The phrases that have just become steady, each with when it first showed."""
        self._now += len(audio) / 2 / RATE
        words, ended = self._stream.take(audio)
        counts, first_seen, steady = Counter[str](), {}, []
        for phrase, _, after in self._grammar.find(words):
            counts[phrase] += 1
            key = (phrase, counts[phrase])
            seen = first_seen[key] = self._first_seen.get(key, self._now)
            if key not in self._pointed_out and (ended or after < len(words) or self._now - seen >= _STEADY):
                self._pointed_out.add(key)
                steady.append((phrase, seen))
        self._first_seen = {} if ended else first_seen
        self._pointed_out.intersection_update(self._first_seen)
        if ended:
            self._utterance_start = self._now
        if ended or not words:
            self.wordless_at = self._now
        return steady
