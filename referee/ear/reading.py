"""How well a phrase fits a window by Whisper's decoder, which knows words: the close second look."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from referee.ear.network import Matrix, Network
from referee.ear.spelling import END, Speller

_LONGEST = 14  # tokens in a window
_PLACES = 2  # how many steps of the transcript each phrase is tried at
_Steps = tuple[tuple[int, ...], Matrix, Matrix, list[Matrix]]  # a transcript, each step's state and scores, the past


@dataclass(frozen=True)
class Reading:
    """Log-probabilities, at the step of the transcript that suits the phrase best."""

    tokens: int
    first: float  # of its first token
    rest: float  # of its other tokens
    ending: float  # of the word going no further
    rival: float  # of the token that the transcript has there
    before: int  # how many tokens the transcript has before that step
    after: int
    transcript: tuple[int, ...]  # its tokens
    written: str = ""  # its word at that step


def _log_sum(scores: Matrix) -> Matrix:
    top = scores.max(-1)
    return np.asarray(top + np.log(np.exp(scores - top[..., None]).sum(-1)))


class Reader:
    def __init__(self, network: Network, download: Path) -> None:
        self._network, speller = network, Speller(download)
        self._spell, self._word_at = lru_cache(4096)(speller.tokens), speller.word_at
        self._word_starts = np.array([speller.starts_a_word(int(token)) for token in network.tokens])

    def read(self, memory: Matrix, phrases: Sequence[str], draft: tuple[int, ...] | None = None) -> list[Reading]:
        """A `draft` is taken for the transcript, which saves a pass for each of its tokens."""
        heard = self._network.remember(memory)
        transcript, states, scores, past = self._transcribe(heard) if draft is None else self.follow(draft, heard)
        totals = _log_sum(scores)
        rivals = scores.max(1) - totals
        trials = []
        for phrase in phrases:
            tokens = self._spell(phrase)
            firsts = np.minimum(states @ self._embed(tokens[:1])[0] - totals, 0)
            steps = np.argsort(rivals - firsts)[:_PLACES]
            trials.append([(tokens, int(step), float(firsts[step])) for step in steps])
        tried = iter(self._try([trial[:2] for own in trials for trial in own], past, heard))
        readings = [
            [
                Reading(len(tokens), first, *next(tried), float(rivals[step]), step, len(transcript) - step, transcript)
                for tokens, step, first in own
            ]
            for own in trials
        ]
        best = (max(own, key=lambda r: r.first - r.rival + r.rest + r.ending) for own in readings)
        return [replace(reading, written=self._word_at(transcript, reading.before)) for reading in best]

    def _embed(self, tokens: Sequence[int]) -> Matrix:
        return np.asarray(self._network.embeddings[list(tokens)], np.float32)

    def _transcribe(self, heard: dict[str, Matrix]) -> _Steps:
        """Greedily."""
        network, past = self._network, self._network.no_past
        steps: list[tuple[int, Matrix, Matrix]] = []
        fed, length = network.prompt, 0
        while len(steps) < _LONGEST:
            visible = np.tri(len(fed), length + len(fed), length, dtype=bool)
            states, scores, past = network.decode(
                fed + network.places[length : length + len(fed)], visible, past, heard
            )
            length += len(fed)
            best = int(network.tokens[scores[-1].argmax()])
            steps.append((best, states[-1], scores[-1]))
            if best == END:
                break
            fed = self._embed([best])
        tokens, each_state, each_score = zip(*steps, strict=True)
        return tokens[:-1], np.array(each_state), np.array(each_score), past

    def follow(self, draft: tuple[int, ...], heard: dict[str, Matrix]) -> _Steps:
        network, first = self._network, len(self._network.prompt) - 1
        fed = np.vstack([network.prompt, self._embed(draft)])
        visible = np.tri(len(fed), dtype=bool)
        states, scores, past = network.decode(fed + network.places[: len(fed)], visible, network.no_past, heard)
        return draft, states[first:], scores[first:], past

    def _try(
        self, trials: list[tuple[tuple[int, ...], int]], past: list[Matrix], heard: dict[str, Matrix]
    ) -> list[tuple[float, float]]:
        """Every trial in one pass: each sees the transcript up to its step, and itself."""
        network, known = self._network, past[1].shape[1]
        embedded = self._embed([token for tokens, _ in trials for token in tokens])
        visible, places, spans = np.zeros((len(embedded), known + len(embedded)), bool), list[int](), []
        for tokens, step in trials:
            first, last, before = len(places), len(places) + len(tokens), len(network.prompt) + step
            visible[first:last, :before] = True
            visible[first:last, known + first : known + last] = np.tri(len(tokens), dtype=bool)
            places += range(before, before + len(tokens))
            spans.append((first, last))
        states, scores, _ = network.decode(embedded + network.places[places], visible, past, heard)
        totals = _log_sum(scores)
        onward = np.minimum((states[:-1] * embedded[1:]).sum(1) - totals[:-1], 0)
        return [
            (float(onward[a : b - 1].sum()), float(_log_sum(scores[b - 1, self._word_starts]) - totals[b - 1]))
            for a, b in spans
        ]
