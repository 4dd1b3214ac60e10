"""A long look at a close call, by Whisper as it came. It hears a guess better after the ones before it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.audio import RATE, Samples
from referee.ear.decoding import Steps, Tokens, embed, log_sum, transcribe, try_out
from referee.ear.network import Matrix, Network
from referee.ear.sizes import LONG, LONG_PADDING, LONG_WINDOW
from referee.ear.spelling import END, Speller
from referee.ear.spotting import Spot, new_sounds

_LONGEST = 48  # tokens
_TRIED = 3  # for each phrase
_ONWARD = 2  # tokens of the transcript that must still fit after it


@dataclass(frozen=True)
class LongReading:
    """Log-probabilities, where the phrase best replaces as many words of the transcript, or follows its last."""

    going_on: float  # of there being a word at all: Whisper often leaves out the last remark
    own: float  # of the phrase's tokens, if there is
    ending: float  # of the word going no further
    rival: float  # of the words that it replaces, or of the likeliest next token
    onward: float  # of what comes next, less what that had after those words
    before: int  # words
    after: int  # -1 if the phrase runs past the last
    written: str  # the words that it replaces


@dataclass(frozen=True)
class _Trial:
    phrase: str
    way: Tokens
    first: float  # the log-probability of its first token
    word: int  # the first that it replaces
    start: int  # the steps that it replaces
    end: int


class LongLook:
    def __init__(self, network: Network, download: Path) -> None:
        self._network, self._speller = network, Speller(download)
        self._ways = lru_cache(4096)(self._speller.ways)
        self._stops = {int(token) for token in network.tokens if self._speller.is_a_stop(int(token))}
        starts = np.array([self._speller.starts_a_word(int(token)) for token in network.tokens])
        self._starts, self._endings = starts & (network.tokens != END), starts | np.isin(network.tokens, [*self._stops])

    def read(self, samples: Samples, phrases: Mapping[str, int]) -> dict[str, LongReading]:
        """Each phrase comes with how many words may follow it. Nothing is read from a transcript that runs on."""
        network = self._network
        padded = np.pad(samples, (0, round((LONG_WINDOW + LONG_PADDING) * RATE) - len(samples)))
        heard = network.remember(network.encode_long(padded))
        steps = transcribe(network, heard, _LONGEST, may_loop=True)
        if len(steps.transcript) == _LONGEST - 1:
            return {}
        text = _Transcript(steps, network, self._speller, self._starts)
        trials = [
            trial
            for phrase, most_after in phrases.items()
            for trial in sorted(self._trials(text, phrase, most_after), key=text.shortfall)[:_TRIED]
        ]
        asked = [(one.way + text.tokens[one.end : one.end + _ONWARD], one.start) for one in trials]
        tried = zip(trials, try_out(network, asked, steps.past, heard), strict=True)
        readings = [(trial.phrase, self._reading(text, trial, *outcome)) for trial, outcome in tried]
        return dict(sorted(readings, key=lambda one: one[1].own + one[1].ending - one[1].rival))  # the best come last

    def _trials(self, text: "_Transcript", phrase: str, most_after: int) -> Iterator[_Trial]:
        length = phrase.count(" ") + 1
        for word in range(max(0, text.count - length - most_after), text.count + 1):
            start, end = text.edges[word], text.edges[min(word + length, text.count)]
            while end > start and text.tokens[end - 1] in self._stops:
                end -= 1
            # Whisper's own stops and capitals, as in "Rock, paper, scissors", are no reason to doubt it.
            same = self._speller.words(text.tokens[start:end]) == phrase
            for way in [text.tokens[start:end]] if same else self._ways(phrase):
                score = text.states[start] @ embed(self._network, way[:1])[0]
                yield _Trial(phrase, way, min(0.0, float(score - text.any_word[word])), word, start, end)

    def _reading(self, text: "_Transcript", trial: _Trial, onward: Matrix, following: Matrix) -> LongReading:
        last = len(trial.way) - 1
        return LongReading(
            going_on=float(text.going_on[trial.word]),
            own=trial.first + float(onward[:last].sum()),
            ending=float(log_sum(following[last, self._endings])),
            rival=float(text.likeliest[trial.word] + text.chosen[trial.start + 1 : trial.end].sum()),
            onward=float(onward[last:].sum() - text.chosen[trial.end : trial.end + _ONWARD].sum()),
            before=trial.word,
            after=max(-1, text.count - trial.word - trial.phrase.count(" ") - 1),
            written=self._speller.words(text.tokens[trial.start : trial.end]),
        )


class _Transcript:
    """Cut into words. Its end counts as one more place where a word might start."""

    def __init__(self, steps: Steps, network: Network, speller: Speller, word_starts: NDArray[np.bool_]) -> None:
        self.tokens, self.states, totals = (*steps.transcript, END), steps.states, log_sum(steps.scores)
        self.edges = [step for step, token in enumerate(self.tokens) if step == 0 or speller.starts_a_word(token)]
        self.count = len(self.edges) - 1
        columns = np.searchsorted(network.tokens, self.tokens)
        self.chosen = steps.scores[np.arange(len(columns)), columns] - totals  # for each step; the rest, for each word
        starts = steps.scores[self.edges][:, word_starts]
        self.any_word = log_sum(starts)
        self.going_on, self.likeliest = self.any_word - totals[self.edges], starts.max(1) - self.any_word

    def shortfall(self, trial: _Trial) -> float:
        return float(self.likeliest[trial.word] - trial.first)


@lru_cache(1)
def opened(download: Path) -> LongLook:
    """It keeps nothing between readings, so engines may share one."""
    return LongLook(Network(download, LONG), download)


def words_after(spot: Spot, phones: Matrix) -> int:
    """The most that there is room for, by the sounds that follow a spot."""
    return 1 + int((new_sounds(phones) > spot.last).sum()) // 2
