"""How well a phrase fits a window by Whisper's decoder, which knows words: the close second look."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from referee.ear.decoding import embed, follow, log_sum, transcribe, try_out
from referee.ear.network import Matrix, Network
from referee.ear.spelling import Speller

_LONGEST = 14  # tokens in a window
_PLACES = 2  # how many steps of the transcript each phrase is tried at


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


class Reader:
    def __init__(self, network: Network, download: Path) -> None:
        self._network, speller = network, Speller(download)
        self._spell, self._word_at = lru_cache(4096)(speller.tokens), speller.word_at
        self._word_starts = np.array([speller.starts_a_word(int(token)) for token in network.tokens])

    def read(self, memory: Matrix, phrases: Sequence[str], draft: tuple[int, ...] | None = None) -> list[Reading]:
        """A `draft` is taken for the transcript, which saves a pass for each of its tokens."""
        network, heard = self._network, self._network.remember(memory)
        written = transcribe(network, heard, _LONGEST) if draft is None else follow(network, draft, heard)
        transcript, states, scores, past = written
        totals = log_sum(scores)
        rivals = scores.max(1) - totals
        trials = []
        for phrase in phrases:
            tokens = self._spell(phrase)
            firsts = np.minimum(states @ embed(network, tokens[:1])[0] - totals, 0)
            steps = np.argsort(rivals - firsts)[:_PLACES]
            trials.append([(tokens, int(step), float(firsts[step])) for step in steps])
        tried = (
            (float(onward.sum()), float(log_sum(following[-1, self._word_starts])))
            for onward, following in try_out(network, [trial[:2] for own in trials for trial in own], past, heard)
        )
        readings = [
            [
                Reading(len(tokens), first, *next(tried), float(rivals[step]), step, len(transcript) - step, transcript)
                for tokens, step, first in own
            ]
            for own in trials
        ]
        best = (max(own, key=lambda r: r.first - r.rival + r.rest + r.ending) for own in readings)
        return [replace(reading, written=self._word_at(transcript, reading.before)) for reading in best]
